"""A character's own words: a line that is said aloud, and the wish."""

import re
from collections.abc import Collection

from rules.core.sentences.grammar import Clause, Opening, Phrasebook
from rules.core.sentences.understood import Certainty, Understood
from rules.core.text.typed import fold

_TONE = "笑着|大声|高声|低声|轻声|冷冷|冷冷地|淡淡地|冷笑着|朗声|厉声|沉声|开口|当众?"
_ALOUD = "说道|喊|喊道|喊话|大喊|大叫|高喊|吼|大吼|怒吼|喝道|问道|笑道|答道|冷笑|放话|宣告"
_SAYS = f"说|{_ALOUD}"
_ONCE = "一声|一句|句|道|一下?"
_HEARERS = "大家|所有人|众人|全场|在场的人|各位|诸位|对面|他们|敌人"
_TO = "对|向|冲|朝|冲着|朝着|对着"
_IF_WON = "如果赢了|要是赢了|如果我赢了|要是我赢了|赢了的话|赢了以后|赢了?"
_LETTER = re.compile(r"\.传信 (\S+) (.+)")
# Before a text, these say that it is not for everyone's ears.
_IN_PRIVATE = re.compile("[信私写书传捎带递发回]|留言|悄悄|偷偷|单独")
_FACING = re.compile(_TO)

SPEECH = Phrasebook(
    rules=[
        Opening(".说 {text}", f"me? {_TONE} {_TO}|跟|和 {_HEARERS} {_TONE} {_SAYS}|讲 {_ONCE}"),
        Opening(".说 {text}", "me? 喊话|台词|我的台词 是?", unless=["ask"]),
    ]
)
# Elsewhere, 我说 only leads into a remark.
IN_COMPANY = Phrasebook(
    rules=[
        Opening(".说 {text}", f"me? {_TONE} {_SAYS} {_ONCE}", unless=["rather"]),
        Opening(".说 {text}", f"me? {_TONE} {_TO} them {_TONE} {_SAYS} {_ONCE}"),
        Opening(".说 {text}", f"me? {_TONE} {_TO} other {_TONE} {_ALOUD} {_ONCE}"),
        Opening(".说 {text}", f"告诉|问 {_HEARERS} {_ONCE}"),
    ],
    quoted="说",
)
WISHING = Phrasebook(
    rules=[
        Opening(".许愿 {text}", f"{_IF_WON} me? 向圣杯|对圣杯|跟圣杯? 许愿|许个愿|许下愿望|许个愿望|祈愿 说|是?"),
        Opening(".许愿 {text}", f"{_IF_WON} me? 愿望|心愿 是|就是|changes|就写|写"),
        Opening(".许愿 {text}", "me? 愿望|心愿", unless=["ask", "later", "neg"]),
    ]
)
ASKED_FOR_A_WISH = Phrasebook(
    {"choice": {"no": "不许愿 不许了 没有愿望 没愿望 不说了 沉默 落幕 跳过 放弃"}},
    labels={"grail.wish.silence": "拒绝"},
    awaited="许愿",
)


def to_those_present(present: Collection[str], fighting: bool, whole: Clause, wish: Understood) -> Understood | None:
    """What is said to somebody who stands there is more likely speech than a letter."""
    meant = [] if wish.certainty is Certainty.DOUBTFUL else wish.readings[:1]
    if meant and (letter := _LETTER.fullmatch(meant[0])):
        heading = whole.text[: whole.text.rfind(letter[2])].replace(letter[1], "")
        if letter[1] not in present or _IN_PRIVATE.search(fold(heading)):
            return None
        # A talk lasts until the next deadline, and meanwhile 跟他说 is how people write to him.
        if not (fighting or _FACING.search(fold(heading))):
            return None
        return Understood([f".说 {letter[2]}", *meant], Certainty.EVEN, "guess")
    first, rest = whole.tokens[:1], whole.tokens[1:]
    if not (rest and first[0].tags.get("other") in present) or "\n" in whole.text.strip():
        return None
    # 苏白你居然… calls to her, and 苏白居然… is a remark to us.
    if not (fold(whole.typed(rest)).startswith(("你", "您")) or ("you" in whole.kinds and rest[0].gap and not meant)):
        return None
    others = [] if wish.looks else meant
    certainty = Certainty.EVEN if others else Certainty.LIKELY
    return Understood([f".说 {whole.text.strip()}", *others], certainty, "guess", glosses=wish.glosses)
