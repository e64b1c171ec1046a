"""Staging: battles on demand, and characters that nobody plays."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules.core.forms import Field, Form, fixed, options
from rules.core.syntax import for_gm
from rules.core.text.filled import Filled
from rules.core.text.names import called, take_named
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import SEPARATORS, Cursor, excerpt, limited
from rules.core.verbs import reads, verb
from rules.grail.battle import field, flow
from rules.grail.gm import controls
from rules.grail.gm.controls import STAGING, is_undecided, optional, people, pick, words_for
from rules.grail.gm.names import no_such_character, spots_and_units, take_unit, unit_words
from rules.grail.intel import sheets
from rules.grail.model.scenes import Battle
from rules.grail.model.seats import require_undecided
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import labels
from rules.grail.model.units import NPC_SEAT, Unit
from rules.grail.orders import presets
from rules.grail.setup import creation, dealing, summoning

MOST_CHARACTERS = 60


def _with_company(turn: GrailTurn, unit: Unit) -> list[Unit]:
    """A master brings whoever is with them; anyone else comes alone."""
    state = turn.state
    if unit.kind != "master":
        return [unit]
    party = state.party_of(unit.id)
    return state.members(party) if party else state.roster(unit.id)


class Bout(NamedTuple):
    units: list[str]
    spot: str | None


def _read_bout(turn: GrailTurn, text: str) -> Bout:
    cursor, units, spot = Cursor(text), [], None
    while not cursor.done:
        meaning = take_named(cursor, [*spots_and_units(turn), called("", "和", "与", "对", "vs")])
        if meaning is None:
            raise no_such_character(turn.state, cursor.peek(), ".gm 开战 林秋 苏白")
        if isinstance(meaning, str):
            spot = meaning or spot
        else:
            units.append(meaning.id)
    return Bout(units, spot)


def _bout_form(turn: GrailTurn) -> Iterator[Form]:
    state = turn.state
    if is_undecided(state):
        everyone, places = people(state, state.living(state.units)), options(*turn.pack.board.places)
        fields = [
            replace(pick("一方", everyone), note="御主会带上同行的人。"),
            replace(pick("另一方", everyone), note="有一方正在打，就是加入。"),
            optional("还有", everyone, blank="没有别人"),
            optional("地点", places, blank="就地"),
        ]
        yield Form("开战", fields, "立刻开战", "folded", heading=STAGING)


@verb(
    "start_battle",
    for_gm(
        "开战",
        usage="<角色> <角色>… [地点]",
        help="立刻开战，或把人加进正在打的战斗",
        example=".gm 开战 林秋 苏白",
        topic="布置",
        place=310,
        override=True,
    ),
    form=_bout_form,
)
@reads(_read_bout, needs=require_undecided)
def start_battle(turn: GrailTurn, bout: Bout) -> None:
    state = turn.state
    named: dict[str, Unit] = {}
    for leader in map(state.named, bout.units):
        if not leader.alive:
            raise Refusal("grail.desk.cannot_fight", why="dead", name=leader.name)
        named |= {unit.id: unit for unit in _with_company(turn, leader)}
    if len({unit.side for unit in named.values()}) < 2:
        raise Refusal("grail.desk.cannot_fight", why="one_side", name="")
    under_way = [battle for battle in state.battles if any(map(battle.team_of, named))]
    free = [unit for unit in named.values() if not state.battle_of(unit.id)]
    if len(under_way) > 1 or not free:
        raise Refusal("grail.desk.cannot_fight", why="busy", name="")
    if under_way:
        flow.join(turn, under_way[0], free)
    else:
        flow.start(turn, free, bout.spot or state.spot_of(free[0].id))
    turn.acknowledge(say("grail.desk.battle_started", who=labels(state, GM, free), joined=bool(under_way)))


def _side_reader(example: str) -> Callable[[GrailTurn, str], str]:
    def read(turn: GrailTurn, text: str) -> str:
        """Empty for every side."""
        cursor = Cursor(text)
        side = "" if cursor.done else take_unit(turn.state, cursor, example).side
        if not cursor.done:
            raise no_such_character(turn.state, excerpt(text), example)
        return side

    return read


def _battles(turn: GrailTurn, side: str) -> list[Battle]:
    battles = [battle for battle in turn.state.battles if any(side in ("", team.side) for team in battle.teams)]
    if not battles:
        raise Refusal("grail.desk.no_battle")
    return battles


def _sides_in(state: GrailState, battle: Battle) -> str:
    return " 对 ".join(state.units[seat].name for seat in state.sides if any(one.side == seat for one in battle.teams))


def _battle_buttons(turn: GrailTurn, *, stopping: bool) -> Iterator[Form]:
    """The command names a side, and so takes in every battle of that side's. The button names them all."""
    state, offered = turn.state, set()
    for battle in state.battles:
        side = min((team.side for team in battle.teams), key=lambda one: len(_battles(turn, one)))
        battles = _battles(turn, side)
        who = "；".join(_sides_in(state, one) for one in battles)
        if who not in offered and (stopping or not battle.unlimited):
            offered.add(who)
            yield Form(
                f"{'停战' if stopping else '续战'}：{who}",
                [fixed(words_for(state)[side])],
                shape="button",
                confirm="现在就结束这场战斗？" if stopping else "让这场战斗打过回合上限？",
                place=60,
                acts_on=" ".join(one.scene for one in battles),
            )


@verb(
    "stop_battle",
    for_gm("停战", usage="[角色]", help="结束战斗", topic="布置", place=320, override=True),
    form=partial(_battle_buttons, stopping=True),
)
@reads(_side_reader(".gm 停战 林秋"))
def stop_battle(turn: GrailTurn, side: str) -> None:
    for battle in _battles(turn, side):
        turn.acknowledge(
            say("grail.desk.battle_stopped", who=labels(turn.state, GM, field.fighters(turn.state, battle)))
        )
        flow.finish(turn, battle, "stopped")


