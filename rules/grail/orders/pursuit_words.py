"""Reading `跟踪 <对象>` and `跟随 <盟友>`, which stand in for an order's place and action."""

from typing import Literal, NamedTuple

from rules.core.text.filled import apart
from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor, excerpt, limited, whole
from rules.grail.content.board import Action
from rules.grail.intel.dossiers import subjects
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label, names_known
from rules.grail.model.units import BETRAY, Order, Unit
from rules.grail.orders.reactions import take_reaction

FOLLOW = ("跟随", "同行")
TAIL = ("跟踪", "尾随", "追踪")
_BETRAYAL = dict.fromkeys((BETRAY, "背刺", "反水"), True)


class Pursuit(NamedTuple):
    how: Literal["跟踪", "跟随"]
    whom: Unit


def pursuable(turn: GrailTurn, seat: str, how: str) -> list[Unit]:
    """An ally is followed by its master's name."""
    side = turn.state.sides[seat]
    others = (unit for unit in subjects(turn, seat) if not side.known[unit.id].gone)
    return [unit for unit in others if (unit.id in side.allies if how == "跟随" else side.known[unit.id].seen_at)]


def take_pursuit(turn: GrailTurn, seat: str, cursor: Cursor, command: str) -> Pursuit | None:
    """跟随 with no ally after it is left alone, since it may mean the master."""
    state, start = turn.state, cursor.position
    if (word := cursor.take_word((*TAIL, *FOLLOW))) is None:
        return None
    how: Literal["跟踪", "跟随"] = "跟踪" if word in TAIL else "跟随"
    typed, fitting = cursor.peek(), pursuable(turn, seat, how)
    the_ally = {"盟友": fitting[0]} if how == "跟随" and len(fitting) == 1 else {}
    unit = cursor.take(the_ally | names_known(state, seat, subjects(turn, seat)))
    # 12号 is not 1 followed by a description.
    glued_digit = cursor.folded[cursor.position - 1 : cursor.position + 1].isdigit() and not cursor.done
    if unit and unit in fitting and not glued_digit:
        return Pursuit(how, unit)
    cursor.position = start
    if how == "跟随" and typed.rstrip("。.") in ("", "御主", "我", "自己", state.units[seat].name):
        return None
    names = [label(state, seat, one) for one in fitting]
    raise Refusal("grail.pursuit.nobody", pursuit=how, typed=typed, names=names, command=command)


def pursuing(turn: GrailTurn, seat: str, cursor: Cursor, pursuit: Pursuit, spot: str, command: str) -> Order:
    """`spot`, if one was named, is where to scout if the trail is lost."""
    known, called = turn.state.sides[seat].known[pursuit.whom.id], label(turn.state, seat, pursuit.whom)
    spot = spot or known.seen_at or turn.pack.board.places[0]
    order = Order(spot=spot, action=Action.SCOUT, pursuit=pursuit.how, whom=known.number, called=called)
    if pursuit.how == "跟随" and whole(cursor.rest(), _BETRAYAL):
        order.reaction = BETRAY
    elif pursuit.how == "跟随" and not cursor.done:
        raise Refusal("grail.pursuit.idle_words", typed=excerpt(cursor.rest()), whom=called, command=command)
    elif not cursor.done:
        cursor.take_word([Action.SCOUT])
        words, prose = apart("" if cursor.done else cursor.rest())
        order.text = limited(words)
        take_reaction(order, command, has_seals=False)
        order.text += limited(prose)
    return order
