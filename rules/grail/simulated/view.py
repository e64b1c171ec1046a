"""All that a simulated player is handed: its own side's view, and what is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from rules.core.dice import derive
from rules.core.model.state import Prompt
from rules.grail.battle import asking, field, targets
from rules.grail.content.pack import GrailPack
from rules.grail.day import closures
from rules.grail.day.contracts import strays
from rules.grail.intel import guesses, knowledge
from rules.grail.intel.sheets import mark_name
from rules.grail.model.state import GrailState
from rules.grail.model.story import CLASS
from rules.grail.model.units import Acquaintance, Side, Unit

# How many days of circling it takes before a simulated player is fully set on fighting.
_PATIENCE = 7


class Stranger(NamedTuple):
    """As `.情报` lists them."""

    notes: Acquaintance
    servant: bool
    look: str
    ally: bool
    guesses: int

    @property
    def word(self) -> str:
        return f"{self.notes.number}号"

    def clue(self, field: str) -> str:
        return self.notes.clues[field].value if field in self.notes.clues else ""

    @property
    def servant_class(self) -> str:
        return self.clue(CLASS)

    @property
    def harmless(self) -> bool:
        return self.notes.gone or self.clue(knowledge.ROLE) == "路人"


@dataclass
class View:
    side: Side
    master: Unit
    servant: Unit | None
    day: int
    servants_left: int
    prompts: Sequence[Prompt]
    pack: GrailPack
    # Private luck, which tells nothing about any roll of the game.
    luck: int
    # The purposes of its declarations in battles against a single side.
    duels: Sequence[str]
    # The purposes of those in which every servant that it faced has fallen.
    beaten: Sequence[str] = ()
    # The parties that it has seen today with a servant.
    armed: Sequence[str] = ()
    # The rest is filled in only while orders are open.
    strangers: Sequence[Stranger] = ()
    # Where a master without a servant feels one waiting.
    strays: Sequence[str] = ()
    # By name: where its own marks stand. And where it has noticed other people's.
    marks: Sequence[tuple[str, str]] = ()
    noticed: Sequence[str] = ()
    closed: frozenset[str] = frozenset()
    grail: str = ""
    wanted: bool = False

    def whim(self, about: str) -> Random:
        return Random(f"{self.luck}/{self.day}/{about}")

    @cached_property
    def treacherous(self) -> bool:
        return Random(f"{self.luck}/temper").random() < 0.4

    @property
    def health(self) -> float:
        return self.servant.life / self.servant.max_life if self.servant else 0

    @property
    def boldness(self) -> float:
        """The chance of seeking a fight: it grows as the war goes on, and shrinks with wounds."""
        urgency = min(1.0, 0.35 + self.day / _PATIENCE)
        return urgency * min(1.0, max(0.0, self.health * 2.5 - 0.9 + self.day / 25)) if self.servant else 0

    @property
    def places(self) -> list[str]:
        return [place for place in self.pack.board.places if place not in self.closed]

    def mark(self, name: str) -> str | None:
        return next((spot for kind, spot in self.marks if kind == name and spot not in self.closed), None)

    def attack_cards(self, unit: Unit) -> list[str]:
        held = [self.pack.abilities.get(name) for name in (*unit.spells, *unit.items)]
        usable = [one for one in held if one and one.card and not one.card.ruling and one.mana <= unit.mana]
        ranked = sorted(usable, key=lambda one: -(one.card.hits * one.card.power + one.card.heal) if one.card else 0)
        return [one.name for one in ranked if one.card and (one.card.hostile or one.card.on == "搭档")]


def _stranger(state: GrailState, pack: GrailPack, side: Side, unit_id: str) -> Stranger:
    unit = knowledge.subject_in(state, pack, unit_id)
    notes = side.known[unit_id]
    look = unit.appearance if notes.last_day else ""
    return Stranger(notes, unit.is_servant, look, unit_id in side.allies, guesses.left(side, unit_id))


def view_of(state: GrailState, pack: GrailPack, seat: str) -> View:
    duels = [
        asking.purpose(battle, seat)
        for battle in state.battles
        for team in battle.teams
        if team.side == seat and team.asked == battle.round and not targets.must_aim(state, battle, team)
    ]
    side, servant, luck = state.sides[seat], state.servant_of(seat), derive(state.seed, f"whim/{seat}", 2**32)
    view = View(
        side, state.units[seat], servant, state.day, state.servants_left, state.prompts_for(seat), pack, luck, duels
    )
    servants_seen = {unit.id for unit in state.servants() if knowledge.seen_today(state, seat, unit)}
    view.armed = [party.id for party in state.parties if servants_seen.intersection(party.units)]
    view.beaten = [
        asking.purpose(battle, seat)
        for battle in state.battles
        for team in battle.teams
        if team.side == seat and not any(unit.is_servant for unit in field.enemies(state, battle, team))
        if any(state.units[one].is_servant and not state.units[one].alive for one in battle.entered)
    ]
    if state.stage == "running" and state.period == "orders":
        others = [one for one in side.known if one not in state.units or state.units[one].side != seat]
        gathering, bounty = state.course.gathering, state.course.bounty
        view.strangers = [_stranger(state, pack, side, one) for one in others]
        view.strays = [] if servant else sorted({one.lingers for one in strays(state)})
        view.marks = [(mark_name(pack, mark), mark.spot) for mark in state.marks if mark.side == seat]
        view.noticed = [mark.spot for mark in state.marks if seat in mark.noticed_by]
        view.closed = frozenset(closures.closed(state, pack, state.day, seat))
        view.grail = gathering.place if gathering and state.is_late else ""
        view.wanted = bounty is not None and bounty.seat == seat and bounty.look == view.master.appearance
    return view
