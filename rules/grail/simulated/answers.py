"""A simulated player's answers to the day's questions."""

from random import Random

from rules.core.model.state import Move, Prompt
from rules.grail.battle import asking, flow
from rules.grail.battle.hand import show_play
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.day.approaches import APPROACH
from rules.grail.day.contracts import CONTRACT
from rules.grail.day.ending import WISH
from rules.grail.day.meetings import MEET
from rules.grail.day.provoke import LINGER
from rules.grail.intel import alliances
from rules.grail.model.scenes import Approach, Manner, Plan, Tactic
from rules.grail.model.units import Stance
from rules.grail.simulated import dealings
from rules.grail.simulated.view import View

_WISHES = ("让它留在这个时代", "把这些天毁掉的东西都修好", "让倒下的人都回家", "想再见一个人一面", "一辈子不用早起")


def _pick(prompt: Prompt, value: str) -> Move:
    return Move("choose", str(next(choice.number for choice in prompt.choices if choice.value == value)))


def _approach(view: View, prompt: Prompt, whim: Random) -> str:
    fair = [choice for choice in prompt.choices if choice.value and not choice.label.facts.get("betrays")]
    offered = {choice.value: Approach.model_validate_json(choice.value) for choice in fair}
    # Someone seen with a servant comes first, and anyone else is mostly left in peace.
    armed = {value: approach for value, approach in offered.items() if approach.target in view.armed}
    offered = armed or (offered if whim.random() < 0.4 else {})
    if whim.random() < view.boldness:
        wanted = [Manner.AMBUSH, Manner.ATTACK]
    else:
        wanted = whim.choice([[Manner.PROBE], [Manner.PROBE, Manner.CONTACT], []])
    return next((value for manner in wanted for value in offered if offered[value].manner is manner), "")


def _fight(view: View, prompt: Prompt, whim: Random) -> list[Move]:
    """Starts from the plan that the prompt offers, and varies the basic cards so as not to be read."""
    usual, servant = Plan.model_validate_json(prompt.choices[0].value), view.servant
    if servant is None or len(usual.plays.get(servant.id, ())) < 3:
        return [_pick(prompt, prompt.choices[0].value)]
    if prompt.purpose in view.beaten and whim.random() < 0.8:
        return [Move("declare", Tactic.HOLD)]
    moves = []
    boosted = any(one.name == view.pack.numbers.seal_boost for one in servant.conditions)
    if view.master.seals > (view.servants_left > 3) and not boosted and view.health > 0.4 and whim.random() < 0.25:
        moves.append(Move("seal", "强化"))
    plays = [show_play(play) for play in usual.plays[servant.id]]
    basics = [name for name in plays if name in BASIC_CARDS]
    whim.shuffle(basics)
    words = [basics.pop() if name in BASIC_CARDS else name for name in plays]
    words += [f"御主 {show_play(play)}" for play in usual.plays.get(view.master.id, ()) if play.card]
    # With several enemies the prompt's own plan is taken, since it is already aimed.
    return [
        *moves,
        Move("declare", " ".join(words)) if prompt.purpose in view.duels else _pick(prompt, prompt.choices[0].value),
    ]


def answer(view: View, prompt: Prompt) -> list[Move]:
    kind, whim = prompt.purpose.partition("/")[0], view.whim(prompt.purpose)
    if kind == asking.DECLARE:
        return _fight(view, prompt, whim)
    if kind == WISH:
        return [Move("wish", whim.choice(_WISHES))]
    if kind == alliances.ALLY:
        value = alliances.ACCEPT if dealings.wants_ally(view) and whim.random() < 0.7 else alliances.DECLINE
    elif kind == flow.HELP and prompt.question.facts.get("ally"):
        value = prompt.choices[0].value * (whim.random() < view.health)
    elif kind == MEET and prompt.choices[0].label.facts.get("betrays"):
        value = Stance.TALK
    elif kind == APPROACH:
        value = _approach(view, prompt, whim)
    elif kind == MEET:
        value = Stance.FIGHT if whim.random() < view.boldness else whim.choice([Stance.TALK, Stance.TALK, Stance.LEAVE])
        value = value if any(choice.value == value for choice in prompt.choices) else Stance.TALK
    elif kind in (LINGER, CONTRACT):
        value = whim.choice([choice.value for choice in prompt.choices if choice.value])
    else:
        value = prompt.default.value
    return [_pick(prompt, value)]
