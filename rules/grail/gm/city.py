"""The GM's own city: `.gm 地图`, `.gm 相邻`, and `.gm 改` for a place."""

import re
from typing import Literal

from pydantic import BaseModel

from rules.core.forms import Form, note_form
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import SWITCH, Cursor, excerpt, limited, squash, whole
from rules.core.verbs import reads, verb
from rules.grail.content.board import BOOK_REGIONS, Region
from rules.grail.content.places import ANYWHERE, Place
from rules.grail.content.world import with_entries
from rules.grail.gm.reshaping import before_the_start, settle
from rules.grail.gm.values import NOTHING, SET_TO
from rules.grail.intel import atlas
from rules.grail.model.state import GrailTurn
from rules.grail.setup.map_text import LONGEST_NAME, read_map

_A_MAP = "新都：大桥、商店街、教会（禁止战斗）；深山町：学园、山寺、墓地"
_NO_BATTLE = (
    "禁止战斗",
    "禁战",
    "不能战斗",
    "不可战斗",
    "不许战斗",
    "禁止交战",
    "中立",
    "中立区",
    "安全区",
    "停战区",
    "不准打架",
    "不许打架",
    "不能打架",
    "禁止打架",
    "不准战斗",
)
_YES = SWITCH | {"禁止": True, "要": True, "对": True, "不": False, NOTHING: False, "取消": False, "允许": False}

PlaceField = Literal["名字", "别名", "说明", "像", "禁止战斗"]
_FIELDS: dict[str, PlaceField] = {
    "名字": "名字",
    "名称": "名字",
    "改名": "名字",
    "别名": "别名",
    "像": "像",
    "类似": "像",
}
_FIELDS |= {"说明": "说明", "描述": "说明", "介绍": "说明"}
_FIELDS.update(dict.fromkeys(_NO_BATTLE, "禁止战斗"))
_ALLOWS = ("允许战斗", "可以战斗")


class PlaceEdit(BaseModel):
    spot: str
    field: PlaceField
    value: bool | str | list[str]


def _written(turn: GrailTurn, name: str) -> Place:
    return next((one for one in turn.pack.places if one.name == name), None) or Place(name=name)


def _rewrite(turn: GrailTurn, name: str, **changes: object) -> None:
    world = turn.state.world
    world.places = with_entries(world.places, [_written(turn, name).model_copy(update=changes)])
    turn.refresh_pack()


def _models(turn: GrailTurn, name: str) -> list[str]:
    furnished = [one for one in (*turn.pack.places, *turn.pack.on_the_map.values()) if one.interactions or one.events]
    return list(dict.fromkeys(one.name for one in furnished if one.name != name))


def _read_model(turn: GrailTurn, name: str, typed: str) -> str:
    hints = {hint: one.name for one in turn.pack.places for hint in one.hints}
    models = _models(turn, name)
    if (model := whole(typed, hints | {one: one for one in models})) not in models:
        raise Refusal("grail.world.no_such_model", typed=excerpt(typed), known=models, spot=name)
    return str(model)


def _read_note(turn: GrailTurn, name: str, note: str) -> list[PlaceEdit]:
    edits, prose = [], []
    for part in filter(None, map(str.strip, re.split("[,，;；]", note))):
        if squash(part) in _NO_BATTLE:
            edits.append(PlaceEdit(spot=name, field="禁止战斗", value=True))
        elif part.startswith("像") and whole(part[1:], dict.fromkeys(_models(turn, name), True)):
            edits.append(PlaceEdit(spot=name, field="像", value=_read_model(turn, name, part[1:])))
        else:
            prose.append(part)
    return edits + [PlaceEdit(spot=name, field="说明", value="，".join(prose))] * bool(prose)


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
            [one.name, one.text] for one in places if one.text and _written(turn, one.name) in turn.state.world.places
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
        edits=[edit for name in notes for edit in _read_note(turn, name, notes[name])],
    )


