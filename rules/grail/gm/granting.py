"""`.gm 情报`: giving a side knowledge of someone, or taking it away."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.forms import Field, Form, Option, fixed
from rules.core.lifecycle import require_running
from rules.core.syntax import for_gm
from rules.core.text.names import called, take_named
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor
from rules.core.verbs import reads, verb
from rules.grail.gm.controls import DEALINGS, about_person, people, pick, words_for
from rules.grail.gm.names import no_such_character, take_unit, unit_cast
from rules.grail.gm.values import NOTHING
from rules.grail.intel import dossiers, knowledge
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label, tell_now
from rules.grail.model.units import Acquaintance, Unit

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


def _grant_form(turn: GrailTurn, master: Unit) -> Iterator[Form]:
    state = turn.state
    if state.stage != "running" or master.kind != "master":
        return
    others, words = [one for one in state.units.values() if one.side != master.side], words_for(state)
    crowd = {one.name: knowledge.subject(turn, knowledge.bystander_id(one.name)) for one in turn.pack.bystanders}
    bearers = defaultdict(list)
    for word, unit in ({words[one.id]: one for one in others} | crowd).items():
        for fact in knowledge.fields(turn, unit):
            bearers[fact].append(word)
    extents = [
        Option("", "身份和随机一条"),
        Option("全部", "全部"),
        *(Option(fact, fact, only_with=who) for fact, who in bearers.items()),
        Option("联络", "联络方式", only_with=[words[one.id] for one in others]),
        Option(NOTHING, "忘掉已知的"),
    ]
    fields = [
        fixed(words[master.id]),
        pick("关于谁", [*people(state, others), *(Option(name, name, group="路人") for name in crowd)]),
        Field("得知什么", "chips", extents, required=False),
    ]
    yield Form("给情报", fields, "确定", "folded", place=40, lasting=True, heading=DEALINGS)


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
    about=about_person(_grant_form),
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
