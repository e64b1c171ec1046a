"""Reading an order as a player types it."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules.core.text.filled import apart
from rules.core.text.notices import Refusal
from rules.core.text.typed import SEPARATORS, Cursor, Vocabulary, excerpt, limited, squash, whole
from rules.grail.content.abilities import Stat
from rules.grail.content.board import ACTION_WORDS, REGION_WIDE, Action, Board
from rules.grail.content.classes import words_for
from rules.grail.effects import modifiers
from rules.grail.model.plans import LOITERING, TypedOrder
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import BETRAY, Order, servant_id
from rules.grail.orders.days import bad_day, looks_like_a_day, take_days
from rules.grail.orders.pursuit_words import FOLLOW, TAIL, Pursuit, pursuing, take_pursuit
from rules.grail.orders.reactions import spell_reaction, take_reaction

# Brackets, because people copy the usage line as it stands.
_FILLERS = ("去", "到", "在", "前往", "进行", "让", "派", "行动", "预设", *"-—+/。<>[]【】「」")
_PARTS = ("spot", "action", "unit")
_LONGEST_DAY = 8
_UNSEPARATED = str.maketrans("", "", SEPARATORS)
_CLOSING_BRACKETS = (">", "]", "】", "」")
_MEANINGS: dict[str, tuple[str, str]] = {word: ("filler", word) for word in _FILLERS}
_MEANINGS |= {word: ("action", action) for word, action in ACTION_WORDS.items()}
_MEANINGS |= dict.fromkeys(LOITERING, ("idle", ""))


def own_characters(turn: GrailTurn, seat: str) -> dict[str, str]:
    state = turn.state
    words = dict.fromkeys(("御主", "自己", "我"), seat) | {unit.name: unit.id for unit in state.roster(seat)}
    servant = state.servant_of(seat)
    if servant or state.stage == "lobby":
        named = (
            "从者",
            "servant",
            f"{state.units[seat].name}的从者",
            *words_for(servant.servant_class if servant else None),
        )
        words = dict.fromkeys(named, servant.id if servant else servant_id(seat)) | words
    return words


def _refusal(problem: str, command: str, turn: GrailTurn, seat: str, typed: str = "") -> Refusal:
    return Refusal(
        "grail.bad_order",
        problem=problem,
        typed=typed,
        command=command,
        places=list(turn.pack.board.codes),
        actions=list(Action),
        characters=[unit.name for unit in turn.state.roster(seat)],
        region_places=list(turn.pack.board.regions.get(typed, ())),
        **turn.pack.board.examples,
    )


def no_such_spot(turn: GrailTurn, typed: str, command: str) -> Refusal:
    return _refusal("spot", command, turn, turn.actor, typed)


def _diagnose(board: Board, cursor: Cursor, found: dict[str, str]) -> str:
    """Which of a character, a place and an action the unknown word at the cursor was meant to be."""
    if "spot" in found or "action" in found:
        return "action" if "spot" in found else "spot"
    cursor.word()
    following = {meaning[0] for _ in range(2) if (meaning := cursor.take(_meanings(board, ())))}
    return "character" if following >= {"spot", "action"} else "action" if "spot" in following else "spot"


@lru_cache(maxsize=256)
def _meanings(board: Board, characters: tuple[tuple[str, str], ...]) -> Vocabulary[tuple[str, str]]:
    spots = {word: ("spot", spot) for word, spot in board.words.items()}
    return Vocabulary(_MEANINGS | spots | {word: ("unit", unit) for word, unit in characters})


def _meanings_for(turn: GrailTurn, seat: str) -> Vocabulary[tuple[str, str]]:
    return _meanings(turn.pack.board, tuple(own_characters(turn, seat).items()))


@lru_cache(maxsize=16)
def _deeds(interactions: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        "|".join(re.escape(squash(word)) for word in (*ACTION_WORDS, *LOITERING, *FOLLOW, *TAIL, *interactions))
    )


def names_a_deed(turn: GrailTurn, folded: str) -> bool:
    """Words that do not cannot be an order, and this is far quicker than reading them."""
    return bool(_deeds(turn.pack.interaction_names).search(folded.translate(_UNSEPARATED)))


class Head(NamedTuple):
    """An order up to its description. "Follow the master" has no spot and no action."""

    unit_id: str | None
    days: tuple[int, ...]
    spot: str = ""
    action: str = ""
    pursuit: Pursuit | None = None


def _names_a_spot(board: Board, cursor: Cursor) -> bool:
    """明天广场 begins as a day does, and so does 3天 as a region's number does."""
    position, word = cursor.position, cursor.take_word(board.words)
    cursor.position = position
    return word is not None and not word.isdigit()


