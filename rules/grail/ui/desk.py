"""The GM's forms, and the reports as they would go out."""

from typing import cast

from rules.core.characters import seat_names
from rules.core.forms import Field, Form, Option, button, fixed, options
from rules.core.text.notices import GROUP, Text, say
from rules.core.ui.screen import Draft
from rules.grail.content.board import Action
from rules.grail.day import schedule
from rules.grail.gm.drafts import rehearse
from rules.grail.model.scenes import Case
from rules.grail.model.state import GrailTurn


def _optional(label: str, prefix: str, values: list[str]) -> Field:
    return Field(label, "menu", [Option("", "不变"), *options(*values)], prefix=prefix, required=False)


def _ruling(turn: GrailTurn, case: Case) -> Form:
    number = fixed(str(case.number))
    if not case.party:
        reply = Field("答复", "text", hint="留空就是已阅，不回复玩家", required=False)
        return Form(f"答复 #{case.number}", "rule", [number, reply], "答复", note=case.summary)
    rivals = [str(other.number) for other in turn.state.cases if other.party and other.side != case.side]
    fields = [
        number,
        Field("成败", "chips", [Option("", "成功"), Option("失败", "失败")], required=False),
        Field("波及", "chips", [Option("", "本区"), *options("邻区", "全城")], required=False),
        _optional("改为", "改为", [action for action in Action if action is not Action.SCOUT]),
        *([_optional("与哪一项冲突", "冲突", rivals)] if rivals else []),
        _optional("得到状态", "效果", [status.name for status in turn.pack.statuses]),
        _optional("得到物品", "物品", [item.name for item in turn.pack.items]),
        _optional("生命", "生命", ["-30", "-20", "-10", "+10", "+20", "+30"]),
        Field("结果", "text", prefix="结果", hint="写进这位玩家的报告；都不填就是同意建议", required=False),
    ]
    return Form(f"裁定 #{case.number}", "rule", fields, "裁定", note=case.summary)


def forms(turn: GrailTurn) -> list[Form]:
    state = turn.state
    offered = [_ruling(turn, case) for case in state.cases]
    fill = button("NPC 补位", "fill_seats", confirm="用 NPC 御主补满七人？")
    if state.stage == "lobby":
        return [*offered, fill]
    if state.period == "orders":
        offered.append(button("现在截止", "deadline", confirm="现在就截止今天的行动？没交的人按预设行动。"))
    elif state.period == "resolving":
        offered.append(button("不再等待", "deadline", confirm="还没回答的问题都按默认处理？"))
    names = options(*seat_names(turn.ruleset, state).values())
    rivals = [Field("一方", "menu", names), Field("另一方", "menu", names, names[-1].value)]
    return [
        *offered,
        button("催一催", "nudge"),
        Form("延期", "extend", [Field("推迟多久", "line", hint="2小时")], "延期", "folded"),
        Form("开战", "start_battle", rivals, "立刻开战", "folded"),
    ]


def _body(whole: Text) -> Text | None:
    parts = cast(list[Text], whole.facts["lines"])
    report = next((part for part in parts if part.key in ("grail.report", "grail.public_report")), None)
    return report and say("core.lines", lines=report.facts["lines"])


def reports(turn: GrailTurn) -> list[Draft]:
    state, rehearsed = turn.state, rehearse(turn)
    names = seat_names(turn.ruleset, state)
    readers: list[tuple[str, str, list[Text]]] = [(GROUP, "群", [])]
    readers += [(side.seat, names[side.seat], side.report[: side.told]) for side in schedule.players(state)]
    return [
        Draft(name, whole, _body(whole), sent, bool(edit and (edit.added or edit.rewritten is not None)))
        for audience, name, sent in readers
        if (whole := rehearsed.get(audience))
        for edit in [state.drafts.get(audience)]
    ]
