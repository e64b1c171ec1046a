"""Making plain lines of pasted text."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.text.typed import fold, squash
from rules.grail.content.ranks import RANK, plain_rank
from rules.grail.setup.card_words import (
    LABELS,
    NUMBER_WORDS,
    NUMBERING,
    PARAMETER,
    PARAMETER_WORDS,
    either,
)

_HEADING = re.compile(rf"[【\[]?(?:{either([*LABELS, *PARAMETER_WORDS, *NUMBER_WORDS])})\s?{NUMBERING}?[】\]]?")
_BULLET = re.compile(rf"(?:[\s#>*+\-—=~_·•・|/、]|\(?{NUMBERING}(?:[)、]|\.(?![0-9])))*")
_TITLE = re.compile(
    rf"\W*(?:(?:从者|英灵|servant|角色|人物)\s?(?:登\s?录|卡|档案|资料|设定|信息|名单|card|profile)?\s?{NUMBERING}?号?|no\W*[0-9]+|第{NUMBERING}[骑位张个名]|完|end)\W*"
)
# 真　名, spread out to line up with longer labels.
_SPREAD = re.compile(
    rf"^(?:{either(word for word in (*LABELS, *PARAMETER_WORDS) if len(word) == 2 and not word.isascii())})"
)
_FILE_OF = re.compile(r"^(?:从者|英灵)(?:档案|资料|卡|设定)[0-9]*:(?=.*\w)")
# 自带技能, 自选技能 and whatever else a list of them is called.
_SOME_SKILLS = re.compile(r"^([【\[]?)[\u4e00-\u9fff]{2}技能(?=[】\]:]|$)")
_SLOT = re.compile(rf"(技能|宝具){NUMBERING}(?=名称|名|等级|描述|说明|效果|种类|类型)")
_SHARED = re.compile(rf"((?:{PARAMETER})(?:[、/和](?:{PARAMETER}))+)(?:均为|都是|[\s:])*({RANK})(?![、/\s]+{RANK})")
# The sender and time above a message that was copied from a chat.
_STAMP = re.compile(r"[^,。]{0,40}[0-9]:[0-9]{2}:[0-9]{2}")
_GAP = re.compile(r"[\s,;、/|·・。]*")
_EDGES = ' \t\u3000:：=|｜-—─/／、,，;；·・。【】〖〗「」『』《》〈〉“”"[]'
SENTENCE = re.compile("[,。!?]")


@dataclass
class Line:
    """What is left of one. Patterns match its folded form."""

    text: str

    @property
    def folded(self) -> str:
        return fold(self.text)

    def cut(self, end: int) -> str:
        taken, gap = self.text[:end], _GAP.match(self.folded, end)
        self.text = self.text[gap.end() if gap else end :]
        return taken.strip()

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.folded):
            self.cut(found.end())
        return found

    def until(self, *patterns: re.Pattern[str]) -> str:
        found = [one.start() for pattern in patterns if (one := pattern.search(self.folded, 1))]
        return self.cut(min(found, default=len(self.text)))

    def after(self, pattern: re.Pattern[str]) -> str:
        self.cut(0)
        self.take(pattern)
        return self.text


def bare(text: str, *, asides: bool = True) -> str:
    """Without its brackets, and perhaps without the reading or translation that follows it."""
    if not asides and (aside := re.search(r"(?<=\S)\s*\(", fold(text))):
        text = text[: aside.start()]
    return " ".join(text.rstrip("（(【[").strip(_EDGES).split())


def _is_ornament(character: str) -> bool:
    drawn = "\u2190" <= character <= "\u21ff" or "\u2500" <= character <= "\u27bf" or character in "#＃"
    return (
        drawn or unicodedata.category(character) in ("So", "Cf") or character == "\ufe0f"
    ) and character not in "➕➖"


def _rewritten(line: str, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> str:
    """The pattern is for the folded line, and the rest of it stays as it was typed."""
    for found in reversed(list(pattern.finditer(fold(line)))):
        line = line[: found.start()] + rewrite(found) + line[found.end() :]
    return line


def _undecorated(line: str) -> str:
    """Without emoji, box drawing, Markdown or a list's numbering."""
    line = re.sub(r"\*\*|__|`|[0-9]\ufe0f?\u20e3|(?<=技能|宝具)[①-⑩]", "", line)
    line = re.sub("[│┃║丨]", "|", re.sub("[①-⒛❶-➓]", "、", line))
    line = "".join(" " if _is_ornament(one) else one for one in line)
    opening = _BULLET.match(fold(line))
    line = line[opening.end() if opening else 0 :].rstrip(" \t\u3000|｜=＝~*_")
    line = _rewritten(line, _SPREAD, lambda found: "".join(found[0].split()))
    line = _rewritten(line, _FILE_OF, lambda found: "真名：")
    line = _rewritten(line, _SOME_SKILLS, lambda found: found[1] + "技能")
    line = _rewritten(line, _SLOT, lambda found: found[1])
    return _rewritten(
        line, _SHARED, lambda found: " ".join(word + found[2] for word in re.findall(PARAMETER, found[1]))
    )


