"""The stored state of a Grail War, and the plain questions that can be asked of it."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from rules.core.model.state import GameState
from rules.core.ruleset import Turn
from rules.core.text.notices import Refusal, Text
from rules.core.time.calendar import Calendar
from rules.grail.content.abilities import Ability
from rules.grail.content.pack import GrailPack
from rules.grail.content.world import World
from rules.grail.model.accounts import Account
from rules.grail.model.at_close import AtClose
from rules.grail.model.course import Course
from rules.grail.model.house import GrailHouse
from rules.grail.model.scenes import Battle, Case, Draft, Mark, Party, Ruling, Step
from rules.grail.model.units import Side, Unit


class Schedule(BaseModel):
    # The date that this day's orders were to close on, whatever has moved the deadline since.
    order_day: date
    deadline: datetime
    reminder: datetime | None = None
    # How much of the window's last two hours the bot has missed.
    deaf_for: timedelta = timedelta()
    closed_at: datetime | None = None
    cut_off: datetime | None = None
    # The cut-off has passed: nobody is waited for.
    rushed: bool = False
    hold_until: datetime | None = None


class GrailState(GameState):
    house: GrailHouse = GrailHouse()
    world: World = World()
    sides: dict[str, Side] = {}
    units: dict[str, Unit] = {}
    # Crafted items and fields, and abilities that the GM made or changed. By key; they hide the pack's.
    custom: dict[str, Ability] = {}
    marks: list[Mark] = []
    mark_count: int = 0
    cases: list[Case] = []
    case_count: int = 0
    # By day, for the last two: the number that each case was given, which it keeps through a rewind.
    case_numbers: dict[int, dict[str, int]] = {}
    # News for the GM, held until the next message that they get anyway.
    digest: list[Text] = []
    # By seat: its present battles, or else its latest.
    accounts: dict[str, list[Account]] = {}
    rest_days: list[date] = []
    schedule: Schedule | None = None
    period: Literal["orders", "resolving", "review", "wish"] = "orders"
    # As last made public.
    servants_left: int = 0
    loss_reported: bool = False
    winner: str = ""
    ended_by_rules: bool = False
    course: Course = Course()
    # How many days in a row have been played by presets and timers alone.
    deserted_days: int = 0

    # The rest lasts one day.
    agenda: list[Step] = []
    # How many of the five phases have begun.
    phases_begun: int = 0
    parties: list[Party] = []
    # Characters that the GM has put first within their phase.
    precedence: list[str] = []
    battles: list[Battle] = []
    scenes: list[str] = []
    # By place: the bystander there today, or "" for nobody.
    crowd: dict[str, str] = {}
    news: list[str] = []
    # By a case's key: the GM's word on a custom action, which may come before the action is asked about.
    rulings: dict[str, Ruling] = {}
    drafts: dict[str, Draft] = {}
    at_close: AtClose | None = None

    @property
    def times(self) -> Schedule:
        assert self.schedule is not None
        return self.schedule

    @property
    def stage_ends(self) -> datetime | None:
        """Whichever timer ends the present period."""
        times = self.times
        return {"orders": times.deadline, "resolving": times.cut_off}.get(self.period, times.hold_until)

    @property
    def calendar(self) -> Calendar:
        house = self.house
        return Calendar(
            house.clock, house.cycle, house.closing_minutes, house.weekends_count, house.holidays_count, self.rest_days
        )

    def keep_close(self) -> None:
        known = {seat: side.known for seat, side in self.sides.items() if self.in_play(seat)}
        now = AtClose(units=self.units, marks=self.marks, parties=self.parties, known=known)
        # Many times quicker than a deep copy.
        self.at_close = AtClose.model_validate_json(now.model_dump_json())

    def seen_by(self, seat: str) -> "GrailState":
        """For looking at, never for changing."""
        then = self.at_close
        if then is None or seat not in then.known:
            return self
        sides = self.sides | {seat: self.sides[seat].model_copy(update={"known": then.known[seat]})}
        kept = {"units": self.units | then.units, "marks": then.marks, "parties": then.parties}
        return self.model_copy(update=kept | {"sides": sides, "battles": []})

    def reach(self, seat: str) -> None:
        """Something has happened to this side that it may act on, so from here on it sees the present."""
        if self.at_close:
            self.at_close.known.pop(seat, None)

    def named(self, unit_id: str) -> Unit:
        """The character that a command names, which a rewind may since have taken out of the game."""
        if unit_id not in self.units:
            raise Refusal("gm.seat_is_gone")
        return self.units[unit_id]

    def living(self, ids: Iterable[str]) -> list[Unit]:
        return [unit for one in ids if (unit := self.units[one]).alive]

    def in_play(self, seat: str) -> bool:
        return self.units[seat].alive

    @property
    def is_late(self) -> bool:
        """The Grail has gathered."""
        return self.course.gathering is not None and self.course.gathering.first_day <= self.day

    def allied(self, seat: str, other: str) -> bool:
        return other in self.sides[seat].allies

    def is_recent(self, day: int) -> bool:
        """What happened on that day still holds: it does until the next close."""
        return day > 0 and day >= self.day - (self.period == "orders")

    def is_awaited(self, seat: str) -> bool:
        """The day, or a battle, waits for its answer."""
        return any(not prompt.aside for prompt in self.prompts_for(seat))

    def roster(self, seat: str) -> list[Unit]:
        """The characters that take this side's orders, the master first."""
        own = [unit for unit in self.units.values() if unit.side == seat and unit.alive and not unit.fades]
        return sorted(own, key=lambda unit: (unit.id != seat, not unit.is_servant))

    def servant_of(self, master_id: str) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.master == master_id and unit.alive), None)

    def partner_of(self, unit: Unit) -> Unit | None:
        if not unit.is_servant:
            return self.servant_of(unit.id)
        master = self.units.get(unit.master)
        return master if master and master.alive else None

    def servants(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.is_servant and unit.alive]

    def party(self, party_id: str) -> Party:
        return next(party for party in self.parties if party.id == party_id)

    def party_of(self, unit_id: str) -> Party | None:
        return next((party for party in self.parties if unit_id in party.units), None)

    def members(self, party: Party) -> list[Unit]:
        return [unit for unit in self.living(party.units) if not unit.fades]

    def present(self, party: Party) -> bool:
        """It is still where its order put it."""
        return not party.fled and bool(self.members(party))

    def battle_of(self, unit_id: str) -> Battle | None:
        return next((battle for battle in self.battles if battle.team_of(unit_id)), None)

    def knows_it_is_fighting(self, seat: str) -> bool:
        """Those about to be ambushed do not."""
        return any(team.side == seat and (one.round or team.ambushing) for one in self.battles for team in one.teams)

    def spot_of(self, unit_id: str) -> str | None:
        if battle := self.battle_of(unit_id):
            return battle.spot
        party = self.party_of(unit_id)
        return party.order.spot if party else None

    def open_scene(self, kind: str, participants: Iterable[str]) -> str:
        """The stem of a scene's dice keys. Nothing that its participants cannot see goes into it."""
        stem = f"{self.day}/{self.phases_begun}/{kind}/{'+'.join(sorted(participants))}"
        self.scenes.append(stem)
        return f"{stem}/{self.scenes.count(stem)}"


GrailTurn = Turn[GrailState, GrailPack]


def in_region_of(turn: GrailTurn, spot: str | None) -> list[Party]:
    """The parties whose orders took them to this spot's region, even if they have since fled or fallen."""
    region_of = turn.pack.board.region_of
    return [one for one in turn.state.parties if region_of(one.order.spot) == region_of(spot)] if spot else []
