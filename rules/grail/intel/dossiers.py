"""`.情报`: what a side knows of others."""

from rules.core.lifecycle import require_running
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt, whole
from rules.core.verbs import looks, verb
from rules.grail.intel import knowledge
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import names_known
from rules.grail.model.units import Unit


def subjects(turn: GrailTurn, seat: str) -> list[Unit]:
    units = [knowledge.subject(turn, one) for one in turn.state.sides[seat].known]
    return [unit for unit in units if unit.side != seat]


def dossier(turn: GrailTurn, seat: str, unit: Unit) -> Text:
    side, tags = turn.state.sides[seat], turn.pack.tags
    known = side.known[unit.id]
    return say(
        "grail.intel.subject",
        number=known.number,
        name=unit.name if known.confirmed else "",
        servant=unit.is_servant,
        tag=known.tag,
        # Someone known only by name has never been described.
        appearance=(tags.split(unit.appearance)[1] if tags and known.tag else unit.appearance) * bool(known.last_day),
        seen=[known.last_day, known.seen_at],
        hearsay=known.heard_day > known.seen_day,
        contact=known.in_touch,
        ally=unit.id in side.allies,
        guessing=[name for number, name in side.guesses if number == known.number],
        ruled_out=[] if known.confirmed else known.ruled_out,
        gone=known.gone,
        clues=[[field, clue.value, clue.day, clue.source] for field, clue in known.clues.items()],
    )


def describe_intel(turn: GrailTurn, seat: str) -> Text:
    return say("grail.intel.list", subjects=[dossier(turn, seat, unit) for unit in subjects(turn, seat)])


@verb("intel", for_player("情报", usage="[对象]", help="你见过谁、确认了什么", topic="情报往来", place=160), form=None)
@looks
def show_intel(turn: GrailTurn, text: str) -> None:
    require_running(turn)
    if Cursor(text).done:
        turn.reply(say("grail.intel.shown", day=turn.state.day, intel=describe_intel(turn, turn.actor)))
    elif unit := whole(text, names_known(turn.state, turn.actor, subjects(turn, turn.actor))):
        turn.reply(say("grail.intel.shown", day=turn.state.day, intel=dossier(turn, turn.actor, unit)))
    else:
        raise Refusal("grail.intel.stranger", typed=excerpt(text))
