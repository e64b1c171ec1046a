"""How near a reply comes to a riddle's answer, as people really put it.

Only what can mean nothing else is right at once. Whatever is not goes before the ST until a penalty, so a miss here
costs a wait, where a false match would cost the game.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import get_args

from cn2an import cn2an

from rules.core.text.typed import fold
from rules.vof.model.answers import is_another_character, is_same, only_words, plain, readings, wordless
from rules.vof.model.pack import Riddle
from rules.vof.model.state import Grade

NEAR = 0.5

_MOST_POLITENESS = 12
_LEADS = re.compile(
    "(?:我们?|猜|答案?|谜底|回答|觉得|感觉|认为|想到|算出来?的?|知道了|懂了|盲猜|应该|可能|也许|或许|大概|好像|估计|恐怕|八成|"
    "多半|肯定|一定|绝对|当然|只能|莫非|难道|该不会|会不会|是不是|这?不就|那么?|所以|这|它|就|是|一共|总共|e+m{2,}|嗯|哦)*"
)
_TAILS = re.compile("(?:[吗吧啊呀呢嘛啦呗哦喔咯]|对不对|对吗|对吧|是吗|是不是|没错了?|没跑了|无疑了?)*")
_COUNTED = "一[个只把张支根本块条面盏台件双颗枚座]"
_COUNTERS = "[个人位名只次岁本页张条根块级层站节种]?"
# Words in their own right: 是非 is not 非, and 酒吧 is not 酒.
_ONE_WORD = re.compile(
    "是[非否日]|[酒网贴书水清]吧|[毛花线]呢|[呼哗]啦|咿呀|就[医学业义餐寝任地]|猜[谜拳想]|答[题卷谢]"
)
_CLAUSES = re.compile(r"[,，;；。!！?？~～…]|(?=因[为為])")
# Any of these may take the answer back, or offer another beside it.
_WAVERS = re.compile(
    r"[不没别非错或但否哪啥谁怎也❌✗✘🚫≠]|还是|算了|才怪|排除|以为|本来|什么|要么|要是|如果|除了|\b(?:not?|or)\b"
)
_NUMERAL = re.compile("负?[零〇一二两三四五六七八九十百千万]+(?:点[零一二三四五六七八九]+(?![十刻分钟]))?")
_SPOKEN = (
    (r"(\d+)分之(\d+)", r"\2/\1"),
    (r"百分之([\d.]+)", r"\1%"),
    (r"(\d+)点半", r"\1:30"),
    (r"(\d+)点1刻", r"\1:15"),
    (r"(\d+)点3刻", r"\1:45"),
    (r"(\d+)点(\d)分", r"\1:0\2"),
    (r"(\d+)点(\d\d)分?", r"\1:\2"),
    (r"(\d+)点[整钟]?$", r"\1:00"),
    (r"(?<=月)(\d+)号", r"\1日"),
    (r"负(?=\d)", "-"),
    ("等于", "="),
)


def _in_digits(found: re.Match[str]) -> str:
    # 三四 is as likely "three or four" as 34.
    if not re.fullmatch("[^十百千万负]{2}", found[0]):
        with suppress(ValueError):
            return f"{cn2an(found[0].replace('〇', '零'), 'normal'):.12g}"
    return found[0]


def _with_digits(text: str) -> str:
    text = _NUMERAL.sub(_in_digits, text)
    for spoken, written in _SPOKEN:
        text = re.sub(spoken, written, text)
    return text


def _bare(reading: str) -> set[str]:
    """It, less any of the words with which people open and close a guess."""
    if _ONE_WORD.fullmatch(reading):
        return {reading}
    length, spans = len(reading), range(min(len(reading), _MOST_POLITENESS))
    starts = [start for start in spans if _LEADS.fullmatch(reading[:start])]
    ends = [length - cut for cut in spans if _TAILS.fullmatch(reading[length - cut :])]
    return {reading[start:end] for start in starts for end in ends}


def gist(typed: str) -> str:
    """What the ST would call a reply: 镜子, for 应该是镜子吧."""
    return min(filter(None, _bare(plain(typed))), key=lambda one: (len(one), one), default=typed)


def _spellings(answer: str) -> str:
    """A pattern."""
    wanted = re.escape(answer)
    if re.fullmatch(r"-?[\d.]+", answer):
        return wanted + _COUNTERS
    if len(answer) == 1 and not answer.isascii():
        return rf"{wanted}字?|(?:\w{{1,2}}{wanted}\w?|{wanted}\w{{1,2}})的{wanted}字?|{_COUNTED}{wanted}"
    return wanted if re.search(r"\d", answer) else f"(?:{_COUNTED})?{wanted}"


def _names(typed: str, answer: str) -> bool:
    """The whole of it is the answer, with nothing added but politeness."""
    wanted = plain(answer)
    if is_same(typed, answer, polite=True):
        return True
    if wordless(wanted) or is_another_character(typed, answer):
        return False
    said = {one for reading in readings(typed) for one in _bare(reading)}
    if re.search(r"\d", wanted):
        said |= set(map(_with_digits, said))
    pattern = _spellings(wanted)
    return any(re.fullmatch(pattern, one) and not _WAVERS.search(one.replace(wanted, "")) for one in said)


def _grades_by_clause(clauses: list[str], answer: str) -> Iterator[Grade]:
    """For a reply that says more than the answer, and takes nothing back."""
    if clauses[1:] and _names(clauses[0], answer) and fold(clauses[1]).startswith("因为"):
        yield "right"
    for clause in clauses[:1] + clauses[-1:]:
        # A short clause beside it is as likely to be another guess as a reason.
        others = [other for other in clauses if other != clause]
        alone = all(len(other) > max(3, len(answer) + 1) and not re.search("[是猜选答]", other) for other in others)
        if alone and _names(clause.rpartition("是")[2], answer):
            yield "likely"


def _grades(typed: str, answer: str) -> Iterator[Grade]:
    if is_same(typed, answer):
        yield "exact"
    if _names(typed, answer):
        yield "right"
    if not _WAVERS.search(fold(typed).replace(fold(answer), "")):
        yield from _grades_by_clause([one.strip() for one in _CLAUSES.split(typed) if one.strip()], answer)
    wanted, words = only_words(answer), only_words(typed)
    for given in {words, _with_digits(words)}:
        for known in {wanted, _with_digits(wanted)}:
            within = known in given or (given in known and 2 * len(given) >= len(known))
            if given and known and (within or SequenceMatcher(None, given, known).ratio() >= NEAR):
                yield "doubtful"


def grade(typed: str, riddle: Riddle) -> Grade:
    earned = {one for answer in riddle.accepted for one in _grades(typed, answer)}
    if "exact" not in earned and any(_names(typed, decoy) for decoy in riddle.decoys):
        return "doubtful" if "right" in earned else "wrong"
    return min(earned, key=get_args(Grade).index, default="wrong")
