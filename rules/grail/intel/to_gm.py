"""What a player tells or asks the GM."""

from dataclasses import replace

from rules.core.forms import Field, Form
from rules.core.gm.questions import ask_gm as shared_ask_gm
from rules.core.syntax import for_player
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import limited
from rules.core.verbs import verb
from rules.grail.intel.contacts import count_letter
from rules.grail.model import cases
from rules.grail.model.state import GrailTurn

_ASKING = Form("问 GM", [Field("问 GM", "text", hint="规则、时间，或者别的疑问")], "发给 GM", lasting=True)
_DISCLOSING = Form(
    "报备", [Field("内容", "text", hint="事先认识谁，或私下聊过什么")], "向 GM 报备", "folded", lasting=True
)


def _write(turn: GrailTurn, kind: str, text: str) -> None:
    state, side = turn.state, turn.state.sides[turn.actor]
    count_letter(side)
    turn.keep_sent(GM, text)
    summary = say("grail.case.written", who=state.units[side.seat].name or side.nickname, kind=kind, text=text)
    if kind == "报备" and state.stage == "running":
        cases.put_to_gm(turn, side.seat, summary)
    else:
        turn.log(summary)
        turn.tell(GM, cases.describe(cases.open_case(turn, side.seat, summary)))


@verb(
    "disclose",
    for_player(
        "报备",
        usage="<内容>",
        help="事先相识或私下聊过什么，向 GM 报备",
        example=".报备 我和 2号 是旧识",
        topic="情报往来",
        place=190,
    ),
    form=None,
    about={"person": lambda turn, key: [_DISCLOSING] * (key == GM)},
)
def disclose(turn: GrailTurn, text: str) -> None:
    if not text:
        raise Refusal("grail.needs_text", example=".报备 我和 2号 私下聊过，他知道了我的住处", now="")
    _write(turn, "报备", limited(text))
    turn.reply(say("grail.case.passed_on", kind="报备"))


def hear_question(turn: GrailTurn, text: str) -> None:
    _write(turn, "提问", text)


ask_gm = replace(
    shared_ask_gm,
    syntax=for_player(
        "问", usage="<内容>", help="向 GM 提问", example=".问 结界能挡住使魔吗？", topic="情报往来", place=200
    ),
    form=None,
    about={"person": lambda turn, key: [_ASKING] * (key == GM)},
)
