"""The ST's approval or rejection of requested abilities."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.forms import Field, Form, Option, fixed
from rules.core.lifecycle import require_lobby
from rules.core.syntax import for_gm
from rules.core.text.filled import Filled
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, limited
from rules.core.verbs import reads, verb
from rules.vof.model.naming import (
    Words,
    describe_ability,
    require_done,
    sheet_at,
    take_for_st,
)
from rules.vof.model.pack import MOST_POWER
from rules.vof.model.state import FateState, FateTurn
from rules.vof.setup.abilities import (
    LONGEST_TEXT,
    MOST_THRESHOLD,
    Request,
    all_abilities,
    describe_request,
    describe_requests,
    pending,
    percent,
)

_APPROVAL = ".gm 批准 1 判定值 35"


class Owned(NamedTuple):
    """An ability, by its name on a sheet. A request's number would not do, since a rewind may give it to another."""

    seat: str
    name: str


class Approval(NamedTuple):
    abilities: list[Owned]
    threshold: int | None
    power: int | None


class Rejection(NamedTuple):
    abilities: list[Owned]
    reason: str


def _no_such_request(state: FateState) -> Refusal:
    return Refusal("vof.ability.no_such_request", waiting=describe_requests(pending(state)))


def _take_requests(state: FateState, cursor: Cursor, *, reasoned: bool = False) -> list[Owned]:
    """By number, as 全部, or by character and ability, which also finds one already approved."""
    found, start = pending(state), cursor.position
    if not isinstance(cursor.text, Filled) and (sheet := take_for_st(state, cursor)):
        cursor.take_word(["的"])
        named = cursor.take({one.ability.name: [one] for one in all_abilities(state) if one.sheet is sheet})
        if not named and reasoned:
            # 林秋实 is not 林秋 with a reason.
            cursor.position = start
            take_for_st(state, cursor, text_follows=True)
        found = named or [one for one in found if one.sheet is sheet]
    elif not cursor.take_word(["全部"]):
        number = cursor.number()
        found = [one for one in found if one.ability.request == number]
    if not found:
        raise _no_such_request(state)
    return [Owned(one.sheet.seat, one.ability.name) for one in found]


def _still_there(state: FateState, abilities: list[Owned]) -> list[Request]:
    """One that is gone does not void a verdict on the others, which the start depends on."""
    held = {Owned(one.sheet.seat, one.ability.name): one for one in all_abilities(state)}
    found = [held[one] for one in abilities if one in held]
    if not found:
        sheet_at(state, abilities[0].seat)
        raise _no_such_request(state)
    return found


def _read_approval(turn: FateTurn, text: str) -> Approval | None:
    cursor = Words(text)
    if cursor.done:
        return None
    chosen = _take_requests(turn.state, cursor)
    cursor.take_word(["判定值", "判定"])
    threshold = cursor.number()
    power = cursor.number() if cursor.take_word(["强度"]) else None
    require_done(cursor, _APPROVAL)
    if (threshold or 0) > MOST_THRESHOLD or not (power is None or 1 <= power <= MOST_POWER):
        raise Refusal("vof.ability.out_of_range", threshold=MOST_THRESHOLD, power=MOST_POWER)
    return Approval(chosen, threshold, power)


def _requests_named(requests: list[Request]) -> str:
    return str([(one.ability.request, one.sheet.seat, one.ability.name) for one in requests])


def _approval_forms(turn: FateTurn) -> Iterator[Form]:
    waiting = pending(turn.state)
    for request in waiting:
        ability = request.ability
        threshold = Field("判定值", "number", value=str(ability.threshold), prefix="判定值", note="越高越难发动")
        power = Field("强度", "number", value=str(ability.power), prefix="强度")
        fields = [fixed(str(ability.request)), *[threshold] * (not ability.passive), *[power] * bool(ability.power)]
        title, note = f"{request.sheet.name} 申请「{ability.name}」", describe_request(request)
        yield Form(title, fields, "批准", note=note, place=30, acts_on=_requests_named([request]))
    if len(waiting) > 1:
        yield Form("批准全部能力", [fixed("全部")], shape="button", place=40, acts_on=_requests_named(waiting))


@verb(
    "approve",
    for_gm(
        "批准",
        usage="<编号>|<角色> [能力]|全部 [判定值] [强度 <值>]",
        help="批准能力并定下判定值；不带内容时列出申请和成功率",
        example=".gm 批准 1 35",
        topic="备团",
        place=270,
    ),
    form=_approval_forms,
)
@reads(_read_approval, needs=require_lobby)
def approve(turn: FateTurn, approval: Approval | None) -> None:
    if approval is None:
        turn.reply(describe_requests(pending(turn.state)))
        return
    chosen, threshold, power = approval
    for sheet, henchman, ability in _still_there(turn.state, chosen):
        ability.request = None
        ability.threshold = ability.threshold if threshold is None else threshold
        ability.power = power or ability.power
        verdict = say(
            "vof.ability.approved",
            name=sheet.name,
            henchman=henchman.name,
            ability=describe_ability(ability),
            percent=None if ability.passive else percent(henchman.hp, sheet.bonus(henchman), ability.threshold),
        )
        turn.reply(verdict)
        turn.tell(sheet.seat, verdict)


def _read_rejection(turn: FateTurn, text: str) -> Rejection:
    cursor = Words(text)
    return Rejection(_take_requests(turn.state, cursor, reasoned=True), limited(cursor.rest(), LONGEST_TEXT))


def _rejection_form(turn: FateTurn) -> list[Form]:
    waiting = [Option(str(one.ability.request), one.ability.name, one.sheet.name) for one in pending(turn.state)]
    which = Field("哪一项", "chips", waiting, waiting[0].value if len(waiting) == 1 else "")
    fields = [which, Field("理由", "text", hint="可以不写", required=False)]
    return [Form("驳回申请", fields, "驳回", place=31, tone="danger")] * bool(waiting)


@verb(
    "reject",
    for_gm(
        "驳回",
        usage="<编号>|<角色> [能力] [理由]",
        help="驳回能力申请",
        example=".gm 驳回 1 太强了",
        topic="备团",
        place=280,
    ),
    form=_rejection_form,
)
@reads(_read_rejection, needs=require_lobby)
def reject(turn: FateTurn, rejection: Rejection) -> None:
    chosen, reason = rejection
    for sheet, henchman, ability in _still_there(turn.state, chosen):
        henchman.abilities.remove(ability)
        verdict = say("vof.ability.rejected", name=sheet.name, ability=ability.name, reason=reason)
        turn.reply(verdict)
        turn.tell(sheet.seat, verdict)
