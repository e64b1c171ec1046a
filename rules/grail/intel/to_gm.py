"""What a player tells or asks the GM."""

from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import limited
from rules.grail.intel.letters import count_letter
from rules.grail.model import cases
from rules.grail.model.state import GrailTurn


def _write_to_gm(turn: GrailTurn, text: str, kind: str, example: str) -> None:
    state, side = turn.state, turn.state.sides[turn.actor]
    if not text:
        raise Refusal("grail.needs_text", example=example, now="")
    count_letter(side)
    summary = say("grail.case.written", who=state.units[side.seat].name or side.nickname, kind=kind, text=limited(text))
    if kind == "报备" and state.stage == "running":
        cases.put_to_gm(turn, side.seat, summary)
    else:
        turn.log(summary)
        turn.tell(GM, cases.describe(cases.open_case(turn, side.seat, summary)))
    turn.reply(say("grail.case.passed_on", kind=kind))


def disclose(turn: GrailTurn, text: str) -> None:
    _write_to_gm(turn, text, "报备", ".报备 我和 2号 私下聊过，他知道了我的住处")


def ask_gm(turn: GrailTurn, text: str) -> None:
    _write_to_gm(turn, text, "提问", ".问 结界能挡住使魔吗？")
