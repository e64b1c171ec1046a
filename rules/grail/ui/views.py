"""Where the game stands, for each audience: `.进度`, `.待办` and `.地图`."""

from rules.core import prompts
from rules.core.lifecycle import require_running
from rules.core.syntax import Where, for_table
from rules.core.text.notices import GM, say
from rules.core.text.typed import whole
from rules.core.ui.views import progress as shared_progress
from rules.core.ui.views import todo as shared_todo
from rules.core.verbs import instead_of, looks, verb
from rules.grail.day import closures, schedule
from rules.grail.gm import overview
from rules.grail.intel import atlas, glossary, knowledge
from rules.grail.intel.sheets import mark_name
from rules.grail.model import ahead
from rules.grail.model.plans import describe_plans, left_out
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label, take_untold


@instead_of(shared_progress)
def progress(turn: GrailTurn, text: str) -> None:
    state = turn.state
    if state.stage == "lobby":
        sides = schedule.players(state)
        ready = sum(side.seat in side.presets for side in sides)
        turn.reply(say("grail.progress.lobby", names=[side.nickname for side in sides], ready=ready))
        return
    if state.schedule is None:
        # It was disbanded before it began.
        require_running(turn)
    turn.reply(
        say(
            "grail.progress.running",
            day=state.day,
            over=state.stage == "ended",
            open=state.period == "orders",
            wish=state.period == "wish",
            paused=state.paused_at is not None,
            deadline=turn.clock.stamp(state.times.deadline),
            count=schedule.submitted_count(state),
            servants=state.servants_left,
        )
    )


@instead_of(shared_todo)
def todo(turn: GrailTurn, text: str) -> None:
    state = turn.state
    side = state.sides.get(turn.actor)
    if turn.actor == GM:
        overview.todo(turn)
    elif side is None:
        progress(turn, text)
    elif state.stage == "lobby":
        turn.reply(
            say("grail.todo.lobby", named=bool(side.dice), preset=side.seat in side.presets, **turn.pack.board.examples)
        )
    else:
        taking_orders = state.period == "orders" and state.in_play(side.seat)
        turn.reply(
            say(
                "grail.todo.running",
                day=state.day,
                story=take_untold(side) if state.is_awaited(side.seat) else [],
                prompts=prompts.repeat(turn, side.seat),
                wish=state.period == "wish",
                out=not state.in_play(side.seat),
                plans=describe_plans(turn, side.seat) if taking_orders else [],
                submitted=schedule.has_submitted(side),
                left_out=left_out(state, side.seat),
                ahead=ahead.summary(turn, side.seat),
                deadline=turn.clock.stamp(state.times.deadline),
                paused=state.paused_at is not None,
            )
        )


def map_notes(turn: GrailTurn, viewer: str) -> dict[str, list[str]]:
    """By place or region: what this viewer knows to be there. The GM knows everything, and the group nothing."""
    state = turn.state
    notes: list[tuple[str, str]] = []
    for mark in state.marks:
        if mark.spot and (viewer in (GM, mark.side) or viewer in mark.noticed_by) and mark.kind != "封锁":
            owner = state.units[mark.side].name + "的" if viewer == GM and mark.side else ""
            notes.append((mark.spot, ("别人的" if viewer in mark.noticed_by else owner) + mark_name(turn.pack, mark)))
    if state.stage == "running":
        notes += [
            (place, "今天去不了")
            for place in closures.closed(turn.state, turn.pack, state.day, viewer * (viewer in state.sides))
        ]
    if (gathering := state.course.gathering) and state.is_late:
        notes.append((gathering.place, "圣杯"))
    if viewer in state.sides and (tip := state.sides[viewer].tip):
        notes.append((tip.place, "有传闻"))
    notes += [
        (spot, unit.name)
        for unit in state.living(state.units)
        if viewer in (GM, unit.side) and (spot := unit.lingers or state.spot_of(unit.id))
    ]
    for subject_id, known in state.sides[viewer].known.items() if viewer in state.sides else ():
        unit = knowledge.subject(turn, subject_id)
        if known.seen_at and not known.gone and unit.side != viewer:
            notes.append((known.seen_at, f"{label(state, viewer, unit)}·第{known.last_day}天"))
    return {spot: [note for at, note in notes if at == spot] for spot, _ in notes}


@verb(
    "map",
    for_table(
        "地图",
        where=Where.ANYWHERE,
        usage="[地点]",
        help="地图，或一个地点能做什么；私聊时标出你知道的",
        example=".地图 图书馆",
        topic="查询",
        place=210,
        after_end=True,
    ),
    form=None,
)
@looks
def show_map(turn: GrailTurn, text: str) -> None:
    notes = map_notes(turn, turn.actor)
    pack, spot = turn.pack, whole(text, turn.pack.board.words)
    if spot in pack.board.codes:
        turn.reply(glossary.describe_place(pack, pack.place(spot), notes.get(spot, [])))
    else:
        turn.reply(atlas.describe_map(pack.board, notes))
