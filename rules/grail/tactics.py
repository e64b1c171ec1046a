"""`.战术`: standing orders, which answer for a player who is away. And `.使用`, a card played outside battle."""

from typing import NamedTuple

from rules.core.notices import Refusal, Text, say
from rules.core.typed import SWITCH, Cursor, whole
from rules.core.verbs import reads
from rules.grail import cards
from rules.grail.abilities import BASIC_CARDS, Ability
from rules.grail.battle.declare import take_play
from rules.grail.battle.hand import show_play
from rules.grail.orders import living_side
from rules.grail.sheet import own_master
from rules.grail.state import War
from rules.grail.units import Play, Stance, Tactics, Unit

MOST_LISTED = 12
_PARTS = {"出牌": "cards", "出招": "cards", "顺序": "cards", "御主": "master", "撤退": "retreat", "救援": "rescue"}
_PARTS |= {"遭遇": "meeting", "相遇": "meeting", "重置": "reset", "默认": "reset"}
_STANCES = {one.value: one for one in (Stance.TALK, Stance.LEAVE, Stance.FIGHT)}
_STANCES |= {"对话": Stance.TALK, "回避": Stance.LEAVE, "开战": Stance.FIGHT}
_NONE = ("无", "默认", "关")


def describe(tactics: Tactics) -> Text:
    return say(
        "grail.tactics.lines",
        cards=[show_play(play) for play in tactics.cards],
        master=show_play(tactics.master) if tactics.master else "",
        retreat=tactics.retreat_below,
        rescue=tactics.rescue,
        meeting=tactics.meeting,
    )


def _read_cards(cursor: Cursor, names: list[str]) -> list[Play] | None:
    if cursor.take_word(_NONE):
        return []
    plays = list(iter(lambda: take_play(cursor, names), None))
    return plays if 0 < len(plays) <= MOST_LISTED and all(play.kind != "护卫" for play in plays) else None


def _read_part(turn: War, master: Unit, tactics: Tactics, cursor: Cursor) -> bool:
    servant = turn.state.servant_of(master.id)
    part = cursor.take(_PARTS) or "cards"
    if part == "cards":
        plays = _read_cards(cursor, list(cards.playable(turn, servant) if servant else BASIC_CARDS))
        tactics.cards = plays or []
        return plays is not None
    if part == "master":
        plays = _read_cards(cursor, list(cards.playable(turn, master)))
        tactics.master = plays[0] if plays else None
        return plays is not None and len(plays) <= 1 and all(play.kind in ("card", "防御", "待机") for play in plays)
    if part == "retreat":
        percent = 0 if cursor.take_word(["无", "关", "从不"]) else cursor.number()
        cursor.take_word(["%"])
        tactics.retreat_below = percent or 0
        return percent is not None and percent <= 100
    if part == "rescue":
        rescue = cursor.take(SWITCH)
        tactics.rescue = bool(rescue)
        return rescue is not None
    if part == "meeting":
        stance = cursor.take(_STANCES)
        tactics.meeting = stance or Stance.LEAVE
        return stance is not None
    for name, value in Tactics():
        setattr(tactics, name, value)
    return True


class Revision(NamedTuple):
    tactics: Tactics
    # The fields of it that were given. The others stay as they are.
    given: list[str]


def _read_revision(turn: War, text: str) -> Revision | None:
    master, cursor, tactics = own_master(turn), Cursor(text), Tactics()
    while not cursor.done:
        typed = cursor.peek()
        if not _read_part(turn, master, tactics, cursor):
            raise Refusal("grail.tactics.bad", typed=cursor.peek() or typed, usage=say("grail.tactics.usage"))
    return Revision(tactics, sorted(tactics.model_fields_set)) if tactics.model_fields_set else None


@reads(_read_revision, needs=own_master)
def set_tactics(turn: War, revision: Revision | None) -> None:
    tactics = turn.state.sides[turn.actor].tactics
    if revision:
        for name in revision.given:
            setattr(tactics, name, getattr(revision.tactics, name))
    usage = None if revision else say("grail.tactics.usage")
    turn.reply(say("grail.tactics.shown", changed=revision is not None, lines=describe(tactics), usage=usage))


def _peaceful_cards(turn: War) -> dict[str, tuple[Unit, Ability]]:
    return {
        name: (unit, ability)
        for unit in turn.state.roster(turn.actor)
        for name, ability in cards.playable(turn, unit).items()
        if not (card := cards.card_of(ability)).hostile
        and (card.heal or card.restores_mana or card.grants or card.ruling)
    }


def _read_card(turn: War, text: str) -> str:
    return whole(text, {name: name for name in _peaceful_cards(turn)}) or ""


@reads(_read_card, needs=living_side)
def use_card(turn: War, name: str) -> None:
    state, side, peaceful = turn.state, turn.state.sides[turn.actor], _peaceful_cards(turn)
    if name not in peaceful:
        raise Refusal("grail.use.which", names=list(peaceful))
    unit, ability = peaceful[name]
    friend = cards.beneficiary(turn, unit, ability)
    obstacles = {
        "battle": any(team.side == side.seat for battle in state.battles for team in battle.teams),
        "used": name in side.used_today,
        "mana": not cards.affordable(turn, unit, ability),
        "nobody": friend is None,
    }
    if why := next((why for why, holds in obstacles.items() if holds), None):
        raise Refusal("grail.use.refused", name=name, why=why)
    side.used_today.append(name)
    cards.pay(turn, unit, ability)
    used = say("grail.use.done", who=unit.name, name=name, gains=cards.benefit(turn, unit, ability))
    turn.log(used)
    turn.reply(used)
