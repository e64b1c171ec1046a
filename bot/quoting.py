"""Keeping what users type apart from the bot's own words.

The renderer takes every string among a message's facts for a user's, so a template has nothing to remember. A line
that such a string opens begins with a bar, and it can hold none of the marks that scripts rely on. Facts that are
shown in another way are listed in data/quoting.toml.
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from rules.core.text.unseen import BLANKS, BREAKS, CONTROLS, JOINERS

BAR = "│ "
# They stand around a string while its template is filled in, since only the result shows where on a line it fell.
_NAME, _PROSE, _END = "\x01", "\x02", "\x03"

_CONTROL = re.compile(f"[{CONTROLS}]")
_BREAK = re.compile(f"\r\n|[{BREAKS}]")
# Two blanks indent a paragraph. More could push what follows to the start of a phone's next line.
_PADDING = re.compile(f"[{BLANKS}](?:[{JOINERS}]*[{BLANKS}]){{2,}}|\t")
_INDENT = re.compile(f"[{BLANKS}{JOINERS}]*")
# A blank after one of these spoils a mark, and reads the same.
_COUNTED_MARK = re.compile("按(?=默认|战术)")
_WORDED_MARK = re.compile(f"{_COUNTED_MARK.pattern}|(?:截止|剩余从者)(?=[：:])")
_NUMBER_MARK = re.compile(r"#(?=\d)")
# Visible padding can bring this to the start of a phone's line too, so it is given a line of its own.
_HEADING = re.compile(r"(?<=[^\s│]) ?(?=【[^】\n]{1,20}】 ?(?:GM|ST))")
_COMMAND = re.compile(r"[.。/]\w")
# How a choice, a heading, a part's number and a command begin.
_OPENS_AS_OURS = re.compile(r"\d+ ?[.．](?!\d)|[【①-⑩]|[（(](?:续|收件箱)|[.。．/!！#]\w")
# What no name or label has.
_SPEAKS = re.compile(r"[：｜，。！？]|^(?:GM|ST|ＧＭ|ＳＴ)(?![a-z]|$)")

_BEFORE_PROSE = re.compile(f"^[ \u3000]*(?={_PROSE})", re.MULTILINE)
_BEFORE_PROSE_OR_LINE = re.compile(f"^[ \u3000]*(?={_PROSE}|{_NAME}[^{_END}\n]*{_END}$)", re.MULTILINE)
_ENCLOSED = re.compile(f"([「（〔《【]){_PROSE}([^{_END}]*){_END}")
_PAIR = re.compile("「[^「」]*」|（[^（）]*）|〔[^〔〕]*〕|《[^《》]*》|【[^【】]*】")
_CLOSER = re.compile("[」｣）〕》】]")
_NESTED = str.maketrans("「」｢｣", "『』『』")


def _harmless(line: str) -> str:
    line = _WORDED_MARK.sub(r"\g<0> ", _PADDING.sub(" ", _CONTROL.sub("", line)))
    return _NUMBER_MARK.sub("＃", line).replace("▶", "▷")


def _unindented(line: str) -> str:
    return _INDENT.sub("", line, count=1)


def _lines(text: str) -> list[str]:
    """With no two empty lines together, and none at either end."""
    lines = _HEADING.sub("\n", "\n".join(map(_harmless, _BREAK.split(text)))).split("\n")
    if len(lines) == 1:
        return lines
    joined = "\n".join(line.rstrip() if _unindented(line) else "" for line in lines)
    return re.sub("\n{3,}", "\n\n", joined).strip("\n").split("\n")


def _closes(text: str) -> bool:
    """It ends a quotation or a bracket that it did not begin."""
    return bool(_CLOSER.search(_PAIR.sub("", _PAIR.sub("", text))))


def _barred(line: str) -> str:
    """Once only, since people paste back what they were shown."""
    return line if line.startswith(BAR[0]) else (BAR + line).rstrip()


@lru_cache(maxsize=512)
def inline(text: str) -> str:
    """For the middle of a line, where no template stands around it."""
    return " ".join(_lines(text))


class _Quoted(str):
    """A template compares it as a plain string, and prints it with its ends marked."""

    printed: str

    def __str__(self) -> str:
        return self.printed


@lru_cache(maxsize=2048)
def quoted(text: str) -> str:
    first, *later = _lines(text)
    value = _Quoted("\n".join([first, *map(_barred, later)]))
    bare = _unindented(first)
    prose = later or _OPENS_AS_OURS.match(bare) or _SPEAKS.search(bare) or _closes(bare)
    value.printed = f"{_PROSE if prose else _NAME}{value[:]}{_END}" if value else ""
    return value


def _enclosed(found: re.Match[str]) -> str:
    opener, text = found.groups()
    if opener == "「":
        return opener + text.translate(_NESTED)
    return opener + (f"「{text.translate(_NESTED)}」" if _closes(text) else text)


def finished(printed: str, *, has_lines: bool) -> str:
    """A filled-in template, with its bars. A name that opens a line has none, unless it is all of one among several."""
    if _END not in printed:
        return printed
    if has_lines:
        printed = _BEFORE_PROSE_OR_LINE.sub(_bar_after, printed)
    if _PROSE in printed:
        printed = printed if has_lines else _BEFORE_PROSE.sub(_bar_after, printed)
        printed = _ENCLOSED.sub(_enclosed, printed).replace(_PROSE, "")
    return printed.replace(_NAME, "").replace(_END, "")


def _bar_after(indent: re.Match[str]) -> str:
    return indent[0] if indent.string.startswith(BAR[0], indent.end() + 1) else indent[0] + BAR


@lru_cache(maxsize=512)
def _narrated(text: str) -> str:
    return "\n".join(_barred(line) if _OPENS_AS_OURS.match(_unindented(line)) else line for line in _lines(text))


def _labelled(text: str) -> str:
    first, *later = _lines(text)
    return "\n".join([_narrated(first), *map(_barred, later)])


def _commands(text: str) -> str:
    first, *later = _lines(text)
    return "\n".join([first, *(line if _COMMAND.match(line) else _barred(line) for line in later)])


# The labels with which the lines of a sealed script begin.
_WITHIN_A_LINE = re.compile(r"\s*\n\s*(?=\S)(?!(?:第[0-9]+题|答案|线索|失败扣时|猜错扣时|盐)：)")
_UNPRINTABLE = re.compile(rf"(?!\s)[{CONTROLS}{BLANKS}▶]")


def _hashed(text: str) -> str:
    text = _UNPRINTABLE.sub(lambda found: f"[U+{ord(found[0]):04X}]", text)
    text = _PADDING.sub(" ", _WITHIN_A_LINE.sub(" ", _BREAK.sub("\n", text)).replace("\x1f", " "))
    return _NUMBER_MARK.sub("# ", _WORDED_MARK.sub(r"\g<0> ", text))


# By their names in data/quoting.toml, which says what each is for.
MANNERS: dict[str, Callable[[str], str]] = {
    "verbatim": str,
    "withdrawn": partial(_COUNTED_MARK.sub, "按 "),
    "narrated": _narrated,
    "labelled": _labelled,
    "commands": _commands,
    "hashed": _hashed,
    "requoted": quoted,
}
