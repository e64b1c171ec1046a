"""Changes that belong before the close of orders: a late order, and who goes first within a phase."""

from collections.abc import Iterator

from pydantic import BaseModel

from rules.core.forms import Field, Form, Option, fixed, options
from rules.core.lifecycle import require_running
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import Cursor, whole
from rules.core.verbs import reads, verb
from rules.grail.content.board import Action
from rules.grail.gm.controls import STAGING, is_undecided, optional, people, pick, words_for
from rules.grail.gm.names import take_unit
from rules.grail.model.plans import describe_order
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Order
from rules.grail.orders.order_words import read_order


class Admission(BaseModel):
    seat: str
    # By character. None means "follow the master".
    orders: dict[str, Order | None]


def read_admission(turn: GrailTurn, text: str) -> tuple[Admission, Text]:
    """The side's late orders, or the one that the GM writes for it, and the same in words."""
    require_running(turn)
    state, cursor = turn.state, Cursor(text)
    side = state.sides[take_unit(state, cursor, ".gm 补交 林秋").side]
    who, orders = state.units[side.seat].name, dict(side.late)
    if not cursor.done and state.period != "orders":
        cursor.take_word(["行动"])
        typed = read_order(turn, side.seat, cursor.rest(), f"gm 补交 {who}")
        orders[typed.unit_id or side.seat] = typed.order
    if not orders:
        raise Refusal("grail.desk.nothing_late", who=who, open=state.period == "orders", **turn.pack.board.examples)
    described = [describe_order(turn, state.units[unit].name, order) for unit, order in orders.items()]
    return Admission(seat=side.seat, orders=orders), say("grail.desk.admitted", who=who, orders=described)


def _can_admit(state: GrailState) -> bool:
    return state.stage == "running" and state.period != "orders"


def late_order_forms(turn: GrailTurn) -> Iterator[Form]:
    state = turn.state
    for seat, side in state.sides.items():
        if side.late and _can_admit(state):
            orders = [describe_order(turn, state.units[unit].name, order) for unit, order in side.late.items()]
            yield Form(
                f"{state.units[seat].name} 迟交的行动",
                [fixed(words_for(state)[seat])],
                "采纳",
                note=say("grail.screen.late", orders=orders),
                place=30,
                acts_on=repr(side.late),
            )


def admission_form(turn: GrailTurn, key: str) -> Iterator[Form]:
    """For the GM to write a character's order after the close."""
    state, board = turn.state, turn.pack.board
    if not (_can_admit(state) and key in state.units):
        return
    unit = state.units[key]
    spots = [Option(one, one, "全区" * board.is_region(one)) for one in dict.fromkeys([*board.places, *board.regions])]
    fields = [
        fixed(words_for(state)[unit.side]),
        fixed("" if unit.kind == "master" else unit.name),
        Field("做什么", "chips", options(*Action)),
        pick("去哪里", spots),
        Field("描述", "text", required=False),
    ]
    yield Form("补交今天的行动", fields, "补交", "folded", say("grail.screen.late", orders=[]), place=35)


@verb("admit")
def admit(turn: GrailTurn, text: str) -> None:
    admission = Admission.model_validate_json(text)
    if not admission.orders.keys() <= turn.state.units.keys():
        raise Refusal("grail.out")
    turn.state.sides[admission.seat].orders |= admission.orders


def read_precedence(turn: GrailTurn, text: str) -> list[str]:
    cursor = Cursor(text)
    units: list[str] = []
    if not whole(text, {"无": True, "还原": True}):
        while not units or not cursor.done:
            units.append(take_unit(turn.state, cursor, ".gm 排序 苏白 林秋").id)
            cursor.match(r"(?:>|→|->)+")
    return units


def describe_precedence(turn: GrailTurn, units: list[str]) -> Text:
    return say("grail.desk.reordered", names=[turn.state.named(unit).name for unit in units])


def _precedence_form(turn: GrailTurn) -> Iterator[Form]:
    state, words = turn.state, words_for(turn.state)
    if not is_undecided(state):
        return
    everyone = people(state, [one for one in state.units.values() if one.alive or one.id in state.precedence])
    now = [words[one] for one in state.precedence]
    yield Form(
        "谁先行动",
        [
            optional(f"第{number}个", everyone, word, blank="照常")
            for number, word in enumerate([*now, *[""] * max(2, 4 - len(now))], 1)
        ],
        "确定",
        "folded",
        say("grail.screen.precedence", closed=state.period != "orders"),
        place=68,
        acts_on=f"{state.period == 'orders'}/{now}",
        saved="、".join(now),
        heading=STAGING,
        spell=lambda values: list(dict.fromkeys(filter(None, values.values()))) or ["无"],
    )


@verb(
    "reorder",
    for_gm(
        "排序",
        usage="<角色> <角色>…|无",
        help="同一阶段里让这些角色依次先动",
        example=".gm 排序 苏白 林秋",
        topic="改动",
        place=380,
        override=True,
    ),
    form=_precedence_form,
)
@reads(read_precedence, needs=require_running)
def reorder(turn: GrailTurn, units: list[str]) -> None:
    turn.reply(say("grail.desk.done", note=describe_precedence(turn, units)))
    turn.state.precedence = units
