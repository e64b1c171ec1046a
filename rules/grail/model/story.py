"""Telling each side its own story, under the names that it knows. The GM's version is the journal."""

from collections.abc import Callable, Iterable, Sequence

from rules.core.text.notices import GM, Fact, Text, say
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.units import Acquaintance, Side, Unit

CLASS = "职阶"


def label(state: GrailState, viewer: str, unit: Unit) -> str:
    """What the viewer calls a character: a name if it is theirs or confirmed, else their own tag or number."""
    if viewer in (GM, unit.side):
        return unit.name
    known = state.sides[viewer].known.get(unit.id)
    if known is None:
        return "某人"
    if known.confirmed:
        return unit.name
    return known.tag or _with_class(f"{known.number}号", unit, known)


def _class_of(known: Acquaintance) -> str:
    return known.clues[CLASS].value if CLASS in known.clues else "从者"


def _with_class(name: str, unit: Unit, known: Acquaintance) -> str:
    return f"{name}（{_class_of(known)}）" if unit.is_servant else name


def name_and_class(state: GrailState, viewer: str, unit: Unit) -> tuple[str, str]:
    """Of someone from another side whom the viewer has seen. A person has no class."""
    known = state.sides[viewer].known[unit.id]
    return unit.name if known.confirmed else known.tag or f"{known.number}号", _class_of(known) * unit.is_servant


def full_label(state: GrailState, viewer: str, unit: Unit) -> str:
    """Where it matters whether a stranger is a servant, which a tag does not say."""
    known = state.sides[viewer].known.get(unit.id) if viewer in state.sides else None
    tagged = known and known.tag and not known.confirmed and viewer != unit.side
    return _with_class(known.tag, unit, known) if known and tagged else label(state, viewer, unit)


def labels(state: GrailState, viewer: str, units: Iterable[Unit]) -> str:
    return "、".join(label(state, viewer, unit) for unit in units)


def names_known(state: GrailState, viewer: str, units: Iterable[Unit]) -> dict[str, Unit]:
    """Every way in which the viewer may refer to these characters. Strangers have none."""
    words, tags, names = dict[str, Unit](), dict[str, Unit](), dict[str, Unit]()
    for unit in units:
        if known := state.sides[viewer].known.get(unit.id):
            typed = [str(known.number), f"{known.number}号", f"#{known.number}", label(state, viewer, unit)]
            words |= {word: unit for word in typed if word not in words}
            tags |= dict.fromkeys([known.tag, full_label(state, viewer, unit)] if known.tag else [], unit)
            names |= {unit.name: unit} if known.confirmed and unit.name not in names else {}
    # A tag still serves once the name is known, but never stands for somebody else's name.
    return words | tags | names


def about(state: GrailState, key: str, units: Sequence[Unit], **facts: Fact) -> Callable[[str], Text]:
    """A line about some characters, worded for each reader: `who` names them, and `own` says whose they are."""
    return lambda viewer: say(key, who=labels(state, viewer, units), own=viewer in (GM, units[0].side), **facts)


def narrate(turn: GrailTurn, seats: Iterable[str], line: Callable[[str], Text]) -> None:
    """Adds a line, as each of these sides saw it, to their reports, and the true one to the journal."""
    for seat in dict.fromkeys(seats):
        turn.state.sides[seat].report.append(line(seat))
    turn.log(line(GM))


def confide(turn: GrailTurn, seat: str, text: Text) -> None:
    """A line for one side alone."""
    turn.state.sides[seat].report.append(text)
    turn.log(say("grail.log.told", who=turn.state.units[seat].name, text=text))


def take_untold(side: Side) -> Sequence[Text]:
    lines, side.told = side.report[side.told :], len(side.report)
    return lines


def tell_now(turn: GrailTurn, seat: str) -> None:
    """Sends what has happened so far without waiting for the report."""
    if lines := take_untold(turn.state.sides[seat]):
        turn.tell(seat, say("grail.so_far", day=turn.state.day, lines=lines))


def brief_gm(turn: GrailTurn, text: Text) -> None:
    turn.state.digest.append(text)


def take_digest(state: GrailState) -> Sequence[Text]:
    lines, state.digest = state.digest, []
    return lines
