"""`.gm 数值`: the pack's numbers, under Chinese names."""

from typing import NamedTuple

from pydantic import ValidationError

from rules.core.forms import Field, Form
from rules.core.syntax import for_gm
from rules.core.text import amounts
from rules.core.text.notices import Fact, Refusal, say
from rules.core.text.typed import Cursor
from rules.core.verbs import reads, verb
from rules.grail.content.pack import Numbers
from rules.grail.gm.controls import integer
from rules.grail.gm.values import LARGEST, SET_TO
from rules.grail.model.state import GrailTurn


class _Number(NamedTuple):
    field: str
    meaning: str
    # It is read once, as the war begins.
    at_the_start: bool = False


NUMBERS = {
    "令咒": _Number("seals", "召唤时得到几划", at_the_start=True),
    "魔力基数": _Number("mana_base", "御主的魔力，再加上骰子", at_the_start=True),
    "魔力骰数": _Number("mana_dice", "加几颗骰子", at_the_start=True),
    "魔力骰面": _Number("mana_sides", "每颗几面", at_the_start=True),
    "回路加成": _Number("circuit_step", "魔术回路每比 5 多一点，从者的攻击和生命加百分之几"),
    "判定基数": _Number("check_base", "属性判定的基础成功率"),
    "对抗基数": _Number("opposed_base", "对抗的基础成功率"),
    "属性加成": _Number("check_step", "每点属性加多少成功率"),
    "判定下限": _Number("check_floor", "成功率至少是多少"),
    "判定上限": _Number("check_ceiling", "成功率至多是多少"),
    "撤退加成": _Number("retreat_step", "撤退每失败一次，下次加多少"),
    "回合上限": _Number("most_rounds", "打满几回合各自收手"),
    "波及伤害": _Number("splash", "范围攻击打在人身上剩百分之几"),
    "每日恢复": _Number("recovery", "每天恢复百分之几的生命"),
    "无主天数": _Number("masterless_days", "失去御主的从者能撑几天"),
    "弓兵无主天数": _Number("masterless_archer_days", "Archer 能撑几天"),
    "干涉破坏": _Number("interfere_destruction", "一次干涉的破坏"),
    "路人几率": _Number("bystander_chance", "一个地点当天有路人的几率"),
    "额外胜利几率": _Number("goal_chance", "一位御主有额外胜利条件的几率", at_the_start=True),
    "搏斗伤害": _Number("strike", "没有从者的御主，每点力量打出多少伤害"),
    "痕迹几率": _Number("trace_chance", "打听到本区有谁来过的几率"),
    "初战天数": _Number("early_days", "前几天伤害低、容易撤退"),
    "初战回合": _Number("early_rounds", "那几天的战斗打满几回合就各自收手"),
    "悬赏门槛": _Number("bounty_attention", "瞩目到多少会被教会悬赏，0 是不悬赏"),
    "悬赏天数": _Number("bounty_days", "一次悬赏持续几天"),
    "显现日": _Number("gathering_day", "圣杯最迟第几天显现，0 是不按日子"),
    "显现从者数": _Number("gathering_servants", "只剩几骑从者时圣杯提前显现"),
    "许愿时限": _Number("wish_hours", "终局等胜者许愿几小时"),
}
_WORDS = {name: name for name in NUMBERS} | {one.field: name for name, one in NUMBERS.items()} | {"令咒数": "令咒"}


class Setting(NamedTuple):
    name: str
    value: int


def _bounds(field: str) -> list[int]:
    schema = Numbers.model_json_schema()["properties"][field]
    return [schema["minimum"], schema["maximum"]]


def _show(turn: GrailTurn, names: list[str]) -> None:
    rows: list[Fact] = [
        [name, getattr(turn.pack.numbers, NUMBERS[name].field), NUMBERS[name].meaning] for name in names
    ]
    turn.reply(say("grail.world.numbers", rows=rows))


def _read_setting(turn: GrailTurn, text: str) -> Setting | None:
    cursor = Cursor(text)
    name = cursor.take(_WORDS)
    if cursor.done:
        _show(turn, [name] if name else list(NUMBERS))
        return None
    if name is None:
        raise Refusal("grail.world.no_such_number", typed=cursor.peek(), known=list(NUMBERS))
    cursor.take_word(SET_TO)
    typed, field = cursor.peek(), NUMBERS[name].field
    amount = amounts.take_amount(cursor, percent=True)
    cursor.take_word(["划", "天", "回合"])
    if amount is None or not cursor.done:
        raise Refusal("grail.world.bad_number", name=name, typed=typed, bounds=_bounds(field))
    return Setting(name, amount.applied(getattr(turn.pack.numbers, field), -LARGEST, 10 * LARGEST))


def _number_form(turn: GrailTurn, name: str) -> Form:
    number = NUMBERS[name]
    now, (least, most) = str(getattr(turn.pack.numbers, number.field)), _bounds(number.field)
    return Form(
        name,
        [Field(name, "number", value=now, note=f"{number.meaning}。{least} 到 {most}。")],
        "保存",
        "folded",
        acts_on=now,
        lasting=True,
        saved=f"{now} · {number.meaning}",
        # A minus would be read as a change.
        spell=lambda values: [name, str(integer(values, name, least, most))],
    )


def _number_forms(turn: GrailTurn, key: str) -> list[Form]:
    lobby = turn.state.stage == "lobby"
    return [_number_form(turn, name) for name, one in NUMBERS.items() if lobby or not one.at_the_start]


@verb(
    "set_number",
    for_gm(
        "数值",
        usage="[名] [值]",
        help="查看或修改令咒划数、回合上限这类数值",
        example=".gm 数值 令咒 2",
        topic="世界",
        place=290,
        override=True,
    ),
    form=None,
    about={"numbers": _number_forms},
)
@reads(_read_setting)
def set_number(turn: GrailTurn, setting: Setting | None) -> None:
    if setting is None:
        return
    (name, value), number, state = setting, NUMBERS[setting.name], turn.state
    if number.at_the_start and state.stage != "lobby":
        raise Refusal("grail.world.number_spent", name=name)
    try:
        numbers = Numbers.model_validate(turn.pack.numbers.model_dump() | {number.field: value})
    except ValidationError:
        raise Refusal("grail.world.bad_number", name=name, typed=str(value), bounds=_bounds(number.field)) from None
    if numbers.check_floor > numbers.check_ceiling:
        bounds = [0, numbers.check_ceiling] if number.field == "check_floor" else [numbers.check_floor, 100]
        raise Refusal("grail.world.bad_number", name=name, typed=str(value), bounds=bounds)
    before = getattr(turn.pack.numbers, number.field)
    state.world.numbers[number.field] = value
    turn.refresh_pack()
    turn.acknowledge(say("grail.world.number_set", name=name, before=before, after=value, meaning=number.meaning))