def read_head(turn: GrailTurn, seat: str, cursor: Cursor, command: str) -> Head:
    board, meanings, dated = turn.pack.board, _meanings_for(turn, seat), command == "行动"
    found: dict[str, str] = {}
    days: tuple[int, ...] = ()
    while not found.keys() >= {"spot", "action"}:
        days = days or (take_days(turn, cursor) if dated and not _names_a_spot(board, cursor) else ())
        before = cursor.position
        if (
            pursuit := take_pursuit(turn, seat, cursor, command)
            if found.get("action", Action.SCOUT) == Action.SCOUT
            else None
        ):
            return Head(found.get("unit"), days, found.get("spot", ""), Action.SCOUT, pursuit)
        if found.get("unit", seat) != seat and len(found) == 1 and cursor.take_word(FOLLOW):
            cursor.take_word(["御主"])
            return Head(found["unit"], days)
        options = turn.pack.place(found["spot"]).interactions if "spot" in found else []
        idle = {one.name: ("idle", "") for one in options if cursor.could_take(one.name)}
        kind, value = cursor.take(meanings | idle if idle else meanings) or ("", "")
        if (
            kind == "spot"
            and value in board.regions
            and re.match(r"[0-9][0-9a-z]", cursor.folded[cursor.position - 1 :])
        ):
            # "2C" is a wrong code, not region 2 and a stray letter.
            kind = ""
        if kind == "idle" and "spot" in found:
            # An interaction's own name says what the action is, and stays in the description.
            kind, value, cursor.position = "action", Action.INTERACT, before
        elif kind in ("", "idle"):
            cursor.position = before
            typed = cursor.peek()
            if dated and looks_like_a_day(typed):
                raise bad_day(turn, typed)
            raise _refusal(_diagnose(board, cursor, found), command, turn, seat, typed)
        if kind == "spot" and found.get(kind) == board.region_of(value):
            del found[kind]
        if kind != "filler" and found.setdefault(kind, value) != value:
            raise _refusal("twice", command, turn, seat, excerpt(cursor.text))
    cursor.take_word(_CLOSING_BRACKETS)
    pursuit = None
    if found["action"] == Action.SCOUT and cursor.could_take(TAIL[0]):
        # Words that name nobody are a description.
        with suppress(Refusal):
            pursuit = take_pursuit(turn, seat, cursor, command)
    return Head(found.get("unit"), days, found["spot"], found["action"], pursuit)


def _trailing_days(turn: GrailTurn, cursor: Cursor) -> tuple[int, ...]:
    """A day that stands where the description would, with nothing after it."""
    rest = Cursor(cursor.rest())
    days = take_days(turn, rest) if len(rest.text) <= _LONGEST_DAY else ()
    if not (days and rest.done):
        return ()
    cursor.position = len(cursor.text)
    return days


def read_order(turn: GrailTurn, seat: str, text: str, command: str) -> TypedOrder:
    cursor = Cursor(text)
    return finish_order(turn, seat, cursor, read_head(turn, seat, cursor, command), command)