def _cells(line: str) -> list[str]:
    separator = next((one for one in ("\t", "|", "/", ",") if one in fold(line)), r"\s+")
    spans = re.finditer(
        rf"(?:^|(?<={re.escape(separator)}))[^{re.escape(separator)}]*" if len(separator) == 1 else r"\S+", fold(line)
    )
    return [line[one.start() : one.end()].strip() for one in spans]


def _leaves_the_ranks(headings: Sequence[str], cells: Sequence[str]) -> bool:
    """Skills may follow a row of ranks with no heading of their own."""
    ranked = [squash(bare(heading)) in PARAMETER_WORDS for heading in headings]
    if sum(ranked) < 2 or len(cells) < 2 or plain_rank(cells[0]):
        return False
    return bool(ranked[0] or _HEADING.fullmatch(fold(cells[0])) or (plain_rank(cells[1]) and not ranked[1]))


def _untabled(lines: Sequence[str]) -> Iterator[str]:
    """A line of headings makes labelled lines of the rows below it."""
    headings, has_a_row = list[str](), False
    for line in lines:
        if not line:
            yield line
            continue
        cells = _cells(line)
        if has_a_row and _leaves_the_ranks(headings, cells):
            headings = []
        # In a short row of ranks there is no telling which was left out.
        may_end_early = "\t" in line and not plain_rank(cells[0])
        known = sum(bool(_HEADING.fullmatch(fold(cell))) for cell in cells)
        if known >= max(2, len(cells) * 2 / 3) and not (any(map(plain_rank, cells)) or _HEADING.fullmatch(fold(line))):
            headings, has_a_row = cells, False
        elif headings and 1 < len(cells) <= len(headings) and (len(cells) == len(headings) or may_end_early):
            has_a_row = True
            yield from (
                f"【{heading.strip('【】[]')}】{cell}" for heading, cell in zip(headings, cells, strict=False) if cell
            )
        else:
            headings = []
            yield line


def _rejoined(lines: Sequence[str]) -> list[str]:
    """A rank alone on a line belongs to the parameter above it."""
    joined: list[str] = []
    for line in lines:
        if joined and plain_rank(line) and squash(bare(joined[-1])) in PARAMETER_WORDS:
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def plain_lines(text: str) -> list[str]:
    """A break between paragraphs stays, as an empty line."""
    typed = [_undecorated(line) for line in unicodedata.normalize("NFC", text).splitlines()]
    lines = [line if any(map(str.isalnum, line)) else "" for line in typed]
    return [
        "" if _TITLE.fullmatch(fold(line)) or _STAMP.fullmatch(fold(line)) else line
        for line in _untabled(_rejoined(lines))
    ]
