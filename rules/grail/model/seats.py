"""What a player's command needs of its seat."""

from rules.core.lifecycle import require_running
from rules.core.text.notices import Refusal
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Side, Unit


def own_master(turn: GrailTurn) -> Unit:
    master = turn.state.units[turn.actor]
    if not master.name:
        raise Refusal("grail.no_sheet")
    return master


def living_side(turn: GrailTurn) -> Side:
    require_running(turn)
    if not turn.state.in_play(turn.actor):
        raise Refusal("grail.out")
    if turn.state.period == "wish":
        raise Refusal("grail.wish.decided")
    return turn.state.sides[turn.actor]


def require_undecided(turn: GrailTurn) -> None:
    """For what the GM does to a war."""
    require_running(turn)
    if turn.state.period == "wish":
        raise Refusal("grail.wish.too_late")


def is_making_sheet(turn: GrailTurn) -> bool:
    """It has rolled a character, which it may still change."""
    return turn.state.stage == "lobby" and bool(turn.state.sides[turn.actor].dice)


def is_playing(turn: GrailTurn) -> bool:
    return turn.state.stage == "running" and turn.state.period != "wish" and turn.state.in_play(turn.actor)


def is_giving_orders(turn: GrailTurn) -> bool:
    return is_playing(turn) and turn.state.period == "orders"
