"""Collecting a round's moves. Everyone is asked at once, unless a queue or a tactic already speaks for them."""

from rules.core import prompts
from rules.core.model.state import Choice
from rules.core.text.notices import GM, Text, say
from rules.vof.battle import tactics
from rules.vof.battle.combat import Arena
from rules.vof.battle.moves import decode, encode, label
from rules.vof.model import flow, marks
from rules.vof.model.state import Action, FateState, FateTurn, Henchman, Plan, Side, Tactic

# Answers to a question, besides an encoded action: for this round, and for the rest of the battle.
AUTO, PASS, ALWAYS = "auto", "pass", "always"
# The commands reach any other.
MOST_OFFERED = 6


def move_purpose(state: FateState, seat: str) -> str:
    return f"move/{state.battle.round}/{seat}"


def direction_purpose(state: FateState) -> str:
    return f"direct/{state.battle.round}"


def _acts_once(state: FateState, side: Side) -> bool:
    return side.seat != GM or state.house.st_acts_once


def _leave_tactic(side: Side, usual: Tactic) -> None:
    side.tactic = (side.tactic or usual).model_copy(update={"patient": False})


def note(state: FateState, side: Side, value: str) -> None:
    """A later word replaces an earlier one."""
    plan = state.battle.plans.setdefault(side.seat, Plan())
    if _acts_once(state, side):
        plan.actions, plan.rest = [], None
    if value == ALWAYS:
        _leave_tactic(side, tactics.usual(side))
    elif value in (AUTO, PASS):
        plan.rest = "auto" if value == AUTO else "pass"
    else:
        action = decode(value)
        plan.actions = [*(one for one in plan.actions if one.own != action.own), action]


def note_direction(state: FateState, value: str) -> None:
    battle = state.battle
    battle.awaits_direction, battle.directed = value == ALWAYS, {}
    if value == ALWAYS:
        _leave_tactic(state.st, Tactic())
    elif value != PASS:
        seat, _, action = value.partition(" ")
        battle.directed[seat] = decode(action)


def skip_queued(turn: FateTurn, side: Side, reason: Text) -> None:
    skipped = say("vof.orders.skipped", action=label(turn.state, side, side.queue.pop(0)), reason=reason)
    earlier = marks.take(turn.state, side.seat)
    turn.tell(side.seat, say("core.lines", lines=[*earlier, skipped]) if earlier else skipped)


def _plays_itself(state: FateState, side: Side) -> bool:
    return side.seat in state.automated or bool(side.tactic and not side.tactic.patient)


def is_bound(side: Side, own: int | None = None) -> bool:
    """A PC loses their next move to any stun. Of the ST's henchmen, only the one that was hit does."""
    return any(one.stunned and (side.seat != GM or one.arcanum == own) for one in side.standing)


def undecided(state: FateState, arena: Arena, side: Side) -> list[Henchman]:
    """The henchmen that the side has yet to find a move for."""
    plan = state.battle.plans.get(side.seat, Plan())
    if plan.rest or _plays_itself(state, side) or is_bound(side):
        return []
    ordered, queued = {action.own for action in plan.actions}, set[int]()
    for action in side.queue:
        if action.own in ordered | queued:
            break
        queued.add(action.own)
    if (ordered or queued) and _acts_once(state, side):
        return []
    able = [own for own in arena.ready(side) if not own.stunned and arena.can_act(side, own)]
    return [own for own in able if own.arcanum not in ordered | queued]


def _for_good(side: Side) -> Choice:
    return Choice(value=ALWAYS, label=say("vof.battle.always", style=(side.tactic or tactics.usual(side)).style))


def _ask_move(turn: FateTurn, arena: Arena, side: Side, able: list[Henchman]) -> None:
    state, st = turn.state, side.seat == GM
    able = able if _acts_once(state, side) else able[:1]
    spared = () if state.battle.siege else state.suspects
    ranked = tactics.ranked_attacks(arena, side, able, tactics.usual(side), spared)
    actions = [action for _, action in ranked[:MOST_OFFERED]]
    # One use stands for each ability.
    uses = (tactics.best_use(arena, side, own, one, spared) for own in able for one in own.abilities)
    actions += [found[1] for found in uses if found]
    auto = Choice(value=AUTO, label=say("vof.battle.auto", st=st))
    choices = [*(Choice(value=encode(one), label=label(state, side, one)) for one in actions), auto, _for_good(side)]
    question = say("vof.battle.your_move", round=state.battle.round, st=st, more=len(ranked) > MOST_OFFERED)
    prompts.ask(turn, side.seat, move_purpose(state, side.seat), question, choices, auto)


def _collect_move(turn: FateTurn, arena: Arena, side: Side) -> None:
    state, purpose = turn.state, move_purpose(turn.state, side.seat)
    while side.queue and (fault := arena.fault(side, side.queue[0], after=())):
        skip_queued(turn, side, fault.text)
    while True:
        if (value := state.answers.pop(purpose, None)) is not None:
            note(state, side, value)
        if not (able := undecided(state, arena, side)):
            flow.drop_prompt(turn, purpose)
            return
        if flow.open_prompt(state, purpose):
            return
        _ask_move(turn, arena, side, able)


def direction_label(state: FateState, seat: str, action: Action) -> Text:
    return say("vof.battle.direction", name=state.sheets[seat].name, action=label(state, state.sheets[seat], action))


def _collect_direction(turn: FateTurn, arena: Arena) -> None:
    state, purpose = turn.state, direction_purpose(turn.state)

    def ask() -> None:
        found = tactics.directions(arena, state.script.target, state.st.tactic)[:MOST_OFFERED]
        choices = [
            Choice(value=f"{seat} {encode(one)}", label=direction_label(state, seat, one)) for seat, one in found
        ]
        nobody = Choice(value=PASS, label=say("vof.battle.direct_nobody"))
        always = Choice(value=ALWAYS, label=say("vof.battle.direct_always"))
        question = say("vof.battle.direct_whom", round=state.battle.round)
        prompts.ask(turn, GM, purpose, question, [*choices, nobody, always], next(iter(choices), nobody))

    if not state.house.melee_directed or (_plays_itself(state, state.st) and purpose not in state.answers):
        flow.drop_prompt(turn, purpose)
    elif (value := flow.await_answer(turn, purpose, ask)) is not None:
        note_direction(state, value)


def collect(turn: FateTurn, arena: Arena) -> bool:
    """Whether the round can be played."""
    state, battle = turn.state, turn.state.battle
    for seat in battle.waiting:
        _collect_move(turn, arena, arena.sides[seat])
    if battle.awaits_direction:
        _collect_direction(turn, arena)
    if state.prompts:
        return False
    # Only now, since the rule and the ST's tactic can change until the round is played.
    if not state.house.melee_directed:
        battle.directed = {}
    elif battle.awaits_direction:
        battle.directed = dict(tactics.directions(arena, state.script.target, state.st.tactic)[:1])
    return True


def awaited(state: FateState) -> list[str]:
    """By name, in order of action."""
    asked = {prompt.seat for prompt in state.prompts}
    return [side.name for side in (*state.pcs, state.st) if side.seat in asked]
