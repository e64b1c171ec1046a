"""The shape of a war, as each dawn moves it on: the early days, the church's bounty, and the Grail's gathering."""

from rules.core.text.notices import Text, say
from rules.grail.day import closures
from rules.grail.effects import modifiers
from rules.grail.intel import knowledge
from rules.grail.model import tale
from rules.grail.model.course import Bounty, Gathering
from rules.grail.model.scenes import Mark
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import confide, label
from rules.grail.model.units import ATTENTION, Side


def attention(side: Side) -> int:
    return side.tally.get("破坏", 0) + side.tally.get(ATTENTION, 0)


def forgive(side: Side) -> None:
    side.score(ATTENTION, -attention(side))


def most_notorious(turn: GrailTurn) -> Side | None:
    """Of those with a servant, if it has drawn enough attention."""
    state, least = turn.state, turn.pack.numbers.bounty_attention
    armed = [side for side in state.sides.values() if state.in_play(side.seat) and state.servant_of(side.seat)]
    top = max(armed, key=lambda side: (attention(side), knowledge.place_in_line(state, side.seat)), default=None)
    return top if top and least and turn.pack.numbers.bounty_days and attention(top) >= least else None


def set_bounty(turn: GrailTurn, seat: str) -> None:
    """The next report announces it."""
    state = turn.state
    last_day = state.day + max(1, turn.pack.numbers.bounty_days)
    state.course.bounty = Bounty(
        seat=seat, look=state.units[seat].appearance, first_day=state.day + 1, last_day=last_day
    )
    forgive(state.sides[seat])


def _publish(state: GrailState, text: Text) -> None:
    state.course.bulletins.append(text)


def _describe_wanted(turn: GrailTurn, bounty: Bounty) -> None:
    """A change of look throws the church off."""
    state, master, tags = turn.state, turn.state.units[bounty.seat], turn.pack.tags
    fresh, recognised = bounty.first_day == state.day + 1, master.appearance == bounty.look
    spot = state.spot_of(master.id) if recognised else None
    tag, look = tags.split(bounty.look) if tags else (bounty.look, "")
    if fresh:
        _publish(
            state, say("grail.course.bounty", who=tag, look=look, spot=spot, day=state.day, last_day=bounty.last_day)
        )
        state.sides[bounty.seat].score("悬赏")
        tale.record(turn, say("grail.tale.bounty", who=master.name), tale.Weight.NOTABLE)
        if state.in_play(bounty.seat):
            confide(turn, bounty.seat, say("grail.course.wanted", last_day=bounty.last_day))
    elif spot:
        _publish(state, say("grail.course.wanted_seen", who=tag, spot=spot, day=state.day))
    for seat in (seat for seat in state.sides if spot and seat != bounty.seat and state.in_play(seat)):
        knowledge.hear_of(turn, seat, master, state.day, spot or "")
        if fresh and state.servant_of(seat):
            confide(turn, seat, say("grail.lead.bounty", whom=label(state, seat, master)))


def _keep_bounty(turn: GrailTurn) -> None:
    state, course = turn.state, turn.state.course
    if (bounty := course.bounty) and (bounty.earned_by or bounty.last_day <= state.day):
        course.bounty = None
        _publish(state, say("grail.course.bounty_ends", earned=bool(bounty.earned_by), day=state.day))
        if bounty.earned_by and state.in_play(bounty.earned_by):
            state.units[bounty.earned_by].seals += 1
            confide(turn, bounty.earned_by, say("grail.course.rewarded", seals=state.units[bounty.earned_by].seals))
    elif (
        not (bounty or course.gathering)
        and state.day >= turn.pack.numbers.early_days
        and (side := most_notorious(turn))
    ):
        set_bounty(turn, side.seat)
    if course.bounty:
        _describe_wanted(turn, course.bounty)


def disperse(turn: GrailTurn) -> None:
    state, grail = turn.state, turn.pack.course.grail
    state.course.gathering = None
    state.marks = [mark for mark in state.marks if not (grail and mark.ability == grail.name and mark.spot)]


def gather(turn: GrailTurn, place: str) -> None:
    """From tomorrow. The next report announces it."""
    state, first_day = turn.state, turn.state.day + 1
    disperse(turn)
    state.course.gathering = Gathering(place=place, first_day=first_day)
    if grail := turn.pack.course.grail:
        modifiers.place_mark(state, Mark(number=0, kind="效果", ability=grail.name, spot=place, first_day=first_day))


def _is_time_to_gather(turn: GrailTurn) -> bool:
    state, numbers = turn.state, turn.pack.numbers
    few = state.servants_left <= numbers.gathering_servants and state.loss_reported and state.day > numbers.early_days
    return few or 0 < numbers.gathering_day <= state.day + 1


def _keep_gathering(turn: GrailTurn) -> None:
    state, pack = turn.state, turn.pack
    if state.course.gathering is None and _is_time_to_gather(turn):
        exposed = [one.name for one in pack.on_the_map.values() if not (one.no_battle or one.shelter)]
        gather(turn, turn.pick(f"{state.day}/gathering", say("grail.log.gathering"), exposed or pack.board.places))
    if (gathering := state.course.gathering) is None:
        return
    if gathering.first_day == state.day + 1:
        rules = [status.text for status in (pack.course.late, pack.course.grail) if status and status.text]
        _publish(state, say("grail.course.gathering", spot=pack.board.show(gathering.place), rules=rules))
        tale.record(turn, say("grail.tale.gathering", spot=gathering.place), tale.Weight.TURNING)
    lost = closures.drained(state, pack.board, state.day + 1)
    if fresh := lost[len(closures.drained(state, pack.board, state.day)) :]:
        left = [region for region in pack.board.regions if region not in lost]
        _publish(state, say("grail.course.ebb", regions=fresh, left=left))


def at_dawn(turn: GrailTurn) -> None:
    state = turn.state
    if state.day == turn.pack.numbers.early_days and (early := turn.pack.course.early):
        _publish(state, say("grail.course.early_ends", name=early.name))
    for spot in sorted({one.spot for one in state.marks if one.kind == "封锁" and one.first_day == state.day + 1}):
        _publish(state, say("grail.course.sealed_off", spot=turn.pack.board.show(spot), day=state.day + 1))
    _keep_bounty(turn)
    _keep_gathering(turn)
