"""Face to face: each side talks, leaves or fights, and one choice to fight is enough."""

from collections.abc import Collection, Sequence

from rules.core.model.state import Choice
from rules.core.text.notices import say
from rules.grail.battle import flow
from rules.grail.day import finding
from rules.grail.intel import alliances, knowledge
from rules.grail.intel.dossiers import subjects
from rules.grail.intel.knowledge import Trigger
from rules.grail.intel.watching import witness
from rules.grail.model import tale
from rules.grail.model.course import Talk
from rules.grail.model.parties import alert_companions, consult, give_cause, is_sheltered, take_answer, watchers
from rules.grail.model.scenes import Meeting, Party, Step
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import about, confide, labels, narrate
from rules.grail.model.units import BETRAY, Stance, Unit

MEET = "meet"
_TALKING = (Stance.TALK, Stance.SHOW_SEALS)


def _by_side(state: GrailState, meeting: Meeting) -> dict[str, list[Party]]:
    sides: dict[str, list[Party]] = {}
    for party in map(state.party, meeting.parties):
        if state.present(party):
            sides.setdefault(party.side, []).append(party)
    return sides


def _units(state: GrailState, parties: Sequence[Party]) -> list[Unit]:
    return [unit for party in parties for unit in state.members(party)]


def open_meeting(turn: GrailTurn, party_ids: Sequence[str], spot: str, callers: Sequence[str] = ()) -> Meeting:
    state = turn.state
    scene = state.open_scene("meeting", party_ids)
    meeting = Meeting(scene=scene, spot=spot, parties=list(party_ids), callers=list(callers))
    sides, peaceful = _by_side(state, meeting), spot in turn.pack.board.peaceful
    for party in map(state.party, party_ids):
        party.hidden, party.approached = False, True
        alert_companions(state, party)
        state.reach(party.side)
    for seat, (party, *_) in sides.items():
        others = [(_units(state, parties), spot) for other, parties in sides.items() if other != seat]
        finding.sight(turn, party, others, say("grail.meeting.met", came=party.id in callers), scene)
        for unit in (unit for units, _ in others for unit in units):
            state.sides[seat].known[unit.id].met_day = state.day
        if party.id in callers:
            continue
        if peaceful:
            confide(turn, seat, say("grail.world.no_battle_here", spot=spot))
        shows = state.units[seat].seals and seat in party.units
        betrayal = {"betrays": True} if all(state.allied(seat, one) for one in sides if one != seat) else {}
        choices = [
            Choice(
                value=BETRAY if betrayal and stance is Stance.FIGHT else stance,
                label=say("grail.meeting.stance", stance=stance, **betrayal),
            )
            for stance in Stance
            if (shows or stance is not Stance.SHOW_SEALS) and not (peaceful and stance is Stance.FIGHT)
        ]
        groups = knowledge.in_neutral_order(turn, seat, [units for units, _ in others])
        whom = labels(state, seat, (unit for group in groups for unit in group))
        # A fact that is only sometimes there, since a question's key is made of its facts and stored answers name it.
        truce = {"peaceful": True} if peaceful else {}
        question = say("grail.meeting.question", spot=spot, whom=whom, called=bool(callers), **truce)
        party.facing = [unit.id for group in groups for unit in group]
        consult(turn, party, MEET, question, choices)
    return meeting


def _talk(turn: GrailTurn, meeting: Meeting, talkers: dict[str, list[Unit]], stances: dict[str, Stance]) -> None:
    state = turn.state
    state.course.talks.append(Talk(state.day, [unit.id for units in talkers.values() for unit in units]))
    tale.record(
        turn,
        say("grail.tale.talk", spot=meeting.spot, names=[own[0].name for own in talkers.values()], variant=state.day),
    )
    for seat, own in talkers.items():
        for other in knowledge.in_neutral_order(turn, seat, [units for one, units in talkers.items() if one != seat]):
            side = state.sides[seat]
            strangers = not any(side.known[one.id].contact for one in subjects(turn, seat) if one.side == other[0].side)
            side.score("交谈", strangers)
            # Under this look, that is.
            again, side.faces[other[0].side] = any(side.known[unit.id].contact for unit in other), other[0].id
            for unit in other:
                knowledge.acquaint(turn, seat, unit).contact = True
            number = side.known[other[0].id].number
            whom, explain = labels(state, seat, other), side.first_time("talking")
            confide(turn, seat, say("grail.meeting.talked", whom=whom, number=number, explain=explain, again=again))
            for unit in other:
                knowledge.attempt(
                    turn, own, unit, Trigger.DIALOGUE if unit.is_servant else Trigger.CONTACT, meeting.scene
                )
    for watcher in watchers(turn, meeting.spot, stances):
        witness(turn, watcher, list(talkers.values()), meeting.spot, Stance.TALK)
        for unit in (unit for units in talkers.values() for unit in units):
            if unit.is_servant:
                knowledge.attempt(turn, state.members(watcher), unit, Trigger.DIALOGUE, meeting.scene)
            elif stances[unit.side] is Stance.SHOW_SEALS and unit.seals:
                knowledge.attempt(turn, state.members(watcher), unit, Trigger.SEALS, meeting.scene)


