"""A GM names people without their numbers, and no namesake gets what was meant for another."""

import re

import pytest

from bot import identity
from bot.chat import Incoming
from bot.sandbox.chat import ACCOUNT, qualified
from tests.support.chat import GROUP, Chat
from tests.support.fate import ST, Table
from tests.support.official import Official, codes_in
from tests.support.said import Like, said, says

GM = "主持"
WAYS = ["换人 林秋 {}", "协管 {}", "移交 {}"]


@pytest.fixture
def bot():
    bot = Official().lobby()
    yield bot
    assert not [line.text for line in bot.transcript if re.search("[0-9A-Fa-f]{16}|QQ ?号|好友", line.text)]


@pytest.mark.parametrize("way", WAYS)
def test_a_spectator_is_invited_by_nickname_and_keeps_it(bot, way):
    bot.group("王", ".旁观", nickname="Old Wang")
    heard = bot.private(GM, f".gm {way.format('@ｏｌｄ wang')}")
    assert says(heard["王"], "gm.invitation", by=GM, account=bot.tag(GM))
    bot.ask("王", ".接受")
    assert bot.seat_of("王") not in (None, "group")
    assert says(bot.ask("王" if "移交" in way else GM, ".gm 协管"), "gm.table_row", nickname="Old Wang")


def test_somebody_who_has_only_used_a_command_is_read_back_first(bot):
    assert says(bot.ask(GM, ".gm 协管 小王"), "gm.bad_account", typed="小王", numbers=False)
    assert says(bot.group("王", ".账号", nickname="小王")[GROUP], "people.you", account=bot.tag("王"))
    bot.group("别处的", ".账号", "另一个群", nickname="小王")
    asked = bot.private(GM, ".gm 协管 小王")
    assert asked.chats == {GM}
    assert says(asked[GM], "people.which", rows=[Like("people.candidate", account=bot.tag("王"))])
    assert says(bot.private(GM, "是")["王"], "gm.invitation")
    assert says(bot.private("王", ".接受")[GROUP], "gm.gm_added", name="小王")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("forged", ["Bill", "BiII", "Вill", "B\u200bill", "Ｂｉｌｌ.", "B i l l"])
def test_a_namesake_gets_nothing_unless_picked(bot, way, forged):
    bot.group("真", ".账号", nickname="Bill")
    bot.group("假", ".旁观", nickname=forged)
    asked = bot.private(GM, f".gm {way.format(forged)}")
    assert asked.chats == {GM}
    assert {one["account"] for one in said(asked[GM], "people.candidate")} == {bot.tag("真"), bot.tag("假")}
    assert bot.private(GM, "是").chats == {GM}
    assert bot.private(GM, f".gm {way.format(bot.tag('真').lower())}").chats == {GM, "真"}
    assert says(bot.ask("假", ".接受"), "gm.which_offer", offers=[])


def test_a_spectator_who_has_changed_nickname_is_shown_with_the_old_one(bot):
    bot.group("假", ".账号", nickname="路人")
    bot.wait(minutes=1)
    bot.group("假", ".旁观", nickname="小王")
    asked = bot.private(GM, ".gm 协管 小王")
    assert asked.chats == {GM} and says(asked[GM], "people.candidate", nickname="小王", earlier=["路人"])


def test_a_nickname_cannot_stand_for_a_tag_or_swallow_a_dismissal(bot):
    bot.group("假", ".旁观", nickname=bot.tag("真"))
    assert says(bot.ask(GM, f".gm 协管 {bot.tag('真')}"), "gm.bad_account")
    bot.group("副", ".旁观")
    bot.ask(GM, ".gm 协管 副")
    bot.ask("副", ".接受")
    bot.group("又假", ".旁观", nickname="副 取消")
    heard = bot.private(GM, ".gm 协管 副 取消")
    assert says(heard[GROUP], "gm.gm_removed", name="副") and "又假" not in heard.chats


