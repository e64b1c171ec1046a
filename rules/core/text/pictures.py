"""Where a picture stands in a text: `[图片]`, and then its token, in characters that are never shown or typed.

So a picture goes wherever its words go, through states, replays and inboxes, and no rule needs to know of it.
"""

import re

MARK = "[图片]"
# Of private use, as the insides of a regular expression's brackets. Each holds three hexadecimal digits.
HIDDEN = r"\U0010e000-\U0010efff"
TOKEN_DIGITS = 18
_FIRST = 0x10E000
_TOKEN = re.compile(f"[{HIDDEN}]{{{TOKEN_DIGITS // 3}}}")
REFERENCE = re.compile(re.escape(MARK) + _TOKEN.pattern)
_HIDDEN = re.compile(f"[{HIDDEN}]+")
_LAST = re.compile(rf"(?:{REFERENCE.pattern}\s*)+$")


def reference(token: str) -> str:
    return MARK + "".join(chr(_FIRST + int(token[start : start + 3], 16)) for start in range(0, TOKEN_DIGITS, 3))


def tokens_in(text: str) -> list[str]:
    """In order, and each once."""
    found = _TOKEN.findall(text)
    return found and ["".join(f"{ord(character) - _FIRST:03x}" for character in one) for one in dict.fromkeys(found)]


def shown(text: str) -> str:
    """As a reader sees it, with a bare mark for each picture."""
    return _HIDDEN.sub("", text)


def taken_out(text: str) -> tuple[str, str]:
    """The words, and the pictures."""
    return REFERENCE.sub("", text), "".join(REFERENCE.findall(text))


def last_taken_out(text: str) -> tuple[str, str]:
    """The same, for the pictures that come after all the words."""
    words = _LAST.sub("", text)
    return words.rstrip(), text[len(words) :]


def _by_number(text: str) -> dict[str, str]:
    return {f"{MARK[:-1]}{number}]": one for number, one in enumerate(dict.fromkeys(REFERENCE.findall(text)), 1)}


def numbered(text: str) -> str:
    """For a text box, which cannot hold the tokens: `[图片1]` and so on."""
    for mark, one in _by_number(text).items():
        text = text.replace(one, mark)
    return text


def put_back(edited: str, original: str) -> str:
    """`edited` began as `numbered(original)`."""
    for mark, one in _by_number(original).items():
        edited = edited.replace(mark, one)
    return edited
