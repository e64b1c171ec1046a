"""`.预设`: what a side does on a day without an order."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.forms import Form, button
from rules.core.syntax import for_player
from rules.core.text.notices import say
from rules.core.text.typed import Cursor
from rules.core.verbs import reads, verb
from rules.grail.content.board import Action, Board
from rules.grail.model.plans import TypedOrder, describe_presets
from rules.grail.model.seats import is_making_sheet, is_playing, own_master
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Order
from rules.grail.orders.order_form import WITH_MASTER, characters, gist, order_fields
from rules.grail.orders.order_lists import read_orders, warn_of_stray_orders
from rules.grail.orders.order_words import no_such_spot, whose


def for_npc(board: Board, number: int) -> Order:
    return Order(spot=board.places[number % len(board.places)], action=Action.SCOUT)


def _read_preset(turn: GrailTurn, text: str) -> list[TypedOrder] | None:
    return None if Cursor(text).done else read_orders(turn, text, "预设")


def _forms(turn: GrailTurn) -> Iterator[Form]:
    if not (is_making_sheet(turn) or is_playing(turn)):
        return
    presets = turn.state.sides[turn.actor].presets
    for who in characters(turn):
        preset, name = presets.get(who.id), f"preset/{who.word}"
        fields = order_fields(turn, who, {who.id: preset})
        if who.id == turn.actor and preset is None:
            yield Form("设好预设", fields, "保存预设", note=say("grail.own.first_preset"), place=10, name=name)
            continue
        form = Form(f"{who.word}的预设", fields, "保存预设", "folded", place=20, saved=gist(preset), name=name)
        yield replace(form, section="plans", heading="预设：没交行动时照这个做")
        # The master always has one. Anyone else without one follows the master.
        if preset and who.id != turn.actor:
            yield replace(button(f"清除{who.word}的预设", f"{who.word} {WITH_MASTER}", section="plans"), inside=name)


@verb(
    "preset",
    for_player(
        "预设",
        usage="[从者] <地点> <行动> [遇到 <应对>] [描述]",
        help="哪天没交行动就照这个做，随时可改",
        example=".预设 图书馆 侦察",
        topic="建卡",
        place=60,
    ),
    rewind="standing",
    form=_forms,
)
@reads(_read_preset, needs=own_master)
def set_preset(turn: GrailTurn, typed: list[TypedOrder] | None) -> None:
    side = turn.state.sides[turn.actor]
    for order in (one.order for one in typed or () if one.order):
        # A rewind may have taken the place off the map.
        if not turn.pack.board.has(order.spot):
            raise no_such_spot(turn, order.spot, "预设")
    side.presets |= {whose(turn, one): one.order for one in typed or ()}
    turn.reply(
        say(
            "grail.presets",
            changed=typed is not None,
            lobby=turn.state.stage == "lobby",
            presets=describe_presets(turn, side.seat),
            lacking=side.seat not in side.presets,
            **turn.pack.board.examples,
        )
    )
    if typed:
        warn_of_stray_orders(turn, typed, "预设")
