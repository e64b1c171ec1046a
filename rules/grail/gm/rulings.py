"""`.gm 裁定`: accepting or changing what is proposed for a custom action, and answering other cases."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter

from rules.core import prompts
from rules.core.syntax import for_gm
from rules.core.text.notices import GM, FirmRefusal, Refusal, Text, say
from rules.core.text.typed import WHOLE, Cursor, limited
from rules.core.verbs import reads, verb
from rules.grail.content.board import ACTION_WORDS, Action
from rules.grail.content.places import Outcome
from rules.grail.day import docket
from rules.grail.gm import card_rulings
from rules.grail.gm.ruling_form import CHANGES, PLAIN, ruling_forms
from rules.grail.gm.values import take_prose
from rules.grail.model import cases
from rules.grail.model.card_cases import CardRuling
from rules.grail.model.scenes import Case, Ruling
from rules.grail.model.state import GrailTurn

_NUMBERS = (*CHANGES, "破坏")


def _bad(turn: GrailTurn, typed: str, problem: str, allowed: list[str] | None = None) -> Refusal:
    numbers = [case.number for case in turn.state.cases]
    # Read as a sentence, a ruling on a case that has gone would be offered for another.
    refusal = FirmRefusal if problem == "number" and typed.lstrip("#").isdecimal() else Refusal
    return refusal("grail.desk.bad_ruling", problem=problem, typed=typed, numbers=numbers, allowed=allowed or [])


def _take_case(turn: GrailTurn, cursor: Cursor) -> Case:
    position, number = cursor.position, cursor.number()
    case = next((case for case in turn.state.cases if case.number == number), None)
    if case is None:
        cursor.position = position
        raise _bad(turn, cursor.peek(), "number")
    return case


def _take_named(turn: GrailTurn, cursor: Cursor, names: list[str]) -> str:
    name = cursor.take_word([*names, *turn.state.custom])
    if name is None:
        raise _bad(turn, cursor.peek(), "name", names)
    return name


def _take_kind(turn: GrailTurn, cursor: Cursor) -> str:
    names = {kind.name: kind.name for kind in turn.pack.kinds} | {PLAIN: ""}
    if (name := cursor.take(names)) is None:
        raise _bad(turn, cursor.peek(), "name", list(names))
    return name


def _read_ruling(turn: GrailTurn, case: Case, cursor: Cursor) -> Ruling:
    """Keywords first, in any order; whatever follows them is the outcome's text."""
    ruling = Ruling()
    outcome: dict[str, object] = {}
    while True:
        if cursor.match(card_rulings.ACCEPT):
            continue
        if reach := cursor.match(r"(?:范围[\s:]*)?(本区|邻区|邻接|全城|全区)(?:区域|域)?(?!\w)"):
            ruling.reach = "本区" if reach[1] == "本区" else "全城" if reach[1][0] == "全" else "邻区"
        elif cursor.match(r"改为|改成"):
            ruling.action = cursor.take(ACTION_WORDS)
            if ruling.action in (None, Action.SCOUT):
                raise _bad(turn, cursor.peek(), "name", [action for action in Action if action is not Action.SCOUT])
        elif cursor.match(r"(?:当作|当做|算作|类型)"):
            ruling.kind = _take_kind(turn, cursor)
        elif cursor.match(r"冲突(?=[\s:#0-9]|$)"):
            other = _take_case(turn, cursor)
            if not other.party or other.side == case.side or other.day != case.day:
                raise _bad(turn, cursor.peek(), "clash")
            ruling.clash = other.party
        elif cursor.match(r"失败(?!\w)"):
            ruling.fails = True
        elif number := cursor.match(rf"({'|'.join(_NUMBERS)})\s*([-+]?[0-9]{{1,4}}){WHOLE}"):
            if number[1] == "破坏":
                ruling.destruction = max(0, int(number[2]))
            else:
                outcome[CHANGES[number[1]]] = int(number[2])
        elif cursor.match(r"(效果|状态)(?=[\s:]|$)"):
            outcome["status"] = _take_named(turn, cursor, [status.name for status in turn.pack.statuses])
        elif cursor.match(r"物品(?=[\s:+]|$)\s*\+?"):
            outcome["item"] = _take_named(turn, cursor, [item.name for item in turn.pack.items])
        elif cursor.match(r"范围(?=[\s:]|$)"):
            raise _bad(turn, cursor.peek(), "name", ["本区", "邻区", "全城"])
        else:
            # A kind brings its own phase.
            ruling.action = ruling.action or next(
                (one.action for one in turn.pack.kinds if one.name == ruling.kind), None
            )
            ruling.outcome = Outcome.model_validate(outcome | {"text": take_prose(cursor, "结果", _NUMBERS)})
            return ruling


