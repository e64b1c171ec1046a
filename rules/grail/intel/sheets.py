"""What a side knows of itself: its sheets."""

from collections.abc import Sequence

from rules.core.syntax import for_player
from rules.core.text.notices import Fact, Text, say
from rules.core.verbs import verb
from rules.grail.content.abilities import ATTRIBUTES, Ability, Stat
from rules.grail.content.intrigue import Kind
from rules.grail.content.pack import GrailPack
from rules.grail.effects import cards, modifiers
from rules.grail.intel.trigger_words import describe_triggers
from rules.grail.model.scenes import Mark
from rules.grail.model.seats import own_master
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Side, Unit


def show_attributes(unit: Unit) -> str:
    return " ".join(f"{stat}{unit.attributes[stat]}" for stat in ATTRIBUTES if stat in unit.attributes)


def describe_ability(turn: GrailTurn, unit: Unit | None, ability: Ability) -> Text:
    card = ability.card
    numbers: list[int] = []
    if card and unit:
        numbers = [cards.number(turn, unit, ability, stat) for stat in (Stat.SPEED, Stat.STEALTH, Stat.DESTRUCTION)]
    elif card:
        numbers = [card.speed, card.stealth, card.destruction]
    # Only where there are any, so that a sheet stored without them still compares equal in a replay.
    optional: dict[str, Fact] = {"rank": ability.rank, "triggers": describe_triggers(ability)}
    return say(
        "grail.ability",
        name=ability.name,
        text=ability.text,
        mana=cards.cost(turn, unit, ability) if card and unit else ability.mana,
        numbers=numbers,
        hits=card.hits if card else 0,
        each=(f"{card.share}%" if card.share else f"{card.power}点") if card else "",
        **{name: fact for name, fact in optional.items() if fact},
    )


def vitals(turn: GrailTurn, unit: Unit) -> Text:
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


def describe_unit(turn: GrailTurn, unit: Unit) -> Text:
    def described(names: Sequence[str]) -> list[Text]:
        return [describe_ability(turn, unit, modifiers.held_by(turn, unit, name)) for name in names if name]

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
        attributes=show_attributes(unit),
        appearance=unit.appearance,
        background=unit.background,
        lists=[
            ["技能", described(unit.skills)],
            ["宝具", described([unit.phantasm])],
            ["魔术", described(unit.spells)],
            ["物品", described(unit.items)],
            ["状态", described([*(one.name for one in unit.conditions), *marks])],
        ],
        **({"ranks": unit.ranks} if unit.ranks else {}),
    )


def goal_text(turn: GrailTurn, side: Side) -> str:
    return next((f"{goal.name}：{goal.text}" for goal in turn.pack.goals if goal.name == side.goal), side.goal)


def mark_name(pack: GrailPack, mark: Mark) -> str:
    kind = pack.abilities.get(mark.ability)
    return kind.name if isinstance(kind, Kind) else mark.ability if mark.kind == "效果" else mark.kind


def describe_side(turn: GrailTurn, seat: str) -> Text:
    state = turn.state
    return say(
        "grail.side",
        units=[describe_unit(turn, unit) for unit in state.units.values() if unit.side == seat],
        goal=goal_text(turn, state.sides[seat]),
        marks=[
            [mark_name(turn.pack, mark), turn.pack.board.show(mark.spot), mark.text]
            for mark in state.marks
            if mark.side == seat
        ],
        **({"allies": [state.units[one].name for one in allies]} if (allies := state.sides[seat].allies) else {}),
    )


@verb(
    "sheet",
    for_player("角色", "角色卡", help="你的角色、从者和物品", topic="查询", place=70, after_end=True),
    form=None,
)
def show(turn: GrailTurn, text: str) -> None:
    own_master(turn)
    turn.reply(say("grail.sheet", side=describe_side(turn.seen, turn.actor)))
