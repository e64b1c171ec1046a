"""How a battle turned out, for those who watched it and for the war's tale."""

from collections.abc import Sequence

from rules.core.text.notices import Fact, say
from rules.grail.battle import field
from rules.grail.effects import checks, life, modifiers
from rules.grail.model import tale
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Unit


def _fate(battle: Battle, unit: Unit) -> str:
    return "fell" if not unit.alive else "stands" if battle.team_of(unit.id) else "left"


def _champions(units: Sequence[Unit]) -> list[Unit]:
    sides = dict.fromkeys(unit.side for unit in units)
    return [checks.champion([unit for unit in units if unit.side == side]) for side in sides]


def _fates(turn: GrailTurn, battle: Battle, viewer: str) -> list[Fact]:
    """Of each side's champion, and of anyone else who fell or played a card."""
    state = turn.state
    units = [state.units[one] for one in battle.entered if one in state.sides[viewer].known]
    champions = _champions(units)
    return [
        say(
            "grail.battle.fate",
            who=label(state, viewer, unit),
            fate=_fate(battle, unit),
            servant=unit.is_servant,
            condition=life.condition_word(turn, unit) if unit.alive else "",
            card=battle.used.get(unit.id, []),
        )
        for unit in sorted(units, key=lambda unit: (unit.alive, bool(battle.team_of(unit.id))))
        if unit in champions or not unit.alive or unit.id in battle.used
    ]


def _record(turn: GrailTurn, battle: Battle) -> None:
    """A battle in which somebody fell has that for its end."""
    units = [turn.state.units[one] for one in battle.entered]
    if units and all(unit.alive for unit in units):
        champions = _champions(units)
        worst = min(champions, key=lambda unit: unit.life / modifiers.max_life(turn, unit))
        ended = say(
            "grail.tale.battle_ends",
            spot=battle.spot,
            left=[unit.name for unit in champions if _fate(battle, unit) == "left"],
            worst=worst.name,
            condition=life.condition_word(turn, worst),
            variant=worst.life,
        )
        tale.record(turn, ended)


def tell(turn: GrailTurn, battle: Battle) -> None:
    """While those who held the field are still on it. Anyone in hiding is to get a chance at them."""
    state = turn.state
    standing = [party.id for unit in field.fighters(state, battle) if (party := state.party_of(unit.id))]
    for watcher in field.audience(turn, battle):
        state.sides[watcher.side].report.append(
            say("grail.battle.seen_ending", fates=_fates(turn, battle, watcher.side))
        )
        if watcher.hidden and not watcher.tempted:
            watcher.survivors = sorted({*watcher.survivors, *standing})
    _record(turn, battle)
