"""Playing a battle's rounds in order of action, as far as the moves that have been given allow."""

from rules.core import prompts
from rules.core.model.state import Choice
from rules.core.text.notices import GM, Fact, Text, say
from rules.vof.battle import asking, tactics
from rules.vof.battle.moves import board, label, view
from rules.vof.battle.telling import Telling
from rules.vof.model import flow, marks
from rules.vof.model.naming import describe_ability
from rules.vof.model.state import Action, FateState, FateTurn, Henchman, Plan, Side

# A move, or None for a pass, and whether it was chosen, automatic or directed.
Decision = tuple[Action | None, str]


def mark_automatic(state: FateState, side: Side, *, lapsed: bool = False, instead_of: Text | None = None) -> None:
    """This move is about to be played by the side's tactic, or by the usual one if it has left none."""
    style = (side.tactic or tactics.usual(side)).style
    key = "vof.marks.tactic" if side.tactic else "vof.marks.usual"
    text = say(key, round=state.battle.round, style=style, instead_of=instead_of)
    marks.add(
        state, side.seat, text, cover="" if side.tactic else f".战术 {style}", pressing=lapsed and not side.tactic
    )


class _Run:
    """The rounds that one input sets off. They reach the group as one message."""

    def __init__(self, turn: FateTurn) -> None:
        self.turn, self.state, self.battle = turn, turn.state, turn.state.battle
        self.arena = view(turn.state)
        self.arena.roll, self.arena.narrate = self._roll, self._narrate
        self.telling = Telling(self.battle.round, None if self.battle.siege else self.arena.limit)

    def _roll(self, occasion: str, purpose: str, side: Side, henchman: Henchman) -> int:
        shown = say(f"vof.roll.{purpose}", name=side.name, henchman=henchman.name)
        return self.turn.roll(f"battle/{occasion}/{purpose}", shown, 6, henchman.hp)

    def _narrate(self, key: str, /, **facts: Fact) -> None:
        line = say(f"vof.fight.{key}", **facts)
        self.turn.log(line)
        self.telling.hear(key, line)

    def until_waiting(self) -> None:
        ending, battle, first = None, self.battle, self.battle.round
        while not (battle.unresolved and not self._resolve_free_text()):
            if (ending := self.arena.ending(self.state.script.target)) or not self._step():
                break
        lines = self.telling.lines()
        if lines and not ending:
            lines.append(board(self.arena))
        if battle.asking and battle.round > first and not ending:
            lines.append(say("vof.battle.call", round=battle.round, names=asking.awaited(self.state)))
        if lines:
            flow.publish(self.turn, say("core.lines", lines=lines))
        if ending:
            flow.finish(self.turn, ending)

    def _step(self) -> bool:
        battle, arena = self.battle, self.arena
        if not battle.waiting:
            if not battle.round:
                self._open()
            arena.begin_round()
            battle.asking, battle.awaits_direction = True, not battle.siege
            return True
        if battle.asking:
            arena.check_triangle()
            battle.asking = not asking.collect(self.turn, arena)
            return not battle.asking
        side = arena.sides[battle.waiting[0]]
        directed = battle.directed.pop(side.seat, None)
        if directed and arena.fault(side, directed, directed=True):
            # A henchman has fallen. The victim stays the same, since the ST may be hiding the target.
            directed = dict(tactics.directions(arena, directed.seat, self.state.st.tactic)).get(side.seat)
        if not arena.begin_turn(side, directed=bool(directed)):
            battle.waiting.pop(0)
            return True
        arena.play(side, *((directed, "directed") if directed else self._decide(side)))
        if not battle.siege:
            # Had one of the fallen been the target, the game would be over.
            self.state.suspects = [seat for seat in self.state.suspects if arena.sides[seat].standing]
        return True

    def _open(self) -> None:
        sides = self.arena.sides.values()
        abilities = [(side, own, one) for side in sides for own in side.henchmen for one in own.abilities]
        opening = say(
            "vof.battle.opening",
            siege=self.battle.siege,
            limit=self.arena.limit,
            directed=self.state.house.melee_directed,
            edge=self.arena.directed_edge,
            board=board(self.arena),
            abilities=[[own.name, describe_ability(one)] for side, own, one in abilities if side.seat == GM],
        )
        flow.chronicle(self.turn, opening)
        free: list[Fact] = [
            [side.name, own.name, describe_ability(one)] for side, own, one in abilities if one.effect == "free"
        ]
        if free:
            self.turn.tell(GM, say("vof.battle.free_text", rows=free))

    def _decide(self, side: Side) -> Decision:
        state, arena, plan = self.state, self.arena, self.battle.plans.get(side.seat, Plan())
        while plan.actions:
            action = plan.actions.pop(0)
            if not arena.fault(side, action):
                return action, "chosen"
            able = [own for own in arena.ready(side) if side.seat != GM or own.arcanum == action.own]
            if instead := self._by_tactic(side, able):
                self._mark(side, instead_of=label(state, side, action))
                return instead, "auto"
        if plan.rest == "pass":
            return None, "chosen"
        if queued := self._from_queue(side):
            shown = label(state, side, queued)
            marks.add(state, side.seat, say("vof.marks.queued", round=self.battle.round, action=shown))
            return queued, "auto"
        if not plan.rest:
            self._mark(side)
        return self._by_tactic(side, arena.ready(side)), "auto"

    def _mark(self, side: Side, instead_of: Text | None = None) -> None:
        mark_automatic(self.state, side, instead_of=instead_of)
        if not side.tactic and side.seat != GM:
            self.turn.decisions.append((side.seat, True))

    def _by_tactic(self, side: Side, able: list[Henchman]) -> Action | None:
        return tactics.choose(self.arena, side, side.tactic or tactics.usual(side), self.state.suspects, able)

    def _from_queue(self, side: Side) -> Action | None:
        while side.queue:
            own = side.henchman(side.queue[0].own)
            if own and own.hp and own not in self.arena.ready(side):
                # One of the ST's, which has had its action: it waits for the next round.
                return None
            if (fault := self.arena.fault(side, side.queue[0])) is None:
                return side.queue.pop(0)
            asking.skip_queued(self.turn, side, fault.text)
        return None

    def _resolve_free_text(self) -> bool:
        purpose, question = f"resolve/{self.battle.turns}", self.battle.unresolved
        assert question is not None
        done = Choice(value="done", label=say("vof.battle.resolved"))
        if flow.await_answer(self.turn, purpose, lambda: prompts.ask(self.turn, GM, purpose, question, [done], done)):
            self.battle.unresolved = None
        return self.battle.unresolved is None


def fight(turn: FateTurn) -> bool:
    _Run(turn).until_waiting()
    return False
