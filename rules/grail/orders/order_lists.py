"""Several orders in one command, each for its own character or its own day."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rules.core.text.filled import Filled
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import MAX_TEXT, SEPARATORS, Cursor, excerpt, fold, limited
from rules.grail.content.board import Board
from rules.grail.model.plans import TypedOrder
from rules.grail.model.state import GrailTurn
from rules.grail.orders.order_words import Head, finish_order, names_a_deed, read_head, read_order
from rules.grail.orders.pursuit_words import FOLLOW, TAIL
from rules.grail.orders.reactions import CONDITION

LONGEST_LIST = 4 * MAX_TEXT
_LONGEST_HEAD = 60
# Of the words that might begin an order, so that no description is slow to read.
_MOST_TRIED = 60
_CLAUSE = re.compile(r"[^\n,;。]+")
_WORD = re.compile(r"\S+")


class _Start(NamedTuple):
    """Words within a description that read as an order."""

    position: int
    text: str
    head: Head
    # The command word that it begins with, if any.
    command: str
    # The clause before it sets a condition for it.
    conditional: bool


@lru_cache(maxsize=64)
def _somewhere(board: Board) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(fold(word)) for word in (*board.words, *FOLLOW, *TAIL)))


def _openings(board: Board, folded: str, begin: int) -> Iterator[tuple[int, int, bool]]:
    """Where an order could begin and end, and whether the words before it set a condition that is still open."""
    before = ""
    for clause in _CLAUSE.finditer(folded, begin):
        conditional = bool(CONDITION.search(before)) and "就" not in before
        for word in _WORD.finditer(folded, clause.start(), clause.end()):
            end = min(clause.end(), word.start() + _LONGEST_HEAD)
            if _somewhere(board).search(folded, word.start(), end):
                yield word.start(), end, conditional
            conditional = "就" not in word[0] and (conditional or bool(CONDITION.search(word[0])))
        before = clause[0]


def _starts(turn: GrailTurn, text: str, begin: int, command: str) -> Iterator[_Start]:
    if not names_a_deed(turn, (folded := fold(text))[begin:]):
        return
    for position, end, conditional in islice(_openings(turn.pack.board, folded, begin), _MOST_TRIED):
        if position < begin:
            continue
        cursor = Cursor(text[position:end])
        opening = cursor.match(r"[./]?\s*(行动|预设)")
        try:
            head = read_head(turn, turn.actor, cursor, command)
        except Refusal:
            continue
        if opening or head.unit_id or head.days or cursor.done:
            begin = position + cursor.position
            yield _Start(position, cursor.text, head, opening[1] if opening else "", conditional)


def read_orders(turn: GrailTurn, text: str, command: str) -> list[TypedOrder]:
    """A later order keeps the day of the one before it, and its character too if it names only a day."""
    cursor = Cursor(limited(text, LONGEST_LIST))
    pieces = [(0, read_head(turn, turn.actor, cursor, command))]

    def slots(head: Head) -> set[tuple[str, int]]:
        return {(head.unit_id or turn.actor, day) for day in head.days or [turn.state.day]}

    taken = slots(pieces[0][1])
    # A form gives one order, whatever its description says.
    for start in () if isinstance(text, Filled) else _starts(turn, text, cursor.position, command):
        head, last = start.head, pieces[-1][1]
        if not start.command:
            head = head._replace(unit_id=head.unit_id or last.unit_id, days=head.days or last.days)
        if start.command in ("", command) and not start.conditional and not slots(head) <= taken:
            pieces.append((start.position, head))
            taken |= slots(head)
    if len(pieces) == 1:
        return [finish_order(turn, turn.actor, cursor, pieces[0][1], command)]
    orders = []
    for (position, head), end in zip(pieces, [*(position for position, _ in pieces[1:]), len(text)], strict=True):
        words = text[position:end].rstrip(SEPARATORS + "，；。") if end < len(text) else text[position:]
        typed = read_order(turn, turn.actor, words, command)
        orders.append(replace(typed, unit_id=typed.unit_id or head.unit_id, days=typed.days or head.days))
    return orders


def warn_of_stray_orders(turn: GrailTurn, orders: list[TypedOrder], command: str) -> None:
    """What is left in a description is for a character who has an order already, or is of another kind."""
    texts = dict.fromkeys(one.order.text for one in orders if one.order)
    if stray := next((start for text in texts for start in _starts(turn, text, 0, command)), None):
        turn.reply(say("grail.second_order", typed=excerpt(stray.text), command=command, **turn.pack.board.examples))
