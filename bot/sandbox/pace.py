"""Simulated games on a human clock: each seat answers as people do, between work and sleep."""

import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from random import Random

from bot.sandbox.simulation import MOST_ALARMS, OPENING, Figures, Playthrough, playthrough_of, summarise
from rules.core import engine
from rules.core.model.pack import Pack
from rules.core.model.state import GameState, Input
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import CLOCK, GM, Refusal
from rules.core.time.hours import Hours, Span


class Pace(StrEnum):
    MIXED = "mixed"
    QUICK = "quick"
    SLOW = "slow"
    COMMUTER = "commuter"


@dataclass(frozen=True)
class Habit:
    hours: Sequence[Span]
    # The least and most minutes that an answer takes. Only minutes within those hours count.
    delay: tuple[int, int]


_WAKING = ((8 * 60, 0),)
HABITS = {
    Pace.QUICK: Habit(_WAKING, (1, 30)),
    Pace.SLOW: Habit(_WAKING, (60, 240)),
    Pace.COMMUTER: Habit(((12 * 60, 13 * 60), (20 * 60, 23 * 60)), (5, 5)),
}
# In this order, so that a smaller table has some of each.
_MIXED = (Pace.COMMUTER, Pace.QUICK, Pace.SLOW, Pace.COMMUTER, Pace.QUICK, Pace.SLOW, Pace.COMMUTER)
# The measure is of people who leave no standing orders for battle.
_NEVER_TYPED = ("tactics",)


def kinds_at(pace: Pace, seats: Sequence[str]) -> dict[str, Pace]:
    mixed = {seat: _MIXED[index % len(_MIXED)] for index, seat in enumerate(seats)} | {GM: Pace.COMMUTER}
    return mixed if pace is Pace.MIXED else dict.fromkeys(mixed, pace)


@dataclass
class PacedGame:
    """A seat that is missing from `kinds` never writes."""

    ruleset: AnyRuleset
    pack: Pack
    state: GameState
    kinds: Mapping[str, Pace]
    now: datetime = OPENING
    # By seat: its decisions, and those of them that were taken by default.
    decided: Counter[str] = field(default_factory=Counter)
    defaulted: Counter[str] = field(default_factory=Counter)
    # By game day: when it closed.
    closed: dict[int, datetime] = field(default_factory=dict)
    # The days whose deadline moved.
    late: set[int] = field(default_factory=set)
    # By seat and question, or "" for whatever else it has to do: when it will write.
    _writes_at: dict[tuple[str, str], datetime] = field(default_factory=dict)

    def play(self, most_days: int) -> Playthrough:
        random = Random(self.state.seed)
        for _ in range(MOST_ALARMS):
            if self.state.stage == "ended" or self.state.day > most_days:
                break
            writers = [(at, seat) for seat in self.kinds if (at := self._next_write(seat, random))]
            writer, alarm = min(writers, default=None), engine.next_alarm(self.ruleset, self.state)
            if writer and (alarm is None or writer[0] < alarm.at):
                self.now = max(self.now, writer[0])
                self._write(writer[1])
            elif alarm:
                self.now = max(self.now, alarm.at)
                self._give(CLOCK, alarm.verb, alarm.text)
            else:
                break
        return playthrough_of(self.ruleset, self.state, most_days)

    def _errands(self, seat: str) -> list[str]:
        if asked := self.state.prompts_for(seat):
            return [prompt.key for prompt in asked if prompt.announced]
        moves = self.ruleset.moves(self.state, self.pack, seat)
        return [""] * any(move.verb not in _NEVER_TYPED for move in moves)

    def _next_write(self, seat: str, random: Random) -> datetime | None:
        """Each question takes its own delay from when it arrived, and they are answered in order."""
        errands, habit = self._errands(seat), HABITS[self.kinds[seat]]
        for gone in [key for key in self._writes_at if key[0] == seat and key[1] not in errands]:
            del self._writes_at[gone]
        for errand in errands:
            if (seat, errand) not in self._writes_at:
                delay = timedelta(minutes=random.randint(*habit.delay))
                self._writes_at[seat, errand] = _after(Hours(self.state.house.clock, habit.hours), self.now, delay)
        return self._writes_at[seat, errands[0]] if errands else None

    def _write(self, seat: str) -> None:
        del self._writes_at[seat, self._errands(seat)[0]]
        for move in self.ruleset.moves(self.state, self.pack, seat):
            if move.verb not in _NEVER_TYPED and self.state.stage != "ended":
                with suppress(Refusal):
                    self._give(seat, move.verb, move.text)

    def _give(self, actor: str, verb: str, text: str) -> None:
        ruleset, state = self.ruleset, self.state
        position, deadline = ruleset.position(state), ruleset.deadline(state)
        turn = engine.apply(ruleset, state, self.pack, Input(verb=verb, actor=actor, text=text, at=self.now))
        if position == ruleset.position(state) and deadline and (ruleset.deadline(state) or deadline) > deadline:
            self.late.add(state.day)
        for day in (day for kind, day in turn.checkpoints if kind == "close"):
            self.closed[day], cycle = self.now, ruleset.cycle(state)
            if cycle and self.now - self.closed.get(day - 1, self.now) > cycle:
                self.late.add(day)
        self.decided.update(seat for seat, _ in turn.decisions)
        self.defaulted.update(seat for seat, by_default in turn.decisions if by_default)
        if keys := [key for notice in turn.notices for key in notice.prompts]:
            self._give(CLOCK, "delivered", "\n".join(keys))


