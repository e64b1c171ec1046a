"""Reading an ability, and a player's requests for them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.core.forms import Field, Form, Option, options
from rules.core.lifecycle import require_lobby
from rules.core.syntax import for_player
from rules.core.text.filled import Filled
from rules.core.text.lookalikes import honest
from rules.core.text.notices import GM, Fact, Refusal, Text, say
from rules.core.text.typed import MAX_NAME, SEPARATORS, Cursor, excerpt, limited, squash, whole
from rules.core.verbs import reads, verb
from rules.vof.model.chances import chance_above
from rules.vof.model.naming import (
    Words,
    describe_ability,
    effect_of,
    held_henchman,
    own_sheet,
    take_henchman,
)
from rules.vof.model.pack import Template
from rules.vof.model.state import Ability, FateState, FateTurn, Henchman, Sheet
from rules.vof.model.tables import MOST_ABILITIES

LONGEST_TEXT = 200
MOST_THRESHOLD = 300
_PASSIVE = {"主动": False, "被动": True}
# As the list of templates prints it: 专注（被动）.
_BRACKETED_TIMING = re.compile("[(（]([主被][动動])[)）]")
_OWN = "（自创）"
_REQUEST = ".申请能力 1 重击"


class Request(NamedTuple):
    sheet: Sheet
    henchman: Henchman
    ability: Ability


class Wish(NamedTuple):
    arcanum: int
    ability: Ability


def templates(turn: FateTurn) -> Mapping[str, Template]:
    scenario = turn.state.draft.scenario
    return (scenario.templates if scenario else {}) or turn.pack.templates


def catalogue(turn: FateTurn) -> Text:
    offered = {template.name: template for template in templates(turn).values()}.values()
    rows: list[Fact] = [[one.name, one.passive, effect_of(one.effect, one.passive, one.power)] for one in offered]
    return say("vof.ability.catalogue", rows=rows)


def _take_whole_word(cursor: Cursor, options: Mapping[str, Template]) -> Template | None:
    """治疗所有同伴 describes an ability of the player's own; it is not the template 治疗."""
    start = cursor.position
    found = cursor.take(options)
    quoted = cursor.folded[: cursor.position].endswith("」")
    if cursor.done or quoted or cursor.folded[cursor.position] in SEPARATORS:
        return found
    cursor.position = start
    return None


def ability_fields(turn: FateTurn, *active_only: Field) -> list[Field]:
    known = {one.name: one for one in templates(turn).values()}
    active = [*(name for name, one in known.items() if not one.passive), "主动"]
    return [
        Field("能力", "chips", [*options(*known), Option(_OWN, "自创", "由 ST 结算")]),
        *[Field("另起个名字", "line", hint="可以不写", required=False, only_with=list(known))] * bool(known),
        Field("名字", "line", only_with=[_OWN]),
        Field("时机", "chips", options(*_PASSIVE), "主动", only_with=[_OWN]),
        *(replace(field, only_with=active) for field in active_only),
        Field("效果", "text", only_with=[_OWN]),
    ]


def _filled_ability(turn: FateTurn, values: Mapping[str, str]) -> Ability:
    template = None if values["能力"] == _OWN else templates(turn)[values["能力"]]
    name = limited(values.get("另起个名字") or values["名字"] or values["能力"], MAX_NAME)
    if not squash(name) or not (template or values["效果"]):
        raise Refusal("vof.ability.needs_effect", typed="", catalogue=catalogue(turn))
    honest(name, _REQUEST, vetted=turn.vetted or name == values["能力"])
    if template:
        return Ability(name=name, effect=template.effect, passive=template.passive, power=template.power)
    text = limited(values["效果"], LONGEST_TEXT)
    return Ability(name=name, effect="free", passive=values["时机"] == "被动", text=text)


def read_ability(turn: FateTurn, typed: str) -> Ability:
    """`<template>`, `<name> <template>` or `<name> <free text>`, with 主动 or 被动 before or after the name."""
    if isinstance(typed, Filled) and "能力" in typed.values:
        return _filled_ability(turn, typed.values)
    known, cursor = templates(turn), Words(_BRACKETED_TIMING.sub(r" \1 ", typed))
    passive = cursor.take(_PASSIVE)
    template = _take_whole_word(cursor, known)
    name = template.name if template else limited(cursor.word(), MAX_NAME)
    command = ".gm 使魔 能力" if turn.actor == GM else ".申请能力"
    honest(name, f"{command} 1 狮子吼 重击", vetted=turn.vetted or template is not None)
    passive = cursor.take(_PASSIVE) if passive is None else passive
    template = template or _take_whole_word(cursor, known)
    text = limited(cursor.rest(), LONGEST_TEXT)
    if template is None:
        if not text:
            raise Refusal("vof.ability.needs_effect", typed=name, catalogue=catalogue(turn))
        return Ability(name=name, effect="free", passive=bool(passive), text=text)
    cursor.match(r"[0-9]号?|和")
    if second := whole(cursor.rest(), known):
        raise Refusal("vof.ability.one_at_a_time", first=name, second=second.name)
    if passive not in (None, template.passive):
        raise Refusal("vof.ability.other_timing", name=template.name, passive=template.passive)
    return Ability(name=name, effect=template.effect, passive=template.passive, power=template.power, text=text)


