"""Making a character, and showing a player their own side."""

import re
from collections.abc import Sequence

from rules.core.notices import GM, Refusal, Text, say
from rules.core.running import require_lobby
from rules.core.typed import MAX_NAME, Cursor, excerpt, limited, squash, whole
from rules.core.verbs import reads
from rules.grail import cards, modifiers
from rules.grail.abilities import ATTRIBUTES, Ability, Stat
from rules.grail.board import ACTION_WORDS, SPOT_WORDS, show_spot
from rules.grail.pack import Identity
from rules.grail.state import War
from rules.grail.units import Side, Unit

MOST_PLAYERS = 20
LONGEST_APPEARANCE = 60
_IDENTITY_WORDS = {one.value: one for one in Identity} | {"神职": Identity.CLERIC, "魔法师": Identity.MAGUS}
_RESERVED = ("从者", "御主", "自己", "我", "群", "全部", "无", "某人", GM, *SPOT_WORDS, *ACTION_WORDS)


def seat_side(turn: War, seat: str, nickname: str, *, npc: bool = False) -> Unit:
    turn.state.sides[seat] = Side(seat=seat, nickname=nickname, npc=npc)
    master = turn.state.units[seat] = Unit(id=seat, kind="master", side=seat)
    return master


def join(turn: War, nickname: str) -> None:
    require_lobby(turn)
    if len(turn.state.sides) >= MOST_PLAYERS:
        raise Refusal("grail.full", most=MOST_PLAYERS)
    seat_side(turn, turn.actor, nickname)
    players = sum(not side.npc for side in turn.state.sides.values())
    turn.reply(say("grail.joined", name=nickname, players=players))


def leave(turn: War, text: str) -> None:
    require_lobby(turn)
    state = turn.state
    del state.sides[turn.actor]
    state.units = {key: unit for key, unit in state.units.items() if unit.side != turn.actor}
    state.marks = [mark for mark in state.marks if not mark.unit or mark.unit in state.units]


def valid_name(turn: War, text: str, example: str) -> str:
    """Another player's name is not refused, since that would give it away. The GM settles a clash."""
    name = limited(" ".join(text.split()), MAX_NAME)
    plain = squash(name)
    taken = [*_RESERVED, *(one.name for one in turn.pack.servants), *(one.name for one in turn.pack.bystanders)]
    if not plain or plain in map(squash, taken) or re.fullmatch(r"#?\d+号?|.*的从者|[./。].*", plain):
        raise Refusal("grail.bad_name", typed=name, example=example)
    return name


def roll_attributes(turn: War, unit: Unit) -> list[int]:
    dice = [
        turn.roll(f"sheet/{unit.id}/{number}", say("grail.log.attribute", who=unit.name, number=number), 6)
        for number in range(1, len(ATTRIBUTES) + 1)
    ]
    unit.attributes = dict(zip(ATTRIBUTES, dice, strict=True))
    return dice


def _attributes(unit: Unit) -> str:
    return " ".join(f"{stat}{unit.attributes[stat]}" for stat in ATTRIBUTES if stat in unit.attributes)


def _read_name(turn: War, text: str) -> str:
    return valid_name(turn, text, ".建卡 林秋")


@reads(_read_name, needs=require_lobby)
def create(turn: War, name: str) -> None:
    side, master = turn.state.sides[turn.actor], turn.state.units[turn.actor]
    master.name = name
    if side.dice:
        turn.reply(say("grail.renamed", name=master.name, attributes=_attributes(master)))
        return
    side.dice = roll_attributes(turn, master)
    turn.reply(say("grail.created", name=master.name, dice=side.dice, attributes=_attributes(master)))


def own_master(turn: War) -> Unit:
    master = turn.state.units[turn.actor]
    if not master.name:
        raise Refusal("grail.no_sheet")
    return master


def _read_identity(turn: War, text: str) -> Identity:
    identity = whole(text, _IDENTITY_WORDS)
    if identity is None:
        raise Refusal("grail.bad_identity", typed=excerpt(text), known=list(Identity))
    return identity


@reads(_read_identity, needs=require_lobby)
def set_identity(turn: War, identity: Identity) -> None:
    own_master(turn).identity = identity
    turn.reply(say("grail.noted", name="身份", value=identity))


def _bad_assignment(turn: War) -> Refusal:
    dice = turn.state.sides[turn.actor].dice
    example = " ".join(f"{stat}{die}" for stat, die in zip(ATTRIBUTES, sorted(dice, reverse=True), strict=True))
    return Refusal("grail.bad_assignment", dice=dice, example=example)


def _read_assignment(turn: War, text: str) -> dict[str, int]:
    own_master(turn)
    cursor = Cursor(text)
    chosen: dict[str, int] = {}
    while not cursor.done or not chosen:
        stat = cursor.take_word(ATTRIBUTES) or next((one for one in ATTRIBUTES if one not in chosen), None)
        cursor.take_word(["="])
        value = cursor.number()
        if stat is None or stat in chosen or value is None:
            raise _bad_assignment(turn)
        chosen[stat] = value
    return chosen


