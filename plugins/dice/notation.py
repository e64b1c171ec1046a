"""Dice notation: reading `3#4d6k3+2 理由`, and rolling it."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.core.text.notices import Refusal
from rules.core.text.typed import SEPARATORS, excerpt, fold, limited

DEFAULT_SIDES = 100
LONGEST_EXPRESSION = 100
LONGEST_REASON = 100
DEEPEST = 10
MOST_DICE = 1000
MOST_REPEATS = 20
LARGEST = 10**12

# A word counts only if all of it is notation, so the "d" of "dodge" is no die.
_TOKEN = re.compile(r"\s*(?:[0-9]+|(?:kh|kl|[dkqx])(?=(?:kh|kl|[dkqx])*(?![a-z]))|[-+*/()%#×÷−])")
_STARTS_EXPRESSION = re.compile(r"[-+−(\s]*(?:[0-9]|d(?=(?:kh|kl|[dkqx])*(?![a-z])))|[-+*/()#\s]+$")
_LOOKS_LIKE_NOTATION = re.compile(r"[-+*/().%#×÷dkqhlx]*[0-9][-+*/().%#×÷0-9dkqhlx]*(?:\s|$)|[)#]")
_SPELLINGS = {"x": "*", "×": "*", "÷": "/", "−": "-", "kh": "k", "kl": "q"}
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}

# Given a number of sides, returns a face.
Die = Callable[[int], int]


@dataclass(frozen=True)
class Value:
    total: int
    # The expression with each die's face in its place.
    working: str


@dataclass(frozen=True)
class Rolled:
    expression: str
    reason: str
    values: list[Value]


def roll(text: str, die: Die) -> Rolled:
    """Raises Refusal for anything that is not notation followed by a reason."""
    folded = fold(text)
    if not _STARTS_EXPRESSION.match(folded):
        return Rolled(f"d{DEFAULT_SIDES}", _reason(text), [_Reader("d", die).sum()])
    reader = _Reader(folded, die, text)
    repeats = reader.repeats()
    values = [reader.from_the_top() for _ in range(repeats)]
    rest = folded[reader.position :]
    glued_to_letters = re.match(r"[a-z%^=<>]", rest)
    if glued_to_letters or _LOOKS_LIKE_NOTATION.match(rest.lstrip(SEPARATORS)):
        raise reader.unreadable()
    return Rolled("".join(reader.spelling), _reason(text[reader.position :]), values)


def _reason(text: str) -> str:
    start = len(text) - len(fold(text).lstrip(SEPARATORS))
    return limited(" ".join(text[start:].split()), LONGEST_REASON)


class _Reader:
    """Recursive descent that rolls as it reads, since a die's sides may themselves be rolled."""

    def __init__(self, folded: str, die: Die, typed: str = "") -> None:
        self.folded = folded
        self.typed = typed
        self.die = die
        self.start = self.position = 0
        self.depth = 0
        self.dice_rolled = 0
        # The tokens read so far, in their standard forms.
        self.spelling: list[str] = []

    def unreadable(self) -> Refusal:
        return Refusal("dice.unreadable", typed=excerpt(" ".join(self.typed.split())))

    def _peek(self) -> str:
        found = _TOKEN.match(self.folded, self.position)
        token = found[0].strip() if found else ""
        return _SPELLINGS.get(token, token)

    def _take(self) -> str:
        token, found = self._peek(), _TOKEN.match(self.folded, self.position)
        assert found
        self.position = found.end()
        self.spelling.append(token)
        if sum(map(len, self.spelling)) > LONGEST_EXPRESSION:
            raise Refusal("dice.too_long", most=LONGEST_EXPRESSION)
        return token

    def repeats(self) -> int:
        if not re.match(r"\s*[0-9]+\s*#", self.folded):
            return 1
        repeats = int(self._take())
        self._take()
        if not 1 <= repeats <= MOST_REPEATS:
            raise Refusal("dice.bad_repeats", most=MOST_REPEATS)
        self.start = self.position
        return repeats

    def from_the_top(self) -> Value:
        self.position, self.spelling = self.start, []
        if self.start and not _STARTS_EXPRESSION.match(self.folded, self.start):
            # "3#" alone repeats the default die.
            return self._dice(None)
        return self.sum()

    def sum(self) -> Value:
        return self._chain(("+", "-"), self._product)

    def _product(self) -> Value:
        return self._chain(("*", "/"), self._signed)

    def _chain(self, signs: tuple[str, ...], operand: Callable[[], Value]) -> Value:
        left = operand()
        while self._peek() in signs:
            sign, right = self._take(), operand()
            if sign == "/" and right.total == 0:
                raise Refusal("dice.divided_by_zero")
            left = _bounded(_OPERATORS[sign](left.total, right.total), left.working + sign + right.working)
        return left

    def _signed(self) -> Value:
        sign = self._take() if self._peek() in ("+", "-") else ""
        count = self._operand()
        if self._peek() == "d":
            self._take()
            value = self._dice(count)
        elif count:
            value = count
        else:
            raise self.unreadable()
        return Value(-value.total if sign == "-" else value.total, sign + value.working)

    def _operand(self) -> Value | None:
        """A number or a bracket, if one comes next."""
        if self._peek().isdigit():
            number = int(self._take())
            return _bounded(number, str(number))
        if self._peek() != "(" or not _STARTS_EXPRESSION.match(self.folded, self.position):
            return None
        self._take()
        self.depth += 1
        if self.depth > DEEPEST:
            raise Refusal("dice.too_deep", most=DEEPEST)
        inner = self.sum()
        if self._peek() != ")":
            raise self.unreadable()
        self._take()
        self.depth -= 1
        return Value(inner.total, f"({inner.working})")

    def _sides(self) -> int:
        if self.spelling and (given := self._operand()):
            return given.total
        if self._peek() == "%":
            self._take()
        else:
            self.spelling.append(str(DEFAULT_SIDES) if self.spelling else f"d{DEFAULT_SIDES}")
        return DEFAULT_SIDES

    def _dice(self, given_count: Value | None) -> Value:
        count, sides = given_count.total if given_count else 1, self._sides()
        if count < 1 or sides < 1:
            raise Refusal("dice.no_such_die")
        self.dice_rolled += count
        if self.dice_rolled > MOST_DICE:
            raise Refusal("dice.too_many", most=MOST_DICE)
        faces = [self.die(sides) for _ in range(count)]
        kept = self._kept(faces)
        shown = " ".join(str(face) if index in kept else f"弃{face}" for index, face in enumerate(faces))
        return _bounded(sum(faces[index] for index in kept), f"[{shown}]")

    def _kept(self, faces: list[int]) -> set[int]:
        if self._peek() not in ("k", "q"):
            return set(range(len(faces)))
        highest = self._take() == "k"
        given = self._operand()
        keep = given.total if given else 1
        if not 1 <= keep <= len(faces):
            raise Refusal("dice.bad_keep", keep=keep, count=len(faces))
        return set(sorted(range(len(faces)), key=faces.__getitem__, reverse=highest)[:keep])


def _bounded(total: int, working: str) -> Value:
    if abs(total) > LARGEST:
        raise Refusal("dice.too_large")
    return Value(total, working)
