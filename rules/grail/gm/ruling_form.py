"""The forms behind `.gm 裁定`: one for each case, showing the ruling that stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core import prompts
from rules.core.forms import Field, Form, Option, fixed, options
from rules.core.text.notices import say
from rules.grail.content.abilities import Ability
from rules.grail.content.board import Action
from rules.grail.day import docket
from rules.grail.gm import card_rulings
from rules.grail.gm.controls import LARGEST_CHANGE, Values, after, change, change_field, integer, optional
from rules.grail.model import cases
from rules.grail.model.scenes import Case, Ruling
from rules.grail.model.state import GrailTurn

# What the GM types for an action of no kind.
PLAIN = "普通"
CHANGES = {"生命": "life", "从者生命": "servant_life", "魔力上限": "max_mana"}
_RECAST, _NUMBERS, _GIFTS, _CLASH = "换一种算法", "增减数值", "给状态或物品", "与别人冲突"


def _spell(values: Values) -> list[str]:
    return [
        values[""],
        values["成败"],
        values["波及"],
        *(after(word, values.get(word, "")) for word in ("改为", "当作")),
        after("冲突", values.get("与哪一项冲突", "")),
        after("效果", values["得到状态"]),
        after("物品", values["得到物品"]),
        *(change(values, label, label) for label in CHANGES),
        values["破坏"] and f"破坏{integer(values, '破坏', 0, LARGEST_CHANGE)}",
    ]


def _gift(label: str, known: Sequence[Ability], turn: GrailTurn, given: str | None) -> Field:
    made = [key for key in turn.state.custom if key not in turn.pack.abilities]
    names = dict.fromkeys([*(one.name for one in known), *made, *filter(None, [given])])
    return optional(label, options(*names), given or "", blank="没有", only_with=[_GIFTS])


def _extras(turn: GrailTurn, case: Case, ruling: Ruling) -> list[Field]:
    """Behind a row of ticks, since most rulings need none of them."""
    pack, outcome = turn.pack, ruling.outcome
    actions = options(*(action for action in Action if action is not Action.SCOUT))
    kinds = options(*(kind.name for kind in pack.kinds), PLAIN)
    rivals = [other for other in cases.actions_of(turn.state, case.day) if other.side != case.side]
    clashes = [Option(str(one.number), f"#{one.number} {turn.state.units[one.party].name}") for one in rivals]
    clash = next((str(one.number) for one in rivals if one.party == ruling.clash), "")
    kind = "" if ruling.kind is None else ruling.kind or PLAIN
    destruction = "" if ruling.destruction is None else str(ruling.destruction)
    fields = [
        optional("改为", actions, ruling.action or "", only_with=[_RECAST]),
        *[optional("当作", kinds, kind, only_with=[_RECAST])] * bool(pack.kinds),
        *(change_field(label, getattr(outcome, name), only_with=[_NUMBERS]) for label, name in CHANGES.items()),
        Field("破坏", "number", value=destruction, hint="照常", required=False, only_with=[_NUMBERS]),
        _gift("得到状态", pack.statuses, turn, outcome.status),
        _gift("得到物品", pack.items, turn, outcome.item),
        *[optional("与哪一项冲突", clashes, clash, blank="没有", only_with=[_CLASH])] * bool(rivals),
    ]
    ticks = options(*dict.fromkeys(one.only_with[0] for one in fields))
    ticked = [one.only_with[0] for one in fields if one.value]
    return [Field("还要", "checks", ticks, required=False, ticked=ticked), *fields]


def _action_form(turn: GrailTurn, case: Case) -> Form:
    state, standing = turn.state, case.taken or turn.state.rulings.get(case.key)
    ruling = standing or Ruling()
    interfering = [Action.INTERFERE, *(one.name for one in turn.pack.kinds if one.action is Action.INTERFERE)]
    reaches, reach = [Option("", "本区"), *options("邻区", "全城")], ruling.reach.replace("本区", "")
    hint = "写进这位玩家的报告；都不填就是同意建议"
    fields = [
        fixed(str(case.number)),
        Field("成败", "chips", [Option("", "成功"), *options("失败")], "失败" * ruling.fails, required=False),
        *_extras(turn, case, ruling),
        Field("波及", "chips", reaches, reach, "", "", False, interfering * (case.action is not Action.INTERFERE)),
        Field("结果", "text", value=ruling.outcome.text, prefix="结果", hint=hint, required=False),
    ]
    form = Form(
        f"裁定 #{case.number}",
        fields,
        "裁定",
        note=case.summary,
        place=20,
        acts_on=f"{case.key}/{standing}",
        name=f"case/{case.number}",
        spell=_spell,
    )
    if standing:
        ruled = "已按建议结算" if case.key not in state.rulings else "失败" if ruling.fails else "成功"
        return replace(
            form,
            title=f"重新裁定 #{case.number}",
            button="重新裁定",
            shape="folded",
            note=say("grail.screen.resolved", summary=case.summary) if case.taken else case.summary,
            saved=f"{state.units[case.party].name} · {ruled} {ruling.outcome.text}".strip(),
            heading="裁定过的",
        )
    # It does not answer the prompt by name, so that what is being typed outlasts the close of orders.
    if prompt := next((one for one in state.prompts if cases.is_asked(state, case, one)), None):
        due = turn.clock.stamp(prompts.safe_due(turn, prompt))[5:]
        return replace(
            form, note=say("grail.screen.asked", summary=case.summary, due=due, default=prompt.default.label)
        )
    return form


def _reply_form(case: Case) -> Form:
    fields = [fixed(str(case.number)), Field("答复", "text", hint="留空就是已阅，不回复玩家", required=False)]
    title = f"答复 #{case.number}"
    return Form(title, fields, "答复", note=case.summary, place=25, acts_on=case.summary.gist, lasting=True)


def ruling_forms(turn: GrailTurn) -> Iterator[Form]:
    turn = docket.kept_up(turn)
    state = turn.state
    for case in sorted(state.cases, key=lambda one: (one.day, one.number)):
        if cases.is_card(case):
            yield card_rulings.form(turn, case)
        else:
            yield _action_form(turn, case) if case.party else _reply_form(case)
    if len(unruled := cases.unruled(state)) > 1:
        numbers = "、".join(f"#{case.number}" for case in unruled)
        yield Form(
            "全部同意建议",
            [fixed("全部")],
            shape="button",
            confirm=f"{numbers} 都按建议裁定？",
            place=20,
            acts_on=" ".join(case.key for case in unruled),
        )
