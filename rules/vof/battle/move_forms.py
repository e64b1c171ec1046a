"""A battle's moves as controls: for this round, for the queue, and for the ST who directs one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.core.forms import Field, Form, Option, fixed
from rules.core.text.notices import GM, say
from rules.vof.battle import asking, moves, tactics
from rules.vof.battle.combat import Arena
from rules.vof.model import flow
from rules.vof.model.chances import chance_above
from rules.vof.model.naming import describe_ability
from rules.vof.model.state import Ability, Action, FateState, FateTurn, Henchman, Plan, Side
from rules.vof.model.tables import ARCANA, KIND_NAMES, KIND_WORDS, PREY

# With more, the attacker is chosen first.
_MOST_AT_A_GLANCE = 9


def words_of(state: FateState, action: Action) -> list[str]:
    own = ARCANA[action.own].name
    aim = [state.side(action.seat).name, ARCANA[action.target].name] if action.seat else [action.detail]
    return [f"{own} {action.ability}".strip(), *filter(None, aim)]


def _value(state: FateState, action: Action) -> str:
    return " ".join(words_of(state, action))


def _spelling(state: FateState, actions: Sequence[Action]) -> Mapping[str, Sequence[str]]:
    """Each name is a word of its own, so that none is read into the next."""
    return {_value(state, action): words_of(state, action) for action in actions}


def _state_of(henchman: Henchman) -> str:
    return f"{KIND_NAMES[henchman.kind]} · HP {henchman.hp}"


def _aim(state: FateState, action: Action) -> Option:
    if not action.seat:
        kind = KIND_WORDS[action.detail]
        return Option(_value(state, action), KIND_NAMES[kind], f"能打{KIND_NAMES[PREY[kind]]}")
    owner = state.side(action.seat)
    target = owner.henchman(action.target)
    assert target is not None
    return Option(_value(state, action), f"{owner.name} 的{target.name}", _state_of(target))


def fighter(turn: FateTurn) -> Side | None:
    side = moves.view(turn.state).sides.get(turn.actor) if turn.state.in_phase("battle") else None
    return side if side and side.standing else None


def _mover(turn: FateTurn) -> Side | None:
    side = fighter(turn)
    return side if side and side.seat in turn.state.battle.waiting and not asking.is_bound(side) else None


def _able(arena: Arena, side: Side) -> list[Henchman]:
    return [own for own in arena.ready(side) if not own.stunned]


def _for_this_round(turn: FateTurn, form: Form, actions: Sequence[Action] = ()) -> Form:
    """Within the open question, or else as a way to change one's mind."""
    state = turn.state
    form = replace(form, section="scene", acts_on=str(state.battle.round), covers=list(map(moves.encode, actions)))
    if prompt := flow.open_prompt(state, asking.move_purpose(state, turn.actor)):
        return replace(form, answers=prompt.purpose)
    return replace(form, shape="folded", saved="结算前可以改") if form.shape == "open" else form


def _attack_option(state: FateState, side: Side, own: Henchman, enemy: Side, target: Henchman) -> Option:
    option = _aim(state, Action(own.arcanum, enemy.seat, target.arcanum))
    suspect = " · 可能是目标" if state.in_melee and enemy.seat in state.suspects else ""
    return replace(
        option, note=f"{option.note} · 预计伤害 {tactics.expected_damage(side, own, enemy, target):.1f}{suspect}"
    )


def attack_form(turn: FateTurn) -> list[Form]:
    state, arena, side = turn.state, moves.view(turn.state), _mover(turn)
    if side is None or not (attacks := list(arena.attacks(side, _able(arena, side)))):
        return []
    actions = [Action(own.arcanum, enemy.seat, target.arcanum) for own, enemy, target in attacks]
    ranked = tactics.ranked_attacks(
        arena, side, asking.undecided(state, arena, side), tactics.usual(side), state.suspects * state.in_melee
    )
    chosen = state.battle.plans.get(side.seat, Plan()).actions
    first = next((one for one in [*(action for _, action in ranked), *chosen] if one in actions), actions[0])
    attackers = {own.name: Option(own.name, own.name, _state_of(own)) for own, _, _ in attacks}
    in_steps = len(attacks) > _MOST_AT_A_GLANCE and len(attackers) > 1
    options = [(own.name, _attack_option(state, side, own, foe, aim)) for own, foe, aim in attacks]
    aims = [
        replace(one, only_with=[own]) if in_steps else replace(one, label=f"{own} → {one.label}")
        for own, one in options
    ]
    fields = [Field("用哪名使魔", "chips", list(attackers.values()), ARCANA[first.own].name)] * in_steps
    fields += [Field("打谁", "chips", aims, _value(state, first))]
    spelt = _spelling(state, actions)
    form = Form("攻击", fields, "就这样打", place=10, spell=lambda values: spelt[values["打谁"]])
    return [_for_this_round(turn, form, actions)]


