"""`.猜`: naming a servant. The dawn says whether it was right."""

from typing import NamedTuple

from rules.core.forms import Field, Form, fixed
from rules.core.syntax import for_player
from rules.core.text.filled import field_of
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import CLOSING, Cursor, fold, limited, squash
from rules.core.verbs import reads, verb
from rules.grail.content.abilities import LONGEST_NAME
from rules.grail.intel import contacts, knowledge
from rules.grail.intel.dossiers import subjects
from rules.grail.model import tale
from rules.grail.model.seats import living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label
from rules.grail.model.units import Side, Unit

_EXAMPLE = ".猜 2号 岳飞"


class Guess(NamedTuple):
    unit: str
    name: str


def left(side: Side, unit_id: str) -> int:
    known = side.known.get(unit_id)
    if known is None or known.confirmed or known.gone:
        return 0
    return known.guesses_left - sum(number == known.number for number, _ in side.guesses)


def _open_to_guess(turn: GrailTurn) -> list[Unit]:
    return [unit for unit in subjects(turn, turn.actor) if left(turn.state.sides[turn.actor], unit.id)]


def _refusal(turn: GrailTurn, why: str, typed: str) -> Refusal:
    names = [label(turn.state, turn.actor, unit) for unit in _open_to_guess(turn)]
    return Refusal("grail.guess.refused", why=why, typed=typed, names=names, example=_EXAMPLE)


def _read_guess(turn: GrailTurn, text: str) -> Guess:
    cursor = Cursor(text)
    typed, unit = cursor.peek(), contacts.take_subject(turn, cursor)
    if unit is None or not unit.is_servant:
        raise _refusal(turn, "person" if unit else "stranger", typed)
    cursor.match(r"的?(?:真名)?(?:就?是|叫|=)")
    name = (field_of(text, "真名") or cursor.rest()).rstrip(CLOSING + "！？?").strip('「」“”"')
    if len(name.splitlines()) != 1 or Cursor(name).match(r".+(?:[、/]|或者|还是).+"):
        raise _refusal(turn, "name", typed)
    return Guess(unit.id, limited(name, LONGEST_NAME))


def _form(turn: GrailTurn, unit: Unit) -> list[Form]:
    if not (chances := left(turn.state.sides[turn.actor], unit.id)):
        return []
    fields = [fixed(contacts.number_of(turn, unit)), Field("真名", "line", note="天亮揭晓，猜错无妨。")]
    return [Form("猜真名", fields, "就猜这个", "folded", place=10, saved=f"还能猜 {chances} 次")]


@verb(
    "guess",
    for_player(
        "猜",
        usage="<对象> <真名>",
        help="猜一骑从者的真名，天亮揭晓；每见到它一天，可以猜一次",
        example=_EXAMPLE,
        topic="情报往来",
        place=165,
    ),
    rewind="dated",
    form=None,
    about=contacts.on_their_page(_form),
)
@reads(_read_guess, needs=living_side)
def guess(turn: GrailTurn, meant: Guess) -> None:
    """Any name is taken, or a refusal would tell who is in the pack."""
    side, seen = turn.state.sides[turn.actor], turn.seen
    known = seen.state.sides[side.seat].known.get(meant.unit)
    if known is None:
        raise _refusal(seen, "stranger", "")
    unit = knowledge.subject(turn, meant.unit)
    whom, chances = label(seen.state, side.seat, unit), left(seen.state.sides[side.seat], unit.id)
    if not chances:
        raise _refusal(seen, "known" if known.confirmed else "gone" if known.gone else "spent", whom)
    side.guesses.append((known.number, meant.name))
    turn.log(say("grail.log.guess", who=turn.state.units[side.seat].name, whom=unit.name, name=meant.name))
    turn.reply(say("grail.guess.recorded", whom=whom, name=meant.name, left=chances - 1))


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name))) or squash(name)


def _is_right(turn: GrailTurn, unit: Unit, name: str) -> bool:
    card = turn.pack.servant(unit.name)
    return _bare(name) in map(_bare, (unit.name, *(card.aliases if card else ())))


def at_dawn(turn: GrailTurn) -> None:
    state = turn.state
    for seat, side in state.sides.items():
        guesses, side.guesses = side.guesses, []
        for number, name in guesses if state.in_play(seat) else ():
            if not (unit_id := side.numbered(number)) or (known := side.known[unit_id]).confirmed:
                continue
            unit = knowledge.subject(turn, unit_id)
            known.guesses_left, right = max(0, known.guesses_left - 1), _is_right(turn, unit, name)
            confide(turn, seat, say("grail.guess.judged", whom=label(state, seat, unit), name=name, right=right))
            if right:
                side.score("猜中")
                confide(turn, seat, knowledge.confirm(turn, seat, unit, "猜测"))
            else:
                known.ruled_out.append(name)
            if right and unit.alive:
                found = say("grail.tale.guess", who=state.units[seat].name, name=unit.name, variant=state.day + number)
                tale.record(turn, found, tale.Weight.NOTABLE)
