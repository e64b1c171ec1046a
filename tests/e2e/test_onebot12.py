"""OneBot 12 against pylibob, an implementation that shares no code with this project or NoneBot."""

import time

import pytest
from pylibob import segment
from pylibob.event.notice import GroupMemberDecreaseEvent, PrivateMessageDeleteEvent
from websockets.sync.client import connect

from tests.support.bridge import ACCOUNT, Bridge
from tests.support.process import TOKEN, eventually
from tests.support.qq_table import totals
from tests.support.said import Like

GROUP = "123@chatroom"


@pytest.fixture
def bridge(bot):
    with Bridge(bot) as running:
        eventually(lambda: bot.health()["accounts"] == 1, "the account, which pylibob does not announce")
        yield running


def test_a_game_day_is_played_over_onebot_12(bot, bridge):
    bridge.say("wxid_gm", ".开团 圣杯 冬木", GROUP, before=[segment.Mention(ACCOUNT)])
    bridge.expect(GROUP, Like("lobby.opened"))
    for player, name in (("wxid_a", "林秋"), ("wxid_b", "沈夜")):
        bridge.say(player, ".报名", GROUP)
        bridge.say(player, f".建卡 {name}\n.预设 图书馆 侦察")
        bridge.expect(player, name)
    bridge.say("wxid_gm", ".gm 房规 审核 关\n.gm 房规 回应时限 0\n.gm 开始")
    order = bridge.say("wxid_a", "。行动 码头 部署 三号仓库", before=[segment.Reply("1", ACCOUNT)])
    bridge.run(bridge.impl.emit(order))
    bridge.emit(PrivateMessageDeleteEvent, user_id="wxid_a")
    bridge.expect("wxid_a", Like("host.recall_keeps_order"))
    assert len(bridge.expect("wxid_a", "三号仓库")) == 1

    bridge.blocked.add("wxid_b")
    bot.set_clock("2027-01-04 24:00")
    bridge.expect(GROUP, "2027-01-06 24:00")
    eventually(lambda: bot.sql("SELECT 1 FROM outbox WHERE attempts = 1 AND recipient = 'wechat:wxid_b'"))
    bridge.blocked.clear()
    bot.set_clock("2027-01-05 00:01")
    bridge.expect("wxid_b", "2027-01-06 24:00")
    assert not any("三号仓库" in text for to, text in bridge.arrived if to == GROUP)
    assert TOKEN not in bot.log and "三号仓库" not in bot.log


def test_an_account_goes_offline_and_returns_with_a_message_that_is_not_just_a_late_one(bot, bridge):
    with Bridge(bot, "wrong") as intruder:
        eventually(lambda: "Authorization" in bot.log)
        assert intruder.link.ws == []
    bridge.account.online = False
    bridge.run(bridge.impl.update_status())
    eventually(lambda: bot.health()["accounts"] == 0)
    assert totals(bridge.ask("wxid_a", ".r 1d1+2")) == [3]
    assert bot.states() == ["logged out"]
    bot.set_clock("2027-01-04 11:00")
    bridge.ask("wxid_a", ".r 1d1")
    assert bot.states() == ["connected"]
    bot.set_clock("2027-01-04 12:00")
    eventually(lambda: bot.states() == ["logged out"])
    bridge.account.online = True
    bridge.run(bridge.impl.update_status())
    eventually(lambda: bot.states() == ["connected"])


def test_an_account_that_is_offline_as_it_connects_is_known_to_be(bot):
    bridge = Bridge(bot)
    bridge.account.online = False
    with bridge:
        eventually(lambda: bot.states() == ["logged out"])


@pytest.mark.parametrize(("offered", "chosen"), [(None, None), (["chat", "12.bridge"], "12.bridge")])
def test_an_offered_subprotocol_is_echoed(bot, offered, chosen):
    url = f"ws://127.0.0.1:{bot.port}/onebot/v12/ws?access_token={TOKEN}"
    with connect(url, subprotocols=offered, proxy=None) as socket:
        assert socket.response.headers.get("Sec-WebSocket-Protocol") == chosen


def test_the_gm_hears_of_a_player_who_leaves_and_of_the_bots_removal(bridge):
    bridge.ask("wxid_gm", ".开团 圣杯 冬木", GROUP)
    bridge.ask("wxid_a", ".报名", GROUP)
    for user, key in (("wxid_a", "groups.left"), (ACCOUNT, "groups.removed")):
        who = {"group_id": GROUP, "user_id": user, "operator_id": "wxid_gm"}
        event = GroupMemberDecreaseEvent(id=user, time=time.time(), self=bridge.account, sub_type="kick", **who)
        bridge.run(bridge.impl.emit(event))
        bridge.expect("wxid_gm", Like(key))
