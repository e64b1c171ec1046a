"""What a 部署 or an 干涉 does: whatever its kind says, or else it is a plain preparation."""

from rules.core.text.notices import Fact, say
from rules.grail.content.intrigue import Kind
from rules.grail.day import events
from rules.grail.effects import life, modifiers, news
from rules.grail.intel import disguises
from rules.grail.intel.sheets import mark_name
from rules.grail.model import kinds, tale
from rules.grail.model.course import Stir
from rules.grail.model.parties import is_sheltered
from rules.grail.model.scenes import Mark, Party
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide
from rules.grail.model.units import ATTENTION

# The whole text of each stays in the journal; the state keeps only enough to remind the GM.
_REMEMBERED = 120
# How the tally of each kind's uses begins.
USES = "行动/"


def _leave_mark(turn: GrailTurn, party: Party, ability: str) -> Mark:
    """One that the side has there already is renewed."""
    state, order = turn.state, party.order
    same = ("准备", ability, party.side, order.spot)
    mark = next((one for one in state.marks if (one.kind, one.ability, one.side, one.spot) == same), None)
    if mark is None:
        mark = Mark(number=0, kind="准备", ability=ability, side=party.side, spot=order.spot)
        modifiers.place_mark(state, mark)
    text = "；".join(dict.fromkeys(filter(None, [" ".join(order.text.split()), *mark.text.split("；")])))
    mark.text = text if len(text) <= _REMEMBERED else text[:_REMEMBERED] + "…"
    return mark


def prepare(turn: GrailTurn, party: Party) -> None:
    bonus = modifiers.ability(turn, _leave_mark(turn, party, turn.pack.numbers.preparation_bonus).ability).text
    confide(turn, party.side, say("grail.deploy.prepared", spot=turn.pack.board.show(party.order.spot), bonus=bonus))


def _set_up(turn: GrailTurn, party: Party, kind: Kind) -> None:
    state, mark = turn.state, _leave_mark(turn, party, kind.key)
    mark.last_day, mark.noticed_by = state.day + kind.days, [] if kind.once else mark.noticed_by
    others = [one for one in state.marks if (one.ability, one.side) == (kind.key, party.side) and one is not mark]
    given_up = others[: max(0, len(others) + 1 - kind.most)]
    state.marks = [one for one in state.marks if one not in given_up]
    spots = [one.spot for one in given_up]
    confide(turn, party.side, say("grail.kind.set_up", name=kind.name, last_day=mark.last_day, given_up=spots))


def _wreck(turn: GrailTurn, party: Party) -> None:
    state, spot = turn.state, party.order.spot
    spared = ("", party.side, *state.sides[party.side].allies)
    wrecked = [mark for mark in state.marks if mark.spot == spot and mark.side not in spared]
    for mark in wrecked:
        state.marks.remove(mark)
        name = mark_name(turn.pack, mark)
        if state.in_play(mark.side):
            confide(turn, mark.side, say("grail.kind.lost", name=name, spot=spot))
        names = {"who": state.units[party.side].name, "owner": state.units[mark.side].name}
        tale.record(turn, say("grail.tale.wreck", name=name, spot=spot, **names))
    if wrecked:
        confide(turn, party.side, say("grail.kind.wrecked", names=sorted(mark_name(turn.pack, one) for one in wrecked)))


def _harm(turn: GrailTurn, party: Party, kind: Kind) -> None:
    """Whoever does it does not stay to see who was there."""
    state, spot = turn.state, party.order.spot
    for other in (one for one in state.parties if one.order.spot == spot and state.present(one)):
        safe = spot in turn.pack.board.peaceful or is_sheltered(turn, other)
        if other.side != party.side and not (safe or state.allied(party.side, other.side)):
            changes: list[Fact] = [
                [unit.name, lost]
                for unit in state.members(other)
                if (lost := life.graze(turn, unit, -(kind.servant_harm if unit.is_servant else kind.harm)))
            ]
            confide(turn, other.side, say("grail.kind.caught", spot=spot, name=kind.name, changes=changes))


def _close(turn: GrailTurn, party: Party, kind: Kind) -> None:
    state, spot = turn.state, party.order.spot
    first_day, last_day = state.day + 1, state.day + kind.closes
    mark = Mark(number=0, kind="封锁", ability=kind.name, spot=spot, first_day=first_day, last_day=last_day)
    modifiers.place_mark(state, mark)


def _spread(turn: GrailTurn, party: Party) -> None:
    words = kinds.hearsay(turn.pack, party.order) or None
    line = say("grail.kind.hearsay", words=words, spot=party.order.spot, day=turn.state.day)
    if fresh := news.is_new(turn.state, words or line.gist):
        turn.state.course.bulletins.append(line)
    else:
        confide(turn, party.side, say("grail.kind.stale_hearsay"))
    if fresh and words:
        tale.record(turn, say("grail.tale.hearsay", who=turn.state.units[party.side].name, words=words))


def carry_out(turn: GrailTurn, party: Party, kind: Kind, scene: str) -> None:
    state, side, spot = turn.state, turn.state.sides[party.side], party.order.spot
    if kind.done:
        line = kind.done[side.tally.get(USES + kind.name, 0) % len(kind.done)]
        confide(turn, party.side, say("grail.kind.done", name=kind.name, line=line.replace(news.PLACEHOLDER, spot)))
    side.score(USES + kind.name)
    side.score(ATTENTION, kind.attention)
    party.hidden |= kind.lurks
    if kind.wrecks:
        _wreck(turn, party)
    if kind.harm or kind.servant_harm:
        _harm(turn, party, kind)
    if kind.days:
        _set_up(turn, party, kind)
    if kind.closes:
        _close(turn, party, kind)
    if kind.hearsay:
        _spread(turn, party)
    for unit in state.members(party) if kind.disguises else ():
        disguises.prepare(turn, unit)
    if kind.news:
        news.report(turn, Stir("kind", spot, kind=kind.name))
    if kind.outcome:
        events.apply_outcome(turn, party, kind.outcome, f"{scene}/kind")
