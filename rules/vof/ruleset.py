"""Variation of Fate, as the host sees it."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal, get_args

from rules.core.model.house import HouseRule, HouseRules
from rules.core.model.pack import Location
from rules.core.model.state import Alarm, Move, Prompt
from rules.core.ruleset import Result, Ruleset
from rules.core.text.names import Named
from rules.core.text.notices import GROUP, Notice, Text, say
from rules.core.text.terms import Term
from rules.vof import simulated
from rules.vof.battle import asking, turns
from rules.vof.gm import deadlines
from rules.vof.model import flow, marks, naming
from rules.vof.model.house import HOUSE_RULES
from rules.vof.model.pack import Scenario
from rules.vof.model.state import Draft, FateState, FateTurn, Phase
from rules.vof.model.voice import fingerprint
from rules.vof.riddles import guess, outcome, posing
from rules.vof.setup import bank, glossary, seals, sheets, starting
from rules.vof.ui import views

# Each says whether it moved the game on.
_STEPS: Mapping[Phase, Callable[[FateTurn], bool]] = {
    "pose": lambda turn: flow.time_ran_out(turn) or posing.pose(turn),
    "riddle": outcome.resolve,
    "guess": guess.resolve,
    "penalty": guess.punish,
    "battle": turns.fight,
}


class VariationOfFate(Ruleset[FateState, Scenario]):
    id = "vof"
    title = "Variation of Fate"
    names = ("命运", "命运变奏", "Variation of Fate", "vof")
    package = "rules.vof"
    state_type = FateState
    pack_type = Scenario
    house_rules = HOUSE_RULES
    asks_the_group = True
    simulated_seats = 5
    lasting_fields = ("posted_seals", "given_clues")
    shown_fields = ("marks",)
    own_messages = {
        "core.nudged": "vof.view.nudged",
        "core.needs_text": "vof.needs_text",
        "core.question_sent": "vof.view.question_sent",
    }

    def opening(
        self, seed: str, starters: Sequence[Scenario], earlier: Iterable[FateState]
    ) -> tuple[FateState, Scenario]:
        offered = {one.name: fingerprint(one.model_dump_json()) for one in starters}
        draft = Draft(offered=offered, met=bank.met_in(earlier))
        return FateState(seed=seed, draft=draft), bank.freshest(draft.met, starters)

    def join(self, turn: FateTurn, nickname: str) -> None:
        sheets.join(turn, nickname)

    def leave(self, turn: FateTurn) -> None:
        sheets.leave(turn)

    def start(self, turn: FateTurn) -> None:
        starting.start(turn)

    def advance(self, turn: FateTurn) -> None:
        while turn.state.stage == "running" and _STEPS[turn.state.phase](turn):
            pass
        marks.send(turn)

    def alarms(self, state: FateState) -> Iterable[Alarm]:
        if state.deadline:
            yield Alarm(state.deadline, "close")
        if state.remind_at:
            yield Alarm(state.remind_at, "remind")

    def thaw(self, turn: FateTurn, since: datetime, cause: Literal["pause", "outage"]) -> None:
        deadlines.thaw(turn, since, cause)

    def post_held(self, turn: FateTurn, written_at: datetime) -> None:
        deadlines.wait_for_post(turn, written_at)

    def post_handed_over(self, turn: FateTurn, written_at: datetime) -> None:
        deadlines.start_from_post(turn, written_at)

    def cut_off(self, state: FateState) -> datetime | None:
        return state.deadline

    def position(self, state: FateState) -> tuple[int, int]:
        return state.day, state.battle.turns if state.phase == "battle" else get_args(Phase).index(state.phase)

    def characters(self, state: FateState) -> Mapping[str, str]:
        unnamed = {nickname: seat for seat, nickname in state.nicknames.items() if seat not in state.sheets}
        return unnamed | {sheet.name: sheet.seat for sheet in state.pcs}

    def moves(self, state: FateState, pack: Scenario, seat: str) -> Sequence[Move]:
        return simulated.moves(state, pack, seat)

    def conclude(self, turn: FateTurn) -> Sequence[Text]:
        turn.state.ended_at = turn.now
        flow.stop_clock(turn.state)
        marks.send(turn)
        turn.notices.append(Notice(to=GROUP, text=views.verdict(turn), kind="report", day=turn.state.day, apart=True))
        return seals.reveal(turn.state)

    def result(self, state: FateState) -> Result:
        length = state.ended_at - state.started_at if state.ended_at and state.started_at else timedelta()
        winners = [] if state.ending is None else ["pc" if state.ending in flow.PC_ENDINGS else "st"]
        began = state.battle.began_at
        battle = state.ended_at - began if state.ended_at and began else None
        days = max(state.day, math.ceil(length / timedelta(days=1)))
        return Result(state.ending is not None, days, winners, battle=battle)

    def players(self, state: FateState) -> Mapping[str, str]:
        return state.nicknames | {sheet.seat: sheet.name for sheet in state.pcs}

    def pack_problems(self, pack: Scenario) -> Iterable[tuple[Location, Text]]:
        return pack.problems()

    def deadline(self, state: FateState) -> datetime | None:
        return state.deadline

    def owing(self, state: FateState) -> Collection[str]:
        return views.yet_to_reply(state)

    def move_deadline(self, turn: FateTurn, moment: datetime) -> None:
        deadlines.move_deadline(turn, moment)

    def stop_waiting(self, turn: FateTurn) -> None:
        deadlines.stop_waiting(turn)

    def extend_prompts(self, turn: FateTurn, span: timedelta) -> None:
        deadlines.extend_prompts(turn, span)

    def reminders(self, turn: FateTurn) -> Iterable[tuple[str, Text]]:
        return views.reminders(turn)

    def preface(self, turn: FateTurn, audience: str) -> Sequence[Text]:
        return marks.take(turn.state, audience)

    def defaulted(self, turn: FateTurn, prompt: Prompt) -> None:
        state = turn.state
        if prompt.purpose == asking.move_purpose(state, prompt.seat):
            turns.mark_automatic(state, state.side(prompt.seat), lapsed=prompt.key in turn.settled)
        elif prompt.purpose == "assist" and state.posed.offer:
            text = say("vof.marks.unanswered", name=state.sheets[state.posed.offer].name, label=prompt.default.label)
            marks.add(state, prompt.seat, text, pressing=True)

    def house_changed(self, turn: FateTurn, rule: HouseRule, before: HouseRules) -> None:
        if turn.state.stage == "lobby" and rule.field not in turn.state.draft.house_set:
            turn.state.draft.house_set.append(rule.field)

    def house_remark(self, state: FateState) -> Text | None:
        # The same for every script, since the script is secret until the start.
        return say("vof.script.house_remark") if state.stage == "lobby" else None

    def gm_competes(self, state: FateState) -> bool:
        return state.stage == "running"

    def cast(self, state: FateState) -> Sequence[Named[str]]:
        return naming.cast(state)

    def terms(self, turn: FateTurn) -> Iterable[Term]:
        return glossary.terms(turn)

    def taken_over(self, turn: FateTurn, nickname: str) -> None:
        state = turn.state
        state.nicknames[turn.actor] = nickname
        if sheet := state.sheets.get(turn.actor):
            # The ST picks the newcomer, who could be the ST under another account.
            sheet.queue, sheet.tactic = [], None
            state.marks.pop(sheet.seat, None)
            state.battle.plans.pop(sheet.seat, None)
            turn.reply(say("vof.sheet.taken_over", sheet=sheets.describe(sheet)))
