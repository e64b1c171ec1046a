"""Questions with numbered choices, a timer and a default."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from rules.core.model.state import Attendance, Choice, Prompt
from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_table
from rules.core.text.notices import GM, GROUP, Notice, Refusal, Text, say
from rules.core.text.typed import Cursor
from rules.core.time.deadlines import TOLERATED_OUTAGE
from rules.core.time.hours import LEAST_CHANCE
from rules.core.verbs import reads, verb

DELIVERY_GRACE = timedelta(minutes=10)
MISSES_BEFORE_ABSENT = 2
# How much longer a question waits while it cannot be delivered.
LONGEST_HOLD = timedelta(hours=24)


def ask(
    turn: AnyTurn,
    seat: str,
    purpose: str,
    question: Text,
    choices: Sequence[Choice],
    default: Choice,
    *,
    public: bool = False,
    aside: bool = False,
    limit: timedelta | None = None,
) -> None:
    """Opens a prompt. Its answer appears in `state.answers[purpose]`, at once if nobody is waited for."""
    state = turn.state
    limit = state.house.reply_limit if limit is None else limit
    asked = question.gist + "|".join(choice.value for choice in choices)
    key = f"{purpose}#{hashlib.sha256(asked.encode()).hexdigest()[:8]}"
    prompt = Prompt(
        purpose=purpose,
        key=key,
        seat=seat,
        question=question,
        choices=[choice.model_copy() for choice in choices],
        default=default,
        public=public,
        aside=aside,
        send_at=turn.now,
        due=turn.now,
    )
    _start_timer(turn, prompt, limit)
    absent = limit == timedelta() or state.attendance_of(seat).misses >= MISSES_BEFORE_ABSENT
    if seat not in state.automated and (absent or not turn.ruleset.waits_for(turn, seat)):
        play_default(turn, prompt)
        return
    _number_choices(turn, prompt)
    state.prompts.append(prompt)


def _start_timer(turn: AnyTurn, prompt: Prompt, limit: timedelta | None) -> None:
    prompt.patient, prompt.held_for = limit is None, None
    wakes = turn.state.hours_of(prompt.seat).next_awake if not prompt.public else turn.clock.next_waking
    prompt.send_at = wakes(turn.now)
    prompt.due = _runs_out(turn, prompt, prompt.send_at + DELIVERY_GRACE, limit)


def send_now(turn: AnyTurn, prompt: Prompt) -> None:
    limit, prompt.send_at = _limit_of(turn, prompt), turn.now
    prompt.due = _runs_out(turn, prompt, turn.now + DELIVERY_GRACE, limit)


def _runs_out(turn: AnyTurn, prompt: Prompt, since: datetime, limit: timedelta | None) -> datetime:
    due: datetime = turn.state.hours_of(prompt.seat).wait_ends(since, limit)
    return due


def _limit_of(turn: AnyTurn, prompt: Prompt) -> timedelta | None:
    due = prompt.due - (prompt.held_for or timedelta())
    return None if prompt.patient else turn.clock.waking_between(prompt.send_at + DELIVERY_GRACE, due)


def _number_choices(turn: AnyTurn, prompt: Prompt) -> None:
    """From 1, or on from the reader's other open questions."""
    others = [one for one in turn.state.prompts_for(prompt.seat) if one is not prompt]
    last = max((choice.number for one in others for choice in one.choices), default=0)
    for number, choice in enumerate(prompt.choices, last + 1):
        choice.number = number


def reopen(turn: AnyTurn, asked: Sequence[Prompt]) -> None:
    """Asks open prompts afresh, with full timers."""
    for choice in (choice for prompt in asked for choice in prompt.choices):
        choice.number = 0
    for prompt in asked:
        own, usual = _limit_of(turn, prompt), turn.state.house.reply_limit
        prompt.announced = prompt.delivered = False
        _start_timer(turn, prompt, own if own is None or usual is None else max(own, usual))
        _number_choices(turn, prompt)


def withdraw(turn: AnyTurn, prompt: Prompt) -> None:
    if prompt in turn.state.prompts:
        turn.state.prompts.remove(prompt)
        if prompt.announced and prompt.held_for is None and prompt.choices and turn.actor != prompt.seat:
            turn.state.attendance_of(prompt.seat).lapsed = True


