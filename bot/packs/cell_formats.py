"""A number or a date as a spreadsheet in Chinese shows it. None stands for a format that is not rendered here."""

import re
from datetime import date, time
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_CLOCK = 'h"时"mm"分"'
# The built-in formats that depend on the language, which a file gives by number alone.
LOCAL_DATES = {
    14: "yyyy/m/d",
    22: "yyyy/m/d h:mm",
    30: "m-d-yy",
    31: 'yyyy"年"m"月"d"日"',
    32: _CLOCK,
    33: f'{_CLOCK}ss"秒"',
    **dict.fromkeys((27, 36, 50, 52, 57), 'yyyy"年"m"月"'),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), 'm"月"d"日"'),
    **dict.fromkeys((34, 35, 55, 56), f"AM/PM{_CLOCK}"),
}
_LONGEST_FORMAT = 255
_LITERAL = r'"[^"]*"|[\\_*].|\[[^\]]*\]'
_DATE_TOKEN = re.compile(rf"{_LITERAL}|上午/下午|y+|m+|d+|h+|s+|.", re.IGNORECASE)
_NUMBER_TOKEN = re.compile(rf"{_LITERAL}|general|(?:[#0]+\\? )?[#?]+/[#?0-9]+|[#0?,]*\.[#0?]+|[#0?][#0?,]*|.", re.I)


def _tokens(pattern: re.Pattern[str], code: str) -> list[str]:
    """Of the first section. The others mostly colour a negative number or put it in brackets, hiding its sign."""
    tokens = pattern.findall(code[:_LONGEST_FORMAT])
    return tokens[: tokens.index(";")] if ";" in tokens else tokens


def _literal(token: str) -> str | None:
    if token.startswith("["):
        # [$¥-804] is a currency and [Red] a colour, but [DBNum1] spells numbers out.
        return None if "dbnum" in token.lower() else token[2:-1].partition("-")[0] if token[1] == "$" else ""
    if token[0] in '"\\_*':
        return "" if token[0] in "_*" else token[1:].removesuffix('"')
    return None if (token.isascii() and token.isalnum()) or token == "上午/下午" else token


def _joined(parts: list[str | None]) -> str | None:
    return None if None in parts else "".join(filter(None, parts)).strip()


def shown_date(value: date | time, code: str) -> str | None:
    tokens = _tokens(_DATE_TOKEN, code)
    units = {index: token[0].lower() for index, token in enumerate(tokens) if token[0].lower() in "ymdhs"}
    order = ["", *units.values(), ""]
    parts = list(map(_literal, tokens))
    for position, (index, unit) in enumerate(units.items(), 1):
        minutes = unit == "m" and (order[position - 1] == "h" or order[position + 1] == "s")
        name = "minute" if minutes else {"y": "year", "m": "month", "d": "day", "h": "hour", "s": "second"}[unit]
        number, length = getattr(value, name, None), len(tokens[index])
        if number is not None and (unit == "y" or length <= 2):
            parts[index] = f"{number % 100 if unit == 'y' and length <= 2 else number:0{length}}"
    return _joined(parts)


def shown_number(value: float, code: str) -> str | None:
    tokens = _tokens(_NUMBER_TOKEN, code)
    size = abs(Decimal(value if isinstance(value, int) else f"{value:.15g}")) * 100 ** tokens.count("%")
    slots = [token for token in tokens if token.lower() in ("general", "@") or re.match(r"[#0?]|[,.].", token)]
    if len(slots) != 1 or not size.is_finite() or (size >= 10**15 and slots[0].lower() not in ("general", "@")):
        return None
    text = _joined([_digits(size, token) if token == slots[0] else _literal(token) for token in tokens])
    return f"-{text.removeprefix('+')}" if text and value < 0 else text


def _digits(size: Decimal, pattern: str) -> str:
    if pattern.lower() in ("general", "@"):
        return f"{size.normalize():f}"
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    before, _, after = pattern.partition(".")
    rounded = size.quantize(Decimal(10) ** -min(len(after), 10), ROUND_HALF_UP)
    units, _, decimals = f"{rounded:f}".partition(".")
    units = f"{int(units):,}" if "," in before else units.zfill(before.count("0"))
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return f"{units}.{decimals}" if decimals else units


def _fraction(size: Fraction, pattern: str) -> str:
    below = pattern.partition("/")[2][:5]
    fixed = int(below) if below.isdigit() else 0
    denominator = fixed or size.limit_denominator(10 ** len(below) - 1).denominator
    numerator = round(size * denominator)
    units, rest = divmod(numerator, denominator) if " " in pattern else (0, numerator)
    return f"{units or ''} {rest}/{denominator}".strip() if rest else str(units)
