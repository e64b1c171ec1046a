"""The Holy Grail War, as the host sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal

from rules.core import prompts
from rules.core.model.house import HouseRule, HouseRules
from rules.core.model.layers import Tables
from rules.core.model.pack import Location
from rules.core.model.state import Alarm, Extension, Input, Move, Prompt
from rules.core.ruleset import Result, Ruleset
from rules.core.text.names import Named
from rules.core.text.notices import GM, Notice, Text, say
from rules.core.text.terms import Term
from rules.grail.battle import asking, pace
from rules.grail.content import layering, pack_checks, world
from rules.grail.content.pack import GrailPack
from rules.grail.day import agenda, ending, holidays, schedule
from rules.grail.gm import drafts, reshaping, timing
from rules.grail.gm.names import seat_cast, unit_words
from rules.grail.intel import glossary, to_gm
from rules.grail.model import marks, tale
from rules.grail.model.house import HOUSE_RULES
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import take_digest, take_untold
from rules.grail.orders import daily
from rules.grail.setup import creation, dealing, summoning
from rules.grail.simulated import players as simulated
from rules.grail.ui import views

_PERIODS = ("orders", "resolving", "review", "wish")
_HOLIDAY_RULES = ("weekends_count", "holidays_count")
_CALENDAR_RULES = ("zone", "closing_minutes", *_HOLIDAY_RULES)


class GrailWar(Ruleset[GrailState, GrailPack]):
    id = "grail"
    title = "圣杯小游戏 0.4"
    names = ("圣杯", "圣杯战争", "圣杯小游戏", "grail")
    package = "rules.grail"
    state_type = GrailState
    pack_type = GrailPack
    house_rules = HOUSE_RULES
    simulated_seats = dealing.SERVANT_SEATS
    setting_up = say("grail.world.hint")
    lasting_fields = ("case_numbers",)
    shown_fields = ("accounts", "loss_reported", "at_close")
    common_fields = ("world",)

    def join(self, turn: GrailTurn, nickname: str) -> None:
        creation.join(turn, nickname)

    def leave(self, turn: GrailTurn) -> None:
        creation.leave(turn)

    def start(self, turn: GrailTurn) -> None:
        summoning.start(turn)

    def advance(self, turn: GrailTurn) -> None:
        agenda.advance(turn)

    def alarms(self, state: GrailState) -> Iterable[Alarm]:
        return schedule.alarms(state)

    def thaw(self, turn: GrailTurn, since: datetime, cause: Literal["pause", "outage"]) -> None:
        schedule.thaw(turn, since, cause)

    def scenes(self, state: GrailState, seat: str) -> Sequence[str]:
        return [
            asking.purpose(battle, seat) for battle in state.battles if any(one.side == seat for one in battle.teams)
        ]

    def seen_by(self, state: GrailState, seat: str) -> GrailState:
        return state.seen_by(seat)

    def framing(self, day: int) -> Sequence[Text]:
        lines = [say("grail.nothing_more")]
        empty_report = say("grail.report", day=day, continued=True, lines=lines, vitals=[], strays=[], deadline=None)
        return [empty_report, say("grail.so_far", day=day, lines=[])]

    def untold(self, state: GrailState) -> Sequence[Notice]:
        return [
            Notice(to=seat, text=say("core.lines", lines=side.report[side.told :]), day=state.day)
            for seat, side in state.sides.items()
        ]

    def rewound(self, turn: GrailTurn, since: datetime) -> None:
        timing.allow_time_again(turn, since)

    def extension(self, state: GrailState) -> Extension | None:
        return schedule.extension(state)

    def replay_remark(self, state: GrailState, replayed: Sequence[tuple[int, Input]]) -> Text | None:
        return drafts.still_rewritten(state, replayed)

    def position(self, state: GrailState) -> tuple[int, int]:
        return state.day, _PERIODS.index(state.period)

    def characters(self, state: GrailState) -> Mapping[str, str]:
        return {word: unit.side for word, unit in unit_words(state).items()}

    def moves(self, state: GrailState, pack: GrailPack, seat: str) -> Sequence[Move]:
        return simulated.moves(state, self.pack_in_force(state, pack), seat)

    def conclude(self, turn: GrailTurn) -> Sequence[Text]:
        turn.state.at_close = None
        return ending.reveal(turn)

    def chapter_of(self, day: int, text: Text) -> str | None:
        return tale.chapter_of(day, text)

    def result(self, state: GrailState) -> Result:
        winners = [str(servant.servant_class).lower() for servant in state.servants() if servant.side == state.winner]
        fell = (sum(side.tally.get(key, 0) for side in state.sides.values()) for key in (pace.FELL, pace.FELL_UNPLAYED))
        return Result(state.ended_by_rules, state.day, winners, *fell)

    def players(self, state: GrailState) -> Mapping[str, str]:
        return {seat: state.units[seat].name or side.nickname for seat, side in state.sides.items()}

    def completed(self, tables: Tables, base: GrailPack, starter: GrailPack) -> Tables:
        return layering.completed(tables, base, starter)

    def pack_in_force(self, state: GrailState, pack: GrailPack) -> GrailPack:
        return world.in_force(pack, state.world)

    def after_new_pack(self, old: GrailPack, new: GrailPack) -> Move:
        return Move(reshaping.pack_changed.name, reshaping.superseded(old, new).model_dump_json())

    def example(self, state: GrailState, pack: GrailPack, typed: str) -> str:
        return self.pack_in_force(state, pack).board.localised(typed)

    def pack_problems(self, pack: GrailPack) -> Iterable[tuple[Location, Text]]:
        return pack_checks.problems(pack)

    def deadline(self, state: GrailState) -> datetime | None:
        return state.stage_ends or state.times.deadline

    def owing(self, state: GrailState) -> Collection[str]:
        return schedule.owing(state)

    def move_deadline(self, turn: GrailTurn, moment: datetime) -> None:
        timing.move_deadline(turn, moment)

    def cycle(self, state: GrailState) -> timedelta:
        return timedelta(days=state.house.cycle)

    def closing_minutes(self, state: GrailState) -> int:
        return state.house.closing_minutes

    def stop_waiting(self, turn: GrailTurn) -> None:
        timing.stop_waiting(turn)

    def extend_prompts(self, turn: GrailTurn, span: timedelta) -> None:
        timing.extend_prompts(turn, span)

    def reminders(self, turn: GrailTurn) -> Iterable[tuple[str, Text]]:
        return timing.reminders(turn)

    def hear_question(self, turn: GrailTurn, text: str) -> None:
        to_gm.hear_question(turn, text)

    def waits_for(self, turn: GrailTurn, seat: str) -> bool:
        state = turn.state
        return not (state.period == "resolving" and state.times.rushed) and (seat != GM or state.house.review)

    def cut_off(self, state: GrailState) -> datetime | None:
        return state.times.cut_off if state.period == "resolving" else None

    def preface(self, turn: GrailTurn, audience: str) -> Sequence[Text]:
        state = turn.state
        if (
            all(prompt.aside for prompt in state.prompts_for(audience) if not prompt.announced)
            or state.period == "wish"
        ):
            return ()
        lines = take_digest(state) if audience == GM else take_untold(state.sides[audience])
        return [say("grail.so_far", day=state.day, lines=lines)]

    def defaulted(self, turn: GrailTurn, prompt: Prompt) -> None:
        marks.lapsed(turn, prompt)

    def house_changed(self, turn: GrailTurn, rule: HouseRule, before: HouseRules) -> None:
        state = turn.state
        if rule.field in _CALENDAR_RULES:
            schedule.reschedule(turn, state.model_copy(update={"house": before}).calendar)
        if rule.field in _HOLIDAY_RULES:
            day = state.schedule.order_day if state.schedule else turn.clock.today(turn.now)
            holidays.warn_of_unknown_year(turn, day)
        for prompt in list(state.prompts):
            if state.house.reply_limit == timedelta() or not self.waits_for(turn, prompt.seat):
                prompts.play_default(turn, prompt)

    def house_remark(self, state: GrailState) -> Text | None:
        return holidays.unknown_year(state, state.schedule.order_day) if state.schedule else None

    def cast(self, state: GrailState) -> Sequence[Named[str]]:
        return seat_cast(state)

    def terms(self, turn: GrailTurn) -> Iterable[Term]:
        return glossary.terms(turn)

    def terms_named(self, text: Text) -> Iterable[str]:
        return glossary.named_by(text)

    def taken_over(self, turn: GrailTurn, nickname: str) -> None:
        side = turn.state.sides[turn.actor]
        side.nickname, side.npc, side.absences = nickname, False, 0
        if side.dice:
            for verb in ("sheet", "preset", "tactics"):
                self.verbs[verb](turn, "")
        if turn.state.stage == "running" and turn.state.in_play(side.seat):
            daily.give(turn, "")
        else:
            views.todo(turn, "")
