"""What PCs and the ST type in battle: attacks, abilities, queues and standing tactics."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from rules.core import prompts
from rules.core.forms import Field, Form, Option, options
from rules.core.model.state import Prompt
from rules.core.syntax import Where, for_gm, for_player
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt, limited, whole
from rules.core.verbs import reads, verb
from rules.vof.battle import tactics, turns
from rules.vof.battle.combat import HARMFUL, Arena
from rules.vof.model import flow
from rules.vof.model.naming import (
    Words,
    held_henchman,
    own_sheet,
    require_done,
    sheet_at,
    side_at,
    sides_by_name,
    take_henchman,
    take_side,
)
from rules.vof.model.state import Ability, Action, FateState, FateTurn, Henchman, Side, Style, Tactic
from rules.vof.model.tables import ARCANUM_WORDS, KIND_WORDS

LONGEST_QUEUE = 20
_STYLES: Mapping[str, Style] = {style: style for style in get_args(Style)}
_NONE = dict.fromkeys(("无", "关", "关闭", "off", "清空", "清除", "取消", "跳过"), True)


class Direction(NamedTuple):
    seat: str
    action: Action


def _own_side(turn: FateTurn) -> Side:
    return turn.state.st if turn.actor == GM else own_sheet(turn.state, turn.actor)


def _usage(side: Side, command: str, first: str = "<能力>", aim: str = "<角色> <使魔>") -> str:
    return f".{'gm ' if side.seat == GM else ''}{command} {first} {aim}"


def _example(state: FateState, side: Side, command: str) -> str:
    """An attack that the side could make, if it has one."""
    arena = turns.view(state)
    for own, enemy, target in arena.attacks(side, arena.ready(side) or side.standing):
        return _usage(side, command, own.name, f"{enemy.name} {target.name}")
    return _usage(side, command, "<己方使魔>")


def _require_present(state: FateState, owner: Side) -> None:
    if owner.seat == GM and not state.battle.siege:
        raise Refusal("vof.battle.not_an_enemy", siege=False)


def _take_aim(state: FateState, cursor: Cursor, likely: Side | None, example: str) -> tuple[Side, Henchman]:
    """`<owner> <henchman>`. The owner may be left out where only one makes sense."""
    start = cursor.position
    owner = cursor.take(sides_by_name(state))
    # A PC may be called 月, like the henchman.
    if likely and (owner is None or whole(cursor.text[start:], ARCANUM_WORDS)):
        owner, cursor.position = likely, start
    owner = owner or take_side(state, cursor, example)
    _require_present(state, owner)
    return owner, take_henchman(owner, cursor, example)


def _only_enemy(arena: Arena, side: Side) -> Side | None:
    enemies = arena.enemies(side)
    return enemies[0] if len(enemies) == 1 else None


def _take_attack(state: FateState, side: Side, cursor: Cursor, example: str) -> Action:
    cursor.take_word(["用"])
    own = take_henchman(side, cursor, example)
    if not Words(cursor.rest()).take(sides_by_name(state)):
        cursor.match(r"攻击|打|→|->")
    enemy, target = _take_aim(state, cursor, _only_enemy(turns.view(state), side), example)
    return Action(own.arcanum, enemy.seat, target.arcanum)


def _abilities_by_name(state: FateState, side: Side) -> Mapping[str, tuple[Henchman, Ability]]:
    """Several of the ST's henchmen may have one ability; the bare name means one that can use it."""
    ready = turns.view(state).ready(side)
    held = [(own, ability) for own in side.henchmen for ability in own.abilities]
    held.sort(key=lambda pair: pair[0] in ready and not pair[1].uses)
    forms = ("{1}", "{0} {1}", "{0}的{1}", "{0}「{1}」")
    return {form.format(own.name, one.name): (own, one) for own, one in held for form in forms}


def _take_ability(state: FateState, side: Side, cursor: Cursor, command: str) -> Action:
    found = cursor.take(_abilities_by_name(state, side))
    if found is None:
        names = [ability.name for own in side.henchmen for ability in own.abilities]
        raise Refusal("vof.ability.unknown", typed=cursor.peek(), names=names, example=_usage(side, command))
    own, ability = found
    cursor.match("→|->")
    if ability.passive or ability.effect == "free":
        detail, cursor.position = cursor.rest(), len(cursor.text)
        return Action(own.arcanum, ability=ability.name, detail=limited(" ".join(detail.split()), 100))
    if ability.effect == "shift":
        return Action(own.arcanum, ability=ability.name, detail=cursor.take(KIND_WORDS) or "")
    harmful = ability.effect in HARMFUL
    if cursor.done and not harmful:
        return Action(own.arcanum, side.seat, own.arcanum, ability.name)
    likely = _only_enemy(turns.view(state), side) if harmful else side
    other, target = _take_aim(state, cursor, likely, _usage(side, command, ability.name))
    return Action(own.arcanum, other.seat, target.arcanum, ability.name)


