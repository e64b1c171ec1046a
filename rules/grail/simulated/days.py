"""A simulated player's order for the day."""

from random import Random

from rules.core.model.state import Move
from rules.grail.content.board import Action
from rules.grail.simulated import dealings
from rules.grail.simulated.view import View

_PREPARATIONS = ("布下警戒结界", "埋下陷阱", "藏好备用的礼装", "打听最近的生面孔", "建一处工房")
_DISTURBANCES = ("引爆地脉里积存的魔力", "切断整片街区的供电", "吸取路人的生命力", "散布谣言 有人在{}见到了御主")


def _hunting_ground(view: View, whim: Random) -> str:
    """With few servants left, all look for each other at the Grail, or in the middle of the city, as people would."""
    board = view.pack.board
    places = [place for place in view.places if place not in board.peaceful] or view.places
    leads = [one.notes.seen_at for one in view.strangers if one.notes.last_day >= view.day - 1 and not one.harmless]
    if (view.servants_left <= 3 or view.grail) and whim.random() < 0.6:
        middle = view.grail if view.grail in places else places[0]
        return whim.choice([place for place in board.around(middle) if place in places])
    return (
        whim.choice([spot for spot in leads if spot in places] or places)
        if whim.random() < 0.3
        else whim.choice(places)
    )


def _hunt(view: View, whim: Random) -> str:
    ground = view.mark("阵地") or view.mark("陷阱") or view.mark("工房")
    quarry = [
        one
        for one in view.strangers
        if one.notes.last_day >= view.day - 2 and one.notes.seen_at and not (one.harmless or one.ally)
        if one.servant or one.notes.heard_day >= view.day - 1
    ]
    if ground and ground not in view.pack.board.peaceful and whim.random() < 0.6:
        return f"{ground} {Action.PROVOKE}"
    if quarry and whim.random() < 0.25:
        return f"跟踪 {whim.choice(quarry).word}"
    errands = [Action.PROVOKE, Action.SCOUT, f"{Action.DEPLOY} 埋伏", f"{Action.DEPLOY} 埋下陷阱"]
    return f"{_hunting_ground(view, whim)} {whim.choices(errands, [6, 4, 0.5, 0.5])[0]}"


def _crafts(view: View) -> list[str]:
    """None for a servant that has no skill of its own to work with."""
    skills = view.servant.skills if view.servant else []
    plain = any(one.name in skills[-1:] for one in view.pack.class_skills)
    return [] if plain else [name for name in ("阵地制作", "道具制作") if name in skills]


def _potter(view: View, whim: Random, place: str) -> str:
    crafts, tip = _crafts(view), view.side.tip
    noticed = [spot for spot in view.noticed if spot in view.places]
    shelters = [one for one in view.places if view.pack.place(one).shelter]
    if shelters and not (view.servant or view.strays) and whim.random() < 0.4:
        return f"{shelters[0]} {Action.INTERACT}"
    if view.servant and view.health < 0.5 and whim.random() < 0.5:
        return f"{place} {Action.DEPLOY} {'换装' if view.wanted else '躲起来养伤'}"
    if view.servant and crafts and whim.random() < 0.7:
        return f"{place} {Action.DEPLOY} {crafts[-1] if view.mark('阵地') else crafts[0]} {view.servant.skills[-1]}"
    if tip and not view.strays and whim.random() < 0.5:
        return f"{tip.place} {Action.INTERACT}"
    if noticed and not view.strays and whim.random() < 0.4:
        return f"{whim.choice(noticed)} {Action.INTERFERE} 炸掉这里"
    options = [one.name for one in view.pack.place(place).interactions] or [""]
    errands = [
        f"{Action.INTERACT} {whim.choice(options)}",
        Action.SCOUT,
        f"{Action.DEPLOY} {whim.choice(_PREPARATIONS)}",
    ]
    errands.append(f"{Action.INTERFERE} {whim.choice(_DISTURBANCES).format(whim.choice(view.places))}")
    return f"{place} {whim.choices(errands, [5, 3, 2, 1])[0]}"


def _order(view: View) -> str:
    whim, board, friend = view.whim("order"), view.pack.board, dealings.ally(view)
    place = whim.choice(board.regions[whim.choice(view.strays)] if view.strays else view.places)
    if (victim := dealings.would_betray(view)) and whim.random() < 0.6:
        return f"跟随 {victim.word} 背叛"
    if view.servant and "阵地制作" in _crafts(view) and view.day == 1:
        return f"{place} {Action.DEPLOY} 阵地制作 {view.servant.skills[-1]}"
    if friend and not (view.strays or view.side.parting) and whim.random() < 0.25:
        return f"跟随 {friend.word}"
    return _hunt(view, whim) if whim.random() < view.boldness else _potter(view, whim, place)


def _revise_tactics(view: View) -> list[Move]:
    threshold, tactics = 35 if view.servants_left > 2 else 20, view.side.tactics
    card = next(iter(view.attack_cards(view.master)), "")
    if (tactics.retreat_below, tactics.master.card if tactics.master else "") == (threshold, card):
        return []
    return [Move("tactics", f"撤退 {threshold} 御主 {card or '无'}")]


def plan(view: View) -> list[Move]:
    return [*_revise_tactics(view), *dealings.before_orders(view), Move("order", _order(view).strip())]
