"""`.链接` and `.gm 邀请`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.commands.call import Call, Viewer
from plugins.gm.people import choice_of_seat, seat_form, take_seat
from plugins.web import links
from rules.core.forms import Form, button, fixed
from rules.core.text.notices import GM, GROUP, Refusal, say
from rules.core.text.typed import Cursor, excerpt, whole

MOST_INVITATIONS = 30
_CLOSING = dict.fromkeys(("关闭", "关", "作废", "撤销", "取消", "停用"), True)
_RENEWING = dict.fromkeys(("重置", "更换", "重发", "新"), False)
_PLACES = {"玩家": links.NEW_PLAYER, "旁观": GROUP, "协管": GM}


def give_link(call: Call) -> None:
    assert call.member is not None
    closing = False if Cursor(call.argument).done else whole(call.argument, _CLOSING | _RENEWING)
    base, on_a_page = call.host.public_url, call.message.game_id is not None
    if closing is None:
        raise Refusal("web.link_how", typed=excerpt(call.argument))
    if closing and call.game.account == links.ACCOUNT:
        raise Refusal("web.only_way_in")
    if closing:
        links.revoke(call.db, call.member)
        call.reply(say("web.link_closed"))
    elif base or on_a_page:
        token = links.issue(call.db, call.member)
        call.reply(say("web.link", address=links.address(base, token)), link=token)
    else:
        raise Refusal("web.no_public_url")


def link_forms(viewer: Viewer) -> list[Form]:
    renewing = button("换一个链接", confirm="现在的链接会立刻失效。继续？", section="help", place=95)
    closing = button(
        "关闭我的链接", "关闭", confirm="关闭之后，要私聊机器人才能再得到链接。继续？", section="help", place=96
    )
    return [renewing] if viewer.game.account == links.ACCOUNT else [renewing, closing]


def _withdraw(call: Call, number: int | None) -> None:
    chosen = [one for one in links.invitations(call.db, call.game.id) if number in (None, one.id)]
    for invitation in chosen:
        links.withdraw(call.db, invitation)
    call.reply(say("web.withdrawn", count=len(chosen)))


def invite(call: Call) -> None:
    assert call.member is not None
    game, cursor = call.game, Cursor(call.argument)
    if game.account != links.ACCOUNT:
        raise Refusal("web.not_a_web_game")
    withdrawing = cursor.take(_CLOSING)
    if not withdrawing and cursor.take_word(["接手"]):
        place: str | None = take_seat(call, cursor)
    else:
        place = None if withdrawing else cursor.take(_PLACES)
    number = cursor.number()
    if not (cursor.done and (place or withdrawing)) or number == 0:
        raise Refusal("web.invite_how")
    if place is None:
        _withdraw(call, number)
        return
    if place == links.NEW_PLAYER and game.state.stage != "lobby":
        raise Refusal("web.too_late_to_join")
    count = number or 1
    if len(links.invitations(call.db, game.id)) + count > MOST_INVITATIONS:
        raise Refusal("web.too_many_invitations", most=MOST_INVITATIONS)
    for _ in range(count):
        links.invite(call.db, call.member, place)
    call.reply(say("web.invited", count=count))


def _inviting(title: str, *words: str, primary: bool = False, confirm: str = "") -> Form:
    fields = [fixed(word) for word in words]
    tone: Literal["", "primary"] = "primary" if primary else ""
    return Form(title, fields, shape="button", section="setup", lasting=True, tone=tone, confirm=confirm)


def invitation_forms(viewer: Viewer) -> Iterator[Form]:
    game = viewer.game
    if game.account != links.ACCOUNT:
        return
    if game.state.stage == "lobby":
        yield _inviting("邀请玩家", "玩家", primary=True)
    yield _inviting("邀请旁观", "旁观")
    yield _inviting("邀请协管", "协管", confirm="协管和你权限相同，能看到所有秘密。生成邀请？")
    yield from take_over_forms(viewer)


def take_over_forms(viewer: Viewer, person: str | None = None) -> Iterator[Form]:
    if viewer.game.account == links.ACCOUNT and (whose := choice_of_seat(viewer, person)):
        note = say("controls.take_over")
        yield seat_form("换人，或有人丢了链接", [fixed("接手"), whose], "邀请接手", note=note, place=20)


def withdrawal_forms(viewer: Viewer, number: str) -> Iterator[Form]:
    for one in links.invitations(viewer.session.db, viewer.game.id):
        if str(one.id) == number:
            # A database may give a withdrawn invitation's number to the next.
            yield replace(_inviting("作废", "取消", number), acts_on=one.digest)
