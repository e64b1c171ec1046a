"""What passes between sides: letters and facts."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.forms import Field, Form, Option, note_form
from rules.core.syntax import for_player
from rules.core.text.names import Named, called, take_named
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import Cursor, limited
from rules.core.verbs import reads, verb
from rules.grail.intel import knowledge
from rules.grail.intel.dossiers import subjects
from rules.grail.model.seats import is_playing, living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import CLASS, brief_gm, label, names_known
from rules.grail.model.units import Side, Unit

MOST_LETTERS = 40


def count_letter(side: Side) -> None:
    if side.letters_today >= MOST_LETTERS:
        raise Refusal("grail.letter.too_many", most=MOST_LETTERS)
    side.letters_today += 1


def _contacts(turn: GrailTurn) -> list[Unit]:
    known = turn.state.sides[turn.actor].known
    return [unit for unit in subjects(turn, turn.actor) if known[unit.id].contact]


def _cast(turn: GrailTurn, units: Iterable[Unit]) -> list[Named[Unit]]:
    state, seat = turn.state, turn.actor
    return [
        called(unit, label(state, seat, unit), _number(turn, unit), *names_known(state, seat, [unit])) for unit in units
    ]


def _number(turn: GrailTurn, unit: Unit) -> str:
    return f"{turn.state.sides[turn.actor].known[unit.id].number}号"


def _take_contact(turn: GrailTurn, cursor: Cursor, example: str, *, text_follows: bool = False) -> str:
    """Someone never met, someone who does not exist and someone not yet talked to all get the same answer."""
    # All who are known are matched, or "12号" would be read as 1 followed by a letter.
    typed = cursor.peek()
    unit = take_named(cursor, _cast(turn, subjects(turn, turn.actor)), text_follows=text_follows)
    glued_digit = cursor.folded[cursor.position - 1 : cursor.position + 1].isdigit() and not cursor.done
    if unit is None or unit not in _contacts(turn) or glued_digit:
        names = [label(turn.state, turn.actor, one) for one in _contacts(turn)]
        raise Refusal("grail.letter.no_contact", typed=typed, contacts=names, example=example)
    return unit.id


def _contact(turn: GrailTurn, unit_id: str) -> Unit:
    unit = next((one for one in _contacts(turn) if one.id == unit_id), None)
    if unit is None:
        raise Refusal("grail.letter.out_of_touch")
    return unit


def _deliver(turn: GrailTurn, sender: Side, to: Unit, key: str, content: str | list[Text]) -> None:
    """Nothing tells the sender whether anyone is left to read it."""
    state = turn.state
    known = state.sides[to.side].known
    own = [unit for unit in state.units.values() if unit.side == sender.seat and unit.id in known]
    face = min(own, key=lambda unit: (not known[unit.id].contact, not unit.alive), default=state.units[sender.seat])
    acquaintance = knowledge.acquaint(turn, to.side, face)
    acquaintance.contact = True
    state.reach(to.side)
    if state.in_play(to.side):
        turn.tell(to.side, say(key, who=label(state, to.side, face), number=acquaintance.number, content=content))


class Letter(NamedTuple):
    to: str
    content: str


def _read_letter(turn: GrailTurn, text: str) -> Letter:
    cursor, example = Cursor(text), ".传信 1号 今晚联手如何？"
    to = _take_contact(turn, cursor, example, text_follows=True)
    if not cursor.rest():
        raise Refusal("grail.needs_text", example=example, now="")
    return Letter(to, limited(cursor.rest()))


def _letter_form(turn: GrailTurn) -> list[Form]:
    state, known = turn.state, turn.state.sides[turn.actor].known
    contacts = [Option(f"{known[unit.id].number}号", label(state, turn.actor, unit)) for unit in _contacts(turn)]
    form = note_form("传信", "GM 也看得到", "", Field("写给", "menu", contacts), place=10)
    return [form] if contacts and is_playing(turn) else []


@verb(
    "letter",
    for_player(
        "传信",
        usage="<对象> <内容>",
        help="给交谈过的人写信，GM 看得到",
        example=".传信 1号 今晚联手如何？",
        pictures=".传信 1号 你看这个 附图",
        topic="情报往来",
        place=170,
    ),
    form=_letter_form,
)
@reads(_read_letter, needs=living_side)
def send_letter(turn: GrailTurn, letter: Letter) -> None:
    state, side, to = turn.state, turn.state.sides[turn.actor], _contact(turn, letter.to)
    content, sender = letter.content, state.units[side.seat].name
    count_letter(side)
    _deliver(turn, side, to, "grail.letter.received", content)
    turn.log(say("grail.log.letter", who=sender, whom=to.name, text=content))
    if (summary := say("grail.digest.letters", who=sender, whom=to.name)) not in state.digest:
        brief_gm(turn, summary)
    turn.reply(say("grail.letter.sent", whom=label(turn.seen.state, side.seat, to)))


def _tellable(turn: GrailTurn, side: Side) -> list[Named[Unit]]:
    state = turn.state
    confirmed = [unit for unit in subjects(turn, side.seat) if side.known[unit.id].confirmed]
    servant = state.servant_of(side.seat)
    roles: dict[str, tuple[str, ...]] = {side.seat: ("自己", "我", "御主")} | (
        {servant.id: ("从者",)} if servant else {}
    )
    own = [called(unit, unit.name, *roles.get(unit.id, ())) for unit in state.roster(side.seat)]
    return [*_cast(turn, confirmed), *own]


def _not_tellable(turn: GrailTurn, side: Side, typed: str) -> Refusal:
    names = list(dict.fromkeys(one.meaning.name for one in _tellable(turn, side)))
    return Refusal("grail.share.what", typed=typed, names=names)


def _facts(turn: GrailTurn, side: Side, unit: Unit) -> dict[str, str]:
    if unit.side == side.seat:
        return knowledge.fields(turn, unit) | ({CLASS: str(unit.servant_class)} if unit.is_servant else {})
    return {field: clue.value for field, clue in side.known[unit.id].clues.items()}


class Telling(NamedTuple):
    to: str
    about: str
    fields: list[str]


def _read_telling(turn: GrailTurn, text: str) -> Telling:
    side, cursor = turn.state.sides[turn.actor], Cursor(text)
    to, typed = _take_contact(turn, cursor, ".告知 1号 自己"), cursor.peek()
    unit = take_named(cursor, _tellable(turn, side))
    if unit is None:
        raise _not_tellable(turn, side, typed)
    facts = _facts(turn, side, unit)
    cursor.take_word(["的"])
    wanted = cursor.take_word([*facts, "全部", knowledge.ROLE, knowledge.TRUE_NAME])
    if not cursor.done:
        raise Refusal("grail.share.field", typed=cursor.peek(), name=unit.name, fields=list(facts))
    return Telling(to, unit.id, [field for field in facts if wanted in (field, "全部")])


@verb(
    "pass_on",
    for_player(
        "告知",
        usage="<对象> <谁> [字段|全部]",
        help="把你确认过的身份或真名告诉别人，对方也算确认",
        example=".告知 1号 自己",
        topic="情报往来",
        place=180,
    ),
    form=None,
)
@reads(_read_telling, needs=living_side)
def pass_on(turn: GrailTurn, telling: Telling) -> None:
    """Passes on who someone is, with one further field or all of them."""
    state, side, to = turn.state, turn.state.sides[turn.actor], _contact(turn, telling.to)
    unit = next((one.meaning for one in _tellable(turn, side) if one.meaning.id == telling.about), None)
    if unit is None:
        raise _not_tellable(turn, side, "")
    count_letter(side)
    state.reach(side.seat)
    chosen = {field: value for field, value in _facts(turn, side, unit).items() if field in telling.fields}
    source = "告知"
    lines = [say("grail.share.own", name=unit.name)]
    if unit.side != to.side:
        lines = [knowledge.identify(turn, to.side, unit, source)]
        lines += [knowledge.note(turn, to.side, unit, field, value, source) for field, value in chosen.items()]
    _deliver(turn, side, to, "grail.share.received", lines)
    told = say(
        "grail.digest.shared", who=state.units[side.seat].name, whom=to.name, about=unit.name, fields=list(chosen)
    )
    turn.log(told)
    brief_gm(turn, told)
    turn.reply(say("grail.share.sent", whom=label(state, side.seat, to), about=unit.name, fields=list(chosen)))
