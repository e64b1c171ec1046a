"""Telling a 回合 in prose. Each side's events are those that it saw, so the telling can hold nothing else."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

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
STATE = "grail.told.state"
# Messages that are worded as a clause of a sentence. Any other has a line of its own.
_CLAUSES = {
    *(f"grail.battle.{key}" for key in ("braces", "plays", "wasted", "waits", "takes_hit", "guards")),
    *(f"grail.battle.{key}" for key in ("counters", "recovers", "stands", "falls", "lingering")),
    *("grail.seal.own", "grail.seal.seen", "grail.seal.vanishes", "grail.free_text.fails"),
}


@dataclass
class BeatBegins:
    number: int


@dataclass
class Deed:
    clause: Text
    # It is a character's own action, and not something that befalls it.
    chosen: bool


@dataclass
class Cry:
    words: Text


@dataclass
class Aside:
    line: Text


class Gain(Aside):
    """What the card just played has done for a friend."""


Event = BeatBegins | SeenBlow | Cry | Deed | Aside


def _joined(first: Text, second: Text) -> Text:
    return say("grail.told.joined", first=first, second=second)


def _event(line: Text) -> Event:
    if line.key == "grail.battle.beat":
        return BeatBegins(int(str(line.facts["number"])))
    if line.key == "grail.battle.blow":
        return accounts.blow_in(line)
    if line.key == "grail.battle.cry":
        return Cry(line)
    if line.key == "grail.gains":
        return Gain(line)
    return (
        Deed(line, line.key in ("grail.battle.plays", "grail.battle.wasted")) if line.key in _CLAUSES else Aside(line)
    )


class _Telling:
    """One side's. Each 轮 is a sentence on a line of its own, and so is what the people do after them."""

    def __init__(self, turn: GrailTurn, battle: Battle, seat: str) -> None:
        state = turn.state
        units = [state.units[one] for team in battle.teams for one in team.units]
        self.people = {label(state, seat, unit) for unit in units if not unit.is_servant}
        self.servants = {label(state, seat, unit) for unit in units if unit.is_servant}
        self.draws = (
            derive(state.seed, f"{battle.scene}/{battle.round}/telling/{one}", _VARIANTS) - 1 for one in count()
        )
        self.lines: list[Text] = []
        self.clauses: list[Text] = []
        self.beat, self.in_a_beat = 0, False
        self.last_blow: SeenBlow | None = None
        self.cry: Text | None = None
        self.targets: dict[str, str] = {}
        self.has_fallen = False
        self.actor: Fact = None

    def _end_sentence(self) -> None:
        if self.clauses:
            self.lines.append(
                say("grail.told.sentence", beat=self.beat, clauses=self.clauses, variant=next(self.draws))
            )
            self.clauses, self.beat = [], 0

    def _add(self, clause: Text, *, acts: bool) -> None:
        if acts and self.in_a_beat and clause.facts["who"] in self.people:
            self._end_sentence()
            self.in_a_beat = False
        self.clauses.append(_joined(self.cry, clause) if self.cry else clause)
        self.cry, self.actor = None, clause.facts["who"]

    def _blow(self, blow: SeenBlow) -> Text:
        last, self.last_blow = self.last_blow, blow
        # It goes without saying who is struck in a duel, and by someone who keeps to one target.
        evident = self.targets.get(blow.who) == blow.whom or (len(self.servants) == 2 and blow.whom in self.servants)
        self.targets[blow.who] = blow.whom
        return say(
            "grail.told.blow",
            who=blow.who,
            card=blow.card,
            whom=blow.whom,
            damage=blow.damage,
            negated=blow.negated,
            status=blow.status,
            evident=evident,
            answers=last is not None and (last.who, last.whom) == (blow.whom, blow.who),
            sweeps=bool(self.clauses) and last is not None and (last.who, last.card) == (blow.who, blow.card),
            variant=next(self.draws),
        )

    def _tell_gain(self, line: Text) -> None:
        inline = say(line.key, **line.facts, inline=True, same=line.facts["who"] == self.actor)
        self.clauses[-1] = _joined(self.clauses[-1], inline)

    def _tell_deed(self, deed: Deed) -> None:
        """Once somebody has fallen, others' blows that were meant for them go without saying."""
        key, facts = deed.clause.key, deed.clause.facts
        in_vain = key == "grail.battle.wasted" and not (facts["own"] or facts["interrupted"])
        if not (in_vain and self.has_fallen):
            self._add(deed.clause, acts=deed.chosen)
        self.has_fallen |= key == "grail.battle.falls"

    def tell(self, events: Sequence[Event]) -> list[Text]:
        for event in events:
            if isinstance(event, BeatBegins):
                self._end_sentence()
                self.beat, self.in_a_beat, self.last_blow = event.number, True, None
            elif isinstance(event, SeenBlow):
                blow = self._blow(event)
                if blow.facts["sweeps"]:
                    self.clauses[-1] = _joined(self.clauses[-1], blow)
                else:
                    self._add(blow, acts=True)
            elif isinstance(event, Gain) and self.clauses:
                self._tell_gain(event.line)
            elif isinstance(event, Cry):
                self.cry = event.words
            elif isinstance(event, Deed):
                self._tell_deed(event)
            else:
                self._end_sentence()
                self.lines.append(event.line)
        self._end_sentence()
        return self.lines


def state_of(turn: GrailTurn, battle: Battle, team: Team, *, in_full: bool = False) -> Text:
    """Numbers for one's own, and looks for the rest. The unhurt whom a servant covers are left out.

    `in_full` is for a battle's opening: with one's own people, servants' classes, and the statuses that last for days.
    """
    state, seat = turn.state, team.side

    def matters(unit: Unit) -> bool:
        covered = any(one.is_servant and one.side == unit.side for one in field.fighters(state, battle))
        return (
            (in_full and unit.side == seat)
            or unit.is_servant
            or not covered
            or unit.life < modifiers.max_life(turn, unit)
        )

    def looks(units: Sequence[Unit]) -> list[Fact]:
        known = state.sides[seat].known
        shown = sorted((unit for unit in units if matters(unit)), key=lambda unit: known[unit.id].number)
        return [
            [(full_label if in_full else label)(state, seat, unit), life.condition_word(turn, unit)] for unit in shown
        ]

    own: list[Fact] = [
        say(
            "grail.told.vitals",
            name=unit.name,
            life=[unit.life, modifiers.max_life(turn, unit)],
            mana=unit.mana,
            seals=unit.seals if in_full and unit.kind == "master" else None,
            conditions=[one.name for one in unit.conditions if in_full or not one.last_day],
        )
        for unit in sorted(state.living(team.units + team.arriving), key=lambda unit: not unit.is_servant)
        if matters(unit)
    ]
    friends = [unit for unit in field.fighters(state, battle) if unit.side in team.friends]
    return say(STATE, own=own, enemies=looks(field.enemies(state, battle, team)), friends=looks(friends))


def drop_state(side: Side) -> None:
    """The question that is about to follow has it."""
    for place in reversed(range(side.told, len(side.report))):
        key = side.report[place].key
        if key == STATE:
            del side.report[place]
        # A state from before this battle began is another's, and stays.
        if key in (STATE, "grail.battle.begins"):
            return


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
