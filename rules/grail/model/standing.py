"""Which choice a side's instructions stand for: the 应对 given with an order, and the entries of `.战术`.

Only what the side has seen goes into a pick, since the pick is shown to it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.model.state import Choice
from rules.core.text.notices import Text
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.content.board import Action
from rules.grail.model.scenes import Approach, Manner, Party
from rules.grail.model.state import GrailState
from rules.grail.model.units import BETRAY, Order, Stance, Tactics, Unit

# A scout's 应对, and what comes to the same face to face.
STANCE_FOR = {"潜伏": Stance.LEAVE, "接触": Stance.TALK, "突袭": Stance.FIGHT}

# What a confirmation says of a master.
_MASTER = "参战者"


class Asked(NamedTuple):
    state: GrailState
    party: Party
    choices: Sequence[Choice]

    @property
    def tactics(self) -> Tactics:
        return self.state.sides[self.party.side].tactics

    def valued(self, value: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.value == value), None)

    @property
    def nothing(self) -> Choice:
        """The choice of staying out of it."""
        return self.valued("") or self.choices[-1]

    @property
    def wounded(self) -> bool:
        return any(unit.life * 2 < unit.max_life for unit in self.state.members(self.party))


def _seen(asked: Asked, target: str) -> dict[str, Unit | None]:
    """By id, those who were seen in a party. A bystander is None."""
    state, known = asked.state, asked.state.sides[asked.party.side].known
    if target not in state.units:
        return {target: None}
    members = state.members(state.party(target))
    return {unit.id: unit for unit in members if unit.id in known and known[unit.id].seen_day == state.day}


def _approaches(asked: Asked, manners: Sequence[str], *, lone_master: bool = False) -> list[Choice]:
    """The best first: the named target, then someone confirmed, then anyone with a servant."""
    tactics, known = asked.tactics, asked.state.sides[asked.party.side].known
    ranked = []
    for choice in asked.choices:
        if not choice.value or (approach := Approach.model_validate_json(choice.value)).manner not in manners:
            continue
        seen = _seen(asked, approach.target)
        armed = any(unit and unit.is_servant for unit in seen.values())
        confirmed = any(one in known and known[one].confirmed for one in seen)
        masters = [one for one in seen if one in known and any(x.value == _MASTER for x in known[one].clues.values())]
        allied = any(unit and asked.state.allied(asked.party.side, unit.side) for unit in seen.values())
        if (
            seen.keys().isdisjoint(tactics.spared)
            and (approach.manner is Manner.CONTACT or not allied)
            and (not lone_master or len(masters) == len(seen) == 1)
        ):
            costly = approach.card not in BASIC_CARDS
            rank = tactics.target not in seen, not confirmed, not armed, manners.index(approach.manner), costly
            ranked.append((rank, choice))
    return [choice for _, choice in sorted(ranked, key=lambda pair: pair[0])]


def _approach(asked: Asked, word: str) -> Choice:
    # Someone who is not hidden can only attack openly.
    manners = [word, Manner.ATTACK] if word == Manner.AMBUSH else [word]
    return next(iter(_approaches(asked, manners)), asked.nothing)


def _stance(asked: Asked, word: str) -> Choice:
    state, facing = asked.state, asked.party.facing
    among_allies = facing and all(state.allied(asked.party.side, state.units[one].side) for one in facing)
    if among_allies and (word == Stance.FIGHT or (word == Stance.LEAVE and not asked.tactics.wrote("meeting"))):
        word = Stance.TALK
    if word == Stance.FIGHT and not set(asked.party.facing).isdisjoint(asked.tactics.spared):
        word = Stance.LEAVE
    return asked.valued(word) or asked.valued(Stance.TALK) or asked.nothing


def _change(asked: Asked, word: str) -> Choice:
    reckless = asked.party.order.action is Action.PROVOKE and asked.wounded and not asked.tactics.wrote("change")
    return asked.choices[-1 if word == "放弃" or reckless else 0]


def _extra(asked: Asked, word: str) -> Choice:
    if word == "休息" or (asked.wounded and not asked.tactics.wrote("extra")):
        return asked.nothing
    here = (
        one
        for one in asked.choices
        if one.value and Order.model_validate_json(one.value).spot == asked.party.order.spot
    )
    return next(here, asked.choices[0])


def _yes_or_no(asked: Asked, word: str) -> Choice:
    return asked.choices[0] if word in ("前往", "接受") else asked.nothing


def _yes_or_silence(asked: Asked, word: str) -> Choice:
    """Not answering is no refusal, which the other side would be told of."""
    return asked.choices[0] if word == "接受" else Choice(value="", label=asked.choices[-1].label)


class Entry(NamedTuple):
    """The part of `.战术` that answers one kind of question."""

    name: str
    # Of `Tactics`.
    field: str
    words: tuple[str, ...]
    example: str
    pick: Callable[[Asked, str], Choice]

    @property
    def line(self) -> str:
        return f".战术 {self.name} {self.example}"


SCOUTING = Entry("侦察", "scouting", ("潜伏", "试探", "突袭", "接触"), "接触", _approach)
MEETING = Entry("遭遇", "meeting", ("交谈", "亮出令咒", "离开", "战斗"), "交谈", _stance)
PROVOKED = Entry("挑衅", "provoked", ("不理", "接触", "进攻", "突袭"), "不理", _approach)
# By the message that asks.
ENTRIES = {
    "grail.approach.question": SCOUTING,
    "grail.meeting.question": MEETING,
    "grail.provoke.question": PROVOKED,
    "grail.change.question": Entry("变故", "change", ("照旧", "放弃"), "照旧", _change),
    "grail.provoke.unanswered": Entry("追加", "extra", ("互动", "休息"), "互动", _extra),
    "grail.battle.asked": Entry("增援", "summons", ("前往", "不去"), "前往", _yes_or_no),
    "grail.contract.question": Entry("缔约", "contract", ("接受", "拒绝"), "接受", _yes_or_no),
    "grail.alliance.question": Entry("结盟", "alliance", ("接受", "拒绝"), "接受", _yes_or_silence),
}


def by_tactics(state: GrailState, party: Party, question: Text, choices: Sequence[Choice]) -> Choice:
    """What happens if nobody answers."""
    asked, entry = Asked(state, party, choices), ENTRIES[question.key]
    # Whoever lies in wait has said what for.
    lurking = entry is SCOUTING and party.order.action is Action.DEPLOY and not asked.tactics.wrote(entry.field)
    return entry.pick(asked, Manner.AMBUSH if lurking else getattr(asked.tactics, entry.field))


def by_order(state: GrailState, party: Party, question: Text, choices: Sequence[Choice]) -> Choice | None:
    """The answer that came with the order. None if the order does not cover this, and the player is to be asked."""
    asked, entry, order = Asked(state, party, choices), ENTRIES[question.key], party.order
    word = order.reaction
    if entry is SCOUTING:
        word = next((manner for manner, stance in STANCE_FOR.items() if stance == word), word)
    if word and (entry is SCOUTING or (entry is PROVOKED and party.hidden)) and word in SCOUTING.words:
        if order.lone_master:
            return next(iter(_approaches(asked, [word], lone_master=True)), None)
        offered = {Approach.model_validate_json(choice.value).manner for choice in choices if choice.value}
        return _approach(asked, word) if word == "潜伏" or word in offered else None
    if word and question.facts.get("hunting"):
        return _approach(asked, Manner.ATTACK if word == Stance.FIGHT else "")
    if entry is MEETING and not order.lone_master and (stance := STANCE_FOR.get(word, word)) in MEETING.words:
        return (
            _stance(asked, stance) if stance != Stance.FIGHT or asked.valued(stance) or asked.valued(BETRAY) else None
        )
    return None
