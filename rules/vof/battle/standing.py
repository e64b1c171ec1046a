"""Queues and tactics, which play for someone who is away."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, get_args

from rules.core.forms import Field, Form, Option, Section, fixed
from rules.core.syntax import for_gm, for_player
from rules.core.text.filled import Filled
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import excerpt, limited, whole
from rules.core.verbs import reads, verb
from rules.vof.battle import move_forms, moves, tactics
from rules.vof.battle.action_words import (
    NONE,
    abilities_by_name,
    example_attack,
    own_side,
    require_fighting,
    require_legal,
    take_ability,
    take_attack,
)
from rules.vof.model.naming import Words, sheet_at
from rules.vof.model.state import Action, FateState, FateTurn, Side, Style, Tactic

LONGEST_QUEUE = 20
_STYLES: Mapping[str, Style] = {style: style for style in get_args(Style)}
_AIMS = {"强攻": "打预计伤害最高的", "集火": "打 HP 最低的", "压制": "打 HP 最高的", "留手": "打预计伤害最低的"}


def describe_queue(state: FateState, side: Side) -> Text:
    return say("vof.orders.queue", actions=[moves.label(state, side, one) for one in side.queue], st=side.seat == GM)


def _take_actions(state: FateState, side: Side, text: str) -> Iterator[Action]:
    """Only an action of no fixed length, such as a free-text ability, needs the semicolon after it."""
    for cursor in map(Words, [text] if isinstance(text, Filled) else re.split(r"[;；。\n]", text)):
        # The receipt numbers its lines, and is copied to make a new queue.
        cursor.match(r"[0-9]{1,2}\.")
        while not cursor.done:
            names_ability = Words(cursor.rest()).take(abilities_by_name(state, side)) is not None
            verb = cursor.take_word(["攻击", "能力"]) or ("能力" if names_ability else "攻击")
            if verb == "能力":
                yield take_ability(state, side, cursor, "排队")
            else:
                yield take_attack(state, side, cursor, example_attack(state, side, "排队"))


def _queueable(state: FateState, side: Side, actions: Iterable[Action]) -> list[Action]:
    """Checks each as it comes, so the first fault in a list is the one reported."""
    added: list[Action] = []
    for action in actions:
        ahead = side.queue + added
        require_legal(state, side, action, after=ahead)
        if len(ahead) >= LONGEST_QUEUE:
            raise Refusal("vof.orders.queue_full", most=LONGEST_QUEUE)
        added.append(action)
    return added


def _read_queue(turn: FateTurn, text: str) -> list[Action] | Literal["clear"] | None:
    state, side = turn.state, own_side(turn)
    if whole(text, NONE):
        return "clear"
    return _queueable(state, side, _take_actions(state, side, limited(text))) or None


def _placed(turn: FateTurn, form: Form) -> Form:
    """The ST has no tab for plans, and keeps these beside the battle."""
    if turn.actor != GM:
        return replace(form, section="plans")
    section: Section = "scene" if turn.state.phase == "battle" else "setup"
    return replace(form, section=section, shape="folded" if form.shape == "open" else form.shape)


def _queue_forms(turn: FateTurn) -> Iterator[Form]:
    if (side := move_forms.fighter(turn)) is None:
        return
    adding = move_forms.queue_form(turn.state, side) if len(side.queue) < LONGEST_QUEUE else None
    shown = describe_queue(turn.state, side)
    if adding:
        yield _placed(turn, replace(adding, note=shown, place=45, saved=f"已排 {len(side.queue)} 个"))
    if side.queue:
        clearing = Form("清空排队", [fixed("清空")], "清空", note=shown, place=46)
        yield _placed(turn, replace(clearing, shape="button") if adding else clearing)


@verb(
    "queue",
    for_player(
        "排队",
        usage="<行动>[；<行动>…]|清空",
        help="预先排好行动，轮到你就自动打出；ST 看不到",
        example=".排队 力量 ST 月；能力 重击 ST 塔",
        topic="里世界",
        place=190,
    ),
    rewind="dated",
    guarded=True,
    form=_queue_forms,
)
@reads(_read_queue, needs=require_fighting)
def queue(turn: FateTurn, actions: list[Action] | Literal["clear"] | None) -> None:
    state, side = turn.state, own_side(turn)
    if actions == "clear":
        side.queue = []
    elif actions:
        side.queue += _queueable(state, side, actions)
    turn.reply(describe_queue(state, side))


st_queue = verb(
    "st_queue",
    for_gm(
        "排队",
        usage="<行动>[；<行动>…]|清空",
        help="预先排好你的使魔的行动",
        example=".gm 排队 死神 林秋 月",
        topic="里世界",
        place=350,
    ),
    rewind="dated",
    form=_queue_forms,
)(queue.handler)


def describe_tactic(state: FateState, side: Side) -> Text:
    tactic = side.tactic
    if tactic is None:
        return say("vof.orders.no_tactic", st=side.seat == GM)
    return say(
        "vof.orders.tactic",
        style=tactic.style,
        spared=state.names([seat for seat in tactic.spared if seat in state.sheets]),
        abilities=tactic.abilities,
        patient=tactic.patient,
        melee=state.in_melee,
        directs=state.house.melee_directed,
        st=side.seat == GM,
    )


def _read_tactic(turn: FateTurn, text: str) -> Tactic | Literal["off"] | None:
    cursor, tactic = Words(text), tactics.usual(own_side(turn))
    if cursor.done:
        return None
    if whole(text, NONE):
        return "off"
    seats = {sheet.name: sheet.seat for sheet in turn.state.pcs}
    cursor.take_word(["自动", "默认"])
    while not cursor.done:
        word = cursor.take_word([*_STYLES, "避开", "保护", "不用能力", "超时"])
        if word and word in _STYLES:
            tactic.style = _STYLES[word]
        elif word == "不用能力":
            tactic.abilities = False
        elif word == "超时":
            tactic.patient = True
        elif word and (seat := cursor.take(seats)):
            while seat:
                tactic.spared += [] if seat in tactic.spared else [seat]
                seat = cursor.take(seats)
        else:
            raise Refusal("vof.orders.bad_tactic", typed=excerpt(cursor.peek() or text))
    return tactic


def _tactic_form(turn: FateTurn) -> list[Form]:
    state = turn.state
    side = state.st if turn.actor == GM else state.sheets.get(turn.actor)
    if side is None or state.stage != "running":
        return []
    tactic, styles = side.tactic or Tactic(), list(_STYLES)
    ways = [Option("关", "不用战术", "每回合问我"), *(Option(style, style, _AIMS[style]) for style in styles)]
    names = {sheet.seat: sheet.name for sheet in state.pcs if sheet is not side or sheet.seat in tactic.spared}
    people = [Option(seat, name) for seat, name in names.items()]
    extras = [Option("不用能力", "不用能力", "留着自己用"), Option("超时", "先等我", "超时才照战术")]
    ticked = ["不用能力"] * (not tactic.abilities) + ["超时"] * tactic.patient
    fields = [
        Field("打法", "chips", ways, side.tactic.style if side.tactic else "关"),
        Field("另外", "checks", extras, required=False, only_with=styles, ticked=ticked),
        Field("尽量不打", "checks", people, required=False, only_with=styles, ticked=tactic.spared),
    ]

    def spell(values: Mapping[str, str]) -> list[str]:
        spared = [names[seat] for seat in values["尽量不打"].split()]
        return [values["打法"], values["另外"], *["避开"] * bool(spared), *spared]

    note, saved = say("vof.page.tactics", st=side.seat == GM), side.tactic.style if side.tactic else "没有留"
    return [_placed(turn, Form("战术", fields, "保存战术", note=note, place=40, saved=saved, spell=spell))]


@verb(
    "tactic",
    for_player(
        "战术",
        usage="强攻|集火|压制|留手 [避开 <角色>…] [不用能力] [超时]|关",
        help="留下战术，没有排队时按它自动行动；ST 看不到",
        example=".战术 集火 避开 林秋",
        topic="里世界",
        place=200,
    ),
    rewind="standing",
    guarded=True,
    form=_tactic_form,
)
@reads(_read_tactic, needs=own_side)
def set_tactic(turn: FateTurn, tactic: Tactic | Literal["off"] | None) -> None:
    side = own_side(turn)
    if tactic == "off":
        side.tactic = None
    elif tactic:
        for seat in tactic.spared:
            sheet_at(turn.state, seat)
        side.tactic = tactic
    turn.reply(describe_tactic(turn.state, side))


st_tactic = verb(
    "st_tactic",
    for_gm(
        "战术",
        usage="强攻|集火|压制|留手 [避开 <角色>…] [不用能力] [超时]|关",
        help="围攻时让你的使魔自动行动；混战时按它操纵 PC 去打目标",
        example=".gm 战术 压制",
        topic="里世界",
        place=360,
    ),
    rewind="standing",
    form=_tactic_form,
)(set_tactic.handler)