def _require_fighting(turn: FateTurn) -> Side:
    flow.require_phase(turn, "battle")
    side = _own_side(turn)
    if side.seat == GM and not turn.state.battle.siege:
        raise Refusal("vof.orders.st_sits_out")
    if not side.standing:
        raise Refusal("vof.orders.dead")
    return side


def _require_turn(turn: FateTurn) -> Side:
    side, state = _require_fighting(turn), turn.state
    prompt = flow.open_prompt(state, turns.turn_purpose(state))
    if prompt is None or prompt.seat != side.seat:
        # Between turns it is the ST who is awaited, to direct an attack or settle an ability.
        raise Refusal("vof.orders.not_your_turn", name=state.side(prompt.seat if prompt else GM).name)
    return side


def _require_legal(state: FateState, side: Side, action: Action, *, after: Sequence[Action] | None = None) -> None:
    if action.seat:
        owner = side_at(state, action.seat)
        _require_present(state, owner)
        held_henchman(owner, action.target, _example(state, side, "攻击"))
    if fault := turns.view(state).fault(side, action, after=after):
        raise fault


def _submit(turn: FateTurn, action: Action | None) -> None:
    state = turn.state
    if action:
        _require_legal(state, _own_side(turn), action)
    prompt = flow.open_prompt(state, turns.turn_purpose(state))
    assert prompt is not None
    prompts.answer(turn, prompt, turns.encode(action) if action else turns.PASS)
    if state.paused_at:
        turn.reply(say("vof.orders.held"))


def _read_attack(turn: FateTurn, text: str) -> Action:
    side, cursor = _own_side(turn), Words(text)
    example = _example(turn.state, side, "攻击")
    action = _take_attack(turn.state, side, cursor, example)
    require_done(cursor, example)
    return action


def _read_use(turn: FateTurn, text: str) -> Action:
    side, cursor = _own_side(turn), Words(text)
    action = _take_ability(turn.state, side, cursor, "能力")
    # Checked first, because "name another type" says more than "a word is left over".
    _require_legal(turn.state, side, action)
    require_done(cursor, _usage(side, "能力", action.ability))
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
    if whole(text, _NONE):
        return "nobody"
    side = take_side(state, cursor, example)
    if side.seat == GM:
        raise Refusal("vof.orders.st_sits_out")
    action = _take_attack(state, side, cursor, example)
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
    _require_legal(state, side, action)
    prompts.answer(turn, prompt, f"{side.seat} {turns.encode(action)}")
    shown = say("vof.battle.direction", name=side.name, action=turns.label(state, side, action))
    turn.reply(say("core.chosen", label=shown))


def describe_queue(state: FateState, side: Side) -> Text:
    return say("vof.orders.queue", actions=[turns.label(state, side, one) for one in side.queue], st=side.seat == GM)


def _take_actions(state: FateState, side: Side, text: str) -> Iterator[Action]:
    """Only an action of no fixed length, such as a free-text ability, needs the semicolon after it."""
    for cursor in map(Words, re.split(r"[;；。\n]", text)):
        # The receipt numbers its lines, and is copied to make a new queue.
        cursor.match(r"[0-9]{1,2}\.")
        while not cursor.done:
            names_ability = Words(cursor.rest()).take(_abilities_by_name(state, side)) is not None
            verb = cursor.take_word(["攻击", "能力"]) or ("能力" if names_ability else "攻击")
            if verb == "能力":
                yield _take_ability(state, side, cursor, "排队")
            else:
                yield _take_attack(state, side, cursor, _example(state, side, "排队"))


def _queueable(state: FateState, side: Side, actions: Iterable[Action]) -> list[Action]:
    """Checks each as it comes, so the first fault in a list is the one reported."""
    added: list[Action] = []
    for action in actions:
        ahead = side.queue + added
        _require_legal(state, side, action, after=ahead)
        if len(ahead) >= LONGEST_QUEUE:
            raise Refusal("vof.orders.queue_full", most=LONGEST_QUEUE)
        added.append(action)
    return added


