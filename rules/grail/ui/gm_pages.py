"""The GM's pages of a character, an ability, a servant's card and the world."""

from collections.abc import Iterable, Sequence

from rules.core.text.notices import Text, say
from rules.core.ui.screen import Camp, Index, Link, Panel, Profile
from rules.grail.content.abilities import Ability
from rules.grail.effects import modifiers
from rules.grail.gm import city, effects, roster
from rules.grail.gm.subjects import SIDE_VIEWS
from rules.grail.gm.values import show_modifiers
from rules.grail.gm.world_forms import card_named
from rules.grail.intel import sheets
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit
from rules.grail.setup.card_view import describe_card, prospects
from rules.grail.ui import sights


def cast(turn: GrailTurn) -> list[Camp]:
    if turn.state.stage == "lobby":
        return [Camp("", sights.roll_call(turn))]
    return [
        Camp("NPC" if side.npc else side.nickname, sights.tappable(turn, seat))
        for seat, side in turn.state.sides.items()
    ]


def _abilities(turn: GrailTurn, title: str, keys: Iterable[str]) -> Index:
    known = turn.pack.abilities | turn.state.custom
    return Index(title, [Link(key, f"ability/{key}", known[key].text) for key in dict.fromkeys(keys) if key in known])


def _person(turn: GrailTurn, unit: Unit) -> Profile:
    state, side = turn.state, turn.state.sides[unit.side]
    title = unit.name or side.nickname
    if not side.dice:
        return Profile(title, panels=[Panel("", ["还没有建卡。"])])
    whole = sheets.describe_side(turn, side.seat) if unit.kind == "master" else sheets.describe_unit(turn, unit)
    views = SIDE_VIEWS if state.stage != "lobby" else ["预设", "战术"]
    marks = [effects.describe_mark(turn, mark) for mark in state.marks if mark.unit == unit.id]
    panels = [
        Panel("角色卡", [whole], "folded"),
        *(Panel(name, [SIDE_VIEWS[name](turn, side.seat)], "folded") for name in views),
        Panel("身上的效果", marks, "folded"),
    ]
    held = [*unit.skills, unit.phantasm, *unit.spells, *unit.items, *(one.name for one in unit.conditions)]
    abilities = _abilities(turn, "改技能、物品本身", (modifiers.key_of(turn, unit, name) for name in held if name))
    return Profile(title, sights.tappable(turn, side.seat) * (state.stage != "lobby"), panels, [abilities])


def _ability(turn: GrailTurn, key: str) -> Profile:
    ability = modifiers.ability(turn, key)
    described = sheets.describe_ability(turn, None, ability)
    lines = [
        say("grail.desk.ability", ability=described, modifiers=show_modifiers(ability)),
        say("grail.screen.shared"),
    ]
    return Profile(key, panels=[Panel("", lines)])


def _spots(turn: GrailTurn) -> list[Index]:
    return [
        Index(
            region,
            [Link(spot, f"place/{spot}", "全区、相邻" * (spot == region)) for spot in dict.fromkeys([region, *places])],
        )
        for region, places in turn.pack.board.regions.items()
    ]


def _cards(turn: GrailTurn, title: str, names: Iterable[str]) -> Index:
    classes = {one.name: one.servant_class for one in turn.pack.servants}
    return Index(title, [Link(name, f"servant/{name}", classes[name]) for name in names])


def _world_page(turn: GrailTurn, key: str) -> Profile | None:
    if key == "map":
        return Profile("地图", panels=[Panel("", [city.describe_city(turn)])], indexes=_spots(turn))
    if key == "servants":
        own = roster.own_names(turn)
        others = [one.name for one in turn.pack.servants if one.name not in own]
        lines: list[Text] = [prospects(turn)] if turn.state.stage == "lobby" else []
        return Profile("从者", (), [Panel("", lines)], [_cards(turn, "你的", own), _cards(turn, "自带的", others)])
    if key == "abilities":
        pack = turn.pack
        kinds: dict[str, Sequence[Ability]] = {
            "物品": pack.items,
            "魔术": pack.spells,
            "状态": pack.statuses,
            "职阶技能": pack.class_skills,
        }
        indexes = [_abilities(turn, title, (one.name for one in kind)) for title, kind in kinds.items()]
        return Profile("物品、魔术和状态", indexes=[_abilities(turn, "自创或改过的", turn.state.custom), *indexes])
    return None


def profile(turn: GrailTurn, kind: str, key: str) -> Profile | None:
    state = turn.state
    if kind == "person" and key in state.units:
        return _person(turn, state.units[key])
    if kind == "ability" and key in (*turn.pack.abilities, *state.custom):
        return _ability(turn, key)
    if kind == "servant" and (servant := card_named(turn, key)):
        keys = (turn.pack.versions.get(key, {}).get(one.name, one.name) for one in servant.abilities)
        return Profile(
            key, (), [Panel("", [describe_card(turn.pack, servant)])], [_abilities(turn, "技能和宝具", keys)]
        )
    if kind == "place" and turn.pack.board.is_region(key):
        return Profile(key, indexes=[one for one in _spots(turn) if one.title == key])
    if kind == "numbers":
        return Profile("数值", panels=[Panel("", [say("grail.screen.numbers")])])
    return _world_page(turn, key) if kind == "world" else None


def world(turn: GrailTurn) -> list[Index]:
    own = roster.own_names(turn)
    links = [
        Link("地图", "world/map", "、".join(turn.pack.board.regions)),
        Link("从者", "world/servants", "、".join(own) or "都是自带的"),
        Link("物品、魔术和状态", "world/abilities"),
        Link("数值", "numbers/", "令咒划数、回合上限等"),
    ]
    return [Index("世界", links)]
