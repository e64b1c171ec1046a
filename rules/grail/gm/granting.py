"""`.gm 情报`: giving a side knowledge of someone, or taking it away."""

from typing import NamedTuple

from rules.core.lifecycle import require_running
from rules.core.syntax import for_gm
from rules.core.text.names import called, take_named
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor
from rules.core.verbs import reads, verb
from rules.grail.gm.names import no_such_character, take_unit, unit_cast
from rules.grail.gm.values import NOTHING
from rules.grail.intel import dossiers, knowledge
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label, tell_now
from rules.grail.model.units import Acquaintance

_EXAMPLE = ".gm 情报 林秋 苏白"


class Grant(NamedTuple):
    seat: str
    # None only asks what the side knows.
    about: str | None
    # A field, 全部, 联络 or 无; empty for who it is and one fact at random.
    extent: str


def _read_grant(turn: GrailTurn, text: str) -> Grant:
    state, cursor = turn.state, Cursor(text)
    seat = take_unit(state, cursor, _EXAMPLE).side
    if cursor.done:
        return Grant(seat, None, "")
    crowd = [knowledge.subject(turn, knowledge.bystander_id(one.name)) for one in turn.pack.bystanders]
    unit = take_named(cursor, [*unit_cast(state), *(called(one, one.name) for one in crowd)])
    if unit is None or unit.side == seat:
        raise no_such_character(state, cursor.peek(), _EXAMPLE)
    facts = knowledge.fields(turn, unit)
    extent = cursor.take_word([*facts, "全部", "联络", NOTHING]) or ""
    if not cursor.done or (extent == "联络" and not unit.side):
        raise Refusal("grail.desk.bad_extent", typed=cursor.peek(), fields=list(facts))
    return Grant(seat, unit.id, extent)


@verb(
    "grant_knowledge",
    for_gm(
        "情报",
        usage="<角色> [对象] [字段|全部|联络|无]",
        help="让一方确认某人，或收回",
        example=".gm 情报 林秋 苏白",
        topic="布置",
        place=350,
        override=True,
    ),
    form=None,
)
@reads(_read_grant, needs=require_running)
def grant_knowledge(turn: GrailTurn, grant: Grant) -> None:
    state, (seat, about, extent) = turn.state, grant
    who, side = state.named(seat).name, state.sides[seat]
    if about is None:
        turn.reply(say("grail.field", name=f"{who}的情报", value=dossiers.describe_intel(turn, seat)))
        return
    crowd = [knowledge.bystander_id(one.name) for one in turn.pack.bystanders]
    unit = knowledge.subject(turn, about) if about in crowd else state.named(about)
    facts = knowledge.fields(turn, unit)
    known, source = knowledge.acquaint(turn, seat, unit), "GM"
    state.reach(seat)
    if extent == NOTHING:
        side.known[unit.id] = Acquaintance(
            **known.model_dump(include={"number", "tag", "seen_day", "heard_day", "seen_at"})
        )
    elif extent == "联络":
        known.contact = True
        confide(
            turn,
            seat,
            say("grail.meeting.talked", whom=label(state, seat, unit), number=known.number, explain=True, again=False),
        )
    else:
        lines = [knowledge.identify(turn, seat, unit, source)]
        lines += [
            knowledge.note(turn, seat, unit, name, value, source)
            for name, value in facts.items()
            if extent in (name, "全部")
        ]
        confide(
            turn,
            seat,
            say("core.lines", lines=lines + ([] if extent else knowledge.learn_more(turn, seat, unit, source))),
        )
    if state.period == "orders":
        tell_now(turn, seat)
    done = say("grail.desk.knowledge", who=who, dossier=dossiers.dossier(turn, seat, unit), whom=unit.name)
    turn.acknowledge(done)
