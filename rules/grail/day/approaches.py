"""Going up to someone who has been found. All choose at once; probes land first, then attacks, then contacts."""

from collections.abc import Sequence
from itertools import combinations

from rules.core.model.state import Choice
from rules.core.text.notices import say
from rules.grail.battle import flow, probe
from rules.grail.content.board import Action
from rules.grail.day import finding, meetings
from rules.grail.day.sequence import linked
from rules.grail.effects import checks
from rules.grail.intel import alliances, knowledge
from rules.grail.intel.knowledge import Trigger
from rules.grail.model import parties
from rules.grail.model.parties import take_answer
from rules.grail.model.scenes import Approach, Manner, Party, Step
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label, labels
from rules.grail.model.units import Unit

APPROACH = "approach"


def _is_sheltered(turn: GrailTurn, party: Party, target: str) -> bool:
    """Whether the target stands where battle is forbidden. If so, the party is told."""
    state = turn.state
    spot = (
        state.sides[party.side].known[target].seen_at
        if knowledge.is_bystander(target)
        else state.party(target).order.spot
    )
    sheltered = not knowledge.is_bystander(target) and parties.is_sheltered(turn, state.party(target))
    if spot not in turn.pack.board.peaceful and not sheltered:
        return False
    key = "grail.world.no_battle_here" if spot in turn.pack.board.peaceful else "grail.course.sheltered"
    if (line := say(key, spot=spot)) not in state.sides[party.side].report:
        confide(turn, party.side, line)
    return True


def options(
    turn: GrailTurn, party: Party, target: str, units: Sequence[Unit], manners: Sequence[Manner]
) -> list[Choice]:
    whom = label(turn.state, party.side, units[0])
    offered: list[Approach] = []
    if _is_sheltered(turn, party, target):
        manners = [Manner.CONTACT]
    betrayal = {"betrays": True} if turn.state.allied(party.side, units[0].side) else {}
    if betrayal:
        # Whatever is done to an ally is an ambush.
        manners = [Manner.AMBUSH] * (list(manners) != [Manner.CONTACT]) + [Manner.CONTACT]
    for manner in manners:
        plays = probe.stealthy_cards(turn, turn.state.members(party)) if manner is Manner.PROBE else [("", "")]
        offered += [
            Approach(party=party.id, target=target, manner=manner, user=user, card=card, betrays=bool(betrayal))
            for user, card in plays
        ]
    return [
        Choice(
            # A choice's value is part of the key that stored answers are kept under.
            value=one.model_dump_json(exclude=None if betrayal else {"betrays"}),
            label=say("grail.approach.option", manner=one.manner, whom=whom, card=one.card, **betrayal),
        )
        for one in offered
    ]


def _bother_bystander(turn: GrailTurn, approach: Approach) -> None:
    state = turn.state
    party, bystander = state.party(approach.party), knowledge.subject(turn, approach.target)
    whom = label(state, party.side, bystander)
    party.hidden = party.hidden and approach.manner is Manner.PROBE
    confide(turn, party.side, say("grail.approach.bystander", whom=whom, peaceful=approach.manner is Manner.CONTACT))
    if approach.manner is Manner.CONTACT:
        scene = state.open_scene("bystander", [party.id, bystander.id])
        knowledge.attempt(turn, state.members(party), bystander, Trigger.CONTACT, scene)
    else:
        confide(turn, party.side, knowledge.confirm(turn, party.side, bystander, approach.manner))


def _still_possible(turn: GrailTurn, approach: Approach) -> bool:
    state = turn.state
    party, target = state.party(approach.party), state.party(approach.target)
    if state.present(party) and not state.present(target):
        confide(turn, party.side, say("grail.approach.gone", manner=approach.manner))
    if not (state.present(party) and state.present(target)):
        return False
    finding.notice_newcomers(turn, party.side, state.members(target), target.order.spot)
    return True


def _ambush_succeeds(turn: GrailTurn, approach: Approach) -> bool:
    state = turn.state
    party, target = state.party(approach.party), state.party(approach.target)
    attackers, victims = state.members(party), state.members(target)
    key = state.open_scene("ambush", [party.id, target.id]) + f"/{party.id}"
    # Nobody is on guard against an ally.
    if success := state.allied(party.side, target.side):
        alliances.betray(turn, party.side, target.side)
    else:
        success = party.id not in target.found and checks.ambush(turn, key, attackers, victims)
    confide(turn, party.side, say("grail.approach.ambush", whom=labels(state, party.side, victims), success=success))
    return success


