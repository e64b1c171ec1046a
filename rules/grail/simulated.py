"""Simulated players. Each is handed its own view and nothing else, and answers with what a person would type."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from rules.core.dice import derive
from rules.core.model.state import Move, Prompt
from rules.core.text.notices import GM
from rules.grail.battle import asking, targets
from rules.grail.battle.hand import show_play
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.content.board import Action
from rules.grail.content.pack import GrailPack, Identity
from rules.grail.day.approaches import APPROACH
from rules.grail.day.contracts import CONTRACT, strays
from rules.grail.day.meetings import MEET
from rules.grail.day.provoke import LINGER
from rules.grail.model import cases
from rules.grail.model.scenes import Approach, Manner, Plan
from rules.grail.model.state import GrailState
from rules.grail.model.units import Side, Stance, Unit

_SURNAMES, _GIVEN_NAMES = "林苏沈顾叶温江许周陆程孟", "秋白岚舟微遥澈宁棠野砚弦"
_PREPARATIONS = ("布下警戒结界", "藏好备用的礼装", "摸清撤退的路线")
_DISTURBANCES = ("引爆地脉里积存的魔力", "切断整片街区的供电", "放出大群使魔")
# How many days of circling it takes before a simulated player is fully set on fighting.
_PATIENCE = 7


@dataclass
class View:
    """All that one side may know."""

    side: Side
    master: Unit
    servant: Unit | None
    day: int
    servants_left: int
    prompts: Sequence[Prompt]
    # Where a master without a servant feels one waiting.
    strays: Sequence[str]
    # Where its own field stands, if it has one.
    field: str | None
    pack: GrailPack
    # Private luck, which tells nothing about any roll of the game.
    luck: int
    # The purposes of its declarations in battles against a single side.
    duels: Sequence[str]

    def whim(self, about: str) -> Random:
        return Random(f"{self.luck}/{self.day}/{about}")

    @property
    def health(self) -> float:
        return self.servant.life / self.servant.max_life if self.servant else 0

    @property
    def boldness(self) -> float:
        """The chance of seeking a fight: it grows as the war goes on, and shrinks with wounds."""
        urgency = min(1.0, 0.35 + self.day / _PATIENCE)
        return urgency * min(1.0, max(0.0, self.health * 2.5 - 0.9 + self.day / 25)) if self.servant else 0

    def attack_cards(self, unit: Unit) -> list[str]:
        held = [self.pack.abilities.get(name) for name in (*unit.spells, *unit.items)]
        usable = [one for one in held if one and one.card and not one.card.ruling and one.mana <= unit.mana]
        ranked = sorted(usable, key=lambda one: -(one.card.hits * one.card.power + one.card.heal) if one.card else 0)
        return [one.name for one in ranked if one.card and (one.card.hostile or one.card.on == "搭档")]


def view_of(state: GrailState, pack: GrailPack, seat: str) -> View:
    servant = state.servant_of(seat)
    felt = [] if servant or state.period != "orders" else sorted({one.lingers for one in strays(state)})
    luck = derive(state.seed, f"whim/{seat}", 2**32)
    waiting = state.prompts_for(seat)
    field = next((mark.spot for mark in state.marks if (mark.kind, mark.side) == ("阵地", seat)), None)
    duels = [
        asking.purpose(battle, seat)
        for battle in state.battles
        for team in battle.teams
        if team.side == seat and not targets.must_aim(state, battle, team)
    ]
    side, master = state.sides[seat], state.units[seat]
    return View(side, master, servant, state.day, state.servants_left, waiting, felt, field, pack, luck, duels)


def _make_sheet(view: View, taken_seats: int) -> list[Move]:
    whim, moves = view.whim("sheet"), []
    if not view.side.dice:
        # By the public order of signing up, so that no two simulated players share a name.
        name = _SURNAMES[taken_seats % len(_SURNAMES)] + _GIVEN_NAMES[(taken_seats + taken_seats // 12) % 12]
        moves += [Move("create", name), Move("identity", whim.choices(list(Identity), [6, 2, 1])[0])]
    if view.side.seat not in view.side.presets:
        moves.append(Move("preset", f"{whim.choice(view.pack.board.places)} {Action.SCOUT}"))
    return moves


def _hunting_ground(view: View, whim: Random) -> str:
    """With few servants left, all look for each other in the middle of the city, as people would."""
    board = view.pack.board
    places = [place for place in board.places if place not in board.peaceful] or board.places
    leads = [known.seen_at for known in view.side.known.values() if known.seen_day >= view.day - 1 and not known.gone]
    if view.servants_left <= 3 and whim.random() < 0.6:
        return whim.choice([place for place in board.around(places[0]) if place in places])
    return (
        whim.choice([spot for spot in leads if spot in places] or places)
        if whim.random() < 0.3
        else whim.choice(places)
    )


def _plan_day(view: View) -> list[Move]:
    whim, servant, board = view.whim("order"), view.servant, view.pack.board
    place = whim.choice(board.regions[whim.choice(view.strays)] if view.strays else board.places)
    crafts = [name for name in ("阵地制作", "道具制作") if servant and name in servant.skills]
    if servant and any(one.name in servant.skills[-1:] for one in view.pack.class_skills):
        # It has no skill of its own to work with.
        crafts = []
    bold = whim.random() < view.boldness
    if bold and view.field and view.field not in board.peaceful and whim.random() < 0.6:
        order = f"{view.field} {Action.PROVOKE}"
    elif servant and "阵地制作" in crafts and view.day == 1:
        order = f"{place} {Action.DEPLOY} 阵地制作 {servant.skills[-1]}"
    elif bold:
        order = f"{_hunting_ground(view, whim)} {whim.choices([Action.PROVOKE, Action.SCOUT], [3, 2])[0]}"
    elif servant and crafts and whim.random() < 0.7:
        order = f"{place} {Action.DEPLOY} {crafts[-1] if view.field else crafts[0]} {servant.skills[-1]}"
    else:
        options = [one.name for one in view.pack.place(place).interactions] or [""]
        errands = [f"{Action.INTERACT} {whim.choice(options)}", Action.SCOUT]
        errands += [f"{Action.DEPLOY} {whim.choice(_PREPARATIONS)}", f"{Action.INTERFERE} {whim.choice(_DISTURBANCES)}"]
        order = f"{place} {whim.choices(errands, [5, 3, 2, 1])[0]}"
    return [*_revise_tactics(view), Move("order", order.strip())]


def _revise_tactics(view: View) -> list[Move]:
    threshold, tactics = 35 if view.servants_left > 2 else 20, view.side.tactics
    card = next(iter(view.attack_cards(view.master)), "")
    if (tactics.retreat_below, tactics.master.card if tactics.master else "") == (threshold, card):
        return []
    return [Move("tactics", f"撤退 {threshold} 御主 {card or '无'}")]


def _pick(prompt: Prompt, value: str) -> Move:
    return Move("choose", str(next(choice.number for choice in prompt.choices if choice.value == value)))


def _approach(view: View, prompt: Prompt, whim: Random) -> str:
    offered = {
        choice.value: Approach.model_validate_json(choice.value).manner for choice in prompt.choices if choice.value
    }
    if whim.random() < view.boldness:
        wanted = [Manner.AMBUSH, Manner.ATTACK]
    else:
        wanted = whim.choice([[Manner.PROBE], [Manner.PROBE, Manner.CONTACT], []])
    return next((value for manner in wanted for value in offered if offered[value] is manner), "")


def _fight(view: View, prompt: Prompt, whim: Random) -> list[Move]:
    """Starts from the plan that the prompt offers, and varies the basic cards so as not to be read."""
    usual, servant = Plan.model_validate_json(prompt.choices[0].value), view.servant
    if servant is None or len(usual.plays.get(servant.id, ())) < 3:
        return [_pick(prompt, prompt.choices[0].value)]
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


def _answer(view: View, prompt: Prompt) -> list[Move]:
    kind, whim = prompt.purpose.partition("/")[0], view.whim(prompt.purpose)
    if kind == asking.DECLARE:
        return _fight(view, prompt, whim)
    if kind == APPROACH:
        value = _approach(view, prompt, whim)
    elif kind == MEET:
        value = Stance.FIGHT if whim.random() < view.boldness else whim.choice([Stance.TALK, Stance.TALK, Stance.LEAVE])
        value = value if any(choice.value == value for choice in prompt.choices) else Stance.TALK
    elif kind in (LINGER, CONTRACT):
        value = whim.choice([choice.value for choice in prompt.choices if choice.value])
    else:
        value = prompt.default.value
    return [_pick(prompt, value)]


def _gm_moves(state: GrailState) -> list[Move]:
    if cases.ruling_prompts(state):
        return [Move("rule", "全部")]
    if waiting := state.prompts_for(GM):
        return [Move("choose", str(waiting[0].choices[0].number))]
    return [Move("publish")] if state.stage == "running" and state.period == "review" and not state.battles else []


def moves(state: GrailState, pack: GrailPack, seat: str) -> Sequence[Move]:
    if seat == GM:
        return _gm_moves(state)
    side = state.sides.get(seat)
    if side is None or state.stage == "ended":
        return []
    if state.stage == "lobby":
        return _make_sheet(view_of(state, pack, seat), list(state.sides).index(seat))
    if waiting := state.prompts_for(seat):
        return _answer(view_of(state, pack, seat), waiting[0])
    if state.period == "orders" and state.in_play(seat) and seat not in side.orders:
        return _plan_day(view_of(state, pack, seat))
    return []
