"""Making plain lines of pasted text, and telling where one card ends and the next begins."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.text.typed import fold, squash
from rules.grail.content.ranks import RANK, plain_rank
from rules.grail.setup.card_words import (
    CLASS,
    LABELS,
    NUMBER_WORDS,
    NUMBERING,
    PARAMETER,
    PARAMETER_WORDS,
    SIX_RANKS,
    either,
)

_HEADING = re.compile(rf"[【\[]?(?:{either([*LABELS, *PARAMETER_WORDS, *NUMBER_WORDS])})\s?{NUMBERING}?[】\]]?")
_BULLET = re.compile(rf"(?:[\s#>*+\-—=~_·•・|/、]|\(?{NUMBERING}(?:[)、]|\.(?![0-9])))*")
_TITLE = re.compile(
    rf"\W*(?:(?:从者|英灵|servant|角色|人物)\s?(?:卡|档案|资料|设定|信息|名单|card|profile)?\s?{NUMBERING}?号?|no\W*[0-9]+|第{NUMBERING}[骑位张个名]|完|end)\W*"
)
_CLASS_LABEL = re.compile(r"(?:职阶|职介|(?<![a-z])class(?! skill))(?:\W{1,4}|是|(?=[a-z]))(?!技能|能力|\W)")
# Beside a name, or before the parameters. With a rank of its own, it is a skill such as 复仇者.
_BARE_CLASS = re.compile(
    rf"^\W*(?:[^,。]{{0,24}}?\W)?(?:{CLASS})(?!\W*{RANK}(?:\W|$))"
    rf"(?:\W[^,。]{{0,24}}|\W.{{0,40}}?(?:{PARAMETER})\W*{RANK}.*)?$"
)
_NAME_LABEL = re.compile(r"(?:^|\W)(?:(?:从者)?真名|姓名|从者名|true name|^name)(?:[】\]:|\t是]|\s(?![^,。]*[,。])|$)")
_HAS_RANK = re.compile(rf"(?<![a-z]){RANK}")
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
_RANKED = re.compile(rf"(?P<word>{PARAMETER})\W{{0,8}}{RANK}")
_GLANCED, _HEAD_OF_A_CARD, _LONGEST_TITLE = 1000, 10, 24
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


def _untabled(lines: Sequence[str]) -> Iterator[str]:
    """A line of headings makes labelled lines of the rows below it."""
    headings: list[str] = []
    for line in lines:
        cells = _cells(line)
        # In a short row of ranks there is no telling which was left out.
        may_end_early = "\t" in line and not plain_rank(cells[0])
        known = sum(bool(_HEADING.fullmatch(fold(cell))) for cell in cells)
        if known >= max(2, len(cells) * 2 / 3) and not (any(map(plain_rank, cells)) or _HEADING.fullmatch(fold(line))):
            headings = cells
        elif headings and 1 < len(cells) <= len(headings) and (len(cells) == len(headings) or may_end_early):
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
    lines = [
        line
        for line in map(_undecorated, unicodedata.normalize("NFC", text).splitlines())
        if any(map(str.isalnum, line))
    ]
    return [
        line
        for line in _untabled(_rejoined(lines))
        if not (_TITLE.fullmatch(fold(line)) or _STAMP.fullmatch(fold(line)))
    ]


def _gives(line: str) -> set[str]:
    """Which of a name and a class it has. Whatever stands beside a class with no label is a name."""
    labelled = {what for what, pattern in (("class", _CLASS_LABEL), ("name", _NAME_LABEL)) if pattern.search(line)}
    if "class" in labelled or not _BARE_CLASS.search(line):
        return labelled
    return labelled | {"class", *["name"] * any(map(str.isalnum, re.sub(CLASS, "", line)))}


def _may_be_a_name(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and not (SENTENCE.search(line) or _HAS_RANK.search(line) or ":" in line)


def cards_in(lines: Sequence[str]) -> list[list[str]]:
    """A card ends where a name or a class is given again."""
    folded = [fold(line) for line in lines]
    starts, seen, ranked = [0], set[str](), False
    for index, line in enumerate(folded):
        if not (gives := _gives(line[:_GLANCED])):
            ranked |= bool(_HAS_RANK.search(line))
            continue
        ahead = " ".join(folded[index : index + _HEAD_OF_A_CARD])
        # A description may name a class, and a card's title may be repeated under labels.
        labelled = _CLASS_LABEL.search(line) or _NAME_LABEL.search(line)
        again = ranked or (labelled and _CLASS_LABEL.search(" ".join(folded[starts[-1] : index])) and len(seen) > 1)
        if gives & seen and again and (labelled or _RANKED.search(ahead) or SIX_RANKS.search(ahead)):
            starts.append(
                index - ("name" not in gives and not _NAME_LABEL.search(ahead) and _may_be_a_name(folded[index - 1]))
            )
            seen, ranked = set(), False
        titled = index == starts[-1] + 1 and "class" in gives and _may_be_a_name(folded[index - 1])
        seen |= gives | {"name"} if titled else gives
        ranked |= bool(_HAS_RANK.search(line))
    return [list(lines[start:end]) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True) if start < end]


def looks_like_a_card(text: str) -> bool:
    """It ranks three parameters, or labels both a name and a class, and asks nothing."""
    folded = fold(text[:_GLANCED])
    ranked = {found["word"] for found in _RANKED.finditer(folded)}
    labelled = re.search(r"真名\W", folded) and re.search(r"职[阶介]\W", folded)
    asks = "\n" not in folded and folded.endswith(("?", "吗", "呢"))
    return bool(len(ranked) >= 3 or labelled) and not asks and not folded.startswith("gm")
