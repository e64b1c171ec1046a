"""`.gm 总览` and `.gm 待办`."""

from rules.core import prompts
from rules.core.text.notices import GM, Fact, Text, say
from rules.core.ui.views import overview as shared_overview
from rules.core.verbs import instead_of
from rules.grail.day import docket, schedule, victory
from rules.grail.intel import sheets
from rules.grail.model import ahead, cases, plans
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import labels, take_digest
from rules.grail.model.units import Side


def _side_lines(turn: GrailTurn, side: Side) -> Text:
    state = turn.state
    master, started = state.units[side.seat], state.stage != "lobby"
    doings = plans.describe_plans if started else plans.describe_presets
    return say(
        "grail.desk.side",
        name=master.name,
        nickname="NPC" if side.npc else side.nickname,
        automated=side.seat in state.automated and not side.npc,
        started=started,
        submitted=schedule.has_submitted(side) if started and master.alive and state.period == "orders" else None,
        absences=side.absences,
        identity=master.identity,
        background=bool(master.background),
        units=[
            [sheets.vitals(turn, unit), unit.servant_class] for unit in state.units.values() if unit.side == side.seat
        ],
        plans=doings(turn, side.seat) + ahead.describe(turn, side.seat),
    )


@instead_of(shared_overview)
def overview(turn: GrailTurn, text: str) -> None:
    state = turn.state
    sides = [_side_lines(turn, side) for side in state.sides.values()]
    turn.reply(say("grail.desk.overview", status=_status(turn), sides=sides))


def _status(turn: GrailTurn) -> Text:
    state = turn.state
    if state.stage != "running":
        return say("grail.desk.status", period=state.stage, day=state.day, until="", paused=False)
    paused = state.paused_at is not None
    return say(
        "grail.desk.status",
        period=state.period,
        day=state.day,
        until=turn.clock.stamp(state.stage_ends or turn.now),
        paused=paused,
    )


def silent(state: GrailState) -> list[str]:
    """Those who have yet to get ready, or to give today's orders."""
    if state.stage == "running" and state.period == "orders":
        return [state.units[seat].name for seat in schedule.owing(state)]
    return [side.nickname for side in state.sides.values() if state.stage == "lobby" and side.seat not in side.presets]


def waiting(turn: GrailTurn) -> list[list[str]]:
    """Who is being asked, what kind of thing, and until when."""
    return [
        [turn.state.units[prompt.seat].name, prompt.purpose.partition("/")[0], turn.clock.stamp(prompt.due)]
        for prompt in turn.state.prompts
        if prompt.seat != GM
    ]


def battles(turn: GrailTurn) -> list[list[Fact]]:
    """Where, the 回合, and the teams."""
    state = turn.state
    return [
        [
            turn.pack.board.show(one.spot) if one.spot else "",
            one.round,
            [labels(state, GM, state.living(team.units)) for team in one.teams],
        ]
        for one in state.battles
    ]


def goals(turn: GrailTurn) -> list[Text]:
    return victory.unjudged_goals(turn) if turn.state.period == "review" and victory.is_last_day(turn.state) else []


def todo(turn: GrailTurn) -> None:
    state = turn.state
    if state.stage == "running":
        # Orders may have changed during a pause.
        docket.keep_up(turn)
    unasked = [case for case in state.cases if not any(cases.is_asked(state, case, one) for one in state.prompts)]
    listed = [cases.describe_standing(state, case) for case in sorted(unasked, key=lambda one: (one.day, one.number))]
    turn.reply(
        say(
            "grail.desk.todo",
            status=_status(turn),
            stage=state.period if state.stage == "running" else state.stage,
            yours=[*prompts.repeat(turn, GM), *listed],
            goals=goals(turn),
            silent=silent(state),
            waiting=waiting(turn),
            battles=battles(turn),
            digest=[line for line in take_digest(state) if line not in listed],
        )
    )
