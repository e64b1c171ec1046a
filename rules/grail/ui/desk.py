"""How the war stands, for the GM's first screen. The cases are not here: each is its own form."""

from collections.abc import Iterator

from rules.core.text.notices import GM, Text, say
from rules.core.ui.screen import Desk, Panel
from rules.grail.gm import effects, overview, steering
from rules.grail.model.state import GrailTurn


def _lines(turn: GrailTurn) -> Iterator[Text]:
    state = turn.state
    if state.stage == "lobby":
        yield say("grail.screen.lobby", names=overview.silent(state), seated=bool(state.sides))
        return
    if state.paused_at:
        yield say("grail.screen.paused")
    if state.period == "orders":
        yield say("grail.screen.orders", names=overview.silent(state))
    elif state.period == "review" and not state.battles:
        until = "" if state.paused_at or not state.stage_ends else turn.clock.stamp(state.stage_ends)[5:]
        yield say("grail.screen.review", until=until)
    if state.prompts_for(GM):
        yield say("grail.screen.ruling")
    yield from overview.goals(turn)
    for spot, number, teams in overview.battles(turn):
        yield say("grail.screen.battle", spot=spot, round=number, teams=teams)
    for name, kind, due in overview.waiting(turn):
        yield say("grail.screen.waiting", name=name, kind=kind, due=due[5:])


def desk(turn: GrailTurn) -> Desk:
    state = turn.state
    if state.stage != "running":
        return Desk(list(_lines(turn)) if state.stage == "lobby" else [])
    news = [line for line in state.digest if line.key not in ("grail.case.line", "grail.digest.late")]
    panels = [
        Panel("动态", news, "long"),
        Panel("盟约、悬赏和圣杯", [steering.describe(turn)], "folded"),
        Panel("场上的效果", [effects.describe_mark(turn, mark) for mark in state.marks], "folded"),
    ]
    return Desk(list(_lines(turn)), panels, drafted=state.period == "review" and not state.battles)
