"""`.gm 改判`, `.gm 撤销` and `.gm 回档`."""

from sqlalchemy import Connection

from bot.commands.call import Call
from bot.history import plans
from bot.history.journal import as_typed, line_text
from bot.store import history
from bot.store.games import Game
from bot.store.history import Line, Stored
from plugins.gm.confirming import Wish, carry_out, unconfirmed
from rules.core.dice import Forced, Roll
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import Cursor, limited

_OUTCOMES: dict[str, Forced] = {"成功": "success", "通过": "success", "失败": "failure"}


def force(call: Call) -> None:
    game, cursor = call.game, Cursor(unconfirmed(call.argument))
    number = cursor.number()
    line = history.numbered_roll(call.db, game.id, number) if number else None
    if line is None or line.entry.roll is None:
        raise Refusal("gm.no_such_roll", number=number)
    forced = _take_outcome(cursor, line, line.entry.roll)
    if forced == game.state.forced.get(line.entry.roll.key):
        raise Refusal("gm.roll_unchanged", roll=line_text(line))
    note = say("gm.forced", number=number, label=line.entry.text, outcome=forced, reason=limited(cursor.rest()))
    openly = say("gm.forced_openly", number=number, label=line.entry.text)
    carry_out(call, lambda db, copy: Wish(plans.forcing(db, copy, line, forced, note), openly))


def _take_outcome(cursor: Cursor, line: Line, roll: Roll) -> Forced | None:
    cursor.take_word(["改为", "改成", "为"])
    if cursor.take_word(["原样", "无"]):
        return None
    least, most = roll.count, roll.count * roll.sides
    if roll.chance is not None and (outcome := cursor.take(_OUTCOMES)):
        return outcome
    value = cursor.number()
    if value is None or not least <= value <= most:
        check = roll.chance is not None
        raise Refusal("gm.bad_outcome", roll=line_text(line), number=line.number, check=check, least=least, most=most)
    cursor.take_word(["点"])
    return value


def undo(call: Call) -> None:
    cursor = Cursor(unconfirmed(call.argument))
    override = history.last_override(call.db, call.game.id)
    if override is None:
        raise Refusal("gm.nothing_to_undo")
    what = described(call.game, override)
    if not cursor.done:
        raise Refusal("gm.undo_takes_nothing", last=what)
    openly = say("gm.undone_openly", name=None if override.record.rewind else what.facts.get("name"))
    note = say("gm.undone", what=what)
    carry_out(call, lambda db, copy: Wish(plans.undoing(db, copy, override, note, call.now), openly))


def described(game: Game, override: Stored) -> Text:
    return as_typed(game, override.record) or say("gm.some_override")


def roll_back(call: Call) -> None:
    game, cursor = call.game, Cursor(unconfirmed(call.argument))
    if game.state.stage == "lobby":
        raise Refusal("gm.no_such_close", day=None, days=[])
    cursor.take_word(["到"])
    cursor.take_word(["第"])
    day = cursor.number()
    cursor.take_word(["天"])
    afresh = bool(cursor.take_word(["重来"]))
    if day is None or not cursor.done:
        raise Refusal("gm.no_such_close", day=None, days=sorted(history.closes(call.db, game.id)))
    carry_out(call, lambda db, copy: _rollback_to(db, copy, day, afresh))


def _rollback_to(db: Connection, game: Game, day: int, afresh: bool) -> Wish:
    plan = plans.rolling_back(db, game, day, say("gm.rolled_back", day=day, afresh=afresh), afresh=afresh)
    kept = {one.id for one in plan.replay}
    dropped = [one for one in plans.standing(plan.retire[1:]) if one.record.override and one.id not in kept]
    return Wish(plan, plan.note, [described(game, one) for one in dropped if not one.undone])
