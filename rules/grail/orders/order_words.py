"""Reading an order as a player types it."""

import re
from functools import partial

from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt, limited, whole
from rules.grail.content.abilities import Stat
from rules.grail.content.board import (
    ACTION_WORDS,
    CODES,
    REGION_WIDE,
    REGIONS,
    SPOT_WORDS,
    Action,
    region_of,
)
from rules.grail.effects import modifiers
from rules.grail.model.plans import TypedOrder
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Order, servant_id

_FOLLOW = {"跟随": True, "同行": True, "跟随御主": True}
# Brackets, because people copy the usage line as it stands.
_FILLERS = ("去", "到", "在", "前往", "进行", *"-—+/。<>[]【】「」")
_CLOSING_BRACKETS = (">", "]", "】", "」")
_MEANINGS: dict[str, tuple[str, str]] = {word: ("filler", word) for word in _FILLERS}
_MEANINGS |= {word: ("spot", spot) for word, spot in SPOT_WORDS.items()}
_MEANINGS |= {word: ("action", action) for word, action in ACTION_WORDS.items()}
_MEANINGS |= {"闲逛": ("idle", ""), "踩点": ("idle", "")}


def own_characters(turn: GrailTurn, seat: str) -> dict[str, str]:
    state = turn.state
    words = dict.fromkeys(("御主", "自己", "我"), seat) | {unit.name: unit.id for unit in state.roster(seat)}
    servant = state.servant_of(seat)
    if servant or state.stage == "lobby":
        named = ("从者", "servant", f"{state.units[seat].name}的从者")
        words |= dict.fromkeys(named, servant.id if servant else servant_id(seat))
    return words


def _refusal(problem: str, command: str, turn: GrailTurn, seat: str, typed: str = "") -> Refusal:
    return Refusal(
        "grail.bad_order",
        problem=problem,
        typed=typed,
        command=command,
        places=list(CODES),
        actions=list(Action),
        characters=[unit.name for unit in turn.state.roster(seat)],
        region_places=list(REGIONS.get(typed, ())),
    )


def _diagnose(cursor: Cursor, found: dict[str, str]) -> str:
    """Which of a character, a place and an action the unknown word at the cursor was meant to be."""
    if "spot" in found or "action" in found:
        return "action" if "spot" in found else "spot"
    cursor.word()
    following = {meaning[0] for _ in range(2) if (meaning := cursor.take(_MEANINGS))}
    return "character" if following >= {"spot", "action"} else "action" if "spot" in following else "spot"


def _meanings(turn: GrailTurn, seat: str) -> dict[str, tuple[str, str]]:
    return _MEANINGS | {word: ("unit", unit) for word, unit in own_characters(turn, seat).items()}


def second_order(turn: GrailTurn, seat: str, description: str) -> str:
    """A clause of a description that reads as an order of its own, and so was probably meant as one."""
    meanings = _meanings(turn, seat)
    for clause in re.split(r"[\n,;，；。]", description):
        cursor = Cursor(clause)
        cursor.match(r"[./]?\s*(行动|预设)")
        order = cursor.rest()
        kinds = {kind for kind, _ in iter(partial(cursor.take, meanings), None)}
        if kinds >= {"spot", "action"} and (cursor.done or "unit" in kinds):
            return order
    return ""


def read_order(turn: GrailTurn, seat: str, text: str, command: str) -> TypedOrder:
    meanings = _meanings(turn, seat)
    cursor = Cursor(text)
    found: dict[str, str] = {}
    while not found.keys() >= {"spot", "action"}:
        if found.get("unit", seat) != seat and len(found) == 1 and whole(cursor.rest(), _FOLLOW):
            return TypedOrder(found["unit"], None)
        options = turn.pack.place(found["spot"]).interactions if "spot" in found else []
        before = cursor.position
        kind, value = cursor.take(meanings | {one.name: ("idle", "") for one in options}) or ("", "")
        if value in REGIONS and re.match(r"[0-9][0-9a-z]", cursor.folded[cursor.position - 1 :]):
            # "2C" is a wrong code, not region 2 and a stray letter.
            kind = ""
        if kind == "idle" and "spot" in found:
            # An interaction's own name says what the action is, and stays in the description.
            kind, value, cursor.position = "action", Action.INTERACT, before
        elif kind in ("", "idle"):
            cursor.position = before
            typed = cursor.peek()
            raise _refusal(_diagnose(cursor, found), command, turn, seat, typed)
        if kind == "spot" and found.get(kind) == region_of(value):
            del found[kind]
        if kind != "filler" and found.setdefault(kind, value) != value:
            raise _refusal("twice", command, turn, seat, excerpt(text))
    cursor.take_word(_CLOSING_BRACKETS)
    spot, action = found["spot"], Action(found["action"])
    if spot in REGIONS and (action not in REGION_WIDE or whole(cursor.rest(), SPOT_WORDS) in REGIONS[spot]):
        place = cursor.take(SPOT_WORDS)
        if place is None or place not in REGIONS[spot]:
            raise _refusal("region", command, turn, seat, spot)
        spot = place
    if (stray := whole(cursor.rest(), meanings)) and stray[0] in ("spot", "action", "unit") and stray[1] != spot:
        if stray[0] != "unit" or "unit" in found:
            raise _refusal("twice", command, turn, seat, excerpt(text))
        return TypedOrder(stray[1], Order(spot=spot, action=action))
    order = Order(spot=spot, action=action, text="" if cursor.done else limited(cursor.rest()))
    _read_option(turn, seat, found.get("unit", seat), order)
    return TypedOrder(found.get("unit"), order)


def _read_option(turn: GrailTurn, seat: str, unit_id: str, order: Order) -> None:
    cursor = Cursor(order.text)
    if order.action is Action.INTERACT:
        order.option = cursor.take_word(one.name for one in turn.pack.place(order.spot).interactions) or ""
    elif order.action is Action.DEPLOY and (craft := cursor.take_word([Stat.MAKES_FIELDS, Stat.MAKES_ITEMS])):
        roster = [unit for unit in turn.state.roster(seat) if unit_id in (seat, unit.id)]
        maker = next((unit for unit in roster if modifiers.total(turn, unit, Stat(craft)) > 0), None)
        if maker is None:
            raise Refusal("grail.cannot_craft", craft=craft)
        class_skills = [skill.name for skill in turn.pack.class_skills]
        sources = [name for name in (*maker.skills, *maker.spells) if name not in class_skills]
        order.option = cursor.take_word(sources) or ""
        if not order.option:
            raise Refusal("grail.craft_what", craft=craft, sources=sources, spot=order.spot)
        order.craft = "阵地制作" if craft == Stat.MAKES_FIELDS else "道具制作"


def warn_of_second_order(turn: GrailTurn, typed: TypedOrder, command: str) -> None:
    if typed.order and (second := second_order(turn, turn.actor, typed.order.text)):
        turn.reply(say("grail.second_order", typed=excerpt(second), command=command))


def whose(turn: GrailTurn, typed: TypedOrder) -> str:
    if typed.unit_id not in (None, *own_characters(turn, turn.actor).values()):
        raise Refusal("gm.seat_is_gone")
    return typed.unit_id or turn.actor