def finish_order(turn: GrailTurn, seat: str, cursor: Cursor, head: Head, command: str) -> TypedOrder:
    unit_id, days, spot, named, pursuit = head
    if pursuit:
        return TypedOrder(unit_id, pursuing(turn, seat, cursor, pursuit, spot, command), days)
    if not spot:
        if not cursor.done:
            raise _refusal("spot", command, turn, seat, cursor.peek())
        return TypedOrder(unit_id, None, days)
    action, board = Action(named), turn.pack.board
    if board.is_region(spot) and (action not in REGION_WIDE or whole(cursor.rest(), board.words) in board.around(spot)):
        places = board.around(spot)
        place = cursor.take(board.words) or (places[0] if len(places) == 1 else None)
        if place is None or place not in places:
            raise _refusal("region", command, turn, seat, spot)
        spot = place
    if (stray := whole(cursor.rest(), _meanings_for(turn, seat))) and stray[0] in _PARTS and stray[1] != spot:
        if stray[0] != "unit" or unit_id:
            raise _refusal("twice", command, turn, seat, excerpt(cursor.text))
        return TypedOrder(stray[1], Order(spot=spot, action=action), days)
    if command == "行动" and not days:
        days = _trailing_days(turn, cursor)
    words, prose = apart("" if cursor.done else cursor.rest())
    order = Order(spot=spot, action=action, text=limited(words))
    take_reaction(order, command, has_seals=unit_id in (None, seat))
    _read_option(turn, seat, unit_id or seat, order)
    order.text = " ".join(filter(None, (order.text, limited(prose))))
    return TypedOrder(unit_id, order, days)


def spell_order(turn: GrailTurn, unit_id: str, order: Order | None) -> str:
    """On one line, as it would be typed."""
    unit = turn.state.units[unit_id]
    words = [] if unit_id == unit.side else ["从者" if unit.is_servant else unit.name]
    if order is None:
        return " ".join([*words, "跟随"])
    reaction = [BETRAY] if order.reaction == BETRAY else ["遇到", spell_reaction(order)] if order.reaction else []
    head = [order.pursuit, f"{order.whom}号"] if order.pursuit else [order.spot, order.action]
    return " ".join([*words, *head, *order.text.split(), *reaction])


def crafts(turn: GrailTurn, seat: str, unit_id: str) -> dict[str, list[str]]:
    """What this character's party can make, and from which abilities."""
    roster = [unit for unit in turn.state.roster(seat) if unit_id in (seat, unit.id)]
    class_skills = [skill.name for skill in turn.pack.class_skills]
    return {
        craft.value: [name for name in (*maker.skills, *maker.spells) if name not in class_skills]
        for craft in (Stat.MAKES_FIELDS, Stat.MAKES_ITEMS)
        if (maker := next((unit for unit in roster if modifiers.total(turn, unit, craft) > 0), None))
    }


def _read_option(turn: GrailTurn, seat: str, unit_id: str, order: Order) -> None:
    cursor = Cursor(order.text)
    if order.action is Action.INTERACT:
        order.option = cursor.take_word(one.name for one in turn.pack.place(order.spot).interactions) or ""
    elif order.action is Action.DEPLOY and (craft := cursor.take_word([Stat.MAKES_FIELDS, Stat.MAKES_ITEMS])):
        if (sources := crafts(turn, seat, unit_id).get(craft)) is None:
            raise Refusal("grail.cannot_craft", craft=craft)
        order.option = cursor.take_word(sources) or ""
        if not order.option:
            raise Refusal("grail.craft_what", craft=craft, sources=sources, spot=order.spot)
        order.craft = "阵地制作" if craft == Stat.MAKES_FIELDS else "道具制作"


def whose(turn: GrailTurn, typed: TypedOrder) -> str:
    if typed.unit_id is not None and typed.unit_id not in own_characters(turn, turn.actor).values():
        raise Refusal("gm.seat_is_gone")
    return typed.unit_id or turn.actor
