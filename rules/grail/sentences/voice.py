"""A character's own words: a line that is said aloud, and the wish."""

from rules.core.sentences.grammar import Opening, Phrasebook

_TONE = "笑着|大声|高声|低声|轻声|冷冷|冷冷地|淡淡地|冷笑着|朗声|厉声|沉声|开口|当众?"
_SAYS = "说|说道|喊|喊道|喊话|大喊|大叫|高喊|吼|大吼|怒吼|喝道|问道|笑道|答道|冷笑|放话|宣告"
_ONCE = "一声|一句|句|道|一下?"
_HEARERS = "大家|所有人|众人|全场|在场的人|各位|诸位|对面|他们|敌人"
_TO = "对|向|冲|朝|冲着|朝着|对着"
_IF_WON = "如果赢了|要是赢了|如果我赢了|要是我赢了|赢了的话|赢了以后|赢了?"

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