class PacedFigures(Figures):
    # The share of decisions, by kind of player; and of the GM's, which in the Grail are rulings on custom actions.
    defaulted: dict[Pace, float]
    gm_defaulted: float
    # Of the characters that fell in battle, the share whose player had no say in that 回合.
    fell_unplayed: float
    # The share of game days whose deadline did not move.
    on_time: float
    # The median, from the start to the end.
    real_days: float
    # The same of the final battle, in a game that has one.
    battle_days: float | None


def _share(part: int, whole: int) -> float:
    return round(part / whole, 4) if whole else 0


def summarise_paced(games: Sequence[PacedGame], playthroughs: Sequence[Playthrough]) -> PacedFigures:
    def defaulted(counts: Callable[[str, Pace], bool]) -> float:
        seats = [(game, seat) for game in games for seat, kind in game.kinds.items() if counts(seat, kind)]
        return _share(
            sum(game.defaulted[seat] for game, seat in seats), sum(game.decided[seat] for game, seat in seats)
        )

    def of_players(wanted: Pace) -> float:
        return defaulted(lambda seat, kind: seat != GM and kind is wanted)

    kinds = {kind for game in games for seat, kind in game.kinds.items() if seat != GM}
    results = [game.ruleset.result(game.state) for game in games]
    days = sum(len(game.closed) for game in games)
    battles = [one.battle / timedelta(days=1) for one in results if one.battle is not None]
    return PacedFigures(
        **dict(summarise(playthroughs)),
        defaulted={kind: of_players(kind) for kind in HABITS if kind in kinds},
        gm_defaulted=defaulted(lambda seat, kind: seat == GM),
        fell_unplayed=_share(sum(one.fell_unplayed for one in results), sum(one.fell for one in results)),
        on_time=1 - _share(sum(len(game.late & game.closed.keys()) for game in games), days),
        real_days=round(statistics.median((game.now - OPENING) / timedelta(days=1) for game in games), 1),
        battle_days=round(statistics.median(battles), 1) if battles else None,
    )


def _after(hours: Hours, since: datetime, delay: timedelta) -> datetime:
    stretches = hours.online_from(since)
    while True:
        start, end = next(stretches)
        start = max(start, since)
        if end - start >= delay:
            return start + delay
        delay -= end - start
