"""`.gm 改` for a place or a region, and the same said in brackets within a map."""

import re
from typing import Literal

from pydantic import BaseModel

from rules.core.text.notices import Refusal, say
from rules.core.text.typed import SWITCH, Cursor, excerpt, limited, squash, whole
from rules.grail.content.board import BOOK_REGIONS, Region
from rules.grail.content.places import ANYWHERE, Place
from rules.grail.content.world import with_entries
from rules.grail.gm.reshaping import before_the_start, settle
from rules.grail.gm.values import NOTHING, SET_TO, is_nothing
from rules.grail.model.state import GrailTurn
from rules.grail.setup.map_text import LONGEST_NAME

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


def written(turn: GrailTurn, name: str) -> Place:
    return next((one for one in turn.pack.places if one.name == name), None) or Place(name=name)


def _rewrite(turn: GrailTurn, name: str, **changes: object) -> None:
    world = turn.state.world
    world.places = with_entries(world.places, [written(turn, name).model_copy(update=changes)])
    turn.refresh_pack()


def models_for(turn: GrailTurn, name: str) -> list[str]:
    furnished = [one for one in (*turn.pack.places, *turn.pack.on_the_map.values()) if one.interactions or one.events]
    return list(dict.fromkeys(one.name for one in furnished if one.name != name))


def _read_model(turn: GrailTurn, name: str, typed: str) -> str:
    hints = {hint: one.name for one in turn.pack.places for hint in one.hints}
    models = models_for(turn, name)
    if (model := whole(typed, hints | {one: one for one in models})) not in models:
        raise Refusal("grail.world.no_such_model", typed=excerpt(typed), known=models, spot=name)
    return str(model)


def read_note(turn: GrailTurn, name: str, note: str) -> list[PlaceEdit]:
    edits, prose = [], []
    for part in filter(None, map(str.strip, re.split("[,，;；]", note))):
        if squash(part) in _NO_BATTLE:
            edits.append(PlaceEdit(spot=name, field="禁止战斗", value=True))
        elif part.startswith("像") and whole(part[1:], dict.fromkeys(models_for(turn, name), True)):
            edits.append(PlaceEdit(spot=name, field="像", value=_read_model(turn, name, part[1:])))
        else:
            prose.append(part)
    return edits + [PlaceEdit(spot=name, field="说明", value="，".join(prose))] * bool(prose)


def read_place_edit(turn: GrailTurn, spot: str, cursor: Cursor) -> PlaceEdit:
    if cursor.take_word(_ALLOWS) and cursor.done and not turn.pack.board.is_region(spot):
        return PlaceEdit(spot=spot, field="禁止战斗", value=False)
    fields = {word: one for word, one in _FIELDS.items() if one == "名字" or not turn.pack.board.is_region(spot)}
    field, _ = cursor.take(fields), cursor.take_word(SET_TO)
    typed = cursor.rest()
    value: bool | str | list[str] | None = typed or None
    if field == "禁止战斗":
        value = cursor.done or whole(typed, _YES)
    elif is_nothing(typed) and field != "名字":
        value = [] if field == "别名" else ""
    elif typed and field == "像":
        value = _read_model(turn, spot, typed)
    elif typed and field in ("名字", "别名"):
        names = [limited(one, LONGEST_NAME) for one in re.split(r"\s*[、,，/]\s*", typed) if one]
        value = names if field == "别名" else limited(" ".join(typed.split()), LONGEST_NAME)
    if field is None or value is None:
        known = list(dict.fromkeys(fields.values()))
        raise Refusal("grail.world.bad_place_edit", spot=spot, typed=excerpt(typed), fields=known)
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
        place = written(turn, old)
        like = old if place.interactions or place.events else pack.place(old).like
        world.places = with_entries(
            world.places, [Place(name=new, like=like, **place.model_dump(include={"text", "aliases", "no_battle"}))]
        )


def put(turn: GrailTurn, edit: PlaceEdit) -> None:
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
    put(turn, edit)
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
