"""Simulated players. Each is handed its own view and nothing else, and answers with what a person would type."""

from collections.abc import Sequence

from rules.core.model.state import Move
from rules.core.text.notices import GM
from rules.grail.content.board import Action
from rules.grail.content.pack import GrailPack, Identity
from rules.grail.model import cases
from rules.grail.model.state import GrailState
from rules.grail.simulated import answers, days
from rules.grail.simulated.view import View, view_of

_SURNAMES, _GIVEN_NAMES = "林苏沈顾叶温江许周陆程孟", "秋白岚舟微遥澈宁棠野砚弦"


def _make_sheet(view: View, taken_seats: int) -> list[Move]:
    whim, moves = view.whim("sheet"), []
    if not view.side.dice:
        # By the public order of signing up, so that no two simulated players share a name.
        name = _SURNAMES[taken_seats % len(_SURNAMES)] + _GIVEN_NAMES[(taken_seats + taken_seats // 12) % 12]
        moves += [Move("create", name), Move("identity", whim.choices(list(Identity), [6, 2, 1])[0])]
    if view.side.seat not in view.side.presets:
        moves.append(Move("preset", f"{whim.choice(view.pack.board.places)} {Action.SCOUT}"))
    return moves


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
        return answers.answer(view_of(state, pack, seat), waiting[0])
    if state.period == "orders" and state.in_play(seat) and seat not in side.orders:
        return days.plan(view_of(state, pack, seat))
    return []
