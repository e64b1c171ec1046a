"""What passes between sides: letters and facts."""

from typing import NamedTuple

from rules.core.forms import Field, Form, Option, fixed
from rules.core.syntax import for_player
from rules.core.text.names import Named, called, take_named
from rules.core.text.notices import Fact, Refusal, Text, say
from rules.core.text.typed import Cursor, limited
from rules.core.verbs import reads, verb
from rules.grail.intel import knowledge
from rules.grail.intel.contacts import (
    cast,
    contact,
    contacts,
    count_letter,
    get_in_touch,
    number_of,
    on_their_page,
    take_contact,
    thread_of,
)
from rules.grail.intel.dossiers import subjects
from rules.grail.model.seats import living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import CLASS, brief_gm, full_label, label
from rules.grail.model.units import Acquaintance, Side, Unit


def _deliver(turn: GrailTurn, sender: Side, to: Unit, key: str, content: str | list[Text]) -> None:
    """Nothing tells the sender whether anyone is left to read it."""
    sender.faces[to.side] = to.id
    who, number = get_in_touch(turn, sender.seat, to.side)
    if turn.state.in_play(to.side):
        explain = turn.state.sides[to.side].first_time(key)
        remark = content if isinstance(content, str) else say("grail.thread.told", content=content)
        turn.deliver(to.side, str(number), remark, say(key, who=who, number=number, content=content, explain=explain))


class Letter(NamedTuple):
    to: str
    content: str


def _read_letter(turn: GrailTurn, text: str) -> Letter:
    cursor, example = Cursor(text), ".传信 1号 今晚联手如何？"
    to = take_contact(turn, cursor, example, text_follows=True)
    if not cursor.rest():
        raise Refusal("grail.needs_text", example=example, now="")
    return Letter(to, limited(cursor.rest()))


def _letter_form(turn: GrailTurn, to: Unit) -> list[Form]:
    fields = [fixed(number_of(turn, to)), Field("写信", "text", hint="GM 也看得到")]
    return [Form("写信", fields, "寄出", lasting=True)] if to in contacts(turn) else []


@verb(
    "letter",
    for_player(
        "传信",
        usage="<对象> <内容>",
        help="给交谈或交过手的人写信，GM 看得到",
        example=".传信 1号 今晚联手如何？",
        pictures=".传信 1号 你看这个 附图",
        topic="情报往来",
        place=170,
    ),
    form=None,
    about=on_their_page(_letter_form),
)
@reads(_read_letter, needs=living_side)
def send_letter(turn: GrailTurn, letter: Letter) -> None:
    state, side, to = turn.state, turn.state.sides[turn.actor], contact(turn, letter.to)
    content, sender = letter.content, state.units[side.seat].name
    count_letter(side)
    _deliver(turn, side, to, "grail.letter.received", content)
    turn.keep_sent(thread_of(turn, to), content)
    turn.log(say("grail.log.letter", who=sender, whom=to.name, text=content))
    if (summary := say("grail.digest.letters", who=sender, whom=to.name)) not in state.digest:
        brief_gm(turn, summary)
    turn.reply(say("grail.letter.sent", whom=label(turn.seen.state, side.seat, to)))


def _tellable(turn: GrailTurn, side: Side) -> list[Named[Unit]]:
    state = turn.state
    others = [unit for unit in subjects(turn, side.seat) if (one := side.known[unit.id]).confirmed or one.last_day]
    servant = state.servant_of(side.seat)
    roles: dict[str, tuple[str, ...]] = {side.seat: ("自己", "我", "御主")} | (
        {servant.id: ("从者",)} if servant else {}
    )
    own = [called(unit, unit.name, *roles.get(unit.id, ())) for unit in state.roster(side.seat)]
    return [*cast(turn, others), *own]


def _not_tellable(turn: GrailTurn, side: Side, typed: str) -> Refusal:
    names = list(dict.fromkeys(one.words[0] for one in _tellable(turn, side)))
    return Refusal("grail.share.what", typed=typed, names=names)


def _facts(turn: GrailTurn, side: Side, unit: Unit) -> dict[str, str]:
    if unit.side == side.seat:
        return knowledge.fields(turn, unit) | ({CLASS: str(unit.servant_class)} if unit.is_servant else {})
    return {field: clue.value for field, clue in side.known[unit.id].clues.items()}


class Telling(NamedTuple):
    to: str
    about: str
    fields: list[str]
    confirmed: bool = True