@verb(
    "prolong_battle",
    for_gm("续战", usage="[角色]", help="让战斗打过回合上限", topic="布置", place=330, override=True),
    form=partial(_battle_buttons, stopping=False),
)
@reads(_side_reader(".gm 续战 林秋"))
def prolong_battle(turn: GrailTurn, side: str) -> None:
    for battle in _battles(turn, side):
        battle.unlimited = True
        turn.acknowledge(
            say("grail.desk.battle_prolonged", who=labels(turn.state, GM, field.fighters(turn.state, battle)))
        )


def _seat_npc(turn: GrailTurn, name: str) -> Unit:
    state = turn.state
    seat = f"{NPC_SEAT}{sum(one.startswith(NPC_SEAT) for one in state.sides) + 1}"
    master = creation.seat_side(turn, seat, name, npc=True)
    master.name = name
    side = state.sides[seat]
    side.dice = creation.roll_attributes(turn, master)
    side.presets[seat] = presets.for_npc(turn.pack.board, len(state.sides))
    if seat not in state.automated:
        state.automated.append(seat)
    if state.stage == "running":
        summoning.equip(turn, master)
    return master


def _empty_seats(turn: GrailTurn) -> list[str]:
    """The names of the masters who would fill them."""
    state = turn.state
    taken = len(state.sides) if state.stage == "lobby" else sum(unit.is_servant for unit in state.units.values())
    words = unit_words(state)
    return [name for name in turn.pack.npc_names if name not in words][: max(0, dealing.SERVANT_SEATS - taken)]


def _fill_button(turn: GrailTurn) -> Iterator[Form]:
    if count := len(_empty_seats(turn)):
        question = f"加 {count} 名 NPC 御主，补满七人？"
        form = Form("NPC 补位", button=f"加 {count} 名 NPC 御主", confirm=question, acts_on=str(count))
        if turn.state.stage == "lobby":
            yield replace(form, shape="button")
        elif is_undecided(turn.state):
            yield replace(form, shape="folded", place=70, heading=STAGING)


@verb(
    "fill_seats", for_gm("补位", help="用 NPC 御主补满七人", topic="座位", place=390, override=True), form=_fill_button
)
def fill_seats(turn: GrailTurn, text: str) -> None:
    state = turn.state
    masters = [_seat_npc(turn, name) for name in _empty_seats(turn)]
    if not masters:
        raise Refusal("grail.desk.no_empty_seats")
    if state.stage == "running":
        summoning.deal_servants(turn, masters)
    turn.acknowledge(say("grail.desk.filled", names=[master.name for master in masters]))


class Newcomer(NamedTuple):
    name: str
    # The character whose side it joins, if any.
    owner: str | None
    appearance: str


def _read_newcomer(turn: GrailTurn, text: str) -> Newcomer:
    cursor, example = Cursor(text), ".gm 加人 老周 跟随 林秋 驼背的老管家"
    if isinstance(text, Filled):
        typed = cursor.name()
    else:
        found = cursor.match(f"((?!跟随|归属)[^{SEPARATORS}])+")
        typed = text[found.start() : found.end()] if found else ""
    name = creation.valid_name(turn, typed, example)
    follows = cursor.take_word(["跟随", "归属"])
    owner = take_unit(turn.state, cursor, example, text_follows=True).id if follows else None
    return Newcomer(name, owner, limited(cursor.rest(), creation.LONGEST_APPEARANCE))


def _newcomer_form(turn: GrailTurn) -> Iterator[Form]:
    if is_undecided(turn.state):
        owner = optional("交给谁指挥", people(turn.state, controls.masters(turn.state)), blank="自己行动")
        fields = [Field("名字", "line"), replace(owner, prefix="跟随"), Field("外貌", "text", required=False)]
        yield Form("加一个 NPC", fields, "加入", "folded", place=65, lasting=True, heading=STAGING)


@verb(
    "add_character",
    for_gm(
        "加人",
        usage="<名字> [跟随 <角色>] [外貌]",
        help="加一个没有从者的 NPC，可以交给某位玩家指挥",
        example=".gm 加人 老周 跟随 林秋",
        topic="布置",
        place=360,
        override=True,
    ),
    form=_newcomer_form,
)
@reads(_read_newcomer, needs=require_undecided)
def add_character(turn: GrailTurn, newcomer: Newcomer) -> None:
    """A helper for a side, or someone with no servant who goes their own way."""
    state, name = turn.state, newcomer.name
    if name in unit_words(state) or len(state.units) >= MOST_CHARACTERS:
        raise Refusal("grail.desk.name_taken", name=name)
    owner = state.named(newcomer.owner) if newcomer.owner else None
    if owner is None:
        unit = _seat_npc(turn, name)
    else:
        unit_id = (
            f"{owner.side}:helper{sum(one.kind == 'helper' and one.side == owner.side for one in state.units.values())}"
        )
        unit = state.units[unit_id] = Unit(id=unit_id, kind="helper", side=owner.side, name=name)
        creation.roll_attributes(turn, unit)
        summoning.equip(turn, unit)
        if party := state.party_of(owner.side):
            party.units.append(unit.id)
    unit.appearance = newcomer.appearance or unit.appearance
    if owner:
        state.reach(owner.side)
        turn.tell(
            owner.side,
            say("grail.helper_joins", unit=sheets.describe_unit(turn, unit), name=name, **turn.pack.board.examples),
        )
    turn.acknowledge(say("grail.desk.added", name=name, owner=state.units[owner.side].name if owner else None))
