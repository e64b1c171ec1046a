"""The Grail War on a screen."""

from collections.abc import Sequence

from rules.core.model.state import Move
from rules.core.text.notices import GM, Text
from rules.core.ui.screen import (
    Camp,
    Desk,
    Draft,
    Ending,
    Figure,
    Grid,
    Index,
    Panel,
    Person,
    Profile,
    Scene,
    Screen,
    Spot,
    Status,
    Step,
)
from rules.core.ui.workbook import Workbook
from rules.grail.battle import accounts
from rules.grail.content.pack import GrailPack
from rules.grail.day import ending, schedule
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.ui import battles, desk, gm_pages, lesson, people, report_drafts, sights
from rules.grail.ui.workbook import workbook


class GrailScreen(Screen[GrailState, GrailPack]):
    blurb = "七名御主藏在同一座城里。每天秘密行动一次，查出对手的真名，活到最后。"
    owed = "今天的行动还没交"
    owed_by_gm = "今天的报告等你发布"
    has_drafts = True
    has_strangers = True

    def workbook(self, starter: GrailPack) -> Workbook:
        return workbook(starter)

    def status(self, turn: GrailTurn) -> Status:
        state, times = turn.state, turn.state.times
        day = f"第{state.day}天"
        if state.period == "orders":
            count = schedule.submitted_count(state)
            return Status(day, "提交行动中", times.deadline, "已提交 {}/{}".format(*count) if count else "")
        if state.period == "wish":
            return Status(day, "等胜者许愿", times.hold_until)
        if turn.actor != GM:
            return Status(day, "结算中")
        if state.period == "review":
            return Status(day, "等待发布", times.hold_until)
        return Status(day, "结算中", times.cut_off)

    def story(self, turn: GrailTurn) -> Sequence[Text]:
        # `.待办` too tells the untold part only to someone who is being asked.
        side = turn.state.sides.get(turn.actor)
        return side.report if side and turn.state.is_awaited(side.seat) else ()

    def scenes(self, turn: GrailTurn) -> Sequence[Scene]:
        return battles.scenes(turn)

    def ending(self, turn: GrailTurn) -> Ending:
        headline, *rest = ending.outcome(turn)
        sides = sorted(
            turn.state.sides.values(), key=lambda side: (side.seat != turn.state.winner, side.seat != turn.actor)
        )
        cast = Panel("谁是谁", [ending.unmasked(turn, side) for side in sides], "listed")
        return Ending(headline, [Panel("", rest, "lead"), cast, Panel("", ending.turning_points(turn.state))])

    def desk(self, turn: GrailTurn) -> Desk:
        return desk.desk(turn)

    def profile(self, turn: GrailTurn, kind: str, key: str) -> Profile | None:
        if kind == "place" and key in turn.pack.board.codes:
            return sights.place(turn, key)
        return gm_pages.profile(turn, kind, key) if turn.actor == GM else None

    def cast(self, turn: GrailTurn) -> Sequence[Camp]:
        return gm_pages.cast(turn)

    def world(self, turn: GrailTurn) -> Sequence[Index]:
        return gm_pages.world(turn)

    def people(self, turn: GrailTurn) -> Sequence[Person]:
        return people.known_to(turn)

    def appendices(self, turn: GrailTurn) -> Sequence[Text]:
        return list(filter(None, [accounts.describe(turn, in_full=True)]))

    def lesson(self, turn: GrailTurn) -> Step | None:
        return lesson.step(turn)

    def staged(self, turn: GrailTurn, pupil: str) -> Sequence[Move] | None:
        return lesson.staged(turn, pupil)

    def figures(self, turn: GrailTurn) -> Sequence[Figure]:
        return sights.roll_call(turn) if turn.actor == GM else sights.own_figures(turn)

    def regions(self, turn: GrailTurn) -> Sequence[Spot]:
        return sights.regions(turn)

    def grid(self, turn: GrailTurn) -> Grid | None:
        return sights.acquaintances(turn) if turn.actor == GM and turn.state.day else None

    def drafts(self, turn: GrailTurn) -> Sequence[Draft]:
        return report_drafts.reports(turn) if turn.actor == GM and turn.state.stage == "running" else ()
