"""The end of a report: something to act on tomorrow, and now and then a word from the servant."""

from rules.core.dice import derive
from rules.core.text.notices import Text, say
from rules.grail.day import closures, traces
from rules.grail.effects.news import PLACEHOLDER
from rules.grail.intel import guesses, knowledge
from rules.grail.intel.dossiers import subjects
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Side, Tip

# One morning in so many is silent.
_SILENT_MORNINGS = 2
# A report is read once the next day is open, when this word would mean the day after.
_TOMORROW = "明天"


def _name_to_guess(turn: GrailTurn, side: Side) -> Text | None:
    state = turn.state
    seen = [unit for unit in subjects(turn, side.seat) if side.known[unit.id].seen_day == state.day]
    if not (units := [unit for unit in seen if guesses.left(side, unit.id)]):
        return None
    names = [label(state, side.seat, unit) for unit in units]
    command = names[0] if side.first_time("guessing") else ""
    return say("grail.lead.guess", names=names, command=command, day=state.day)


def _hand_to_shake(turn: GrailTurn, side: Side) -> Text | None:
    """Once, for a side that has just talked to somebody."""
    state = turn.state
    talks = [[state.units[one] for one in talk.units] for talk in state.course.talks]
    met = [
        unit
        for units in talks
        if any(one.side == side.seat for one in units)
        for unit in units
        if unit.side != side.seat
    ]
    met = [knowledge.as_known(turn, side.seat, unit) for unit in met]
    if met and not (side.tally.get("结盟") or side.offers) and side.first_time("allying"):
        return say("grail.lead.alliance", command=label(state, side.seat, met[0]))
    return None


def _last_ally(turn: GrailTurn, side: Side) -> Text | None:
    if (
        turn.state.servants_left == 2
        and side.allies
        and turn.state.servant_of(side.seat)
        and side.first_time("last two")
    ):
        return say("grail.lead.last_two")
    return None


def _rumour(turn: GrailTurn, side: Side) -> Text | None:
    """All who hear one on the same day hear of the same place. Nothing secret goes into it."""
    state, armed = turn.state, turn.state.servant_of(side.seat) is not None
    fitting = [
        one
        for one in turn.pack.rumours
        if armed or not (one.servant_life or one.servant_status or one.servant_max_mana)
    ]
    if not fitting:
        return None
    places = [
        place for place in turn.pack.board.places if place not in closures.closed(turn.state, turn.pack, state.day + 1)
    ]
    place = places[derive(state.seed, f"{state.day}/rumour", len(places)) - 1]
    rumour = min(
        side.unheard("rumour", fitting), key=lambda one: derive(state.seed, f"rumour/{side.seat}/{one.name}", 2**32)
    )
    side.first_time("rumour", rumour.name)
    side.tip = Tip(rumour=rumour.name, place=place)
    line = rumour.heard.replace(PLACEHOLDER, place).replace(_TOMORROW, f"第{state.day + 1}天")
    return say("grail.lead.rumour", line=line, place=place, explain=side.first_time("rumours"))


def for_tomorrow(turn: GrailTurn, side: Side) -> list[Text]:
    """A rumour is for a side that the day has left with no trail to follow and no name to guess."""
    side.tip = None
    leads = [lead for lead in (traces.find_trail(turn, side.seat), _name_to_guess(turn, side)) if lead]
    advice = _last_ally(turn, side) or _hand_to_shake(turn, side)
    return [lead for lead in (*leads, None if leads else _rumour(turn, side), advice) if lead]


def greeting(turn: GrailTurn, side: Side) -> Text | None:
    state, servant = turn.state, turn.state.servant_of(side.seat)
    card = turn.pack.servant(servant.name) if servant else None
    if card is None or derive(state.seed, f"{state.day}/morning/{side.seat}", _SILENT_MORNINGS) == 1:
        return None
    lines = sorted(enumerate(card.voice.mornings), key=lambda one: derive(state.seed, f"morning/{one[1]}", 2**32))
    fresh = (line for index, line in lines if side.first_time("morning", card.name, str(index)))
    return say("grail.voice", who=card.name, line=line) if (line := next(fresh, None)) else None
