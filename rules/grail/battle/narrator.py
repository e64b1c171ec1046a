"""Telling a 回合 in prose. Each side's events are those that it saw, so the telling can hold nothing else."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rules.core.dice import derive
from rules.core.text.notices import Fact, Text, say
from rules.grail.battle import accounts, field
from rules.grail.effects import life, modifiers
from rules.grail.model.accounts import SeenBlow
from rules.grail.model.scenes import Battle, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import full_label, label
from rules.grail.model.units import Side, Unit

# Of each phrase in the templates.
_VARIANTS = 6
_STATE = "grail.told.state"
# Messages that are worded as a clause of a sentence. Any other has a line of its own.
_CLAUSES = {
    *(f"grail.battle.{key}" for key in ("braces", "plays", "cry", "wasted", "waits", "takes_hit", "guards")),
    *(f"grail.battle.{key}" for key in ("counters", "recovers", "stands", "falls", "lingering")),
    *("grail.seal.own", "grail.seal.seen", "grail.seal.vanishes", "grail.free_text.fails"),
}


@dataclass
class BeatBegins:
    number: int


@dataclass
class Deed:
    clause: Text


@dataclass
class Aside:
    line: Text


Event = BeatBegins | SeenBlow | Deed | Aside


def _event(line: Text) -> Event:
    if line.key == "grail.battle.beat":
        return BeatBegins(int(str(line.facts["number"])))
    if line.key == "grail.battle.blow":
        return accounts.blow_in(line)
    return Deed(line) if line.key in _CLAUSES else Aside(line)


class _Telling:
    """One side's. Each 轮 is a sentence."""

    def __init__(self, turn: GrailTurn, battle: Battle, seat: str) -> None:
        state = turn.state
        servants = [one for team in battle.teams for unit in team.units if (one := state.units[unit]).is_servant]
        # Between two servants it goes without saying who is struck.
        self.duellists = {label(state, seat, unit) for unit in servants} if len(servants) == 2 else set()
        self.variant = derive(state.seed, f"{battle.scene}/{battle.round}/telling", _VARIANTS)
        self.lines: list[Text] = []
        self.sentences: list[Text] = []
        self.clauses: list[Text] = []
        self.beat = 0
        self.last_blow: SeenBlow | None = None

    def _end_sentence(self) -> None:
        if self.clauses:
            variant = self.variant % _VARIANTS
            self.sentences.append(say("grail.told.sentence", beat=self.beat, clauses=self.clauses, variant=variant))
            self.clauses, self.beat = [], 0

    def _end_paragraph(self) -> None:
        self._end_sentence()
        if self.sentences:
            self.lines.append(say("grail.told.paragraph", sentences=self.sentences))
            self.sentences = []

    def _tell_blow(self, blow: SeenBlow) -> None:
        last, self.last_blow = self.last_blow, blow
        self.variant += 1
        self.clauses.append(
            say(
                "grail.told.blow",
                who=blow.who,
                card=blow.card,
                whom=blow.whom,
                damage=blow.damage,
                negated=blow.negated,
                status=blow.status,
                duel={blow.who, blow.whom} == self.duellists,
                answers=last is not None and (last.who, last.whom) == (blow.whom, blow.who),
                sweeps=last is not None and (last.who, last.card) == (blow.who, blow.card),
                variant=self.variant % _VARIANTS,
            )
        )

    def tell(self, events: Sequence[Event]) -> list[Text]:
        for event in events:
            if isinstance(event, BeatBegins):
                self._end_sentence()
                self.beat, self.last_blow = event.number, None
            elif isinstance(event, SeenBlow):
                self._tell_blow(event)
            elif isinstance(event, Deed):
                self.clauses.append(event.clause)
            else:
                self._end_paragraph()
                self.lines.append(event.line)
        self._end_paragraph()
        return self.lines


def state_of(turn: GrailTurn, battle: Battle, team: Team, *, in_full: bool = False) -> Text:
    """Numbers for one's own, and looks for the rest. Unless `in_full`, without the unhurt whom a servant covers."""
    state, seat = turn.state, team.side

    def matters(unit: Unit) -> bool:
        covered = any(one.is_servant and one.side == unit.side for one in field.fighters(state, battle))
        return in_full or unit.is_servant or not covered or unit.life < modifiers.max_life(turn, unit)

    def looks(units: Sequence[Unit]) -> list[Fact]:
        known = state.sides[seat].known
        shown = sorted((unit for unit in units if matters(unit)), key=lambda unit: known[unit.id].number)
        return [[full_label(state, seat, unit), life.condition_word(turn, unit)] for unit in shown]

    own: list[Fact] = [
        say(
            "grail.told.vitals",
            name=unit.name,
            life=[unit.life, modifiers.max_life(turn, unit)],
            mana=unit.mana,
            seals=unit.seals if in_full and unit.kind == "master" else None,
            conditions=[one.name for one in unit.conditions],
        )
        for unit in sorted(state.living(team.units + team.arriving), key=lambda unit: not unit.is_servant)
        if matters(unit)
    ]
    friends = [unit for unit in field.fighters(state, battle) if unit.side in team.friends]
    return say(_STATE, own=own, enemies=looks(field.enemies(state, battle, team)), friends=looks(friends))


def drop_state(side: Side) -> None:
    """The question that is about to follow has it."""
    places = [place for place in range(side.told, len(side.report)) if side.report[place].key == _STATE]
    if places:
        del side.report[places[-1]]


@contextmanager
def telling(turn: GrailTurn, battle: Battle) -> Iterator[None]:
    """What each side sees meanwhile reaches it as prose. The journal and `.战报` keep every blow as it was reckoned."""
    sides = turn.state.sides
    starts = [(team, len(sides[team.side].report)) for team in battle.teams]
    yield
    for team, start in starts:
        report = sides[team.side].report
        told = _Telling(turn, battle, team.side).tell([_event(line) for line in report[start:]])
        report[start:] = [*told, *([state_of(turn, battle, team)] if turn.state.living(team.units) else [])]
