"""The form behind `.gm 裁定`."""

from rules.core.forms import Field, Form, Option, fixed, options
from rules.grail.content.board import Action
from rules.grail.gm import card_rulings
from rules.grail.model.cases import actions_of, is_card
from rules.grail.model.scenes import Case
from rules.grail.model.state import GrailTurn

# What the GM types for an action of no kind.
PLAIN = "普通"


def _optional(label: str, prefix: str, values: list[str]) -> Field:
    return Field(label, "menu", [Option("", "不变"), *options(*values)], prefix=prefix, required=False)


def ruling_form(turn: GrailTurn, case: Case) -> Form:
    if is_card(case):
        return card_rulings.form(turn, case)
    number = fixed(str(case.number))
    if not case.party:
        reply = Field("答复", "text", hint="留空就是已阅，不回复玩家", required=False)
        return Form(f"答复 #{case.number}", [number, reply], "答复", note=case.summary)
    rivals = [str(other.number) for other in actions_of(turn.state, case.day) if other.side != case.side]
    fields = [
        number,
        Field("成败", "chips", [Option("", "成功"), Option("失败", "失败")], required=False),
        Field("波及", "chips", [Option("", "本区"), *options("邻区", "全城")], required=False),
        _optional("改为", "改为", [action for action in Action if action is not Action.SCOUT]),
        *([_optional("当作", "当作", [*(kind.name for kind in turn.pack.kinds), PLAIN])] if turn.pack.kinds else []),
        *([_optional("与哪一项冲突", "冲突", rivals)] if rivals else []),
        _optional("得到状态", "效果", [status.name for status in turn.pack.statuses]),
        _optional("得到物品", "物品", [item.name for item in turn.pack.items]),
        _optional("生命", "生命", ["-30", "-20", "-10", "+10", "+20", "+30"]),
        Field("结果", "text", prefix="结果", hint="写进这位玩家的报告；都不填就是同意建议", required=False),
    ]
    if case.taken or case.key in turn.state.rulings:
        return Form(f"重新裁定 #{case.number}", fields, "重新裁定", "folded", note=case.summary)
    return Form(f"裁定 #{case.number}", fields, "裁定", note=case.summary)
