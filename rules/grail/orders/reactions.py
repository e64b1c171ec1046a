"""`遇到 <应对>`: what an order says to do on coming across someone, in that form or in a plain clause."""

import re
from functools import cache

from rules.core.text.notices import Refusal
from rules.core.text.typed import CLOSING, SEPARATORS, Cursor, excerpt, fold, whole
from rules.grail.content.board import Action
from rules.grail.model.kinds import CUSTOM_ACTIONS
from rules.grail.model.standing import MEETING, SCOUTING
from rules.grail.model.units import Order, Stance

LONE_MASTER = "落单的御主"
# Words that come to the same thing. Whichever of a group the question offers is meant.
_ALIKE = (
    ("潜伏", "离开", "不理", "继续潜伏", "隐藏", "躲", "躲开", "躲起来", "回避", "走", "跑", "撤", "无视"),
    ("接触", "交谈", "对话", "聊", "聊聊", "谈谈", "搭话"),
    ("进攻", "战斗", "突袭", "开战", "开打", "动手", "攻击", "打"),
    ("突袭", "战斗", "偷袭", "袭击", "伏击"),
    ("试探",),
    ("亮出令咒", "亮令咒"),
)
_WORDS = {word: word for group in _ALIKE for word in group}
_BREAK = r"\s,;。"
_CLAUSE = re.compile(
    rf"(?<![^{_BREAK}])(?P<opening>(?:如果|要是|假如|一旦|若)?(?:[遇碰看][到见]|见到|发现|遇上|见|遇)了?)[\s:]{{0,3}}"
    r"(?:(?P<lone>(?:落单|单独|独行)的?御主)|(?P<anyone>有?人|别人|任何人|敌人|对手))?(?:的话|时)?[\s,]{0,3}"
    rf"(?:就|则|便|先|直接){{0,2}}\s?(?P<word>{'|'.join(_WORDS)})(?:他们?|她|对方|一下)?(?![^{_BREAK}.!])"
)
CONDITION = re.compile("如果|要是|假如|除非|一旦|若")
_RESERVATION = re.compile(rf"{CONDITION.pattern}|[不别但只]|否则|除了|[遇碰看][到见]|发现|就")


@cache
def meanings(offered: tuple[str, ...]) -> dict[str, str]:
    """Every word for one of these answers."""
    words = {
        word: answer for group in _ALIKE if (answer := next((x for x in group if x in offered), "")) for word in group
    }
    return words | {word: word for word in offered}


def answers_for(action: Action) -> tuple[str, ...]:
    return (SCOUTING if action is Action.SCOUT else MEETING).words


def _refusal(order: Order, typed: str, command: str) -> Refusal:
    answers = list(answers_for(order.action))
    return Refusal(
        "grail.bad_reaction",
        typed=excerpt(typed),
        spot=order.spot,
        action=order.action,
        answers=answers,
        command=command,
    )


def take_reaction(order: Order, command: str, *, has_seals: bool) -> None:
    """Moves it out of the description. A clause that can be honoured only in part stays there whole."""
    text, scouting = order.text, order.action is Action.SCOUT
    known = meanings(answers_for(order.action))
    if scouting and (bare := whole(text, known)):
        order.reaction, order.text = bare, ""
        return
    found = _CLAUSE.search(fold(text))
    if found is None:
        cursor = Cursor(text)
        if cursor.match(r"遇到(?![^\s:])") and (typed := cursor.word(), cursor.done)[1]:
            raise _refusal(order, typed, command)
        return
    edges = SEPARATORS + "，；"
    rest = f"{text[: found.start()].rstrip(edges)} {text[found.end() :].lstrip(edges + CLOSING + '！')}".strip()
    reaction = known.get(found["word"])
    if found["opening"] == "遇到" and not (found["lone"] or found["anyone"] or "就" in found[0]):
        if reaction is None:
            raise _refusal(order, found["word"], command)
        if reaction in ("试探", "突袭", Stance.FIGHT) and CONDITION.search(fold(rest)):
            return
    elif order.action in CUSTOM_ACTIONS or _RESERVATION.search(fold(rest)):
        return
    if reaction is None or (found["lone"] and not scouting):
        return
    order.reaction = Stance.TALK if reaction == Stance.SHOW_SEALS and not has_seals else reaction
    order.lone_master, order.text = bool(found["lone"]), rest


def spell_reaction(order: Order) -> str:
    """What follows 遇到."""
    return f"{LONE_MASTER}就" * order.lone_master + order.reaction