def _ability_form(turn: FateTurn, side: Side, own: Henchman, ability: Ability, uses: list[Action]) -> Form:
    state, chance = turn.state, chance_above(own.hp, ability.threshold - side.bonus(own))
    form = Form(
        f"{own.name}的「{ability.name}」",
        [fixed(_value(state, uses[0])), Field("用在哪里", "text", hint="写给 ST 看", required=False)],
        "发动",
        "folded",
        describe_ability(ability),
        place=20,
        saved=f"成功率 {chance:.0%}，每场一次",
    )
    if ability.effect != "free":
        label, spelt = "变成" if ability.effect == "shift" else "对谁用", _spelling(state, uses)
        aims = Field(label, "chips", [_aim(state, use) for use in uses])
        form = replace(form, fields=[aims], spell=lambda values: spelt[values[label]])
    return _for_this_round(turn, form, uses)


def ability_forms(turn: FateTurn) -> Iterator[Form]:
    arena = moves.view(turn.state)
    if side := _mover(turn):
        for own in _able(arena, side):
            for ability in own.abilities:
                if uses := arena.uses(side, own, ability):
                    yield _ability_form(turn, side, own, ability, uses)


def stand_by_button(turn: FateTurn) -> list[Form]:
    battle = turn.state.battle
    if not (_mover(turn) and battle.siege) or battle.plans.get(turn.actor, Plan()).rest == "pass":
        return []
    title = "剩下的使魔待机" if turn.actor == GM and not turn.state.house.st_acts_once else "这回合待机"
    return [_for_this_round(turn, Form(title, shape="button", place=30))]


def direction_forms(turn: FateTurn) -> list[Form]:
    state, battle = turn.state, turn.state.battle
    if not (state.in_phase("battle") and state.in_melee and state.house.melee_directed and battle.asking):
        return []
    prompt = flow.open_prompt(state, asking.direction_purpose(state))
    hands = {
        f"{sheet.name} 的{own.name}": (sheet, own)
        for sheet in state.pcs
        for own in sheet.standing
        if not asking.is_bound(sheet)
    }
    marks = {f"{sheet.name} {one.name}": (sheet, one) for sheet in state.pcs for one in sheet.standing}
    attackers = [Option(value, own.name, _state_of(own), sheet.name) for value, (sheet, own) in hands.items()]
    victims = [
        Option(
            value,
            f"{sheet.name} 的{one.name}",
            _state_of(one) + " · 目标" * (sheet.seat == state.script.target),
            only_with=[hand for hand, (owner, _) in hands.items() if owner is not sheet],
        )
        for value, (sheet, one) in marks.items()
    ]
    form = Form(
        "自己选操纵",
        [Field("谁出手", "chips", attackers, next(iter(hands), "")), Field("打谁", "chips", victims)],
        "操纵",
        "folded",
        say("vof.page.directing", edge=state.script.directed_edge),
        answers=prompt.purpose if prompt else "",
        place=10,
        section="scene",
        acts_on=str(battle.round),
        spell=lambda values: [one.name for one in (*hands[values["谁出手"]], *marks[values["打谁"]])],
    )
    nobody = Form("这回合不操纵", [fixed("跳过")], shape="button", section="scene", acts_on=str(battle.round))
    return [form] * bool(hands) + [nobody] * (not prompt and bool(battle.directed or battle.awaits_direction))


def _queueable(arena: Arena, side: Side) -> Iterator[Action]:
    friends = [(ally.seat, one.arcanum) for ally in arena.allies(side) for one in ally.henchmen]
    for own in side.standing:
        for _, enemy, target in arena.attacks(side, [own], lifted=True):
            yield Action(own.arcanum, enemy.seat, target.arcanum)
        for ability in own.abilities:
            if ability.effect in ("heal", "revive"):
                # By then, anyone may be hurt.
                yield from (Action(own.arcanum, *friend, ability.name) for friend in friends)
            else:
                yield from arena.uses(side, own, ability)


def queue_form(state: FateState, side: Side) -> Form | None:
    arena = moves.view(state)
    spent = {(one.own, one.ability) for one in side.queue if one.ability}
    actions = [
        one
        for one in _queueable(arena, side)
        if not arena.fault(side, one, after=side.queue) and (one.own, one.ability) not in spent
    ]
    offered, free = [], []
    for action in actions:
        own, how = ARCANA[action.own].name, f"「{action.ability}」" if action.ability else "攻击 "
        aim = _aim(state, action).label if action.seat or action.detail else ""
        offered.append(Option(_value(state, action), f"{own}{how}{aim}", group=own))
        free += [offered[-1].value] * (not aim)
    fields = [Field("再排一个行动", "menu", offered)]
    fields += [Field("用在哪里", "text", hint="写给 ST 看", required=False, only_with=free)] * bool(free)
    spelt = _spelling(state, actions)
    form = Form("排队", fields, "排到最后", spell=lambda values: spelt[values["再排一个行动"]])
    return form if actions else None
