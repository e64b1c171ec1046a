"""The GM's say over alliances, the church's bounty and the Grail's gathering."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.core.forms import Form, Option, fixed, options
from rules.core.syntax import for_gm
from rules.core.text.notices import Fact, Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt, whole
from rules.core.verbs import reads, verb
from rules.grail.day import course
from rules.grail.gm.controls import DEALINGS, STAGING, about_person, is_undecided, masters, people, pick, words_for
from rules.grail.gm.names import no_such_character, take_unit
from rules.grail.intel import alliances
from rules.grail.model.seats import require_undecided
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit

_NONE = dict.fromkeys(("无", "取消", "关", "撤销"), True)


def describe(turn: GrailTurn) -> Text:
    state, names = turn.state, {seat: turn.state.units[seat].name for seat in turn.state.sides}
    bounty, gathering = state.course.bounty, state.course.gathering
    pairs: list[Fact] = [
        [names[seat], names[one]] for seat, side in state.sides.items() for one in side.allies if seat < one
    ]
    return say(
        "grail.steering.shown",
        alliances=pairs,
        bounty=[names[bounty.seat], bounty.last_day] if bounty else None,
        attention=[[names[seat], points] for seat, side in state.sides.items() if (points := course.attention(side))],
        gathering=[gathering.place, gathering.first_day] if gathering else None,
    )


class Pact(NamedTuple):
    first: str
    second: str
    ended: bool


def _read_pact(turn: GrailTurn, text: str) -> Pact | None:
    cursor, example = Cursor(text), ".gm 盟约 林秋 苏白"
    if cursor.done:
        return None
    first, _ = take_unit(turn.state, cursor, example).side, cursor.take_word(["和", "与"])
    second, ended = take_unit(turn.state, cursor, example).side, cursor.take_word(["解除", *_NONE])
    if not cursor.done or first == second:
        raise no_such_character(turn.state, excerpt(cursor.rest()), example)
    return Pact(first, second, bool(ended))


def _pact_forms(turn: GrailTurn, master: Unit) -> Iterator[Form]:
    state = turn.state
    if not (is_undecided(state) and master in masters(state)):
        return
    allies = [state.units[seat] for seat in state.sides[master.side].allies]
    strangers = [one for one in masters(state) if one is not master and one not in allies]
    for title, others, ending in (("结盟", strangers, ""), ("解除盟约", allies, "解除")):
        if others:
            whom = replace(pick("和谁", people(state, others)), note="立刻生效，两方都会收到通知。")
            saved = "、".join(one.name for one in allies) if ending else ""
            fields = [fixed(words_for(state)[master.id]), whom, fixed(ending)]
            yield Form(title, fields, title, "folded", place=42, lasting=True, saved=saved, heading=DEALINGS)


@verb(
    "set_alliance",
    for_gm(
        "盟约",
        usage="[<角色> <角色> [解除]]",
        help="立刻让两方结盟或解盟；不带参数是查看盟约、悬赏和圣杯",
        example=".gm 盟约 林秋 苏白",
        topic="布置",
        place=352,
        override=True,
    ),
    form=None,
    about=about_person(_pact_forms),
)
@reads(_read_pact, needs=require_undecided)
def set_alliance(turn: GrailTurn, pact: Pact | None) -> None:
    state = turn.state
    if pact:
        names = [state.named(seat).name for seat in (pact.first, pact.second)]
        if state.allied(pact.first, pact.second) != pact.ended:
            raise Refusal("grail.steering.unchanged", names=names, allied=not pact.ended)
        if pact.ended:
            alliances.dissolve(state, pact.first, pact.second)
            turn.log(say("grail.tale.parting", first=names[0], second=names[1]))
            for seat, name in ((pact.first, names[1]), (pact.second, names[0])):
                turn.tell(seat, say("grail.alliance.ended_by_gm", name=name))
        else:
            alliances.form(turn, pact.first, pact.second)
        turn.reply(say("grail.steering.pact", names=names, ended=pact.ended))
    turn.reply(describe(turn))


def _read_wanted(turn: GrailTurn, text: str) -> str | None:
    """Empty for nobody."""
    cursor, example = Cursor(text), ".gm 悬赏 林秋"
    if cursor.done or whole(text, _NONE):
        return None if cursor.done else ""
    seat = take_unit(turn.state, cursor, example).side
    if not cursor.done:
        raise no_such_character(turn.state, excerpt(text), example)
    return seat


def _bounty_form(turn: GrailTurn) -> Iterator[Form]:
    state, bounty = turn.state, turn.state.course.bounty
    if is_undecided(state):
        nobody = Option("无", "撤掉悬赏" if bounty else "免去将要发出的悬赏")
        whom = replace(pick("悬赏谁", [*people(state, masters(state)), nobody]), note="教会在下一份日报里宣布。")
        saved = f"{state.units[bounty.seat].name}，至第{bounty.last_day}天" if bounty else "没有"
        yield Form("悬赏", [whom], "确定", "folded", place=60, acts_on=saved, saved=saved, heading=STAGING)


@verb(
    "set_bounty",
    for_gm(
        "悬赏",
        usage="[角色|无]",
        help="让教会在下一份日报里悬赏某人；无 是撤掉现有的，或免去将要发出的",
        example=".gm 悬赏 林秋",
        topic="布置",
        place=354,
        override=True,
    ),
    form=_bounty_form,
)
@reads(_read_wanted, needs=require_undecided)
def set_bounty(turn: GrailTurn, seat: str | None) -> None:
    state = turn.state
    if seat is not None:
        if seat:
            course.set_bounty(turn, state.named(seat).side)
        else:
            if (standing := state.course.bounty) and standing.first_day <= state.day:
                state.course.bulletins.append(say("grail.course.bounty_ends", earned=False, day=state.day))
            state.course.bounty = None
            while side := course.most_notorious(turn):
                course.forgive(side)
        turn.acknowledge(say("grail.steering.bounty", who=state.units[seat].name if seat else ""))
    turn.reply(describe(turn))


def _read_place(turn: GrailTurn, text: str) -> str | None:
    """Empty for nowhere."""
    board = turn.pack.board
    if Cursor(text).done or whole(text, _NONE):
        return None if Cursor(text).done else ""
    if (place := whole(text, board.words)) is None or place not in board.places or place in board.peaceful:
        places = [one for one in board.places if one not in board.peaceful]
        raise Refusal("grail.steering.bad_place", typed=excerpt(text), places=places)
    return place


def _gathering_form(turn: GrailTurn) -> Iterator[Form]:
    board, gathering = turn.pack.board, turn.state.course.gathering
    if is_undecided(turn.state):
        places = [*options(*(one for one in board.places if one not in board.peaceful)), Option("无", "这一局不显现")]
        where = replace(pick("在哪里", places), note="从下一天起。")
        saved = f"第{gathering.first_day}天起在{gathering.place}" if gathering else "还没显现"
        yield Form("圣杯显现", [where], "确定", "folded", place=60, acts_on=saved, saved=saved, heading=STAGING)


@verb(
    "set_gathering",
    for_gm(
        "显现",
        usage="[地点|无]",
        help="让圣杯从下一天起在某地显现；无 是这一局不显现",
        example=".gm 显现 码头",
        topic="布置",
        place=356,
        override=True,
    ),
    form=_gathering_form,
)
@reads(_read_place, needs=require_undecided)
def set_gathering(turn: GrailTurn, place: str | None) -> None:
    state = turn.state
    if place is not None:
        if place:
            course.gather(turn, place)
        else:
            if state.is_late:
                state.course.bulletins.append(say("grail.course.dispersed", day=state.day))
            course.disperse(turn)
            state.world.numbers |= {"gathering_day": 0, "gathering_servants": 0}
            turn.refresh_pack()
        turn.acknowledge(say("grail.steering.gathering", place=place))
    turn.reply(describe(turn))
