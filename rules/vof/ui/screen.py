"""Variation of Fate on a screen. The ST is an opponent, so everyone sees the same table."""

from collections.abc import Iterable, Sequence

from rules.core.model.state import Move
from rules.core.text.notices import GM, GROUP, Text, say
from rules.core.ui.screen import Ending, Figure, Panel, Profile, Scene, Screen, Status, Step
from rules.core.ui.workbook import Workbook
from rules.vof.gm import edit_forms
from rules.vof.model import flow
from rules.vof.model.pack import Scenario
from rules.vof.model.state import FateState, FateTurn, Sheet
from rules.vof.riddles import in_play
from rules.vof.setup import draft, sheets
from rules.vof.ui import battle_scene, figures, lesson, riddle_scene, views
from rules.vof.ui.workbook import WORKBOOK

_PHASES = {"pose": "等 ST 出题", "riddle": "解谜中", "guess": "猜目标", "penalty": "等 ST 决定", "battle": "里世界"}


class FateScreen(Screen[FateState, Scenario]):
    blurb = "你们当中有一人被命运选中。解谜换线索，在时间耗尽前找出是谁。"
    day_name = "幕"
    owed = "在等你作答或投票"
    pack_verb = "load_scenario"

    def workbook(self, starter: Scenario) -> Workbook:
        return WORKBOOK

    def status(self, turn: FateTurn) -> Status:
        state = turn.state
        heading = f"第{state.battle.round}回合" if state.phase == "battle" else f"第{state.riddle}题"
        return Status(heading, _PHASES[state.phase], state.deadline)

    def scenes(self, turn: FateTurn) -> Sequence[Scene]:
        return [(battle_scene if turn.state.phase == "battle" else riddle_scene).scene(turn)]

    def recount(self, turn: FateTurn, journal: Iterable[Text]) -> Sequence[Panel]:
        return [battle_scene.story(turn.state, journal)] if turn.state.phase == "battle" else []

    def profile(self, turn: FateTurn, kind: str, key: str) -> Profile | None:
        side = edit_forms.subject(turn.state, key) if (turn.actor, kind) == (GM, "person") else None
        if side is None:
            return None
        whole = [sheets.describe(side)] if isinstance(side, Sheet) else sheets.describe_henchmen(side)
        return Profile(side.name, panels=[Panel("", whole)])

    def ending(self, turn: FateTurn) -> Ending:
        state = turn.state
        pcs_won = state.ending in flow.PC_ENDINGS
        won = None if state.ending is None or turn.actor == GROUP else pcs_won == (turn.actor != GM)
        panels = [
            Panel("", [views.verdict(turn)], "lead"),
            Panel("谜题和答案", draft.riddle_lines(state.script.riddles), "folded"),
        ]
        return Ending(say("vof.page.result", decided=state.ending is not None, pcs_won=pcs_won, won=won), panels)

    def race(self, turn: FateTurn) -> str:
        state = turn.state
        answering = state.stage == "running" and state.phase == "riddle" and turn.actor in in_play.answerers(state)
        return f"riddle/{state.riddle}" if answering else ""

    def lesson(self, turn: FateTurn) -> Step | None:
        return lesson.step(turn)

    def staged(self, turn: FateTurn, pupil: str) -> Sequence[Move] | None:
        return lesson.staged(turn)

    def figures(self, turn: FateTurn) -> Sequence[Figure]:
        state = turn.state
        with_st = state.in_siege or (turn.actor == GM and state.st.henchmen)
        return [figures.of(turn, side) for side in [*state.pcs, *([state.st] if with_st else [])]]
