"""The Holy Grail War, as the host sees it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal

from rules.core import prompts
from rules.core.model.house import HouseRule
from rules.core.model.state import Alarm, Move, Prompt
from rules.core.ruleset import Result, Ruleset
from rules.core.text.notices import GM, Notice, Text, say
from rules.grail import simulated
from rules.grail.battle import asking, declare, seals
from rules.grail.content.pack import GrailPack
from rules.grail.day import agenda, reports, schedule, victory
from rules.grail.gm import amendments, drafts, editing, effects, granting, overview, rulings, staging, timing
from rules.grail.gm.names import unit_words
from rules.grail.intel import dossiers, letters, sheets, to_gm
from rules.grail.model.house import HOUSE_RULES
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import take_digest, take_untold
from rules.grail.orders import daily, presets, tactics, using
from rules.grail.setup import creation, summoning
from rules.grail.ui import views

_PERIODS = ("orders", "resolving", "review")
_CALENDAR_RULES = ("zone", "closing_minutes", "weekends_count", "holidays_count")


class GrailWar(Ruleset[GrailState, GrailPack]):
    id = "grail"
    title = "圣杯小游戏 0.4"
    names = ("圣杯", "圣杯战争", "圣杯小游戏", "grail")
    state_type = GrailState
    pack_type = GrailPack
    house_rules = HOUSE_RULES
    simulated_seats = summoning.SERVANT_SEATS
    dated_verbs = ("order", "withdraw", "ready", "take_hits")
    late_verbs = ("order",)
    standing_verbs = ("preset", "tactics", "background")
    scene_verbs = ("declare", "seal")
    timeless_verbs = ("rest", "put_back")
    lasting_fields = ("case_numbers",)
    verbs = {
        "join": creation.join,
        "leave": creation.leave,
        "create": creation.create,
        "identity": creation.set_identity,
        "assign": creation.assign,
        "background": creation.set_background,
        "appearance": creation.set_appearance,
        "sheet": sheets.show,
        "preset": presets.set_preset,
        "order": daily.give,
        "withdraw": daily.withdraw,
        "ready": daily.set_ready,
        "take_hits": daily.set_taking_hits,
        "declare": declare.declare,
        "tactics": tactics.set_tactics,
        "use": using.use_card,
        "seal": seals.use_seal,
        "intel": dossiers.show_intel,
        "letter": letters.send_letter,
        "pass_on": letters.pass_on,
        "disclose": to_gm.disclose,
        "ask_gm": to_gm.ask_gm,
        "progress": views.progress,
        "todo": views.todo,
        "map": views.show_map,
        # The clock's.
        "remind": schedule.remind,
        "close": schedule.close,
        "rush": schedule.rush,
        "release": reports.publish,
        # The GM's.
        "start": summoning.start,
        "overview": overview.overview,
        "inspect": editing.inspect,
        "edit": editing.edit,
        "put_back": editing.put_back,
        "grant_knowledge": granting.grant_knowledge,
        "deadline": timing.set_deadline,
        "extend": timing.extend,
        "rest": timing.rest,
        "nudge": timing.chase,
        "admit": amendments.admit,
        "reorder": amendments.reorder,
        "rule": rulings.rule,
        "preview": drafts.preview,
        "rewrite": drafts.rewrite,
        "append": drafts.append,
        "publish": drafts.publish,
        "start_battle": staging.start_battle,
        "stop_battle": staging.stop_battle,
        "prolong_battle": staging.prolong_battle,
        "effect": effects.place_effect,
        "fill_seats": staging.fill_seats,
        "add_character": staging.add_character,
    }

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

    def position(self, state: GrailState) -> tuple[int, int]:
        return state.day, _PERIODS.index(state.period)

    def characters(self, state: GrailState) -> Mapping[str, str]:
        return {word: unit.side for word, unit in unit_words(state).items()}

    def moves(self, state: GrailState, pack: GrailPack, seat: str) -> Sequence[Move]:
        return simulated.moves(state, pack, seat)

    def conclude(self, turn: GrailTurn) -> Sequence[Text]:
        return victory.reveal(turn)

    def result(self, state: GrailState) -> Result:
        winners = [str(servant.servant_class).lower() for servant in state.servants() if servant.side == state.winner]
        return Result(state.ended_by_rules, state.day, winners)

    def waits_for(self, turn: GrailTurn, seat: str) -> bool:
        state = turn.state
        return not (state.period == "resolving" and state.times.rushed) and (seat != GM or state.house.review)

    def cut_off(self, state: GrailState) -> datetime | None:
        return state.times.cut_off if state.period == "resolving" else None

    def preface(self, turn: GrailTurn, audience: str) -> Sequence[Text]:
        state = turn.state
        lines = take_digest(state) if audience == GM else take_untold(state.sides[audience])
        return [say("grail.so_far", day=state.day, lines=lines)]

    def defaulted(self, turn: GrailTurn, prompt: Prompt) -> None:
        if prompt.seat != GM:
            turn.state.sides[prompt.seat].report.append(say("grail.defaulted", label=prompt.default.label))

    def house_changed(self, turn: GrailTurn, rule: HouseRule) -> None:
        state = turn.state
        if rule.field in _CALENDAR_RULES:
            schedule.reschedule(turn)
        for prompt in list(state.prompts):
            if state.house.reply_limit == timedelta() or not self.waits_for(turn, prompt.seat):
                prompts.play_default(turn, prompt)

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