def require_room(holder: str, held: list[Ability], siblings: list[Ability], new: Ability) -> None:
    if len(held) >= MOST_ABILITIES:
        raise Refusal("vof.ability.too_many", holder=holder, most=MOST_ABILITIES, names=[one.name for one in held])
    if any(squash(one.name) == squash(new.name) for one in siblings):
        raise Refusal("vof.ability.name_taken", name=new.name)


def usual_threshold(hp: int) -> int:
    """Likely at full health, and a gamble after a wound or two."""
    return 3 * hp


def percent(dice: int, bonus: int, threshold: int) -> int:
    return round(100 * chance_above(dice, threshold - bonus))


def _lobby_sheet(turn: FateTurn) -> Sheet:
    require_lobby(turn)
    return own_sheet(turn.state, turn.actor)


def _read_wish(turn: FateTurn, text: str) -> Wish | None:
    cursor = Words(text)
    if cursor.done:
        return None
    henchman = take_henchman(_lobby_sheet(turn), cursor, _REQUEST)
    return Wish(henchman.arcanum, read_ability(turn, cursor.rest()))


def _wish_form(turn: FateTurn) -> list[Form]:
    sheet = turn.state.sheets.get(turn.actor)
    if turn.state.stage != "lobby" or sheet is None:
        return []
    roomy = [one.name for one in sheet.henchmen if len(one.abilities) < MOST_ABILITIES]
    whose = Field("给哪名使魔", "chips", options(*roomy), note=f"每名至多 {MOST_ABILITIES} 项，要 ST 批准。")
    held = [one.name + "（待批准）" * bool(one.request) for own in sheet.henchmen for one in own.abilities]
    saved = "、".join(held) or "可以不申请"
    return [Form("申请能力", [whose, *ability_fields(turn)], "申请", "folded", catalogue(turn), saved=saved)] * bool(
        roomy
    )


@verb(
    "request_ability",
    for_player(
        "申请能力",
        usage="<使魔> [名字] [主动|被动] <模板或效果>",
        help="为使魔申请能力，每名至多两项；不带内容时列出模板",
        example=".申请能力 1 重击",
        topic="角色",
        place=30,
    ),
    form=_wish_form,
)
@reads(_read_wish)
def request(turn: FateTurn, wish: Wish | None) -> None:
    if wish is None:
        turn.reply(catalogue(turn))
        return
    state, sheet = turn.state, _lobby_sheet(turn)
    henchman, ability = held_henchman(sheet, wish.arcanum, _REQUEST), wish.ability
    require_room(henchman.name, henchman.abilities, [one for own in sheet.henchmen for one in own.abilities], ability)
    state.draft.requests += 1
    ability.request, ability.threshold = state.draft.requests, usual_threshold(henchman.hp)
    henchman.abilities.append(ability)
    turn.reply(say("vof.ability.requested", henchman=henchman.name, ability=describe_ability(ability)))
    turn.tell(GM, describe_requests([Request(sheet, henchman, ability)]))


def _own_ability(turn: FateTurn, name: str, *spellings: str) -> Request:
    held = [one for one in all_abilities(turn.state) if one.sheet.seat == turn.actor]
    for one in held:
        if squash(one.ability.name) in (squash(name), *spellings):
            return one
    names = [one.ability.name for one in held]
    raise Refusal("vof.ability.unknown", typed=excerpt(name), names=names, example=".撤销能力 重击")


def _read_own_ability(turn: FateTurn, text: str) -> str:
    return _own_ability(turn, text, squash(text).strip("「」")).ability.name


def _retraction_form(turn: FateTurn) -> list[Form]:
    own = [one for one in all_abilities(turn.state) if one.sheet.seat == turn.actor]
    held = Field("哪一项", "chips", [Option(one.ability.name, one.ability.name, one.henchman.name) for one in own])
    return [Form("撤销能力", [held], "去掉", "folded", place=55)] * (turn.state.stage == "lobby" and bool(own))


@verb(
    "retract_ability",
    for_player("撤销能力", usage="<名>", help="开始前去掉一项能力", example=".撤销能力 重击", topic="角色", place=40),
    form=_retraction_form,
)
@reads(_read_own_ability, needs=_lobby_sheet)
def retract(turn: FateTurn, name: str) -> None:
    _, henchman, ability = _own_ability(turn, name)
    henchman.abilities.remove(ability)
    turn.reply(say("vof.ability.retracted", name=ability.name))


def all_abilities(state: FateState) -> list[Request]:
    return [Request(sheet, one, ability) for sheet in state.pcs for one in sheet.henchmen for ability in one.abilities]


def pending(state: FateState) -> list[Request]:
    waiting = [one for one in all_abilities(state) if one.ability.request]
    return sorted(waiting, key=lambda one: one.ability.request or 0)


def describe_request(request: Request) -> Text:
    sheet, henchman, ability = request
    bonus, usual = sheet.bonus(henchman), ability.threshold
    thresholds = () if ability.passive else (usual, usual + henchman.hp // 2, usual + henchman.hp)
    return say(
        "vof.ability.request",
        number=ability.request,
        name=sheet.name,
        henchman=henchman.name,
        ability=describe_ability(ability),
        dice=henchman.hp,
        bonus=bonus,
        odds=[[threshold, percent(henchman.hp, bonus, threshold)] for threshold in thresholds],
    )


def describe_requests(requests: list[Request]) -> Text:
    lines = [describe_request(one) for one in requests]
    return say("vof.ability.requests", lines=lines, first=requests[0].ability.request if requests else None)
