"""Reading an attack or the use of an ability, and checking that it may be made."""

from collections.abc import Mapping, Sequence

from rules.core.text.notices import GM, Refusal
from rules.core.text.typed import Cursor, limited, whole
from rules.vof.battle import moves
from rules.vof.battle.combat import HARMFUL, Arena
from rules.vof.model import flow
from rules.vof.model.naming import Words, held_henchman, own_sheet, side_at, sides_by_name, take_henchman, take_side
from rules.vof.model.state import Ability, Action, FateState, FateTurn, Henchman, Side
from rules.vof.model.tables import ARCANUM_WORDS, KIND_WORDS

NONE = dict.fromkeys(("无", "关", "关闭", "off", "清空", "清除", "取消", "跳过"), True)


def own_side(turn: FateTurn) -> Side:
    return turn.state.st if turn.actor == GM else own_sheet(turn.state, turn.actor)


def usage_of(side: Side, command: str, first: str = "<能力>", aim: str = "<角色> <使魔>") -> str:
    return f".{'gm ' if side.seat == GM else ''}{command} {first} {aim}"


def example_attack(state: FateState, side: Side, command: str) -> str:
    """An attack that the side could make, if it has one."""
    arena = moves.view(state)
    for own, enemy, target in arena.attacks(side, arena.ready(side) or side.standing):
        return usage_of(side, command, own.name, f"{enemy.name} {target.name}")
    return usage_of(side, command, "<己方使魔>")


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


def take_attack(state: FateState, side: Side, cursor: Cursor, example: str) -> Action:
    cursor.take_word(["用"])
    own = take_henchman(side, cursor, example)
    if not Words(cursor.rest()).take(sides_by_name(state)):
        cursor.match(r"攻击|打|→|->")
    enemy, target = _take_aim(state, cursor, _only_enemy(moves.view(state), side), example)
    return Action(own.arcanum, enemy.seat, target.arcanum)


def abilities_by_name(state: FateState, side: Side) -> Mapping[str, tuple[Henchman, Ability]]:
    """Several of the ST's henchmen may have one ability; the bare name means one that can use it."""
    ready = moves.view(state).ready(side)
    held = [(own, ability) for own in side.henchmen for ability in own.abilities]
    held.sort(key=lambda pair: pair[0] in ready and not pair[1].uses)
    forms = ("{1}", "{0} {1}", "{0}的{1}", "{0}「{1}」")
    return {form.format(own.name, one.name): (own, one) for own, one in held for form in forms}


def take_ability(state: FateState, side: Side, cursor: Cursor, command: str) -> Action:
    found = cursor.take(abilities_by_name(state, side))
    if found is None:
        names = [ability.name for own in side.henchmen for ability in own.abilities]
        raise Refusal("vof.ability.unknown", typed=cursor.peek(), names=names, example=usage_of(side, command))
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
    likely = _only_enemy(moves.view(state), side) if harmful else side
    other, target = _take_aim(state, cursor, likely, usage_of(side, command, ability.name))
    return Action(own.arcanum, other.seat, target.arcanum, ability.name)


def require_fighting(turn: FateTurn) -> Side:
    flow.require_phase(turn, "battle")
    side = own_side(turn)
    if side.seat == GM and not turn.state.battle.siege:
        raise Refusal("vof.orders.st_sits_out")
    if not side.standing:
        raise Refusal("vof.orders.dead")
    return side


def require_legal(
    state: FateState, side: Side, action: Action, *, after: Sequence[Action] | None = None, directed: bool = False
) -> None:
    if action.seat:
        owner = side_at(state, action.seat)
        _require_present(state, owner)
        held_henchman(owner, action.target, example_attack(state, side, "攻击"))
    if fault := moves.view(state).fault(side, action, after=after, directed=directed):
        raise fault