def _read_queue(turn: FateTurn, text: str) -> list[Action] | Literal["clear"] | None:
    state, side = turn.state, _own_side(turn)
    if whole(text, _NONE):
        return "clear"
    return _queueable(state, side, _take_actions(state, side, limited(text))) or None


@verb(
    "queue",
    for_player(
        "排队",
        usage="<行动>[；<行动>…]|清空",
        help="预先排好行动，轮到你就自动打出；ST 看不到",
        example=".排队 力量 ST 月；能力 重击 ST 塔",
        topic="里世界",
        place=190,
    ),
    rewind="dated",
    guarded=True,
    form=None,
)
@reads(_read_queue, needs=_require_fighting)
def queue(turn: FateTurn, actions: list[Action] | Literal["clear"] | None) -> None:
    state, side = turn.state, _own_side(turn)
    if actions == "clear":
        side.queue = []
    elif actions:
        side.queue += _queueable(state, side, actions)
    turn.reply(describe_queue(state, side))


st_queue = verb(
    "st_queue",
    for_gm(
        "排队",
        usage="<行动>[；<行动>…]|清空",
        help="预先排好你的使魔的行动",
        example=".gm 排队 死神 林秋 月",
        topic="里世界",
        place=350,
    ),
    rewind="dated",
    form=None,
)(queue.handler)


def describe_tactic(state: FateState, side: Side) -> Text:
    tactic = side.tactic
    if tactic is None:
        return say("vof.orders.no_tactic", st=side.seat == GM)
    return say(
        "vof.orders.tactic",
        style=tactic.style,
        spared=state.names([seat for seat in tactic.spared if seat in state.sheets]),
        abilities=tactic.abilities,
        patient=tactic.patient,
        melee=state.in_melee,
        st=side.seat == GM,
    )


def _read_tactic(turn: FateTurn, text: str) -> Tactic | Literal["off"] | None:
    cursor, tactic = Words(text), tactics.usual(_own_side(turn))
    if cursor.done:
        return None
    if whole(text, _NONE):
        return "off"
    seats = {sheet.name: sheet.seat for sheet in turn.state.pcs}
    cursor.take_word(["自动", "默认"])
    while not cursor.done:
        word = cursor.take_word([*_STYLES, "避开", "保护", "不用能力", "超时"])
        if word and word in _STYLES:
            tactic.style = _STYLES[word]
        elif word == "不用能力":
            tactic.abilities = False
        elif word == "超时":
            tactic.patient = True
        elif word and (seat := cursor.take(seats)):
            while seat:
                tactic.spared += [] if seat in tactic.spared else [seat]
                seat = cursor.take(seats)
        else:
            raise Refusal("vof.orders.bad_tactic", typed=excerpt(cursor.peek() or text))
    return tactic


def _tactic_form(turn: FateTurn) -> list[Form]:
    styles = Field("轮到你时自动行动", "chips", options(*_STYLES, "关"))
    return [Form("战术", [styles], "保存战术", "folded", place=60)] if turn.state.stage == "running" else []


@verb(
    "tactic",
    for_player(
        "战术",
        usage="强攻|集火|压制|留手 [避开 <角色>…] [不用能力] [超时]|关",
        help="留下战术，没有排队时按它自动行动；ST 看不到",
        example=".战术 集火 避开 林秋",
        topic="里世界",
        place=200,
    ),
    rewind="standing",
    guarded=True,
    form=_tactic_form,
)
@reads(_read_tactic, needs=_own_side)
def set_tactic(turn: FateTurn, tactic: Tactic | Literal["off"] | None) -> None:
    side = _own_side(turn)
    if tactic == "off":
        side.tactic = None
    elif tactic:
        for seat in tactic.spared:
            sheet_at(turn.state, seat)
        side.tactic = tactic
    turn.reply(describe_tactic(turn.state, side))


st_tactic = verb(
    "st_tactic",
    for_gm(
        "战术",
        usage="强攻|集火|压制|留手 [避开 <角色>…] [不用能力] [超时]|关",
        help="让你的使魔自动行动",
        example=".gm 战术 压制",
        topic="里世界",
        place=360,
    ),
    rewind="standing",
    form=_tactic_form,
)(set_tactic.handler)
