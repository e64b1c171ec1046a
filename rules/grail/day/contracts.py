"""Dusk: a servant without a master makes a new contract, or fades."""

from rules.core import prompts
from rules.core.text.notices import say
from rules.grail.effects import life
from rules.grail.intel import knowledge
from rules.grail.model import standing, tale
from rules.grail.model.parties import choice
from rules.grail.model.scenes import Step
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import confide
from rules.grail.model.units import Unit

CONTRACT = "contract"
ACCEPT = "accept"


def strays(state: GrailState) -> list[Unit]:
    return [servant for servant in state.servants() if servant.fades]


def free_masters(state: GrailState) -> list[Unit]:
    return [state.units[seat] for seat in sorted(state.sides) if state.in_play(seat) and not state.servant_of(seat)]


def _purpose(state: GrailState, servant: Unit, master: Unit) -> str:
    return f"{CONTRACT}/{state.day}/{servant.id}/{master.id}"


def offer(turn: GrailTurn) -> list[Step]:
    state = turn.state
    for servant in strays(state):
        for master in free_masters(state):
            party = state.party_of(master.id)
            if party and turn.pack.board.region_of(party.order.spot) == servant.lingers:
                figure = knowledge.see(turn, master.id, [servant], servant.lingers)[0]
                choices = [choice(ACCEPT, "grail.contract.accept"), choice("", "grail.contract.decline")]
                question = say("grail.contract.question", figure=figure, upkeep=servant.upkeep)
                default = standing.by_tactics(state, party, question, choices)
                prompts.ask(turn, master.id, _purpose(state, servant, master), question, choices, default)
    return [Step(kind="contracts"), Step(kind="review")]


def bind(turn: GrailTurn, servant: Unit, master: Unit) -> None:
    state = turn.state
    if not any(unit.master == master.id for unit in state.units.values()):
        master.seals += turn.pack.numbers.seals
    if party := state.party_of(servant.id):
        party.units.remove(servant.id)
    # A field goes with its maker.
    for mark in state.marks:
        if (mark.kind, mark.side) == ("阵地", servant.side):
            mark.side = master.side
    servant.master, servant.side, servant.fades, servant.lingers = master.id, master.side, 0, ""
    state.reach(master.side)
    life.fit(turn, servant)
    life.fit(turn, master)
    tale.record(turn, say("grail.tale.contract", who=master.name, name=servant.name), tale.Weight.TURNING)
    confide(turn, master.side, say("grail.contract.made", name=servant.name, kind=servant.servant_class))


def conclude(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    for servant in strays(state):
        willing = [one for one in free_masters(state) if state.answers.pop(_purpose(state, servant, one), "")]
        if willing:
            master = turn.pick(
                f"{state.day}/contract/{servant.id}", say("grail.log.contract", name=servant.name), willing
            )
            bind(turn, servant, master)
            for other in willing:
                if other is not master:
                    confide(turn, other.side, say("grail.contract.lost"))
        elif servant.fades <= state.day:
            life.fall(turn, servant)
    return []
