"""Wounds, healing, statuses and death."""

from collections.abc import Sequence

from rules.core.text.notices import say
from rules.grail.content.abilities import Status
from rules.grail.content.classes import ServantClass
from rules.grail.effects import modifiers
from rules.grail.model import tale
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import brief_gm, confide
from rules.grail.model.units import Condition, Unit

# What an enemy can tell of someone's life, from best to worst.
CONDITIONS = ("无伤", "轻伤", "重伤", "濒死")
UNHURT = CONDITIONS[0]


def heal(turn: GrailTurn, unit: Unit, amount: int) -> int:
    """Returns how much was really gained."""
    gained = max(0, min(amount, modifiers.max_life(turn, unit) - unit.life))
    unit.life += gained
    return gained


def graze(turn: GrailTurn, unit: Unit, change: int) -> int:
    """A change of life that never kills. Returns the real change."""
    before = unit.life
    unit.life = max(1, min(before + change, modifiers.max_life(turn, unit)))
    return unit.life - before


def restore_mana(turn: GrailTurn, unit: Unit, amount: int) -> int:
    gained = max(0, min(amount, modifiers.max_mana(turn, unit) - unit.mana))
    unit.mana += gained
    return gained


def fit(turn: GrailTurn, unit: Unit) -> None:
    """Holds life and mana within limits that may have changed."""
    unit.life = min(unit.life, modifiers.max_life(turn, unit))
    unit.mana = min(unit.mana, modifiers.max_mana(turn, unit))


def give_status(turn: GrailTurn, unit: Unit, name: str, *, late: bool = False) -> None:
    """`late` is for the end of a 回合, which would otherwise use up one of its 回合 at once."""
    status = turn.pack.abilities.get(name)
    rounds, days = (status.rounds, status.days) if isinstance(status, Status) else (0, 0)
    condition = Condition(
        name=name, rounds=rounds and rounds + late, last_day=turn.state.day + days if days and not rounds else 0
    )
    unit.conditions = [*(one for one in unit.conditions if one.name != name), condition]


def bestow(turn: GrailTurn, units: Sequence[Unit], status: Status | None) -> None:
    """One of the war's own statuses, for characters of one side. What it does is told once."""
    if status is None or not units:
        return
    if fresh := [unit.name for unit in units if all(one.name != status.name for one in unit.conditions)]:
        text = status.text * turn.state.sides[units[0].side].first_time("status", status.name)
        confide(turn, units[0].side, say("grail.course.bestowed", names=fresh, status=status.name, text=text))
    for unit in units:
        give_status(turn, unit, status.name)


def condition_word(turn: GrailTurn, unit: Unit) -> str:
    """As much as an enemy can tell."""
    quarters = 4 * unit.life / modifiers.max_life(turn, unit)
    return CONDITIONS[(quarters < 4) + (quarters < 2) + (quarters < 1)]


def _reward(turn: GrailTurn, fallen: Unit, killer: str) -> None:
    state, bounty = turn.state, turn.state.course.bounty
    if bounty and bounty.seat == fallen.side and fallen.kind != "helper":
        bounty.earned_by = bounty.earned_by or killer
    if not fallen.is_servant:
        return
    state.sides[killer].score("击破")
    if (servant := state.servant_of(killer)) and state.battle_of(fallen.id):
        bestow(turn, [servant], turn.pack.course.spoils)


def _tell_fall(turn: GrailTurn, unit: Unit, killer: str, spot: str | None, *, faded: bool) -> None:
    state, card = turn.state, turn.pack.servant(unit.name) if unit.is_servant else None
    out, owner = not state.in_play(unit.side), state.units[unit.side].name
    brief_gm(turn, say("grail.digest.fell", name=unit.name, owner=owner, kind=unit.kind))
    if card and card.voice.defeat and not out:
        confide(turn, unit.side, say("grail.voice", who=unit.name, line=card.voice.defeat))
    shelter = next((place.name for place in turn.pack.on_the_map.values() if place.shelter), "")
    confide(
        turn, unit.side, say("grail.own_loss", name=unit.name, kind=unit.kind, faded=faded, out=out, shelter=shelter)
    )
    tale.record_fall(turn, unit, killer, spot, faded=faded)


def fall(turn: GrailTurn, unit: Unit, killer: str = "", *, withdrawn: bool = False) -> None:
    """`withdrawn`: its player has given up the war, which is told elsewhere."""
    state = turn.state
    spot, faded = state.spot_of(unit.id), bool(unit.fades) and not killer
    unit.alive, unit.life, unit.conditions, unit.fades = False, 0, [], 0
    state.reach(unit.side)
    if not withdrawn:
        _tell_fall(turn, unit, killer, spot, faded=faded)
    if killer:
        _reward(turn, unit, killer)
    if unit.is_servant:
        state.marks = [mark for mark in state.marks if (mark.kind, mark.side) != ("阵地", unit.side)]
    for servant in state.servants():
        if servant.master == unit.id:
            numbers = turn.pack.numbers
            archer = servant.servant_class is ServantClass.ARCHER
            servant.fades = state.day + (numbers.masterless_archer_days if archer else numbers.masterless_days)
            servant.lingers = turn.pack.board.region_of(
                state.spot_of(servant.id) or spot or next(iter(turn.pack.board.regions))
            )


def revive(turn: GrailTurn, unit: Unit) -> None:
    unit.alive = True
    for servant in turn.state.servants():
        if servant.master == unit.id:
            servant.fades, servant.lingers = 0, ""
    if unit.is_servant and turn.state.partner_of(unit) is None:
        unit.fades, unit.lingers = (
            turn.state.day + turn.pack.numbers.masterless_days,
            next(iter(turn.pack.board.regions)),
        )
