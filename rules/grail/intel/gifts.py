"""`.给`: items, seals and mana, for an ally or someone just met."""

from collections import Counter
from typing import NamedTuple

from rules.core.forms import Field, Form, Option, fixed
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt
from rules.core.time.words import NUMERAL, amount
from rules.core.verbs import reads, verb
from rules.grail.effects import modifiers
from rules.grail.intel import contacts
from rules.grail.intel.dossiers import subjects
from rules.grail.model import tale
from rules.grail.model.seats import living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import brief_gm, label
from rules.grail.model.units import Unit

SEAL, MANA = "令咒", "魔力"
_EXAMPLE = ".给 1号 魔力 20"


class Gift(NamedTuple):
    to: str
    # SEAL, MANA or an item's name.
    what: str
    amount: int


def _within_reach(turn: GrailTurn) -> list[Unit]:
    state, known = turn.state, turn.state.sides[turn.actor].known
    return [
        unit
        for unit in subjects(turn, turn.actor)
        if (state.allied(turn.actor, unit.side) and known[unit.id].in_touch) or state.is_recent(known[unit.id].met_day)
    ]


def _out_of_reach(turn: GrailTurn, typed: str) -> Refusal:
    names = [label(turn.state, turn.actor, unit) for unit in _within_reach(turn)]
    return Refusal("grail.gift.out_of_reach", typed=typed, names=names, example=_EXAMPLE)


def _items(turn: GrailTurn) -> list[str]:
    return [item for unit in turn.state.roster(turn.actor) for item in unit.items]


def _take_count(cursor: Cursor) -> int | None:
    found = cursor.match(rf"[x×*]?\s*([0-9]{{1,5}}|{NUMERAL})(?![0-9.])\s*[点划道枚个件份张片]?")
    return int(amount(found[1])) if found else None


def _read_gift(turn: GrailTurn, text: str) -> Gift:
    cursor = Cursor(text)
    typed, to = cursor.peek(), contacts.take_subject(turn, cursor)
    if to is None or to not in _within_reach(turn):
        raise _out_of_reach(turn, typed)
    typed, things = cursor.rest(), [*_items(turn), SEAL, MANA]
    # An item's name may begin as a number does.
    what, count = cursor.take_word(things), _take_count(cursor)
    what = what or cursor.take_word(things)
    if what is None or not cursor.done or count == 0 or (what == MANA and count is None):
        raise Refusal("grail.gift.what", typed=excerpt(typed), items=sorted(set(_items(turn))), example=_EXAMPLE)
    return Gift(to.id, what, count or 1)


def _hand_over_item(turn: GrailTurn, name: str, keeper: Unit) -> None:
    holder = next(unit for unit in turn.state.roster(turn.actor) if name in unit.items)
    if (key := modifiers.key_of(turn, holder, name)) != modifiers.key_of(turn, keeper, name):
        keeper.versions[name] = key
    holder.items.remove(name)
    keeper.items.append(name)


def _stock(turn: GrailTurn) -> Counter[str]:
    master = turn.state.units[turn.actor]
    return Counter({**Counter(_items(turn)), SEAL: master.seals, MANA: master.mana})


def _gift_form(turn: GrailTurn, to: Unit) -> list[Form]:
    things = [Option(what, what, f"有 {has}") for what, has in _stock(turn).items() if has > 0]
    if not things or to not in _within_reach(turn) or turn.state.knows_it_is_fighting(turn.actor):
        return []
    fields = [fixed(contacts.number_of(turn, to)), Field("什么", "chips", things), Field("多少", "number", value="1")]
    return [Form("赠送", fields, "送出", "folded", confirm="送出去就收不回了。确定？", place=20)]


@verb(
    "give",
    for_player(
        "给",
        usage="<对象> <物品|令咒|魔力 N>",
        help="送东西给盟友，或刚见过面的人；GM 看得到",
        example=_EXAMPLE,
        grave=True,
        topic="盟友",
        place=174,
    ),
    form=None,
    about=contacts.on_their_page(_gift_form),
)
@reads(_read_gift, needs=living_side)
def give(turn: GrailTurn, gift: Gift) -> None:
    """Nothing tells the giver whether anyone is left to take it, or how much they had."""
    state, side, (_, what, count) = turn.state, turn.state.sides[turn.actor], gift
    to = next((unit for unit in _within_reach(turn) if unit.id == gift.to), None)
    if to is None:
        raise _out_of_reach(turn, "")
    master, keeper = state.units[side.seat], state.units[to.side]
    has = _stock(turn)[what]
    if state.knows_it_is_fighting(side.seat):
        raise Refusal("grail.gift.in_battle")
    if has < count:
        raise Refusal("grail.gift.too_few", what=what, has=has)
    contacts.count_letter(side)
    state.reach(side.seat)
    if what == SEAL:
        master.seals, keeper.seals = master.seals - count, keeper.seals + count
    elif what == MANA:
        # Past the maximum, or it would be nothing to someone rested. The dawn takes what is over.
        keeper = state.servant_of(to.side) or keeper
        master.mana, keeper.mana = master.mana - count, keeper.mana + count
    for _ in range(count * (what not in (SEAL, MANA))):
        _hand_over_item(turn, what, keeper)
    side.score("赠予")
    who, number = contacts.get_in_touch(turn, side.seat, to.side)
    if state.in_play(to.side):
        received = say("grail.gift.received", who=who, name=what, count=count, keeper=keeper.name)
        turn.deliver(to.side, str(number), say("grail.thread.gift", name=what, count=count), received)
    given = say("grail.tale.gift", who=master.name, whom=state.units[to.side].name, what=what, count=count)
    tale.record(turn, given, tale.Weight.NOTABLE if what == SEAL else tale.Weight.PASSING)
    brief_gm(turn, given)
    sent = say("grail.gift.sent", whom=label(state, side.seat, to), what=what, count=count, left=has - count)
    turn.keep_sent(contacts.thread_of(turn, to), sent)
    turn.reply(sent)
