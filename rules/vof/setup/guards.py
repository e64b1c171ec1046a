"""The ST's henchmen: planned before the start, and rolled when the script is sealed."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from rules.core.forms import Field, Form, Option, button, options
from rules.core.syntax import for_gm
from rules.core.text.filled import Filled
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import fold
from rules.core.verbs import reads, verb
from rules.vof.battle import odds
from rules.vof.model.naming import Words, describe_ability, require_done
from rules.vof.model.pack import MOST_POWER
from rules.vof.model.state import Ability, FateState, FateTurn, Henchman
from rules.vof.model.tables import ARCANA, LEAST_HP, MOST_ABILITIES, MOST_HP
from rules.vof.setup import abilities, sheets

_EXAMPLE = ".gm 使魔 3 HP 14"
_THRESHOLD = re.compile(r"\(?(判定值?)?[\s:=]{0,3}(?<![0-9])([0-9]{1,3})[\s)。]{0,3}$")


class Strength(BaseModel):
    # None leaves a number as it is.
    count: int | None
    hp: int | None


class Gift(BaseModel):
    """An ability for the henchman at a place, from 1."""

    place: int
    ability: Ability


Plan = Strength | Gift | Literal["reset"]


def _planned(turn: FateTurn) -> list[Henchman]:
    """With stand-in arcana: the real ones are rolled at the start."""
    draft, pcs = turn.state.draft, len(turn.state.nicknames)
    hp = draft.hp or (draft.scenario or turn.pack).st_hp
    planned = [Henchman.summon(place, hp) for place in range(1, min(draft.henchmen or pcs, pcs) + 1)]
    for place, henchman in enumerate(planned, 1):
        henchman.abilities = [
            ability.model_copy(update={"threshold": ability.threshold or abilities.usual_threshold(hp)})
            for ability in draft.abilities.get(place, [])
        ]
    return planned


def summon(turn: FateTurn) -> None:
    st = turn.state.st
    st.henchmen = _planned(turn)
    for henchman, arcanum in zip(st.henchmen, sheets.roll_arcana(turn, GM, st.name, len(st.henchmen)), strict=True):
        henchman.arcanum, henchman.kind = arcanum, ARCANA[arcanum].kind


def describe_plan(turn: FateTurn) -> Text:
    state, planned = turn.state, _planned(turn)
    percent = trials = None
    if state.sheets and len(state.sheets) == len(state.nicknames):
        numbers = state.draft.scenario or turn.pack
        wins = odds.siege_wins(
            state.pcs,
            planned,
            edge=numbers.guess_edge,
            st_acts_once=state.house.st_acts_once,
            stalemate=numbers.stalemate_rounds,
        )
        trials = odds.trials_for(len(state.sheets))
        percent = round(100 * wins / trials)
    return say(
        "vof.guards.plan",
        count=len(planned),
        hp=planned[0].hp if planned else None,
        abilities=[[place, describe_ability(one)] for place, own in enumerate(planned, 1) for one in own.abilities],
        percent=percent,
        trials=trials,
    )


def _read_ability(turn: FateTurn, text: str) -> Ability:
    if isinstance(text, Filled) and "判定值" in text.values:
        if not re.fullmatch("[0-9]{0,3}", threshold := text.values["判定值"]):
            raise Refusal("vof.ability.out_of_range", threshold=abilities.MOST_THRESHOLD, power=MOST_POWER)
        return abilities.read_ability(turn, text).model_copy(update={"threshold": int(threshold or 0)})
    if found := _THRESHOLD.search(fold(text)):
        ability = abilities.read_ability(turn, text[: found.start()].rstrip(" ,，"))
        # Without the word 判定值, a number that ends a description is part of it.
        if found[1] or not ability.text:
            return ability.model_copy(update={"threshold": int(found[2])})
    return abilities.read_ability(turn, text)


def _require_place(turn: FateTurn, place: int) -> None:
    most = len(_planned(turn))
    if not 1 <= place <= most:
        raise Refusal("vof.guards.bad_place", most=most)


def _require_unsealed(turn: FateTurn) -> None:
    if turn.state.stage != "lobby":
        raise Refusal("vof.guards.sealed")


def _take_count(cursor: Words) -> int | None:
    cursor.take_word(["数量"])
    count = cursor.number()
    cursor.take_word(["名", "个", "只"])
    return count


def _read_plan(turn: FateTurn, text: str) -> Plan | None:
    cursor = Words(text)
    if cursor.done:
        return None
    _require_unsealed(turn)
    if cursor.take_word(["重置", "默认"]):
        return "reset"
    if found := cursor.match(r"能力\s*([0-9]{0,2})号?|([0-9]{1,2})\s*号?\s*能力"):
        place = int(found[1] or found[2] or 0)
        _require_place(turn, place)
        return Gift(place=place, ability=_read_ability(turn, cursor.rest()))
    count = _take_count(cursor)
    cursor.take_word(["HP", "生命"])
    cursor.take_word(["="])
    hp = cursor.number()
    count = _take_count(cursor) if count is None else count
    require_done(cursor, _EXAMPLE)
    return Strength(count=count, hp=hp)


def _give(turn: FateTurn, gift: Gift) -> None:
    _require_place(turn, gift.place)
    held = turn.state.draft.abilities.setdefault(gift.place, [])
    abilities.require_room(f"{gift.place} 号使魔", held, held, gift.ability)
    held.append(gift.ability)


def _set_strength(state: FateState, count: int | None, hp: int | None) -> None:
    if count is not None and not 1 <= count <= len(state.nicknames):
        raise Refusal("vof.guards.bad_count", most=len(state.nicknames))
    if hp is not None and not LEAST_HP <= hp <= MOST_HP:
        raise Refusal("vof.guards.bad_hp", least=LEAST_HP, most=MOST_HP)
    state.draft.henchmen, state.draft.hp = count or state.draft.henchmen, hp or state.draft.hp


def _plan_forms(turn: FateTurn) -> Iterator[Form]:
    draft, planned = turn.state.draft, _planned(turn)
    if turn.state.stage != "lobby" or not planned:
        return
    counts = [Option("", "和 PC 一样多")] * (not draft.henchmen)
    counts += options(*map(str, range(1, len(turn.state.nicknames) + 1)))
    strength = [
        Field("几名", "menu", counts, str(len(planned)) if draft.henchmen else "", required=False),
        Field("每名的 HP", "menu", options(*map(str, range(LEAST_HP, MOST_HP + 1))), str(planned[0].hp), "HP"),
    ]
    saved = f"{len(planned)} 名，HP {planned[0].hp}"
    yield Form("你的使魔", strength, "保存并看胜率", "folded", place=40, section="setup", saved=saved)
    roomy = [Option(str(one.arcanum), f"{one.arcanum} 号") for one in planned if len(one.abilities) < MOST_ABILITIES]
    threshold = Field("判定值", "number", prefix="判定值", hint="不写就是 HP 的三倍", required=False)
    gift = [Field("给哪名使魔", "chips", roomy, prefix="能力"), *abilities.ability_fields(turn, threshold)]
    saved, note = "、".join(one.name for own in planned for one in own.abilities), abilities.catalogue(turn)
    if roomy:
        yield Form("给你的使魔加能力", gift, "加上", "folded", note, place=41, section="setup", saved=saved)
    yield button("看围攻胜率", section="setup")
    if draft.henchmen or draft.hp or draft.abilities:
        yield button("重置使魔", "重置", confirm="数量、HP 和能力都回到默认。重置？", section="setup")


@verb(
    "guards",
    for_gm(
        "使魔",
        usage="[数量] [HP <值>]｜能力 <序号> <能力> [判定值 <值>]｜重置",
        help="安排你在围攻中的使魔，并看模拟胜率",
        example=".gm 使魔 3 HP 14",
        topic="备团",
        place=260,
    ),
    form=_plan_forms,
)
@reads(_read_plan)
def plan(turn: FateTurn, change: Plan | None) -> None:
    state, draft = turn.state, turn.state.draft
    if change is None and state.stage != "lobby":
        turn.reply(say("vof.guards.own", henchmen=sheets.describe_henchmen(state.st)))
        return
    _require_unsealed(turn)
    if isinstance(change, Strength):
        _set_strength(state, change.count, change.hp)
    elif isinstance(change, Gift):
        _give(turn, change)
    elif change == "reset":
        draft.henchmen, draft.hp, draft.abilities = None, None, {}
    turn.reply(describe_plan(turn))
