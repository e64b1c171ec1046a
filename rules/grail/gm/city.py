"""The GM's own city: `.gm 地图` and `.gm 相邻`."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel

from rules.core.forms import Field, Form, fixed, note_form, options
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt, squash
from rules.core.verbs import reads, verb
from rules.grail.content.board import BOOK, BOOK_REGIONS, Region
from rules.grail.content.places import ANYWHERE
from rules.grail.gm.controls import WORLD
from rules.grail.gm.place_edits import PlaceEdit, put, read_note, written
from rules.grail.gm.reshaping import before_the_start, settle
from rules.grail.gm.values import NOTHING
from rules.grail.intel import atlas
from rules.grail.model.state import GrailTurn
from rules.grail.setup.map_text import LONGEST_NAME, read_map

_A_MAP = "新都：大桥、商店街、教会（禁止战斗）；深山町：学园、山寺、墓地"


def describe_city(turn: GrailTurn) -> Text:
    pack = turn.pack
    places = pack.on_the_map.values()
    return say(
        "grail.world.city",
        map=atlas.describe_map(pack.board, {}),
        borrowing=[[one.name, one.like] for one in places if one.like and one.like != ANYWHERE],
        general=[one.name for one in places if one.like == ANYWHERE],
        barren=[one.name for one in places if pack.regions and not (one.interactions or one.events)],
        described=[
            [one.name, one.text] for one in places if one.text and written(turn, one.name) in turn.state.world.places
        ],
        lobby=turn.state.stage == "lobby",
        place=pack.board.places[-1],
        regions=list(pack.board.regions),
        example=_A_MAP,
    )


class NewMap(BaseModel):
    regions: list[Region]
    edits: list[PlaceEdit] = []
    title: str = ""


def _read_map(turn: GrailTurn, text: str) -> NewMap | None:
    if Cursor(text).done:
        return None
    before_the_start(turn)
    if squash(text) in ("自带", "默认", "恢复", "重置"):
        return NewMap(regions=[])
    regions, notes, title = read_map(text)
    if len(regions) == 1 and regions[0].places == [regions[0].name]:
        # One word is more likely a wish to see a place than a city of one.
        raise Refusal("grail.world.bad_map", cause="no_region", typed=excerpt(text), longest=LONGEST_NAME)
    return NewMap(
        regions=regions,
        title=excerpt(title),
        edits=[edit for name in notes for edit in read_note(turn, name, notes[name])],
    )


def _map_forms(turn: GrailTurn) -> Iterator[Form]:
    if turn.state.stage != "lobby":
        return
    regions = turn.pack.board.regions
    form = note_form("换成自己的城市", _A_MAP, place=20, section="setup")
    yield replace(form, acts_on=repr(regions), saved="、".join(regions), heading=WORLD)
    if regions != BOOK.regions:
        confirm = "换回自带的地图？现在的区域和地点会被换掉。"
        fields, title = [fixed("自带")], "换回自带的地图"
        yield replace(
            form, title=title, fields=fields, button=title, confirm=confirm, acts_on=repr(regions), heading=WORLD
        )


@verb(
    "draw_map",
    for_gm(
        "地图",
        usage="[<区域>：<地点>、<地点>；<区域>：…]",
        help="开始前换成自己的城市，各区按顺序连成一圈；写 自带 换回",
        example=f".gm 地图 {_A_MAP}",
        topic="世界",
        place=280,
        override=True,
    ),
    form=_map_forms,
)
@reads(_read_map)
def draw_map(turn: GrailTurn, new: NewMap | None) -> None:
    remarks = []
    if new:
        before_the_start(turn)
        turn.state.world.regions = new.regions or BOOK_REGIONS * bool(turn.pack.chosen.regions)
        for edit in new.edits:
            put(turn, edit)
        remarks = settle(turn) + [say("grail.world.title_left", typed=new.title)] * bool(new.title)
        turn.log(
            say("grail.world.log_map", regions=[[name, places] for name, places in turn.pack.board.regions.items()])
        )
    turn.reply(say("core.lines", lines=[describe_city(turn), *remarks]))


def _read_roads(turn: GrailTurn, text: str) -> list[str]:
    board, cursor, regions = turn.pack.board, Cursor(text), list[str]()
    words = {word: spot for word, spot in board.words.items() if spot in board.regions}
    while not cursor.done and (region := cursor.take(dict.fromkeys(("和", "与", "-", "相邻"), "") | words)) is not None:
        regions += [region] * (region not in ("", *regions))
    alone = len(regions) == 1 and cursor.take_word([NOTHING])
    if not cursor.done or not (alone or len(regions) > 1):
        raise Refusal("grail.world.bad_roads", typed=cursor.peek(), regions=list(board.regions))
    return regions


def _roads_form(turn: GrailTurn, region: str) -> Iterator[Form]:
    board = turn.pack.board
    if region in board.regions and len(board.regions) > 1:
        others, near = options(*(one for one in board.regions if one != region)), board.neighbours[region]
        yield Form(
            "相邻的区域",
            [
                fixed(region),
                Field("与哪些区相邻", "checks", others, required=False, ticked=near, note="干涉可以波及邻区。"),
            ],
            "保存",
            acts_on=repr(near),
            lasting=True,
            spell=lambda values: [region, values["与哪些区相邻"] or NOTHING],
        )


@verb(
    "lay_roads",
    for_gm(
        "相邻",
        usage="<区域> <区域>…|无",
        help="第一个区域只与后面列出的相邻，决定干涉波及哪些邻区",
        example=".gm 相邻 市中心 港区 文教区 城郊",
        topic="世界",
        place=282,
        override=True,
    ),
    form=None,
    about={"place": _roads_form},
)
@reads(_read_roads)
def lay_roads(turn: GrailTurn, named: list[str]) -> None:
    pack, (region, *others) = turn.pack, named
    if missing := [name for name in named if name not in pack.board.regions]:
        raise Refusal("grail.world.bad_roads", typed=missing[0], regions=list(pack.board.regions))
    roads = {name: [one for one in near if one != region] for name, near in pack.board.neighbours.items()} | {
        region: others
    }
    turn.state.world.regions = [
        one.model_copy(update={"adjacent": roads[one.name]}) for one in pack.regions or BOOK_REGIONS
    ]
    settle(turn)
    cut = [name for name in pack.board.neighbours[region] if name not in others]
    turn.acknowledge(say("grail.world.roads", region=region, neighbours=others, cut=cut))
    turn.reply(atlas.describe_map(turn.pack.board, {}))