def _map_form(turn: GrailTurn) -> list[Form]:
    return [note_form("换成自己的城市", _A_MAP, place=20)] * (turn.state.stage == "lobby")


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
    form=_map_form,
)
@reads(_read_map)
def draw_map(turn: GrailTurn, new: NewMap | None) -> None:
    remarks = []
    if new:
        before_the_start(turn)
        turn.state.world.regions = new.regions or BOOK_REGIONS * bool(turn.pack.chosen.regions)
        for edit in new.edits:
            _set(turn, edit)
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


def read_place_edit(turn: GrailTurn, spot: str, cursor: Cursor) -> PlaceEdit:
    if cursor.take_word(_ALLOWS) and cursor.done and not turn.pack.board.is_region(spot):
        return PlaceEdit(spot=spot, field="禁止战斗", value=False)
    fields = {word: one for word, one in _FIELDS.items() if one == "名字" or not turn.pack.board.is_region(spot)}
    field, _ = cursor.take(fields), cursor.take_word(SET_TO)
    typed = cursor.rest()
    value: bool | str | list[str] | None = typed or None
    if field == "禁止战斗":
        value = cursor.done or whole(typed, _YES)
    elif typed == NOTHING and field != "名字":
        value = [] if field == "别名" else ""
    elif typed and field == "像":
        value = _read_model(turn, spot, typed)
    elif typed and field in ("名字", "别名"):
        names = [limited(one, LONGEST_NAME) for one in re.split(r"\s*[、,，/]\s*", typed) if one]
        value = names if field == "别名" else limited(" ".join(typed.split()), LONGEST_NAME)
    if field is None or value is None:
        known = list(dict.fromkeys(fields.values()))
        raise Refusal("grail.world.bad_place_edit", spot=spot, typed=excerpt(typed), fields=list(known))
    return PlaceEdit(spot=spot, field=field, value=limited(value) if isinstance(value, str) else value)


def _rename(turn: GrailTurn, old: str, new: str) -> None:
    before_the_start(turn)
    pack, world = turn.pack, turn.state.world

    def renamed(names: list[str]) -> list[str]:
        return [new if name == old else name for name in names]

    world.regions = [
        Region(
            name=renamed([one.name])[0],
            places=renamed(one.places),
            aliases=one.aliases,
            adjacent=one.adjacent and renamed(one.adjacent),
        )
        for one in pack.regions or BOOK_REGIONS
    ]
    if old in pack.on_the_map:
        place = _written(turn, old)
        like = old if place.interactions or place.events else pack.place(old).like
        world.places = with_entries(
            world.places, [Place(name=new, like=like, **place.model_dump(include={"text", "aliases", "no_battle"}))]
        )


def _set(turn: GrailTurn, edit: PlaceEdit) -> None:
    if edit.field == "名字":
        _rename(turn, edit.spot, str(edit.value))
    elif edit.field == "像" and edit.value:
        _rewrite(turn, edit.spot, like=edit.value, interactions=[], events=[])
    elif edit.field == "像":
        own = next((one for one in turn.pack.chosen.places if one.name == edit.spot), Place(name=edit.spot))
        like = None if own.interactions or own.events else ANYWHERE
        _rewrite(turn, edit.spot, like=like, interactions=own.interactions, events=own.events)
    else:
        _rewrite(
            turn, edit.spot, **{{"别名": "aliases", "说明": "text", "禁止战斗": "no_battle"}[edit.field]: edit.value}
        )


def edit_place(turn: GrailTurn, edit: PlaceEdit) -> None:
    if not turn.pack.board.has(edit.spot):
        raise Refusal("grail.world.no_such_spot", typed=edit.spot)
    if edit.field == "像":
        # Orders may already name what there is to do there.
        before_the_start(turn)
    _set(turn, edit)
    spot = str(edit.value) if edit.field == "名字" else edit.spot
    remarks = settle(turn, {edit.spot: spot})
    options = [one.name for one in turn.pack.place(spot).interactions] * (edit.field == "像")
    turn.acknowledge(
        say(
            "grail.world.place_edited",
            spot=edit.spot,
            field=edit.field,
            value=edit.value,
            options=options,
            running=turn.state.stage != "lobby",
        )
    )
    for remark in remarks:
        turn.reply(remark)
