"""Variation of Fate on a screen. The ST is an opponent, so everyone sees the same table."""

from collections.abc import Sequence

from rules.core.text.notices import GM, GROUP, say
from rules.core.ui.screen import Ending, Figure, Gauge, Panel, Scene, Screen, Status
from rules.core.ui.workbook import Workbook
from rules.vof.model import flow
from rules.vof.model.pack import Scenario
from rules.vof.model.state import FateState, FateTurn, Side
from rules.vof.model.tables import CAMP_NAMES, KIND_NAMES
from rules.vof.riddles import in_play
from rules.vof.setup import draft
from rules.vof.ui import riddle_scene, views
from rules.vof.ui.workbook import WORKBOOK

_PHASES = {"pose": "等 ST 出题", "riddle": "解谜中", "guess": "猜目标", "penalty": "等 ST 决定", "battle": "里世界"}


def _henchmen(side: Side) -> list[Gauge]:
    return [Gauge(f"{one.name} {KIND_NAMES[one.kind]}", one.hp, one.max_hp) for one in side.henchmen]


class FateScreen(Screen[FateState, Scenario]):
    blurb = "你们当中有一人被命运选中。解谜换线索，在时间耗尽前找出是谁。"
    day_name = "幕"
    owed = "这道题你还没有作答"
    pack_verb = "load_scenario"

    def workbook(self, starter: Scenario) -> Workbook:
        return WORKBOOK

    def status(self, turn: FateTurn) -> Status:
        state = turn.state
        heading = f"第{state.battle.round}回合" if state.phase == "battle" else f"第{state.riddle}题"
        return Status(heading, _PHASES[state.phase], state.deadline)

    def scenes(self, turn: FateTurn) -> Sequence[Scene]:
        return [] if turn.state.phase == "battle" else [riddle_scene.scene(turn)]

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

    def figures(self, turn: FateTurn) -> Sequence[Figure]:
        state = turn.state
        figures = [
            Figure(
                sheet.name,
                f"{CAMP_NAMES[sheet.camp]}阵营",
                [Gauge("DT", sheet.dt, max(sheet.dt, sheet.starting_dt), "reserve"), *_henchmen(sheet)],
                f"顺序 {sheet.order}",
            )
            for sheet in state.pcs
        ]
        return [*figures, Figure("ST", gauges=_henchmen(state.st))] if state.in_siege else figures