@reads(_read_assignment, needs=require_lobby)
def assign(turn: War, chosen: dict[str, int]) -> None:
    """Attributes that are not named take the dice left over, keeping their own where they can."""
    master, left = own_master(turn), list(turn.state.sides[turn.actor].dice)
    for value in chosen.values():
        if value not in left:
            raise _bad_assignment(turn)
        left.remove(value)
    for stat in ATTRIBUTES:
        if stat not in chosen and master.attributes[stat] in left:
            chosen[stat] = master.attributes[stat]
            left.remove(chosen[stat])
    master.attributes = {stat: chosen[stat] if stat in chosen else left.pop(0) for stat in ATTRIBUTES}
    turn.reply(say("grail.noted", name="属性", value=_attributes(master)))


def set_background(turn: War, text: str) -> None:
    master = own_master(turn)
    if not text:
        raise Refusal("grail.needs_text", example=".背景 旧书店的店主，祖上出过魔术师", now=master.background)
    master.background = limited(text)
    turn.reply(say("grail.noted", name="背景", value=text))


def set_appearance(turn: War, text: str) -> None:
    require_lobby(turn)
    master = own_master(turn)
    if not text:
        raise Refusal("grail.needs_text", example=".外貌 戴圆框眼镜、背帆布包的青年", now=master.appearance)
    master.appearance = limited(" ".join(text.split()), LONGEST_APPEARANCE)
    turn.reply(say("grail.appearance_noted", value=master.appearance, gives_name=master.name in text))


def describe_ability(turn: War, unit: Unit | None, ability: Ability) -> Text:
    card = ability.card
    numbers: list[int] = []
    if card and unit:
        numbers = [cards.number(turn, unit, ability, stat) for stat in (Stat.SPEED, Stat.STEALTH, Stat.DESTRUCTION)]
    elif card:
        numbers = [card.speed, card.stealth, card.destruction]
    return say(
        "grail.ability",
        name=ability.name,
        text=ability.text,
        mana=cards.cost(turn, unit, ability) if card and unit else ability.mana,
        numbers=numbers,
        hits=card.hits if card else 0,
        each=(f"{card.share}%" if card.share else f"{card.power}点") if card else "",
    )


def vitals(turn: War, unit: Unit) -> Text:
    return say(
        "grail.vitals",
        name=unit.name,
        alive=unit.alive,
        servant=unit.is_servant,
        life=[unit.life, modifiers.max_life(turn, unit)],
        mana=[unit.mana, modifiers.max_mana(turn, unit)],
        seals=unit.seals if unit.kind == "master" else None,
        conditions=[one.name for one in unit.conditions],
    )


def describe_unit(turn: War, unit: Unit) -> Text:
    def described(names: Sequence[str]) -> list[Text]:
        return [describe_ability(turn, unit, modifiers.ability(turn, name)) for name in names if name]

    marks = [mark.ability for mark in turn.state.marks if mark.unit == unit.id and mark.in_force(turn.state.day)]
    return say(
        "grail.unit",
        name=unit.name,
        kind=unit.servant_class or unit.identity,
        servant=unit.is_servant,
        started=turn.state.stage != "lobby",
        alive=unit.alive,
        life=[unit.life, modifiers.max_life(turn, unit)],
        mana=[unit.mana, modifiers.max_mana(turn, unit)],
        upkeep=modifiers.upkeep(turn, unit),
        attack=modifiers.round_half_up(modifiers.attack(turn, unit)),
        circuits=unit.circuits,
        seals=unit.seals,
        attributes=_attributes(unit),
        appearance=unit.appearance,
        background=unit.background,
        lists=[
            ["技能", described(unit.skills)],
            ["宝具", described([unit.phantasm])],
            ["魔术", described(unit.spells)],
            ["物品", described(unit.items)],
            ["状态", described([*(one.name for one in unit.conditions), *marks])],
        ],
    )


def goal_text(turn: War, side: Side) -> str:
    return next((f"{goal.name}：{goal.text}" for goal in turn.pack.goals if goal.name == side.goal), side.goal)


def describe_side(turn: War, seat: str) -> Text:
    state = turn.state
    return say(
        "grail.side",
        units=[describe_unit(turn, unit) for unit in state.units.values() if unit.side == seat],
        goal=goal_text(turn, state.sides[seat]),
        marks=[[mark.kind, show_spot(mark.spot), mark.text] for mark in state.marks if mark.side == seat],
    )


def show(turn: War, text: str) -> None:
    own_master(turn)
    turn.reply(say("grail.sheet", side=describe_side(turn, turn.actor)))