def _stance(state: GrailState, seat: str, answer: str, present: Collection[str]) -> Stance:
    """Someone who meant to fight strangers talks, if only allies are left by now."""
    if answer == Stance.FIGHT and all(state.allied(seat, other) for other in present if other != seat):
        return Stance.TALK
    return Stance.FIGHT if answer == BETRAY else Stance(answer or Stance.TALK)


def _fight(
    turn: GrailTurn,
    meeting: Meeting,
    sides: dict[str, list[Party]],
    stances: dict[str, Stance],
    traitors: Sequence[str],
) -> bool:
    """Those who strike go for someone who did not, if there is one. False if all whom they could are under shelter."""
    state = turn.state
    starters = [seat for seat in sides if stances[seat] is Stance.FIGHT]
    seats = [seat for seat in sides if seat in starters or not is_sheltered(turn, sides[seat][0])]
    if len(seats) < len(sides):
        narrate(turn, sides, lambda viewer: say("grail.course.sheltered", spot=meeting.spot))
    foes, ambushes = dict[str, str](), dict[str, str]()
    for seat in traitors:
        for ally in [one for one in seats if state.allied(seat, one)]:
            alliances.betray(turn, seat, ally)
            ambushes |= {} if ally in starters else {seat: ally}
    for seat in seats:
        rivals = [one for one in seats if one != seat and not state.allied(seat, one)]
        foes[seat] = min(rivals, key=lambda one: (one in starters) == (seat in starters), default="")
    if fought := any(foes[seat] for seat in starters):
        flow.start(turn, [unit for seat in seats for unit in _units(state, sides[seat])], meeting.spot, ambushes, foes)
    return fought


def _conclude(turn: GrailTurn, meeting: Meeting) -> None:
    state = turn.state
    answers = {party.id: take_answer(state, MEET, party) for party in map(state.party, meeting.parties)}
    for party in map(state.party, meeting.parties):
        party.facing = []
    sides = _by_side(state, meeting)
    if len(sides) < 2:
        return
    units = {seat: _units(state, parties) for seat, parties in sides.items()}
    stances = {seat: _stance(state, seat, answers[parties[0].id], sides) for seat, parties in sides.items()}
    if meeting.spot in turn.pack.board.peaceful:
        # The GM may have forbidden it since the question was put.
        stances |= {seat: Stance.LEAVE for seat, stance in stances.items() if stance is Stance.FIGHT}
    for seat in sides:
        others = [unit for other in sides if other != seat for unit in units[other]]
        finding.notice_newcomers(turn, seat, others, meeting.spot)
    # Mildest first, so that nobody offers to talk to someone who has already left or struck.
    for seat, stance in sorted(stances.items(), key=lambda pair: list(Stance).index(pair[1])):
        narrate(turn, sides, about(state, "grail.meeting.chose", units[seat], stance=stance))
    for shower in (seat for seat, stance in stances.items() if stance is Stance.SHOW_SEALS):
        for seat in (seat for seat in sides if seat != shower):
            knowledge.attempt(turn, units[seat], state.units[shower], Trigger.SEALS, meeting.scene)
    talkers = {seat: units[seat] for seat, stance in stances.items() if stance in _TALKING}
    traitors = [seat for seat, parties in sides.items() if answers[parties[0].id] == BETRAY]
    if Stance.FIGHT in stances.values() and _fight(turn, meeting, sides, stances, traitors):
        return
    if len(talkers) > 1:
        _talk(turn, meeting, talkers, stances)
    for party in (party for parties in sides.values() for party in parties):
        give_cause(party, say("grail.change.met"))


def conclude(turn: GrailTurn, step: Step) -> list[Step]:
    for meeting in step.meetings:
        _conclude(turn, meeting)
    return []
