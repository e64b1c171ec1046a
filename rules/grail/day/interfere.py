"""Phase 4, 干涉. They resolve one at a time, since each may give those after it cause to change."""

from rules.core.text.notices import say
from rules.grail.content.board import Action
from rules.grail.day import custom, deploy, events, sequence
from rules.grail.day.sequence import set_out
from rules.grail.effects import news
from rules.grail.intel import knowledge
from rules.grail.intel.knowledge import Trigger
from rules.grail.intel.watching import be_watched
from rules.grail.model import kinds, parties
from rules.grail.model.scenes import Party, Ruling, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide


def _disturb(turn: GrailTurn, party: Party, ruling: Ruling) -> None:
    state, board = turn.state, turn.pack.board
    region = board.region_of(party.order.spot)
    reach = {"本区": [region], "邻区": [region, *board.neighbours[region]], "全城": list(board.regions)}[ruling.reach]
    tremor = say("grail.interfere.tremor", spot=board.show(party.order.spot))
    rivals = [one for one in state.parties if one.side != party.side and one.leader != party.id and state.present(one)]
    reached = [one for one in rivals if board.region_of(one.order.spot) in reach]
    for seat in dict.fromkeys(one.side for one in reached):
        state.sides[seat].report.append(tremor)
    for other in reached:
        parties.give_cause(other, say("grail.change.disturbed", spot=party.order.spot))


def _carry_out(turn: GrailTurn, party: Party, ruling: Ruling, scene: str) -> None:
    """One of no kind is loud only if the GM has ruled on it, or the pack has no kinds to tell it by."""
    kind = kinds.of_party(turn.pack, party)
    if kind:
        custom.carry_out(turn, party, kind, scene)
    elif turn.pack.kinds_of(Action.INTERFERE) and ruling in (Ruling(), Ruling(kind="")):
        custom.prepare(turn, party)
        return
    if kind is None or ruling.reach != "本区":
        confide(turn, party.side, say("grail.interfere.done", reach=ruling.reach))
    _disturb(turn, party, ruling)
    usual = kind.destruction if kind else turn.pack.numbers.interfere_destruction
    destruction = usual if ruling.destruction is None else ruling.destruction
    turn.state.sides[party.side].score("破坏", destruction)
    news.report_destruction(turn, destruction, party.order.spot)


def resolve(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    deploy.collect_rulings(turn)
    if sequence.waiting(turn, Action.DEPLOY):
        return []
    for party in sequence.waiting(turn, Action.INTERFERE)[:1]:
        ruling, scene = party.ruling or Ruling(), state.open_scene("interfere", [party.id])
        set_out(turn, party)
        for watcher in be_watched(turn, party, loud=True):
            for unit in state.members(party):
                if not unit.is_servant:
                    knowledge.attempt(turn, state.members(watcher), unit, Trigger.NOTICED, scene)
        if party.leader:
            continue
        if ruling.fails:
            confide(turn, party.side, say("grail.action_failed"))
        else:
            _carry_out(turn, party, ruling, scene)
        events.apply_outcome(turn, party, ruling.outcome, scene, "裁定")
        events.roll_event(turn, party, Action.INTERFERE, party.order.spot)
    return []
