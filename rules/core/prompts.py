"""Questions with numbered choices, a timer and a default."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from rules.core.model.state import Choice, Prompt
from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_table
from rules.core.text.notices import GM, GROUP, Notice, Refusal, Text, say
from rules.core.text.typed import Cursor
from rules.core.time.words import show_duration
from rules.core.verbs import reads, verb

DELIVERY_GRACE = timedelta(minutes=10)
NUMBERS_REST = timedelta(hours=24)
MISSES_BEFORE_ABSENT = 2


def ask(
    turn: AnyTurn,
    seat: str,
    purpose: str,
    question: Text,
    choices: Sequence[Choice],
    default: Choice,
    *,
    public: bool = False,
    limit: timedelta | None = None,
) -> None:
    """Opens a prompt. Its answer appears in `state.answers[purpose]`, at once if nobody is waited for."""
    state = turn.state
    limit = state.house.reply_limit if limit is None else limit
    asked = question.gist + "|".join(choice.value for choice in choices)
    key = f"{purpose}#{hashlib.sha256(asked.encode()).hexdigest()[:8]}"
    send_at = turn.clock.next_waking(turn.now)
    prompt = Prompt(
        purpose=purpose,
        key=key,
        seat=seat,
        question=question,
        choices=[choice.model_copy() for choice in choices],
        default=default,
        public=public,
        send_at=send_at,
        due=turn.clock.add_waking(send_at + DELIVERY_GRACE, limit),
    )
    absent = not limit or state.attendance_of(seat).misses >= MISSES_BEFORE_ABSENT
    if seat not in state.automated and (absent or not turn.ruleset.waits_for(turn, seat)):
        play_default(turn, prompt)
        return
    _number_choices(turn, prompt)
    state.prompts.append(prompt)


def _number_choices(turn: AnyTurn, prompt: Prompt) -> None:
    """Numbers run on until a quiet day has passed, so a late answer cannot hit another question."""
    attendance = turn.state.attendance_of(prompt.seat)
    rested = attendance.last_asked is not None and turn.now - attendance.last_asked >= NUMBERS_REST
    if rested and not turn.state.prompts_for(prompt.seat):
        attendance.last_number = 0
    attendance.last_asked = turn.now
    for choice in prompt.choices:
        attendance.last_number += 1
        choice.number = attendance.last_number


def reopen(turn: AnyTurn, prompt: Prompt) -> None:
    """Asks an open prompt afresh, with new numbers and a full timer."""
    limit = max(_limit_of(turn, prompt), turn.state.house.reply_limit)
    prompt.announced = prompt.delivered = False
    prompt.send_at = turn.clock.next_waking(turn.now)
    prompt.due = turn.clock.add_waking(prompt.send_at + DELIVERY_GRACE, limit)
    _number_choices(turn, prompt)


def withdraw(turn: AnyTurn, prompt: Prompt) -> None:
    if prompt in turn.state.prompts:
        turn.state.prompts.remove(prompt)
        turn.state.attendance_of(prompt.seat).last_asked = turn.now


def settle(turn: AnyTurn, prompt: Prompt, value: str) -> None:
    withdraw(turn, prompt)
    turn.state.answers[prompt.purpose] = value


def answer(turn: AnyTurn, prompt: Prompt, value: str) -> None:
    """Settles a prompt as the doing of the current input."""
    turn.settled[prompt.key] = value
    settle(turn, prompt, value)


def play_default(turn: AnyTurn, prompt: Prompt) -> None:
    if prompt in turn.state.prompts:
        turn.settled[prompt.key] = None
    settle(turn, prompt, prompt.default.value)
    turn.ruleset.defaulted(turn, prompt)


def find(turn: AnyTurn, key: str) -> Prompt | None:
    return next((prompt for prompt in turn.state.prompts if prompt.key == key), None)


def describe(turn: AnyTurn, prompt: Prompt) -> Text:
    return say(
        "core.prompt",
        question=prompt.question,
        choices=[say("core.choice", number=choice.number, label=choice.label) for choice in prompt.choices],
        first=prompt.choices[0].number if prompt.choices else None,
        default=prompt.default.label,
        due=turn.clock.stamp(_shown_due(turn, prompt)),
        limit=show_duration(turn.state.house.reply_limit),
    )


def _shown_due(turn: AnyTurn, prompt: Prompt) -> datetime:
    """Never later than the timer will really run out, however fast the delivery."""
    due: datetime = prompt.due
    if not prompt.announced:
        due = min(due, turn.clock.add_waking(prompt.send_at, _limit_of(turn, prompt)))
    cut_off = turn.ruleset.cut_off(turn.state)
    return min(due, cut_off) if cut_off else due


def _limit_of(turn: AnyTurn, prompt: Prompt) -> timedelta:
    return turn.clock.waking_between(prompt.send_at + DELIVERY_GRACE, prompt.due)


def announce(turn: AnyTurn) -> None:
    """Sends each seat its new prompts in one message, after whatever led up to them."""
    waiting: dict[str, list[Prompt]] = {}
    for prompt in turn.state.prompts:
        if not prompt.announced and prompt.send_at <= turn.now:
            waiting.setdefault(GROUP if prompt.public else prompt.seat, []).append(prompt)
    for audience, prompts in waiting.items():
        lines = [*turn.ruleset.preface(turn, audience), *(describe(turn, prompt) for prompt in prompts)]
        turn.notices.append(
            Notice(
                to=audience,
                text=say("core.lines", lines=lines),
                kind="prompt",
                day=turn.state.day,
                prompts=[prompt.key for prompt in prompts],
            )
        )
        for prompt in prompts:
            prompt.announced = True


@verb("announce")
def announce_due(turn: AnyTurn, text: str) -> None:
    """Only wakes the game: the engine announces whatever is due after every input."""


@verb("delivered")
def delivered(turn: AnyTurn, keys: str) -> None:
    for prompt in turn.state.prompts:
        if prompt.key in keys.split("\n") and not prompt.delivered and turn.now < prompt.send_at + DELIVERY_GRACE:
            prompt.delivered = True
            prompt.due = min(prompt.due, turn.clock.add_waking(turn.now, _limit_of(turn, prompt)))


@verb("expire")
def expire(turn: AnyTurn, key: str) -> None:
    if prompt := find(turn, key):
        if prompt.seat != GM:
            turn.state.attendance_of(prompt.seat).misses += 1
        play_default(turn, prompt)


def thaw(turn: AnyTurn, since: datetime) -> None:
    for prompt in turn.state.prompts:
        if prompt.announced:
            prompt.due = turn.clock.thawed(prompt.due, since, turn.now)
        else:
            limit = _limit_of(turn, prompt)
            prompt.send_at = turn.clock.next_waking(max(turn.now, prompt.send_at))
            prompt.due = turn.clock.add_waking(prompt.send_at + DELIVERY_GRACE, limit)


class Chosen(NamedTuple):
    key: str
    value: str


def _no_such_choice(turn: AnyTurn) -> Refusal:
    if not (prompts := turn.state.prompts_for(turn.actor)):
        return Refusal("core.nothing_to_choose")
    return Refusal("core.no_such_choice", open=[describe(turn, prompt) for prompt in prompts])


def _read_choice(turn: AnyTurn, text: str) -> Chosen:
    cursor = Cursor(text)
    number = cursor.number()
    for prompt in turn.state.prompts_for(turn.actor):
        for choice in prompt.choices:
            if choice.number == number and cursor.done:
                return Chosen(prompt.key, choice.value)
    raise _no_such_choice(turn)


@verb(
    "choose", for_table("选", "选择", usage="<编号>", help="回答带编号的问题", example=".选 2", topic="查询"), form=None
)
@reads(_read_choice)
def choose(turn: AnyTurn, chosen: Chosen) -> None:
    if (prompt := find(turn, chosen.key)) is None:
        raise _no_such_choice(turn)
    answer(turn, prompt, chosen.value)
    turn.reply(say("core.chosen", label=next(one.label for one in prompt.choices if one.value == chosen.value)))