def _as_told(
    turn: GrailTurn, seat: str, unit: Unit, sighting: Acquaintance | None, facts: dict[str, str]
) -> list[Text]:
    source = "告知"
    if unit.side == seat:
        seen: Fact = [sighting.last_day, sighting.seen_at] if sighting else None
        return [say("grail.share.own", name=unit.name, seen=seen)]
    if sighting:
        figure = knowledge.hear_of(turn, seat, unit, sighting.last_day, sighting.seen_at)
        first = say("grail.share.sighting", figure=figure, day=sighting.last_day, spot=sighting.seen_at)
    else:
        first = knowledge.identify(turn, seat, unit, source)
    return [first, *(knowledge.note(turn, seat, unit, field, value, source) for field, value in facts.items())]


def _read_telling(turn: GrailTurn, text: str) -> Telling:
    side, cursor = turn.state.sides[turn.actor], Cursor(text)
    to, typed = take_contact(turn, cursor, ".告知 1号 自己"), cursor.peek()
    unit = take_named(cursor, _tellable(turn, side))
    if unit is None:
        raise _not_tellable(turn, side, typed)
    facts = _facts(turn, side, unit)
    cursor.take_word(["的"])
    wanted = cursor.take_word([*facts, "全部", knowledge.ROLE, knowledge.TRUE_NAME])
    if not cursor.done:
        raise Refusal(
            "grail.share.field", typed=cursor.peek(), name=label(turn.state, side.seat, unit), fields=list(facts)
        )
    confirmed = unit.side == side.seat or side.known[unit.id].confirmed
    if wanted in (knowledge.ROLE, knowledge.TRUE_NAME) and not confirmed:
        raise Refusal("grail.share.field", typed=wanted, name=label(turn.state, side.seat, unit), fields=list(facts))
    return Telling(to, unit.id, [field for field in facts if wanted in (field, "全部")], confirmed)


def _telling_form(turn: GrailTurn, to: Unit) -> list[Form]:
    if to not in contacts(turn):
        return []
    state, side = turn.state, turn.state.sides[turn.actor]
    who, knowing = list[Option](), dict[str, list[str]]()
    for unit in (one.meaning for one in _tellable(turn, side)):
        if unit.side == side.seat:
            who.append(Option("自己" if unit.id == side.seat else unit.name, unit.name, group="己方"))
        else:
            group = "确认过的" if side.known[unit.id].confirmed else "只知道样子和行踪的"
            who.append(Option(number_of(turn, unit), full_label(state, side.seat, unit), group=group))
        facts = _facts(turn, side, unit)
        for field in [*facts, *["全部"] * (len(facts) > 1)]:
            knowing.setdefault(field, []).append(who[-1].value)
    more = [Option(field, field, only_with=knowing[field]) for field in sorted(knowing, key=lambda one: one == "全部")]
    fields = [
        fixed(number_of(turn, to)),
        # Nobody at first, or a hasty tap would give away the first in the list.
        Field("关于谁", "menu", [Option("", "选一个人"), *sorted(who, key=lambda one: one.group, reverse=True)]),
        Field("连同", "chips", [Option("", "不加别的"), *more], required=False, note="你确认过的人，对方也算确认。"),
    ]
    return [Form("告知情报", fields, "告知", "folded", confirm="说出去就收不回了。确定？", place=30, lasting=True)]


@verb(
    "pass_on",
    for_player(
        "告知",
        usage="<对象> <谁> [字段|全部]",
        help="把你知道的一个人告诉别人：确认过的，对方也算确认；只是见过的，算作目击",
        example=".告知 1号 自己",
        topic="情报往来",
        place=180,
    ),
    form=None,
    about=on_their_page(_telling_form),
)
@reads(_read_telling, needs=living_side)
def pass_on(turn: GrailTurn, telling: Telling) -> None:
    """Passes on who someone is, with one further field or all of them."""
    state, side, to = turn.state, turn.state.sides[turn.actor], contact(turn, telling.to)
    unit = next((one.meaning for one in _tellable(turn, side) if one.meaning.id == telling.about), None)
    if unit is None:
        raise _not_tellable(turn, side, "")
    count_letter(side)
    state.reach(side.seat)
    chosen = {field: value for field, value in _facts(turn, side, unit).items() if field in telling.fields}
    # As the teller knew it when they typed: what they have learnt since is not yet theirs to give.
    known = side.known[unit.id] if unit.side != side.seat else None
    sighting = known if known and not (known.confirmed and telling.confirmed) else None
    _deliver(turn, side, to, "grail.share.received", _as_told(turn, to.side, unit, sighting, chosen))
    seen_only = sighting is not None
    who, about = state.units[side.seat].name, label(state, side.seat, unit)
    told = say("grail.digest.shared", who=who, whom=to.name, about=unit.name, fields=list(chosen), sighting=seen_only)
    turn.log(told)
    brief_gm(turn, told)
    sent = say(
        "grail.share.sent", whom=label(state, side.seat, to), about=about, fields=list(chosen), sighting=seen_only
    )
    turn.keep_sent(thread_of(turn, to), sent)
    turn.reply(sent)
