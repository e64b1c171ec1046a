"""The move of whoever is on turn, and the ST directing one in a melee."""

from typing import Literal, NamedTuple

from rules.core import prompts
from rules.core.forms import Field, Form, Option
from rules.core.model.state import Prompt
from rules.core.syntax import Where, for_gm, for_player
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import whole
from rules.core.verbs import reads, verb
from rules.vof.battle import turns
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
from rules.vof.model.state import Action, FateTurn, Side


class Direction(NamedTuple):
    seat: str
    action: Action


def _require_turn(turn: FateTurn) -> Side:
    side, state = require_fighting(turn), turn.state
    prompt = flow.open_prompt(state, turns.turn_purpose(state))
    if prompt is None or prompt.seat != side.seat:
        # Between turns it is the ST who is awaited, to direct an attack or settle an ability.
        raise Refusal("vof.orders.not_your_turn", name=state.side(prompt.seat if prompt else GM).name)
    return side


def _submit(turn: FateTurn, action: Action | None) -> None:
    state = turn.state
    if action:
        require_legal(state, own_side(turn), action)
    prompt = flow.open_prompt(state, turns.turn_purpose(state))
    assert prompt is not None
    prompts.answer(turn, prompt, turns.encode(action) if action else turns.PASS)
    if state.paused_at:
        turn.reply(say("vof.orders.held"))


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


def _attack_form(turn: FateTurn) -> list[Form]:
    state, purpose = turn.state, turns.turn_purpose(turn.state)
    if not any(prompt.purpose == purpose for prompt in state.prompts_for(turn.actor)):
        return []
    arena, side = turns.view(state), state.side(turn.actor)
    attacks = [
        Option(f"{own.name} {enemy.name} {target.name}", f"{enemy.name}的{target.name}", group=own.name)
        for own, enemy, target in arena.attacks(side, arena.ready(side))
    ]
    return [Form("自己选攻击", [Field("攻击", "chips", attacks)], "攻击", "folded", answers=purpose)] if attacks else []


@verb(
    "attack",
    for_player(
        "攻击",
        where=Where.ANYWHERE,
        usage="<己方使魔> <对象> <对方使魔>",
        help="轮到你时发动攻击",
        example=".攻击 力量 ST 月",
        topic="里世界",
        place=160,
        receipt="vof.orders.made",
    ),
    rewind="dated",
    form=_attack_form,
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
        receipt="vof.orders.made",
    ),
    form=_attack_form,
)(attack.handler)


@verb(
    "ability",
    for_player(
        "能力",
        where=Where.ANYWHERE,
        usage="<名> [对象]",
        help="轮到你时使用主动能力，每场一次",
        example=".能力 重击 ST 月",
        topic="里世界",
        place=170,
        receipt="vof.orders.made",
    ),
    rewind="dated",
    form=None,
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
        receipt="vof.orders.made",
    ),
    form=None,
)(use_ability.handler)


@verb(
    "stand_by",
    for_player(
        "待机", where=Where.ANYWHERE, help="围攻时放弃这次行动", topic="里世界", place=180, receipt="vof.orders.made"
    ),
    rewind="dated",
    form=None,
)
def stand_by(turn: FateTurn, text: str) -> None:
    _require_turn(turn)
    if not turn.state.battle.siege:
        raise Refusal("vof.orders.compulsory")
    _submit(turn, None)


st_stand_by = verb(
    "st_stand_by",
    for_gm("待机", help="放弃本回合剩下的行动", topic="里世界", place=340, receipt="vof.orders.made"),
    form=None,
)(stand_by.handler)


def _direction_prompt(turn: FateTurn) -> Prompt:
    prompt = flow.open_prompt(turn.state, turns.direction_purpose(turn.state))
    if prompt is None:
        raise Refusal("vof.orders.cannot_direct")
    return prompt


def _read_direction(turn: FateTurn, text: str) -> Direction | Literal["nobody"]:
    state, cursor, example = turn.state, Words(text), ".gm 操纵 林秋 力量 苏晚 月"
    if whole(text, NONE):
        return "nobody"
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
        usage="<角色> <其使魔> <对象> <对方使魔>|跳过",
        help="房规「混战操纵」开启时，指定一名 PC 的攻击",
        example=".gm 操纵 林秋 力量 苏晚 月",
        topic="里世界",
        place=370,
    ),
    form=None,
)
@reads(_read_direction, needs=_direction_prompt)
def direct(turn: FateTurn, direction: Direction | Literal["nobody"]) -> None:
    state, prompt = turn.state, _direction_prompt(turn)
    if direction == "nobody":
        prompts.answer(turn, prompt, turns.PASS)
        turn.reply(say("core.chosen", label=prompt.default.label))
        return
    side, action = sheet_at(state, direction.seat), direction.action
    require_legal(state, side, action)
    prompts.answer(turn, prompt, f"{side.seat} {turns.encode(action)}")
    shown = say("vof.battle.direction", name=side.name, action=turns.label(state, side, action))
    turn.reply(say("core.chosen", label=shown))
