"""One skill or phantasm on a card: its name, rank and kind in any order, and then its description."""

import re

from rules.core.model.layers import Tables
from rules.core.text.typed import fold
from rules.grail.content.ranks import plain_rank
from rules.grail.setup.card_lines import SENTENCE, Line, bare
from rules.grail.setup.card_words import CLOSE, GRADED, JOINT, KIND, OPEN

RANKED = re.compile(GRADED)
KINDED = re.compile(rf"[-—\s]*{OPEN}?(?P<kind>{KIND})(?:\([^)]*\))?{CLOSE}?")
QUOTED = re.compile(r"[【〖「『《〈“\"]([^】〗」』》〉”\"]+)[】〗」』》〉”\"]")
# Between a phantasm's name and its rank: a reading in Latin letters, or a stray bracket.
_READING = re.compile(r"\([^)]*[a-z]{3}[^)]*\)|[()]")
# A short bracket is part of a skill's name, as in 心眼（真）.
_AFTER_SKILL = re.compile(rf"{GRADED}|:|—|\s-\s|\t|[|、;/]|\([^)]{{4}}|(?<=[\s(,]){KIND}")
_AFTER_PHANTASM = re.compile(rf"{GRADED}|:|—|\s-\s|\t|[|;/]|(?<=[\s(,【\[]){KIND}")
_BEFORE_GRADE = re.compile(rf"{JOINT}+(?={GRADED}|{KIND})")
_AND = re.compile(r"(?:和|以及|还有)(?=\w{2})")
_NEAR = 24


def _take_grades(line: Line, found: Tables, *, kinds: bool) -> bool:
    if "rank" not in found and (grade := line.take(RANKED)):
        found["rank"] = plain_rank(grade["rank"])
    elif kinds and "kind" not in found and (kind := line.take(KINDED)):
        found["kind"] = kind["kind"].removesuffix("宝具")
    else:
        return False
    return True


def _take_name(line: Line, *, phantasm: bool) -> str:
    quoted = QUOTED.match(line.folded)
    if quoted and not RANKED.search(quoted[1]):
        name = line.cut(quoted.end())
    else:
        name = line.until(_AFTER_PHANTASM if phantasm else _AFTER_SKILL)
    line.take(_BEFORE_GRADE)
    return bare(name, asides=not phantasm)


def _is_another(rest: str, *, ranked: bool, listed: bool) -> bool:
    """Whether what follows a skill is the next one, and not its description."""
    head = fold(rest).partition(":")[0].rstrip("。")
    if not head or head[0] in "—-(":
        return False
    grade = RANKED.search(head[:_NEAR])
    return not SENTENCE.search(head[: grade.start() if grade else None]) and bool(grade or listed or not ranked)


def _described(found: Tables, rest: str) -> Tables:
    text = rest.lstrip(" \t\u3000:：=|｜-—─").strip()
    text = text[1:-1] if fold(text[:1] + text[-1:]) == "()" else text
    return found | {"text": text} if text else found


def take_ability(text: str, *, phantasm: bool) -> tuple[Tables, str]:
    """With what is left of a line that lists several."""
    line, found = Line(text), Tables()
    while line.text:
        if _take_grades(line, found, kinds=phantasm or "name" in found):
            continue
        if "name" not in found:
            found |= {"name": name} if (name := _take_name(line, phantasm=phantasm)) else {}
        elif not (phantasm and line.take(_READING)):
            break
    rest = line.text.lstrip(")）】」』")
    if (aside := re.match(r"\([^()]*\)(?=[、,;和].*[a-e])", fold(rest))) and not phantasm:
        return _described(found, rest[: aside.end()]), Line(rest[aside.end() :]).after(_AND)
    listed = fold(text[: len(text) - len(rest)]).rstrip()[-1:] in tuple("、/;|")
    if not phantasm and _is_another(rest, ranked="rank" in found, listed=listed):
        return found, Line(rest).after(_AND)
    return _described(found, rest), ""


def take_grades(text: str) -> Tables:
    """The rank and the kind that a text begins with, and the rest as a description."""
    line, found = Line(text), Tables()
    while _take_grades(line, found, kinds=True):
        pass
    return _described(found, line.text)
