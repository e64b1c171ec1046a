"""How a battle turned out, for those who watched it and for the war's tale."""

from rules.core.text.notices import GM, Fact, say
from rules.grail.battle import field
from rules.grail.effects import checks, life
from rules.grail.model import tale
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Unit


def _fate(battle: Battle, unit: Unit) -> str:
    return "fell" if not unit.alive else "stands" if battle.team_of(unit.id) else "left"


def _fates(turn: GrailTurn, battle: Battle, viewer: str) -> list[Fact]:
    """Of each side's champion, and of anyone else who fell or played a card."""
    state = turn.state
    units = [state.units[one] for one in battle.entered if viewer == GM or one in state.sides[viewer].known]
    champions = {checks.champion([one for one in units if one.side == unit.side]).id for unit in units}
    return [
        say(
            "grail.battle.fate",
            who=label(state, viewer, unit),
            fate=_fate(battle, unit),
            servant=unit.is_servant,
            condition=life.condition_word(turn, unit) if unit.alive else "",
            card=battle.used.get(unit.id, []) if viewer != GM else [],
        )
        for unit in sorted(units, key=lambda unit: (unit.alive, bool(battle.team_of(unit.id))))
        if (unit.id in champions or not unit.alive or (unit.id in battle.used and viewer != GM))
        and (unit.alive or viewer != GM)
    ]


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
    if all(state.units[one].alive for one in battle.entered):
        tale.record(turn, say("grail.tale.battle_ends", fates=_fates(turn, battle, GM)))
