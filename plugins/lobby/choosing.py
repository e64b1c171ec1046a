"""`.选`. Every question is numbered from 1, so a number counts only for a question that its sender can have read."""

from datetime import datetime, timedelta

from bot.commands.call import Call
from bot.delivery.buttons import PRESSED
from bot.store import members, outbox
from rules.core import prompts
from rules.core.model.state import Prompt
from rules.core.ruleset import AnyTurn, Turn
from rules.core.text.notices import Refusal, Unsure

# A question that went out this long after a number was received did so before the clock was set back.
_CLOCK_SET_BACK = timedelta(minutes=1)


def _is_still_to_go(call: Call, prompt: Prompt) -> bool:
    """Once its message has failed for good, its reader can only have it from `.待办`."""
    owed = outbox.undelivered(call.db, call.game.id)
    return any(status == "pending" and prompt.key in message.prompts.splitlines() for status, message in owed)


def _readable_since(call: Call, prompt: Prompt) -> datetime:
    handed_over = call.host.handed_over.when(call.game.id, prompt.key)
    went_out = handed_over or (prompt.send_at if prompt.delivered else None)
    if went_out and went_out > call.now + _CLOCK_SET_BACK:
        return call.now - call.message.delay
    if handed_over and handed_over >= prompt.send_at:
        return handed_over
    if prompt.held_for is not None and _is_still_to_go(call, prompt):
        return prompt.due
    return prompt.send_at if prompt.delivered else prompt.send_at + prompts.DELIVERY_GRACE


def _one_has_lapsed(call: Call) -> bool:
    """In any of the sender's games, since each may have counted from 1."""
    playing = [one for one in members.of_user(call.db, call.message.user_id) if one.stage == "running"]
    attendances = (call.session.game(one.game_id).state.attendance.get(one.seat) for one in playing)
    return any(attendance and attendance.lapsed for attendance in attendances)


def _press(call: Call, turn: AnyTurn, number: str, mark: str) -> None:
    """A button names its question, and stays in the chat long after that one is over."""
    if prompts.mark_of(prompts.numbered(turn, number)[0]) != mark:
        shown = [prompts.describe(turn, one) for one in turn.state.prompts_for(call.actor) if one.announced]
        raise Refusal("time.old_button", open=shown)
    call.apply("choose", number)


def choose(call: Call) -> None:
    game = call.game
    turn = Turn(game.ruleset, game.state, game.pack, call.now, call.actor)
    if pressed := PRESSED.fullmatch(call.argument):
        _press(call, turn, *pressed.groups())
        return
    prompt, choice = prompts.numbered(turn, call.argument)
    sent = call.now - call.message.delay
    if call.message.game_id is not None:
        # A page shows a question as soon as there is one, and has been checked for showing this one when it was sent.
        if prompt.announced and sent < prompt.send_at <= call.now + _CLOCK_SET_BACK:
            raise Refusal("web.stale")
    elif call.now < (readable := _readable_since(call, prompt)):
        raise Refusal("time.number_too_early")
    # The platform's clock is not ours, so its word alone refuses nothing.
    elif (lapsed := _one_has_lapsed(call)) or sent < readable:
        reading = f".{call.command.name} {choice.number}"
        raise Unsure("time.number_in_doubt", [reading], lapsed=lapsed, question=prompt.question, label=choice.label)
    call.apply("choose")
