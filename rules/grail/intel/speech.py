"""`.说`: a line that everyone in the speaker's battle or talk hears."""

from dataclasses import replace

from rules.core.forms import Form, note_form
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import limited
from rules.core.verbs import verb
from rules.grail.intel import contacts, knowledge
from rules.grail.model import tale
from rules.grail.model.seats import is_playing, living_side
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import label, tell_now
from rules.grail.model.units import Unit

LONGEST_LINE = 300
_EXAMPLE = ".说 报上名来。"


def company_of(state: GrailState, seat: str) -> list[Unit]:
    """All in the side's battle; else those whom it is facing; else those of its latest talk. An ambush is silent."""
    scenes = [[one for team in battle.teams for one in team.units] for battle in state.battles if battle.round]
    scenes += [[*party.units, *party.facing] for party in state.parties if party.side == seat and party.facing]
    scenes += [talk.units for talk in reversed(state.course.talks) if state.is_recent(talk.day)]
    companies = ([state.units[one] for one in scene] for scene in scenes)
    return next((units for units in companies if any(unit.side == seat and unit.alive for unit in units)), [])


def _form(turn: GrailTurn) -> list[Form]:
    state, seat = turn.state, turn.actor
    others = [unit for unit in company_of(state, seat) if unit.side != seat] if is_playing(turn) else []
    if not others:
        return []
    # A line that was typed for one company is not said to the next.
    known, faces = state.sides[seat].known, [knowledge.as_known(turn, seat, unit).id for unit in others]
    hearers = sorted(known[face].number for face in faces if face in known)
    form = note_form("说一句话", "在场的人都听得到", place=5, section="scene")
    return [replace(form, button="说出口", acts_on=str(hearers))]


@verb(
    "speak",
    for_player(
        "说",
        usage="<台词>",
        help="在交谈或战斗中说一句话，在场的人都听得到；交谈到下一次截止才散",
        example=_EXAMPLE,
        topic="情报往来",
        place=168,
    ),
    form=_form,
)
def speak(turn: GrailTurn, text: str) -> None:
    state, side = turn.state, living_side(turn)
    if not text:
        raise Refusal("grail.needs_text", example=_EXAMPLE, now="")
    company, line = company_of(state, side.seat), limited(text, LONGEST_LINE)
    others = [unit for unit in company if unit.side != side.seat]
    if not others:
        raise Refusal("grail.speech.nobody")
    contacts.count_letter(side)
    speaker = min((unit for unit in company if unit.side == side.seat and unit.alive), key=lambda one: one.is_servant)
    for seat in dict.fromkeys(unit.side for unit in others):
        if state.in_play(seat):
            # After a disguise, they still think of the face that they talked to.
            face = knowledge.as_known(turn, seat, speaker)
            state.reach(seat)
            # So that they know whom they are hearing, unless it would warn them of an ambush.
            if all(battle.round for battle in state.battles if any(team.side == seat for team in battle.teams)):
                tell_now(turn, seat)
            turn.tell(seat, say("grail.speech.heard", who=label(state, seat, face), line=line))
    tale.record(turn, say("grail.tale.speech", who=speaker.name, line=line))
    ordered = knowledge.in_neutral_order(turn, side.seat, ([unit] for unit in others))
    turn.reply(
        say(
            "grail.speech.said",
            hearers=[label(state, side.seat, knowledge.as_known(turn, side.seat, unit)) for (unit,) in ordered],
        )
    )
