"""A side's move for this round, and the ST directing one in a melee."""

from typing import Literal, NamedTuple

from rules.core import prompts
from rules.core.syntax import Where, for_gm, for_player
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import whole
from rules.core.verbs import reads, verb
from rules.vof.battle import asking, move_forms, moves
from rules.vof.battle.action_words import (
    NONE,
    example_attack,
    own_side,
    require_fighting,
    require_legal,
    take_ability,
    take_attack,
    usage_of,
)
from rules.vof.model import flow
from rules.vof.model.naming import (
    Words,
    require_done,
    sheet_at,
    take_side,
)
from rules.vof.model.state import Action, FateState, FateTurn, Side


class Direction(NamedTuple):
    seat: str
    action: Action


def _require_turn(turn: FateTurn) -> Side:
    side, battle = require_fighting(turn), turn.state.battle
    if side.seat not in battle.waiting:
        # The round has stopped half way, for the ST to settle an ability.
        raise Refusal("vof.orders.has_moved", st=side.seat == GM)
    return side


def _give(turn: FateTurn, purpose: str, value: str) -> None:
    """As the answer to the open question, if there is one: a move may also be changed, or made over a tactic."""
    if prompt := flow.open_prompt(turn.state, purpose):
        prompts.answer(turn, prompt, value)
    turn.state.answers.pop(purpose, None)


def _require_playable(state: FateState, side: Side, action: Action, *, directed: bool = False) -> None:
    require_legal(state, side, action, directed=directed)
    if asking.is_bound(side, action.own):
        raise Refusal("vof.orders.bound", name=side.name, st=side.seat == GM)


def _submit(turn: FateTurn, action: Action | None) -> None:
    state, side = turn.state, own_side(turn)
    if action:
        _require_playable(state, side, action)
    purpose, value = asking.move_purpose(state, side.seat), moves.encode(action) if action else asking.PASS
    if purpose in state.answers:
        asking.note(state, side, state.answers[purpose])
    _give(turn, purpose, value)
    asking.note(state, side, value)
    others = [name for name in asking.awaited(state) if name != side.name]
    shown = moves.label(state, side, action) if action else None
    turn.reply(say("vof.orders.made", action=shown, others=others, paused=bool(state.paused_at)))


def _read_attack(turn: FateTurn, text: str) -> Action:
    side, cursor = own_side(turn), Words(text)
    example = example_attack(turn.state, side, "攻击")
    action = take_attack(turn.state, side, cursor, example)
    require_done(cursor, example)
    return action


def _read_use(turn: FateTurn, text: str) -> Action:
    side, cursor = own_side(turn), Words(text)
    action = take_ability(turn.state, side, cursor, "能力")
    # Checked first, because "name another type" says more than "a word is left over".
    require_legal(turn.state, side, action)
    require_done(cursor, usage_of(side, "能力", action.ability))
    return action


@verb(
    "attack",
    for_player(
        "攻击",
        where=Where.ANYWHERE,
        usage="<己方使魔> <对象> <对方使魔>",
        help="定下这回合的攻击，结算前可以改",
        example=".攻击 力量 ST 月",
        topic="里世界",
        place=160,
    ),
    rewind="dated",
    form=move_forms.attack_form,
)
@reads(_read_attack, needs=_require_turn)
def attack(turn: FateTurn, action: Action) -> None:
    _submit(turn, action)


st_attack = verb(
    "st_attack",
    for_gm(
        "攻击",
        usage="<己方使魔> <对象> <对方使魔>",
        help="围攻中用你的使魔攻击",
        example=".gm 攻击 死神 林秋 月",
        topic="里世界",
        place=320,
    ),
    form=move_forms.attack_form,
)(attack.handler)


@verb(
    "ability",
    for_player(
        "能力",
        where=Where.ANYWHERE,
        usage="<名> [对象]",
        help="这回合使用主动能力，每场一次",
        example=".能力 重击 ST 月",
        topic="里世界",
        place=170,
    ),
    rewind="dated",
    form=move_forms.ability_forms,
)
@reads(_read_use, needs=_require_turn)
def use_ability(turn: FateTurn, action: Action) -> None:
    _submit(turn, action)


st_ability = verb(
    "st_ability",
    for_gm(
        "能力",
        usage="<名> [对象]",
        help="围攻中使用你的使魔的能力",
        example=".gm 能力 重击 林秋 月",
        topic="里世界",
        place=330,
    ),
    form=move_forms.ability_forms,
)(use_ability.handler)


@verb(
    "stand_by",
    for_player("待机", where=Where.ANYWHERE, help="围攻时放弃这次行动", topic="里世界", place=180),
    rewind="dated",
    form=move_forms.stand_by_button,
)
def stand_by(turn: FateTurn, text: str) -> None:
    _require_turn(turn)
    if not turn.state.battle.siege:
        raise Refusal("vof.orders.compulsory")
    _submit(turn, None)


st_stand_by = verb(
    "st_stand_by",
    for_gm("待机", help="放弃本回合剩下的行动", topic="里世界", place=340),
    form=move_forms.stand_by_button,
)(stand_by.handler)


def _require_directing(turn: FateTurn) -> None:
    state = turn.state
    if not (state.stage == "running" and state.in_melee and state.house.melee_directed):
        raise Refusal("vof.orders.cannot_direct")
    if not state.battle.asking:
        raise Refusal("vof.orders.round_under_way")


def _read_direction(turn: FateTurn, text: str) -> Direction | Literal["nobody", "always"]:
    state, cursor, example = turn.state, Words(text), ".gm 操纵 林秋 力量 苏晚 月"
    if whole(text, NONE):
        return "nobody"
    if whole(text, {"自动": True}):
        return "always"
    side = take_side(state, cursor, example)
    if side.seat == GM:
        raise Refusal("vof.orders.st_sits_out")
    action = take_attack(state, side, cursor, example)
    require_done(cursor, example)
    return Direction(side.seat, action)


@verb(
    "direct",
    for_gm(
        "操纵",
        usage="<角色> <其使魔> <对象> <对方使魔>|跳过|自动",
        help="混战中指定一名 PC 这回合的攻击；「自动」是以后每回合都打目标",
        example=".gm 操纵 林秋 力量 苏晚 月",
        topic="里世界",
        place=370,
    ),
    form=move_forms.direction_forms,
)
@reads(_read_direction, needs=_require_directing)
def direct(turn: FateTurn, direction: Direction | Literal["nobody", "always"]) -> None:
    state = turn.state
    if isinstance(direction, Direction):
        _require_playable(state, sheet_at(state, direction.seat), direction.action, directed=True)
        value, shown = f"{direction.seat} {moves.encode(direction.action)}", asking.direction_label(state, *direction)
    else:
        value = asking.PASS if direction == "nobody" else asking.ALWAYS
        shown = say(f"vof.battle.direct_{direction}")
    _give(turn, asking.direction_purpose(state), value)
    asking.note_direction(state, value)
    turn.reply(say("core.chosen", label=shown))
