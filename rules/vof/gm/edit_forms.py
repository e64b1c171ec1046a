"""The controls with which the ST changes a sheet. Each holds the present value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from rules.core.forms import Field, Form, Option, fixed, options
from rules.core.text.notices import GM
from rules.vof.model.state import FateState, FateTurn, Sheet, Side
from rules.vof.model.tables import ARCANA, CAMP_NAMES, KIND_NAMES, MOST_PCS

Spell = Callable[[Mapping[str, str]], Sequence[str]]


def subject(state: FateState, key: str) -> Side | None:
    side = state.st if key == GM else state.sheets.get(key)
    return side if side and side.henchmen else None


def _form(title: str, field: str, saved: str, *fields: Field) -> Form:
    return Form(title, [fixed(field), *fields], "修改", "folded", saved=saved)


def _own_forms(sheet: Sheet) -> Iterator[Form]:
    camp, assist = CAMP_NAMES[sheet.camp], "已用" if sheet.has_assisted else "未用"
    orders = options(*map(str, range(1, MOST_PCS + 1)))
    yield _form("名字", "名字", sheet.name, Field("改为", "line", value=sheet.name))
    yield _form("阵营", "阵营", camp, Field("改为", "chips", options(*CAMP_NAMES.values()), camp))
    order = Field("改为", "menu", orders, str(sheet.order), note="已经有人的话，两人对调。")
    yield _form("行动顺序", "行动顺序", str(sheet.order), order)
    yield _form("协助", "协助", assist, Field("改为", "chips", options("未用", "已用"), assist))


def _henchman_forms(side: Side) -> Iterator[Form]:
    names = [one.name for one in side.henchmen]
    lives = [Field(f"{one.name}的 HP", "number", value=str(one.hp), only_with=[one.name]) for one in side.henchmen]
    lives += [Field("每一名的 HP", "number", only_with=["HP"])]
    whose = Field("哪名使魔", "chips", [*options(*names), Option("HP", "全部")], names[0])
    yield _form("使魔的 HP", "", " ".join(f"{one.name}{one.hp}" for one in side.henchmen), whose, *lives)
    kinds = [
        Field(f"{one.name}的种类", "chips", options(*KIND_NAMES.values()), KIND_NAMES[one.kind], only_with=[one.name])
        for one in side.henchmen
    ]
    saved = "".join(KIND_NAMES[one.kind] for one in side.henchmen)
    yield _form("使魔的种类", "", saved, replace(whose, options=options(*names)), *kinds)
    # Its own first, since they are listed in the order in which they are sent.
    arcana = options(*dict.fromkeys([*names, *(card.name for card in ARCANA.values())]))
    yield _form("换使魔", "使魔", "、".join(names), Field("带哪几名", "checks", arcana, ticked=names))


def _ability_forms(side: Side) -> Iterator[Form]:
    for ability in {one.name: one for own in side.henchmen for one in own.abilities}.values():
        used = "已用" if ability.uses else "未用"
        changes = [Option("无", "去掉这项能力")]
        fields = []
        if not ability.passive:
            changes[:0] = [Option("判定值", "改判定值"), Option("已用", "算作已用"), Option("未用", "算作未用")]
            fields = [Field("判定值", "number", value=str(ability.threshold), only_with=["判定值"])]
        how = Field("怎么改", "chips", changes, "" if ability.passive else "判定值")
        saved = "被动" if ability.passive else f"判定值 {ability.threshold}，{used}"
        form = _form(f"能力「{ability.name}」", "能力", saved, how, *fields)
        yield replace(form, spell=_spelling(side.name, ability.name))


def _spelling(name: str, ability: str) -> Spell:
    return lambda values: [name, "能力", ability, values["判定值" if values["怎么改"] == "判定值" else "怎么改"]]


def about(turn: FateTurn, key: str) -> Iterator[Form]:
    if (side := subject(turn.state, key)) is None:
        return
    forms = [*_henchman_forms(side), *_ability_forms(side)]
    if isinstance(side, Sheet):
        forms = [
            _form("DT", "DT", str(side.dt), Field("改为", "number", value=str(side.dt))),
            *forms,
            *_own_forms(side),
        ]
    note = "改动和理由会向全团公告。" if turn.state.stage == "running" else ""
    for form in forms:
        fields = [fixed(side.name), *form.fields, Field("理由", "text", hint="可以不写", required=False, note=note)]
        yield replace(form, fields=fields, acts_on=form.saved, lasting=True)