def _attack(turn: GrailTurn, attacks: Sequence[Approach]) -> None:
    state = turn.state
    for group in linked(state, ((one.party, one.target) for one in attacks)):
        own = sorted((one for one in attacks if one.party in group), key=lambda one: group.index(one.party))
        ambushes = [one for one in own if one.manner is Manner.AMBUSH and _ambush_succeeds(turn, one)]
        sides = [(state.party(one.party).side, state.party(one.target).side) for one in own]
        forewarned = {target for _, target in sides} - {attacker for attacker, _ in sides}
        for seat in sorted(forewarned - {state.party(one.target).side for one in ambushes}):
            confide(turn, seat, say("grail.approach.attacked"))
        flow.start(
            turn,
            [unit for party in group for unit in state.members(state.party(party))],
            state.party(own[0].target).order.spot,
            ambushes={state.party(one.party).side: state.party(one.target).side for one in ambushes},
            foes={target: attacker for attacker, target in sides} | dict(sides),
        )


def _probes_unruled(turn: GrailTurn, step: Step) -> list[Approach]:
    state = turn.state
    answers = [state.answers.get(parties.purpose(state, APPROACH, state.party(party))) for party in step.parties]
    return [
        one
        for one in map(Approach.model_validate_json, filter(None, answers))
        if one.manner is Manner.PROBE
        and not knowledge.is_bystander(one.target)
        and not probe.is_ruled(turn, state.units[one.user], one.card, state.members(state.party(one.target)))
    ]


def resolve(turn: GrailTurn, step: Step) -> list[Step]:
    state = turn.state
    if _probes_unruled(turn, step):
        return [step]
    answers = [take_answer(state, APPROACH, state.party(party)) for party in step.parties]
    chosen = []
    for approach in (Approach.model_validate_json(answer) for answer in answers if answer):
        # The GM may have forbidden it since the question was put.
        party = state.party(approach.party)
        if approach.manner is not Manner.CONTACT and _is_sheltered(turn, party, approach.target):
            continue
        # So may an alliance have been made.
        allied = approach.target in state.units and state.allied(party.side, state.party(approach.target).side)
        if allied and not approach.betrays:
            approach.manner = Manner.CONTACT
        if not knowledge.is_bystander(approach.target):
            chosen.append(approach)
            state.party(approach.target).approached = True
        elif state.present(state.party(approach.party)):
            _bother_bystander(turn, approach)
    for approach in chosen:
        if approach.manner is Manner.PROBE and _still_possible(turn, approach):
            target = state.party(approach.target)
            probe.strike(turn, state.units[approach.user], approach.card, state.members(target))
            parties.give_cause(target, say("grail.change.probed"))
            parties.alert_companions(state, target)
    _attack(
        turn, [one for one in chosen if one.manner in (Manner.AMBUSH, Manner.ATTACK) and _still_possible(turn, one)]
    )
    return [Step(kind="contacts", approaches=[one for one in chosen if one.manner is Manner.CONTACT])]


def make_contact(turn: GrailTurn, step: Step) -> list[Step]:
    """Provokers in one region meet here too, along with whoever has come to talk to them."""
    state = turn.state
    contacts = [one for one in step.approaches if _still_possible(turn, one)]
    provokers = [
        one for one in state.parties if one.order.action is Action.PROVOKE and not one.pending and state.present(one)
    ]
    pairs = [(one.party, one.target) for one in contacts] + [
        (first.id, second.id)
        for first, second in combinations(provokers, 2)
        if first.side != second.side and first.id in second.found and second.id in first.found
    ]
    opened = []
    for group in linked(state, pairs):
        calls = [one for party in group for one in contacts if one.party == party]
        hosts = [one.target for one in calls] + [one for one in group if all(call.party != one for call in calls)]
        spots = [state.party(one).order.spot for one in hosts]
        # Nobody is drawn out of a place that forbids battle by someone else's coming to talk.
        spot = next((one for one in spots if one in turn.pack.board.peaceful), spots[0])
        opened.append(meetings.open_meeting(turn, group, spot, [one.party for one in calls]))
    return [Step(kind="meetings", meetings=opened)]
