"""The GM's own servants: `.gm 从者` and `.gm 指定`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel

from rules.core.forms import Field, Form, Option, fixed, note_form
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt, squash, whole
from rules.core.verbs import reads, verb
from rules.grail.content.pack import Servant
from rules.grail.content.world import with_entries
from rules.grail.gm.controls import WORLD, about_person, words_for
from rules.grail.gm.names import take_unit, unit_words
from rules.grail.gm.own_servants import rank_table, require_sound, servant_from
from rules.grail.gm.reshaping import before_the_start, settle
from rules.grail.gm.values import NOTHING
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit
from rules.grail.setup.card_text import Card, read_cards
from rules.grail.setup.card_view import describe_card, left_unwritten, prospects

MOST_PASTED = 40
_A_CARD = "岳飞 枪兵 筋力B 耐久A 敏捷C+ 魔力E 幸运D 宝具A\n战斗续行 A\n宝具：撼山易 A 对军"


class Pasted(BaseModel):
    servant: Servant
    missing: list[str]
    unused: list[str]


class Dismissal(BaseModel):
    name: str


def _pasted(turn: GrailTurn, card: Card) -> Pasted:
    servant = servant_from(turn, card.entry | {"own": True})
    return Pasted(servant=servant, missing=left_unwritten(card.entry), unused=card.unused)


def own_names(turn: GrailTurn) -> list[str]:
    """Of the cards that the GM has written or changed."""
    return [one.name for one in turn.pack.servants if one.own or one in turn.state.world.servants]


def _read_roster(turn: GrailTurn, text: str) -> list[Pasted] | Dismissal | None:
    cursor, servants = Cursor(text), {one.name: one for one in turn.pack.servants}
    if cursor.done and turn.state.stage != "lobby":
        units = turn.state.units
        turn.reply(
            say(
                "grail.card.summoned",
                pairs=[[units[one.side].name, one.name] for one in units.values() if one.is_servant],
            )
        )
        return None
    if cursor.done:
        turn.reply(say("grail.card.roster", prospects=prospects(turn)))
        return None
    if servant := whole(text, servants):
        turn.reply(describe_card(turn.pack, servant))
        return None
    before_the_start(turn)
    if "\n" not in text and cursor.take_word(["删除", "移除", "删掉", "去掉"]):
        own = {name: name for name in own_names(turn)}
        if (name := whole(cursor.rest(), own)) is None:
            raise Refusal("grail.card.not_own", typed=excerpt(cursor.rest()), own=list(own)[:MOST_PASTED])
        return Dismissal(name=name)
    cards = read_cards(text, rank_table(turn))
    names = Counter(squash(card.entry["name"]) for card in cards)
    if twice := [card.entry["name"] for card in cards if names[squash(card.entry["name"])] > 1]:
        raise Refusal("grail.card.pasted_twice", name=twice[0])
    return [_pasted(turn, card) for card in cards]


def _dismiss(turn: GrailTurn, name: str) -> None:
    world = turn.state.world
    world.servants = [one for one in world.servants if one.name != name]
    world.dropped += [one.name for one in turn.pack.chosen.servants if one.own and one.name == name]
    remarks = settle(turn)
    turn.acknowledge(say("grail.card.dismissed", name=name, restored=name in turn.pack.names["servants"]))
    turn.reply(say("core.lines", lines=[*remarks, prospects(turn)]))


def _admit(turn: GrailTurn, cards: Sequence[Pasted]) -> None:
    world, before = turn.state.world, {squash(one.name): one for one in turn.pack.servants}

    def namesake(card: Pasted, *, own: bool) -> bool:
        return (earlier := before.get(squash(card.servant.name))) is not None and earlier.own is own

    world.servants = with_entries(world.servants, [card.servant for card in cards])
    if len(world.servants) > MOST_PASTED:
        raise Refusal("grail.card.too_many", most=MOST_PASTED)
    remarks = settle(turn)
    for card in cards:
        require_sound(turn, card.servant)
    turn.log(say("grail.card.log", names=[card.servant.name for card in cards]))
    turn.reply(
        say(
            "grail.card.admitted",
            cards=[describe_card(turn.pack, card.servant, card.missing, card.unused) for card in cards],
            replaced=[card.servant.name for card in cards if namesake(card, own=True)],
            shadowed=[card.servant.name for card in cards if namesake(card, own=False)],
            remarks=[*remarks, prospects(turn)],
            name=cards[0].servant.name,
        )
    )


def _card_form(turn: GrailTurn) -> Iterator[Form]:
    if turn.state.stage == "lobby":
        yield replace(note_form("贴上自己的从者卡", _A_CARD, place=21, section="setup"), heading=WORLD)


def _dismissal_button(turn: GrailTurn, name: str) -> Iterator[Form]:
    if turn.state.stage == "lobby" and name in own_names(turn):
        fields, confirm = [fixed("删除"), fixed(name)], f"删除「{name}」这张卡？"
        yield Form("删除这张卡", fields, shape="button", confirm=confirm, tone="danger")


@verb(
    "write_servants",
    for_gm(
        "从者",
        usage="[从者卡…|真名|删除 <真名>]",
        help="开始前贴上自己的从者，一次可以几张；同名的替换",
        example=".gm 从者 岳飞 枪兵 筋力B 耐久A 敏捷C+ 魔力E 幸运D 宝具A 战斗续行A",
        topic="世界",
        place=284,
        override=True,
    ),
    form=_card_form,
    about={"servant": _dismissal_button},
)
@reads(_read_roster)
def write_servants(turn: GrailTurn, meant: list[Pasted] | Dismissal | None) -> None:
    if meant is not None:
        before_the_start(turn)
        _dismiss(turn, meant.name) if isinstance(meant, Dismissal) else _admit(turn, meant)


class Assignment(NamedTuple):
    seat: str
    # Empty to leave it to the dice.
    servant: str


def _no_such_servant(turn: GrailTurn, typed: str) -> Refusal:
    names = [one.name for one in sorted(turn.pack.servants, key=lambda one: not one.own)]
    return Refusal("grail.card.no_such_servant", typed=excerpt(typed), known=names[:MOST_PASTED])


def _read_assignments(turn: GrailTurn, text: str) -> list[Assignment]:
    cursor, assignments = Cursor(text), list[Assignment]()
    heroes = {one.name: one.name for one in turn.pack.servants}
    names = heroes | dict.fromkeys((NOTHING, "随机", "取消"), "")
    while not (cursor.done and assignments):
        # Either may come first.
        name = None if Cursor(cursor.rest()).take_word(unit_words(turn.state)) else cursor.take(heroes)
        cursor.take_word(["给"] * bool(name))
        seat = take_unit(turn.state, cursor, ".gm 指定 林秋 岳飞").side
        cursor.take_word(["召唤", "=", "→"])
        if (name := name or cursor.take(names)) is None:
            raise _no_such_servant(turn, cursor.peek())
        assignments.append(Assignment(seat, name))
    return assignments


def _assignment_form(turn: GrailTurn, master: Unit) -> Iterator[Form]:
    state = turn.state
    if state.stage == "lobby" and master.kind == "master":
        now, taken = state.sides[master.side].assigned, {side.assigned for side in state.sides.values()}
        servants = [
            Option(one.name, one.name, one.servant_class, "你的" if one.own else "自带的")
            for one in sorted(turn.pack.servants, key=lambda one: not one.own)
            if one.name == now or one.name not in taken
        ]
        field = Field("召唤出谁", "menu", [Option(NOTHING, "随机"), *servants], now or NOTHING, note="玩家不会知道。")
        fields = [fixed(words_for(state)[master.id]), field]
        yield Form("指定从者", fields, "保存", "folded", place=5, acts_on=now, saved=now or "随机")


@verb(
    "assign_servant",
    for_gm(
        "指定",
        usage="<角色> <真名|无>",
        help="开始前决定谁召唤出哪位从者，不告诉玩家",
        example=".gm 指定 林秋 后羿",
        topic="世界",
        place=286,
        override=True,
    ),
    form=None,
    about=about_person(_assignment_form),
)
@reads(_read_assignments, needs=before_the_start)
def assign_servant(turn: GrailTurn, assignments: list[Assignment]) -> None:
    state = turn.state
    for seat, name in assignments:
        if name and name not in turn.pack.names["servants"]:
            raise _no_such_servant(turn, name)
        state.sides[state.named(seat).side].assigned = name
    masters = turn.ruleset.players(state)
    for seat, name in assignments:
        if rivals := [one for one, side in state.sides.items() if name and side.assigned == name and one != seat]:
            raise Refusal("grail.card.assigned_twice", name=name, master=masters[rivals[0]])
        turn.acknowledge(say("grail.card.assigned", master=masters[seat], name=name))
    turn.reply(prospects(turn))
