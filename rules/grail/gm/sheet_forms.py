"""The forms of `.gm 改` on the page of a character, and on that of an ability."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.forms import Field, Form, Option, options
from rules.grail.content.abilities import ATTRIBUTES, Ability, Card
from rules.grail.content.classes import ServantClass
from rules.grail.content.pack import Identity
from rules.grail.effects import modifiers
from rules.grail.gm import controls
from rules.grail.gm.controls import Editor, Values, integer, made_name, people, pick
from rules.grail.gm.fields import FIELDS
from rules.grail.gm.subjects import CARD_NUMBERS, word_for
from rules.grail.gm.values import NOTHING, show_modifiers
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit

_SIGNS = {"扣除": "-", "增加": "+"}
_LIMITS = ("生命上限", "魔力上限", "魔术回路", "攻击", "维持", *ATTRIBUTES)
_OWN_GOAL = "自己写"


def _gauge(editor: Editor, name: str, now: int, most: int | None = None, note: str = "") -> Form:
    def spell(values: Values) -> list[str]:
        sign = _SIGNS.get(values["怎么改"], "")
        return [name, f"{sign}{integer(values, '多少' if sign else name)}"]

    fields = [
        Field("怎么改", "chips", options("改成", *_SIGNS), "改成", note=note),
        Field(name, "number", value=str(now), only_with=["改成"]),
        Field("多少", "number", only_with=list(_SIGNS)),
        Field("理由", "text", hint="只记在日志里，可以不写", required=False),
    ]
    return editor.form(name, str(now) if most is None else f"{now}/{most}", fields, spell)


def _holdings(turn: GrailTurn, editor: Editor, name: str, held: Sequence[str], pool: Sequence[Ability]) -> Form:
    def spell(values: Values) -> list[str]:
        made = values["怎么改"] == "自创" and f"+{made_name(values, '名称')}="
        return [name, made or (f"+{values['给哪个']}" if values["怎么改"] == "给" else f"-{values['拿走哪个']}")]

    pack, pooled = turn.pack, {id(one) for one in pool}
    keys = [key for key, one in pack.abilities.items() if id(one) in pooled]
    keys += [key for key in turn.state.custom if key not in pack.abilities]
    # Only of an item is there any use in two.
    keys = [key for key in keys if name == "物品" or key not in held]
    ways = [*["给"] * bool(keys), *["拿走"] * bool(held), "自创"]
    fields = [
        Field("怎么改", "chips", options(*ways), ways[0]),
        pick("给哪个", options(*keys), only_with=["给"]),
        pick("拿走哪个", options(*dict.fromkeys(held)), only_with=["拿走"]),
        Field("名称", "line", only_with=["自创"]),
        Field("说明", "text", only_with=["自创"]),
    ]
    return editor.form(name, "、".join(held), fields, spell)


def _goal(turn: GrailTurn, editor: Editor, now: str) -> Form:
    goals = {one.name: one.text for one in turn.pack.goals}
    chosen = now if now in goals else _OWN_GOAL if now else NOTHING
    fields = [
        Field("条件", "menu", [*options(NOTHING, _OWN_GOAL), *(Option(one, one, goals[one]) for one in goals)], chosen),
        Field("内容", "text", value=now * (chosen == _OWN_GOAL), only_with=[_OWN_GOAL]),
    ]
    name = "额外胜利条件"
    return editor.form(name, now, fields, lambda values: [name, values["条件"] * (values["条件"] != _OWN_GOAL)])


def _in_play(turn: GrailTurn, editor: Editor, unit: Unit) -> Iterator[Form]:
    """What is most often changed."""
    state, pack = turn.state, turn.pack
    if state.stage != "lobby":
        note = "到 0 就退场；超过上限会把上限也提高。" if unit.alive else "大于 0 就复活。"
        yield _gauge(editor, "生命", unit.life * unit.alive, modifiers.max_life(turn, unit), note)
        yield _gauge(editor, "魔力", unit.mana, modifiers.max_mana(turn, unit))
        if unit.kind == "master":
            yield _gauge(editor, "令咒", unit.seals)
    yield _holdings(turn, editor, "物品", unit.items, pack.items)
    yield _holdings(turn, editor, "状态", [one.name for one in unit.conditions], pack.statuses)
    if party := state.party_of(unit.id):
        spot = party.order.spot
        places = [Option(one, one, group=pack.board.region_of(one)) for one in pack.board.places]
        field = replace(pick("位置", places), value=spot, note="同行的人一起移动。")
        yield editor.form("位置", spot, [field])


def _powers(turn: GrailTurn, editor: Editor, unit: Unit) -> Iterator[Form]:
    pack = turn.pack
    shown = {one.names[0]: one.show for one in FIELDS if unit.kind in one.kinds}
    numbers = {str(name): int(str(shown[name](turn, unit))) for name in _LIMITS if name in shown}
    yield editor.numbers("属性和上限", numbers, "都是算上加成之前的数。")
    yield _holdings(turn, editor, "技能", unit.skills, pack.skills)
    yield _holdings(turn, editor, "魔术", unit.spells, pack.spells)
    if unit.is_servant:
        phantasms = [one.phantasm for one in pack.servants]
        yield _holdings(turn, editor, "宝具", [unit.phantasm] * bool(unit.phantasm), phantasms)


def _identity(turn: GrailTurn, editor: Editor, unit: Unit) -> Iterator[Form]:
    state, side = turn.state, turn.state.sides[unit.side]
    yield editor.line("名字", unit.name)
    yield editor.prose("外貌", unit.appearance)
    yield editor.prose("背景", unit.background)
    if unit.is_servant:
        yield editor.one_of("职阶", unit.servant_class or "", ServantClass)
        others = [one for one in controls.masters(state) if one.id != unit.master]
        if others and unit.alive and not state.battle_of(unit.id):
            now = state.units[unit.master].name if unit.master else ""
            yield editor.form("御主", now, [pick("改和谁缔约", people(state, others))])
    else:
        yield editor.one_of("身份", unit.identity, Identity)
    if unit.kind == "master":
        yield _goal(turn, editor, side.goal)
        if side.goal:
            verdicts = {True: "达成", False: "未达成", None: "未判定"}
            yield editor.one_of("额外胜利", verdicts[side.goal_met], verdicts.values())
        if state.stage == "running":
            yield editor.one_of("承伤", "开" if side.takes_hits else "关", ["开", "关"])


def of_unit(turn: GrailTurn, unit: Unit) -> Iterator[Form]:
    word = word_for(turn, unit)
    if turn.state.sides[unit.side].dice:
        yield from _in_play(turn, Editor(word), unit)
        yield from _powers(turn, Editor(word, "能力", 45), unit)
        yield from _identity(turn, Editor(word, "身份", 46), unit)


def of_ability(turn: GrailTurn, key: str) -> Iterator[Form]:
    if key not in (*turn.pack.abilities, *turn.state.custom):
        return
    ability, editor = modifiers.ability(turn, key), Editor(word_for(turn, key))
    yield editor.prose("说明", ability.text)
    card = ability.card or Card(speed=0, stealth=0, destruction=0)
    numbers = {"魔力": ability.mana} | {name: getattr(card, field) for name, field in CARD_NUMBERS.items()}
    yield editor.numbers(
        "数值", numbers, "" if ability.card else "它现在不是一张牌；改魔力以外的任何一项，它就成了牌。"
    )
    # The command has no words for a modifier's circumstances.
    conditional = any(one.when for one in ability.modifiers)
    form = editor.form(
        "修正",
        show_modifiers(ability),
        controls.modifier_fields(() if conditional else ability.modifiers),
        lambda values: ["修正", *(controls.spell_modifiers(values) or [NOTHING])],
    )
    yield replace(form, confirm="原有的修正带有条件，会被这里填的整个换掉。继续？" * conditional)
