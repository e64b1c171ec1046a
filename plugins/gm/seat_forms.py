"""The controls for who sits where. Given a `person`, each is the one on that character's page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot import identity
from bot.commands.call import Viewer
from bot.store import codes, members, speakers
from bot.store.codes import Purpose
from bot.store.members import Member
from plugins.gm.people import SEAT, choice_of_seat, seat_form
from rules.core import characters
from rules.core.forms import Field, Form, Option, fixed
from rules.core.text.lookalikes import shown_nickname
from rules.core.text.notices import GM, GROUP, say

MOST_CANDIDATES = 12
_WHO, _ACCOUNT, _BY_CODE = "请谁", "对方的账号", "邀请码"


def _table(viewer: Viewer) -> list[Member]:
    return members.of_game(viewer.session.db, viewer.game.id)


def _has_chat(viewer: Viewer) -> bool:
    return identity.platform_of(viewer.game.account) != identity.WEB


def _button(title: str, *fields: Field, confirm: str = "") -> Form:
    return seat_form(title, fields, shape="button", confirm=confirm)


def _candidates(viewer: Viewer, seats: Sequence[str] = (GROUP,)) -> list[Field]:
    """Those in these places, and whoever else the group has heard from. Empty if there is nobody to ask."""
    table, own = _table(viewer), viewer.member.user_id
    known = {one.user_id: one.nickname for one in table if one.seat in seats and one.user_id != own}
    if not _has_chat(viewer):
        offered = [Option(identity.bare(user_id), nickname) for user_id, nickname in known.items()]
        return [Field(_WHO, "chips", offered)] if offered else []
    for one in speakers.lately(viewer.session.db, group_id=viewer.game.group_id):
        if all(one.user_id != member.user_id for member in table):
            known.setdefault(one.user_id, shown_nickname(one.nickname, identity.shown(one.user_id)))
    # Anyone can take another's nickname, so each comes with its account.
    offered = [Option(identity.bare(one), known[one], identity.shown(one)) for one in list(known)[:MOST_CANDIDATES]]
    offered += [Option(_ACCOUNT, "别人", "填账号"), Option(_BY_CODE, "给我邀请码", "由你转交")]
    return [Field(_WHO, "chips", offered), Field(_ACCOUNT, "line", only_with=[_ACCOUNT])]


def _offering(title: str, fields: Sequence[Field], note: str, place: int, confirm: str = "") -> Form:
    def spell(values: Mapping[str, str]) -> list[str]:
        # With the character's name, a question about the account can offer a whole command.
        named = [f"「{one.label}」" for one in fields[0].options if one.value == values.get(SEAT)]
        return [*named, values[_ACCOUNT] if values[_WHO] == _ACCOUNT else values[_WHO]]

    return replace(seat_form(title, fields, "邀请", note=say(note), place=place, confirm=confirm), spell=spell)


def _is_offered(viewer: Viewer, purpose: Purpose, seat: str) -> bool:
    db, game_id = viewer.session.db, viewer.game.id
    by_name = purpose != "share" and any(one.seat == seat and not one.shared for one in members.offers_of(db, game_id))
    return by_name or bool(codes.standing(db, viewer.session.now, game_id=game_id, purpose=purpose, seat=seat))


def _names(viewer: Viewer, person: str | None) -> dict[str, str]:
    names = characters.seat_names(viewer.game.ruleset, viewer.game.state)
    return {seat: name for seat, name in names.items() if person in (None, seat)}


def replacing(viewer: Viewer, person: str | None = None) -> Iterator[Form]:
    if (whose := choice_of_seat(viewer, person)) and (whom := _candidates(viewer)):
        yield _offering("换人" if _has_chat(viewer) else "请旁观的人接手", [whose, *whom], "controls.replace", 22)
    for seat, name in _names(viewer, person).items():
        if _is_offered(viewer, "seat", seat):
            yield _button(f"收回接手「{name}」的邀请", Field(SEAT, "fixed", value=seat), fixed("取消"))


def removing(viewer: Viewer, person: str | None = None) -> Iterator[Form]:
    for one in _table(viewer) if viewer.game.state.stage == "lobby" else ():
        if one.plays and person in (None, one.seat):
            confirm = f"把 {one.nickname} 移出本团？建好的卡也会删掉。"
            yield _button(f"移除 {one.nickname}", fixed(identity.bare(one.user_id)), confirm=confirm)


def automating(viewer: Viewer, person: str | None = None) -> Iterator[Form]:
    automated, names = viewer.game.state.automated, _names(viewer, person)
    if whose := choice_of_seat(viewer, person, names.keys() - set(automated)):
        yield seat_form("交给模拟玩家托管", [whose], "托管", note=say("controls.automate"), place=24)
    for one in _table(viewer):
        if one.seat in automated and one.seat in names:
            yield _button(f"取消「{names[one.seat]}」的托管", Field(SEAT, "fixed", value=one.seat), fixed("取消"))


def acting(viewer: Viewer, person: str | None = None) -> Iterator[Form]:
    game = viewer.game
    if whose := choice_of_seat(viewer, person):
        competing = game.ruleset.gm_competes(game.state)
        order = Field("要做的事", "text", hint="例：选 1" if competing else "例：去码头侦察")
        note = say("controls.act_for", competing=competing)
        yield seat_form("替玩家操作", [whose, order], "代为提交", note=note, place=26, lasting=False)


def sharing(viewer: Viewer) -> Iterator[Form]:
    if whom := _candidates(viewer):
        yield _offering("请人协管" if _has_chat(viewer) else "请旁观的人协管", whom, "controls.share", 28)
    table = {one.user_id: one for one in _table(viewer)}
    gms = [one for one in table.values() if one.seat == GM]
    for one in gms if len(gms) > 1 else ():
        title = "我不再当 GM" if one.user_id == viewer.member.user_id else f"免去 {one.nickname} 的 GM"
        yield _button(title, fixed(identity.bare(one.user_id)), fixed("取消"), confirm=f"{title}？网页链接会随即失效。")
    for offer in members.offers_of(viewer.session.db, viewer.game.id):
        if offer.shared:
            who = table[offer.user_id].nickname if offer.user_id in table else identity.shown(offer.user_id)
            yield _button(f"收回给 {who} 的协管邀请", fixed(identity.bare(offer.user_id)), fixed("取消"))
    if _is_offered(viewer, "share", GM):
        yield _button("作废协管的邀请码", fixed(_BY_CODE), fixed("取消"))


def handing_over(viewer: Viewer) -> Iterator[Form]:
    if whom := _candidates(viewer, (GM, GROUP)):
        yield _offering("把 GM 移交给别人", whom, "controls.hand_over", 30, "移交之后，你就不再是 GM 了。继续？")
    if _is_offered(viewer, "succeed", GM):
        yield _button("收回移交 GM 的邀请", fixed("取消"))


def _answering(viewer: Viewer, form: Form) -> Iterator[Form]:
    for offer in members.offers_of(viewer.session.db, viewer.game.id):
        if offer.user_id == viewer.member.user_id:
            note = say("controls.offered", shared=offer.shared, gm=offer.seat == GM) if form.tone else None
            yield replace(form, shape="button", note=note, acts_on=repr(offer), lasting=True)


def accepting(viewer: Viewer, _: str) -> Iterator[Form]:
    return _answering(viewer, Form("接受", tone="primary"))


def declining(viewer: Viewer, _: str) -> Iterator[Form]:
    return _answering(viewer, Form("谢绝"))
