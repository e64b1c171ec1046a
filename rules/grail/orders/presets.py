"""`.预设`: what a side does on a day without an order."""

from rules.core.text.notices import say
from rules.core.text.typed import Cursor
from rules.core.verbs import reads
from rules.grail.model.plans import TypedOrder, describe_presets
from rules.grail.model.seats import own_master
from rules.grail.model.state import GrailTurn
from rules.grail.orders.order_words import read_order, warn_of_second_order, whose


def _read_preset(turn: GrailTurn, text: str) -> TypedOrder | None:
    return None if Cursor(text).done else read_order(turn, turn.actor, text, "预设")


@reads(_read_preset, needs=own_master)
def set_preset(turn: GrailTurn, typed: TypedOrder | None) -> None:
    side = turn.state.sides[turn.actor]
    if typed:
        side.presets[whose(turn, typed)] = typed.order
    turn.reply(
        say(
            "grail.presets",
            changed=typed is not None,
            lobby=turn.state.stage == "lobby",
            presets=describe_presets(turn, side.seat),
            lacking=side.seat not in side.presets,
        )
    )
    if typed:
        warn_of_second_order(turn, typed, "预设")
