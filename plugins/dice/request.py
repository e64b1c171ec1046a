"""What follows `.r`: finding the repeats, the expression and the reason in `3#4d6k3+2 理由` or `攻击 d20+5`."""

import re
from dataclasses import dataclass, replace

from bot.identity import OPENID_MENTION
from plugins.dice.notation import DEFAULT_SIDES, LETTER, LONGEST_EXPRESSION, OPERATOR, Reader
from plugins.dice.reasons import LONGEST_REASON, NUMERAL, PLAIN_DIE, SHORT_DIE, UNGLUED, WORD_END, WORD_START, reason
from plugins.dice.throws import Die, Value
from rules.core.text.notices import Refusal
from rules.core.text.typed import SEPARATORS, excerpt, fold

MOST_REPEATS = 20
MOST_MENTIONS = 20
# Room for a space after every character. No pattern sees a longer text, which bounds the time that any can take.
LONGEST_TEXT = 2 * (LONGEST_EXPRESSION + LONGEST_REASON)

_REPEATS = r"([0-9]+)\s*#\s*"
_SIGNS = r"[-+−(\s]*"
# What an expression may have before its first die, such as the "(2+" of "(2+d6)*5".
_LEAD = rf"(?:[-+−(\s]|[0-9]+[)\s]*{OPERATOR}|[0-9]+\)+(?=d))*"
# At the front there need be no die, but a number by itself is the start of a reason: "3号门".
_AT_FRONT = re.compile(
    rf"{_SIGNS}(?:{PLAIN_DIE}|{SHORT_DIE}|[0-9]+(?:\.[0-9]+)?[)\s]*{OPERATOR}|[0-9]+\)+(?:d|$))|[-+*/()#\s]+$"
)
_AFTER_WORDS = re.compile(
    rf"{UNGLUED}(?:{_REPEATS})?(?P<expression>{_LEAD}(?:{PLAIN_DIE}|{WORD_START}{SHORT_DIE}(?!\w)))"
)


@dataclass(frozen=True)
class Rolled:
    expression: str
    reason: str
    values: list[Value]


def roll(text: str, die: Die) -> Rolled:
    """Raises Refusal for anything but one roll and its reason."""
    rolled = _roll(OPENID_MENTION.sub(" ", text), die)
    # An openid is no notation, however many dice it seems to hold.
    mentions = [found[0] for found in OPENID_MENTION.finditer(text)]
    return replace(rolled, reason=" ".join([rolled.reason, *mentions[:MOST_MENTIONS]]).strip())


def _roll(text: str, die: Die) -> Rolled:
    text = " ".join(text.split())
    if len(text) > LONGEST_TEXT:
        raise Refusal("dice.too_long", most=LONGEST_EXPRESSION)
    repeats = None
    if found := re.match(_REPEATS, fold(text)):
        repeats, text = found[1], text[found.end() :]
    folded = fold(text)
    if _AT_FRONT.match(folded):
        before, start = "", 0
    elif found := _AFTER_WORDS.search(folded):
        if repeats and found[1]:
            raise Refusal("dice.unreadable", typed=excerpt(text))
        repeats, before, start = repeats or found[1], text[: found.start()], found.start("expression")
    else:
        return _default_roll(text, _times(repeats), die)
    reader = Reader(text, start, die)
    values = [reader.roll() for _ in range(_times(repeats))]
    after = text[reader.position :]
    _require_clear(reader)
    _require_whole(reader, fold(before))
    return Rolled(reader.spelling, reason(before, after, reader.spelling), values)


def _times(repeats: str | None) -> int:
    times = int(repeats or 1)
    if not 1 <= times <= MOST_REPEATS:
        raise Refusal("dice.bad_repeats", most=MOST_REPEATS)
    return times


def _default_roll(text: str, times: int, die: Die) -> Rolled:
    folded = fold(text)
    if re.fullmatch(r"[-+−]?\s*[0-9.]*[0-9]", folded):
        raise Refusal("dice.no_dice", typed=excerpt(text))
    if found := re.match(r"a[0-9]+(?:[mkq][0-9]+)*(?!\w)", folded):
        raise Refusal("dice.unsupported", typed=excerpt(found[0]))
    if re.search(rf"{UNGLUED}(?:[bp][0-9]+|[0-9]+d)(?!\w)", folded):
        raise Refusal("dice.unclear", typed=excerpt(text))
    words = reason(text)
    reader = Reader("d", 0, die)
    return Rolled(f"d{DEFAULT_SIDES}", words, [reader.roll() for _ in range(times)])


def _require_clear(reader: Reader) -> None:
    """Refuses what reads as a roll and just as well as words."""
    folded, start = reader.folded, reader.start
    typed = folded[start : reader.position].strip()
    runs_on = re.match(r"[^\W0-9a-z]", folded[reader.position :]) is not None
    if start:
        # "plan b", "力量+d20", "搜索D4区"
        unclear = len(typed) == 1 or typed[0] in "-+−" or (runs_on and re.match(r"\w\w", folded[start - 1 :]))
    else:
        # "B2层", "3D打印", "1-3号门". A lone d is spared: either way it is a d100.
        unclear = runs_on and typed != "d" and (re.fullmatch(SHORT_DIE, typed) or not reader.dice_rolled)
    if unclear:
        raise Refusal("dice.unclear", typed=excerpt(reader.typed))


def _require_whole(reader: Reader, before: str) -> None:
    """Letters that touch an expression, and signs or numbers next to it, were meant as a part of it."""
    after = reader.folded[reader.position :]
    # "<攻击>" is a reason in brackets.
    if found := re.match(r"\s*(?!<\w+>)(?:[!<>=≤≥≠^]+|%|m(?:in|ax)(?=[0-9]))[0-9]*", after):
        raise Refusal("dice.unsupported", typed=excerpt(found[0].strip()))
    numbers = r"[-+*/().%]*[0-9][-+*/().%0-9]*"
    if (
        re.match(rf"{LETTER}|\.?[0-9]|[{SEPARATORS}]*(?:[)#]|{numbers}(?:\s|$))", after)
        or re.match(rf"d{NUMERAL}+{WORD_END}", reader.folded[reader.position - 1 :])
        or re.search(rf"(?:[-+−*/×÷#=<^]|{WORD_START}{numbers})\s*$|[0-9]\.$", before)
    ):
        raise reader.unreadable()