def accept_proposals(turn: GrailTurn) -> int:
    unruled = cases.unruled(turn.state)
    for case in unruled:
        if cases.is_card(case):
            card_rulings.give(turn, case, CardRuling())
        else:
            _record(turn, case, Ruling())
    return len(unruled)


def _record(turn: GrailTurn, case: Case, ruling: Ruling) -> None:
    state = turn.state
    state.rulings[case.key] = ruling
    for prompt in cases.ruling_prompts(state):
        if cases.is_asked(state, case, prompt):
            prompts.answer(turn, prompt, ruling.model_dump_json())


class Verdict(NamedTuple):
    case: int
    # As typed: the answer to a question, or what the ruling on an action was read from.
    words: str
    ruling: Ruling | None
    card: CardRuling | None = None


def is_about(meaning: str | None, case: Case) -> bool:
    """Whether a stored `.gm 裁定` was for this case alone."""
    verdict = TypeAdapter[object](Verdict | Literal["all"] | None).validate_json(meaning or "null")
    return isinstance(verdict, Verdict) and verdict.case == case.number


def read_verdict(turn: GrailTurn, text: str) -> Verdict | Literal["all"]:
    turn, cursor = docket.kept_up(turn), Cursor(text)
    if cursor.match(r"全部\s*(同意|接受|通过)?\s*$"):
        return "all"
    case = _take_case(turn, cursor)
    if cases.is_card(case):
        return Verdict(case.number, cursor.rest(), None, card_rulings.read(turn, case, cursor))
    if case.party:
        return Verdict(case.number, cursor.rest(), _read_ruling(turn, case, cursor))
    return Verdict(case.number, limited(cursor.rest()), None)


def check_ruling(turn: GrailTurn, case: Case, ruling: Ruling, typed: str) -> Text:
    """Returns its receipt."""
    state = turn.state
    if ruling.clash and all(other.party != ruling.clash for other in cases.actions_of(state, case.day)):
        raise _bad(turn, "", "clash")
    interferes = (ruling.action or case.action) is Action.INTERFERE
    if ruling.reach != "本区" and not interferes:
        raise Refusal("grail.desk.reach_needs_interference", number=case.number, reach=ruling.reach)
    # "全城停电了" is only a text, so the GM is told how far it was taken to reach.
    reach = ruling.reach if interferes and not ruling.fails else ""
    return say("grail.desk.ruled", number=case.number, who=state.units[case.party].name, ruling=typed, reach=reach)


class LateRuling(BaseModel):
    key: str
    ruling: Ruling


@verb("rule_late")
def rule_late(turn: GrailTurn, text: str) -> None:
    """For an action that has been resolved: the host plays the day again with this before its close."""
    late = LateRuling.model_validate_json(text)
    turn.state.rulings[late.key] = late.ruling


@verb(
    "rule",
    for_gm(
        "裁定",
        usage="<编号>|全部 [失败] [邻区|全城] [改为 <行动>] [当作 <类型>|普通] [冲突 <编号>] [生命±N] "
        "[效果 <状态>] [物品 <名>] [破坏N] [结果]",
        help="裁定自定义行动和战斗中的能力，或回答提问；只写编号就是同意建议",
        example=".gm 裁定 1 全城 整座城市停电了",
        topic="改动",
        place=280,
        override=True,
    ),
    form=ruling_forms,
)
@reads(read_verdict)
def rule(turn: GrailTurn, verdict: Verdict | Literal["all"]) -> None:
    state = turn.state
    if state.stage == "running":
        # Orders may have changed during a pause.
        docket.keep_up(turn)
    if verdict == "all":
        turn.reply(say("grail.desk.ruled_all", count=accept_proposals(turn)))
        return
    number, answer, ruling, card = verdict
    case = next((one for one in state.cases if one.number == number and bool(one.party) == bool(ruling)), None)
    if case is None or cases.is_card(case) != bool(card):
        raise _bad(turn, str(number), "number")
    if card:
        turn.acknowledge(card_rulings.give(turn, case, card))
        return
    if ruling:
        if case.taken not in (None, ruling):
            raise _bad(turn, str(number), "number")
        turn.acknowledge(check_ruling(turn, case, ruling, answer))
        _record(turn, case, ruling)
        return
    state.cases.remove(case)
    state.digest = [line for line in state.digest if line != cases.describe(case)]
    if answer and case.side in state.sides:
        turn.deliver(case.side, GM, answer, say("grail.case.answered", text=answer))
    done = say("grail.desk.answered", number=case.number, text=answer)
    turn.acknowledge(done)