def test_where_there_are_numbers_a_number_is_never_a_nickname():
    chat = Chat()
    chat.group("10001", ".开团 圣杯")
    for user, nickname in (("10666", "10002"), ("10003", "小王")):
        chat.host.receive(Incoming(ACCOUNT, qualified(user), qualified(GROUP), ".旁观", chat.now, nickname=nickname))
    chat.deliver()
    assert chat.private("10001", ".gm 协管 10002").chats == {"10001", "10002"}
    assert chat.private("10001", ".gm 协管 小王").chats == {"10001", "10003"}


def test_a_player_is_known_by_character_too(bot):
    assert says(bot.ask(GM, ".gm 协管 林秋"), "lobby.player_cannot_gm")
    assert says(bot.ask(GM, ".gm 换人 甲 苏白"), "gm.already_seated")


@pytest.mark.parametrize("way", WAYS)
def test_an_invitation_code_seats_a_stranger_once(bot, way):
    (code,) = codes_in(bot.ask(GM, f".gm {way.format('邀请码')}"))
    assert says(bot.ask(GM, code), "people.own_invitation")
    bot.ask("乙", code)
    assert bot.seat_of("乙") != "gm" and "苏白" in bot.ask("乙", ".角色")
    assert says(bot.ask("新", code), "gm.welcome" if "换人" in way else "gm.you_are_gm")
    assert says(bot.ask("晚", code), "people.no_such_code")
    bot.group("新", ".进度", nickname="小新")
    assert says(bot.ask("新" if "移交" in way else GM, ".gm 协管"), "gm.table_row", nickname="小新")


@pytest.mark.parametrize("then", [".gm 换人 林秋 取消", ".gm 换人 林秋 邀请码", ".gm 换人 林秋 客", ".gm 结束 确认"])
def test_an_invitation_code_lapses_when_the_gm_thinks_again(bot, then):
    bot.group("客", ".旁观")
    (code,) = codes_in(bot.ask(GM, ".gm 换人 林秋 邀请码"))
    bot.ask(GM, then)
    assert says(bot.ask("新", code), "people.no_such_code")


def test_an_invitation_code_lapses_in_a_week_or_with_its_gm(bot):
    (late,) = codes_in(bot.ask(GM, ".gm 换人 林秋 邀请码"))
    bot.wait(days=7)
    assert says(bot.ask("新", late), "people.no_such_code")
    shared, handed = codes_in(bot.ask(GM, ".gm 协管 邀请码\n.gm 移交 邀请码"))
    bot.ask("继任", handed)
    assert says(bot.ask("新", shared), "people.no_such_code")


@pytest.mark.parametrize("typed", ["甲", "林秋", "@甲。"])
def test_a_player_is_removed_before_the_start(bot, typed):
    heard = bot.private(GM, f".gm 移除 {typed}")
    assert says(heard[GROUP], "people.removed", name="甲") and says(heard["甲"], "people.you_are_removed")
    assert "林秋" not in heard[GROUP]
    assert bot.seat_of("甲") is None and list(bot.game().state.sides) == [bot.seat_of("乙")]


def test_a_removal_is_never_guessed_at_or_late(bot):
    assert says(bot.ask(GM, ".gm 移除 丙"), "people.no_such_player", typed="丙")
    bot.group("丙", ".报名", nickname="甲")
    assert says(bot.ask(GM, ".gm 移除 甲"), "people.which")
    bot.ask(GM, f".gm 移除 甲（{bot.tag('丙')}）")
    assert bot.seat_of("丙") is None and bot.seat_of("甲")
    fate = Table().start()
    assert says(fate.gm("移除 林秋")[ST], "people.too_late_to_remove")


def test_a_host_learns_their_id_in_private_alone():
    bot = Official()
    (facts,) = said(bot.ask("主人", ".账号"), "people.for_the_host")
    assert identity.is_listed(bot.id_of("主人"), [facts["entry"]])
    assert not says(bot.group("主人", ".账号")[GROUP], "people.for_the_host")
