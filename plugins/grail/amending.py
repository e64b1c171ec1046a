"""`.gm 补交`, `.gm 排序` and a late `.gm 裁定`, which resolve the day again from the close of its orders."""

from collections.abc import Callable

from bot.commands.call import Call
from bot.history import plans
from bot.store.history import Record
from plugins.gm.confirming import Wish, carry_out, unconfirmed
from rules.core.lifecycle import require_running
from rules.core.ruleset import Turn
from rules.core.text.notices import GM, Text, say
from rules.grail.content.pack import GrailPack
from rules.grail.gm import amendments, rulings
from rules.grail.model.state import GrailState, GrailTurn


def _reading(call: Call) -> GrailTurn:
    game = call.game
    assert isinstance(game.state, GrailState) and isinstance(game.pack, GrailPack)
    return Turn(game.ruleset, game.state, game.pack, call.now, GM)


def _amend(call: Call, verb: str, text: str, note: Text, dropped: Callable[[Record], bool]) -> None:
    carry_out(call, lambda db, copy: Wish(plans.amending(db, copy, verb, text, note, dropped)))


def admit(call: Call) -> None:
    turn, text = _reading(call), unconfirmed(call.argument)
    admission, note = amendments.read_admission(turn, text)

    def came_late(record: Record) -> bool:
        return (record.input.actor, record.input.verb) == (admission.seat, "order") and not record.settled

    _amend(call, "admit", admission.model_dump_json(), note, came_late)


def reorder(call: Call) -> None:
    turn, text = _reading(call), unconfirmed(call.argument)
    if turn.state.period == "orders":
        call.apply("reorder", text)
    else:
        require_running(turn)
        note = amendments.describe_precedence(turn, amendments.read_precedence(turn, text))
        _amend(call, "reorder", text, note, lambda _: False)


def rule(call: Call) -> None:
    turn = _reading(call)
    verdict = rulings.read_verdict(turn, unconfirmed(call.argument))
    case = None if verdict == "all" else next((one for one in turn.state.cases if one.number == verdict.case), None)
    if verdict == "all" or case is None or verdict.ruling is None or case.taken in (None, verdict.ruling):
        call.apply("rule")
        return
    note = say("grail.docket.late", **rulings.check_ruling(turn, case, verdict.ruling, verdict.words).facts)
    late = rulings.LateRuling(key=case.key, ruling=verdict.ruling).model_dump_json()

    def is_superseded(record: Record) -> bool:
        return record.input.verb == "rule" and rulings.is_about(record.input.meaning, case)

    _amend(call, "rule_late", late, note, is_superseded)