def settle(turn: AnyTurn, prompt: Prompt, value: str) -> None:
    withdraw(turn, prompt)
    turn.state.answers[prompt.purpose] = value


def answer(turn: AnyTurn, prompt: Prompt, value: str) -> None:
    """Settles a prompt as the doing of the current input."""
    turn.settled[prompt.key] = value
    turn.decisions.append((prompt.seat, False))
    settle(turn, prompt, value)


def play_default(turn: AnyTurn, prompt: Prompt) -> None:
    if prompt in turn.state.prompts:
        turn.settled[prompt.key] = None
    if prompt.held_for is not None:
        turn.state.attendance_of(prompt.seat).unreached = True
        turn.tell(prompt.seat, say("time.never_arrived", default=prompt.default.label))
    turn.decisions.append((prompt.seat, True))
    settle(turn, prompt, prompt.default.value)
    turn.ruleset.defaulted(turn, prompt)


def find(turn: AnyTurn, key: str) -> Prompt | None:
    return next((prompt for prompt in turn.state.prompts if prompt.key == key), None)


def mark_of(prompt: Prompt) -> str:
    """Tells it from its reader's earlier questions, and holds nothing but the time at which it was asked."""
    return f"{round(prompt.send_at.timestamp() * 1000) % 0xFFFFF:05x}"


def describe(turn: AnyTurn, prompt: Prompt) -> Text:
    practised = not prompt.public and turn.state.attendance.get(prompt.seat, Attendance()).practised
    return say(
        "core.prompt",
        question=prompt.question,
        choices=[say("core.choice", number=choice.number, label=choice.label) for choice in prompt.choices],
        first=prompt.choices[0].number if prompt.choices and not practised else None,
        default=prompt.default.label,
        due=turn.clock.stamp(_shown_due(turn, prompt)),
        mark=mark_of(prompt),
    )


def repeat(turn: AnyTurn, seat: str) -> list[Text]:
    """A seat's open questions. Those that it asks to see before the morning need not be sent as well."""
    asked = turn.state.prompts_for(seat)
    for prompt in asked:
        if seat == turn.actor and not prompt.public and prompt.send_at > turn.now:
            send_now(turn, prompt)
            prompt.announced = prompt.delivered = True
    return [describe(turn, prompt) for prompt in asked]


def _shown_due(turn: AnyTurn, prompt: Prompt) -> datetime:
    """Never later than the timer will really run out, however fast the delivery."""
    due: datetime = prompt.due
    if not prompt.announced:
        due = min(due, _runs_out(turn, prompt, prompt.send_at, _limit_of(turn, prompt)))
    elif prompt.held_for is not None:
        due = min(due, _due_if_handed_over(turn, prompt))
    cut_off = turn.ruleset.cut_off(turn.state)
    return min(due, cut_off) if cut_off else due


def safe_due(turn: AnyTurn, prompt: Prompt) -> datetime:
    """The time to give a reader who hears of it from elsewhere, while its message may still be on its way."""
    return _shown_due(turn, prompt.model_copy(update={"announced": prompt.delivered}))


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


def post_key(written_at: datetime) -> str:
    """Stands among the keys of prompts for what was said to the group at that moment."""
    return f"{GROUP}@{written_at.isoformat()}"


def _posts_among(keys: str) -> list[datetime]:
    found = (key.partition("@") for key in keys.split("\n"))
    return [datetime.fromisoformat(moment) for audience, _, moment in found if audience == GROUP]


@verb("undelivered")
def undelivered(turn: AnyTurn, keys: str) -> None:
    """The platform will not take these until their reader writes."""
    for written_at in _posts_among(keys):
        turn.ruleset.post_held(turn, written_at)
    for prompt in turn.state.prompts:
        if prompt.key in keys.split("\n") and prompt.announced and not prompt.delivered and prompt.held_for is None:
            prompt.held_for = timedelta() if turn.state.attendance_of(prompt.seat).unreached else LONGEST_HOLD
            prompt.due += prompt.held_for


def _due_if_handed_over(turn: AnyTurn, prompt: Prompt) -> datetime:
    """A held question has its whole time from its delivery."""
    return max(
        prompt.due - (prompt.held_for or timedelta()), _runs_out(turn, prompt, turn.now, _limit_of(turn, prompt))
    )


def _hand_over(turn: AnyTurn, prompt: Prompt) -> bool:
    """True if the time in its words would mislead. The GM may have moved it since they were written."""
    limit = None if prompt.patient else turn.state.house.reply_limit
    written = min(prompt.due - (prompt.held_for or timedelta()), _runs_out(turn, prompt, prompt.send_at, limit))
    prompt.due, prompt.delivered, prompt.held_for = _due_if_handed_over(turn, prompt), True, None
    late = turn.now > prompt.send_at + DELIVERY_GRACE
    return late and written < min(_shown_due(turn, prompt), turn.now + LEAST_CHANCE)


@verb("delivered")
def delivered(turn: AnyTurn, keys: str) -> None:
    for written_at in _posts_among(keys):
        turn.ruleset.post_handed_over(turn, written_at)
    for prompt in turn.state.prompts:
        if prompt.key not in keys.split("\n"):
            continue
        if prompt.held_for is not None and _hand_over(turn, prompt):
            turn.tell(prompt.seat, say("time.arrived_late", due=turn.clock.stamp(_shown_due(turn, prompt))))
        if prompt.delivered:
            continue
        due = _runs_out(turn, prompt, turn.now, _limit_of(turn, prompt))
        if turn.now < prompt.send_at + DELIVERY_GRACE:
            prompt.delivered, prompt.due = True, min(prompt.due, due)
        elif prompt.patient:
            prompt.delivered, prompt.due = True, max(prompt.due, due)


@verb("expire")
def expire(turn: AnyTurn, key: str) -> None:
    if prompt := find(turn, key):
        if prompt.seat != GM and not (prompt.aside or prompt.held_for):
            turn.state.attendance_of(prompt.seat).misses += 1
        play_default(turn, prompt)


def thaw(turn: AnyTurn, since: datetime) -> None:
    for prompt in turn.state.prompts:
        if not prompt.announced:
            _start_timer(turn, prompt, _limit_of(turn, prompt))
        elif prompt.due > since:
            prompt.due = turn.clock.thawed(prompt.due, since, turn.now)
            if prompt.patient and turn.now - since > TOLERATED_OUTAGE:
                prompt.due = max(prompt.due, turn.state.hours_of(prompt.seat).chance_ends(turn.now))


def fit_to_hours(turn: AnyTurn, seat: str) -> None:
    """The seat's hours have changed. A time that has been promised still holds."""
    for prompt in turn.state.prompts_for(seat):
        if not prompt.announced:
            _start_timer(turn, prompt, _limit_of(turn, prompt))
        elif prompt.patient:
            prompt.due = max(prompt.due, _runs_out(turn, prompt, prompt.send_at, None))


class Chosen(NamedTuple):
    key: str
    value: str


def _no_such_choice(turn: AnyTurn) -> Refusal:
    if not (prompts := turn.state.prompts_for(turn.actor)):
        return Refusal("core.nothing_to_choose")
    shown = [describe(turn, prompt) for prompt in prompts if prompt.announced]
    return Refusal("core.no_such_choice", open=shown) if shown else Refusal("time.number_too_early")


def numbered(turn: AnyTurn, text: str) -> tuple[Prompt, Choice]:
    cursor = Cursor(text)
    number = cursor.number()
    for prompt in turn.state.prompts_for(turn.actor):
        for choice in prompt.choices:
            if choice.number == number and cursor.done:
                return prompt, choice
    raise _no_such_choice(turn)


def _read_choice(turn: AnyTurn, text: str) -> Chosen:
    prompt, choice = numbered(turn, text)
    return Chosen(prompt.key, choice.value)


@verb(
    "choose", for_table("选", "选择", usage="<编号>", help="回答带编号的问题", example=".选 2", topic="查询"), form=None
)
@reads(_read_choice)
def choose(turn: AnyTurn, chosen: Chosen) -> None:
    if (prompt := find(turn, chosen.key)) is None:
        raise _no_such_choice(turn)
    answer(turn, prompt, chosen.value)
    turn.state.attendance_of(prompt.seat).practised = True
    turn.reply(say("core.chosen", label=next(one.label for one in prompt.choices if one.value == chosen.value)))
