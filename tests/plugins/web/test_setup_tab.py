"""Seats, house rules, content and the end, by the controls of the GM's setup tab."""

from datetime import timedelta

import pytest

from bot.store import members
from tests.support.fate import ST, Table
from tests.support.grail import GM, lobby, war
from tests.support.said import said, says
from tests.support.screen import Seated


def table(seated):
    with seated.reader() as reader:
        return {one.nickname: one.seat for one in members.of_game(reader.session.db, seated.game_id)}


def test_a_player_who_never_makes_a_card_is_removed_and_the_game_starts():
    chat = lobby("甲乙丙")
    chat.ask("甲", ".建卡 林秋\n.预设 图书馆 侦察")
    chat.ask("乙", ".建卡 苏白\n.预设 码头 侦察")
    gm = Seated(chat, GM)
    assert gm.forms()["移除 丙"].mark in gm.html("setup")
    gm.submit("移除 丙")
    gm.submit("开始游戏")
    assert chat.state.stage == "running" and set(table(gm)) == {GM, "甲", "乙"}
    assert "移除 甲" not in gm.forms()


def test_a_seat_is_automated_from_its_characters_page_and_either_side_takes_it_back():
    chat = war()
    gm, player = Seated(chat, GM), Seated(chat, "乙")
    seat = table(gm)["乙"]
    for taker, title in ((gm, "取消「苏白」的托管"), (player, "托管中")):
        gm.submit("交给模拟玩家托管", f"person/{seat}")
        assert chat.state.automated == [seat]
        taker.submit(title)
        assert not chat.state.automated and title not in taker.forms()
    assert not [one for one in gm.forms("person/nobody").values() if one.form.section == "setup"]


@pytest.mark.parametrize("order", ["去教堂侦察", "行动 教堂 侦察", ".行动 教堂 侦察"])
def test_the_gm_gives_a_players_order_in_plain_words_or_as_a_command(order):
    chat = war()
    gm = Seated(chat, GM)
    gm.submit("替玩家操作", 角色=table(gm)["甲"], 要做的事=order)
    assert gm.accepted and says(chat.heard["甲"], "gm.acted_for_you") and "教堂" in chat.ask("甲", ".待办")


def test_words_that_are_no_order_do_nothing_for_a_player():
    chat = war()
    gm = Seated(chat, GM)
    assert says(gm.submit("替玩家操作", 角色=table(gm)["甲"], 要做的事="天气不错"), "gm.cannot_act")
    assert not gm.accepted


def test_a_spectator_is_offered_a_seat_and_answers_on_their_own_page():
    chat = war()
    chat.group("丙", ".旁观")
    gm, watcher = Seated(chat, GM), Seated(chat, "丙")
    seat = table(gm)["甲"]
    for answer in (gm, "收回接手「林秋」的邀请"), (watcher, "谢绝", "pending"), (watcher, "接受", "pending"):
        assert table(gm)["甲"] == seat and not watcher.forms("pending")
        gm.submit("换人", 角色=seat, 请谁="丙")
        assert says(watcher.read(), "controls.offered")
        answer[0].submit(*answer[1:])
    assert table(gm)["丙"] == seat and "甲" not in table(gm)


def test_a_code_for_a_seat_can_be_withdrawn():
    chat = war()
    gm = Seated(chat, GM)
    (offer,) = said(gm.submit("换人", f"person/{table(gm)['甲']}", 请谁="邀请码"), "people.invitation_code")
    gm.submit("收回接手「林秋」的邀请")
    chat.ask("丙", f".认领 {offer['code']}")
    assert "丙" not in table(gm) and "收回接手「林秋」的邀请" not in gm.forms()


def test_a_co_gm_is_invited_dismissed_invited_again_and_handed_the_game():
    chat = war()
    gm = Seated(chat, GM)

    def share():
        chat.group("丙", ".旁观")
        gm.submit("请人协管", 请谁="对方的账号", 对方的账号="丙")
        Seated(chat, "丙").submit("接受", "pending")
        assert table(gm)["丙"] == "gm"

    share()
    gm.submit("免去 丙 的 GM")
    assert "丙" not in table(gm)
    share()
    gm.submit("把 GM 移交给别人", 请谁="丙")
    assert table(gm)[GM] == "group"


@pytest.mark.parametrize(("start", "user"), [(war, GM), (Table, ST)])
def test_every_value_that_a_house_rule_offers_is_taken_and_then_shown(start, user):
    chat = start()
    gm = Seated(chat, user)
    for title, shown in gm.forms().items():
        if shown.command != "gm 房规":
            continue
        assert says(gm.submit(shown), "controls.house_unchanged", name=title)
        for value in (one.value for one in shown.form.fields[0].options if one.value != "别的"):
            gm.submit(title, 改成=value)
            assert gm.forms()[title].form.saved == value


def test_a_house_rule_takes_other_values_and_players_read_it_with_its_meaning():
    chat = war()
    gm = Seated(chat, GM)
    gm.submit("截止时刻", 改成="别的", 别的值="20:30")
    gm.submit("周期", 改成="3")
    assert says(gm.submit("周期", 改成="15"), "core.bad_house_value")
    assert (chat.state.house.closing_minutes, chat.state.house.cycle) == (20 * 60 + 30, 3)
    page = Seated(chat, "甲").read("help")
    assert "20:30" in page and "交行动那天的几点截止" in page


def test_ending_has_a_grace_in_which_it_is_undone_or_hurried():
    chat = war()
    chat.host.end_grace = timedelta(minutes=1)
    gm = Seated(chat, GM)
    first = gm.forms()["结束游戏"]
    gm.submit(first)
    assert first.form.confirm and says(gm.submit(first), "web.stale") and chat.state.stage == "running"
    (undo,) = [one for one in gm.forms().values() if one.command == "gm 撤销" and one.mark in gm.html("setup")]
    gm.submit(undo)
    chat.wait(minutes=2)
    assert chat.state.stage == "running"
    gm.submit("结束游戏")
    gm.submit("不等了，立即结束")
    assert chat.state.stage == "ended"


def test_only_the_gm_can_disband_a_lobby():
    chat = lobby()
    assert "散团" not in Seated(chat, "甲").forms()
    Seated(chat, GM).submit("散团")
    assert chat.state.stage == "ended"


def test_a_code_for_moving_the_game_is_shown():
    assert says(Seated(war(), GM).submit("把团迁到另一个机器人"), "moving.own_code")


def test_words_that_could_mean_several_orders_are_asked_about_in_that_players_name():
    chat = war()
    gm = Seated(chat, GM)
    asked = gm.submit("替玩家操作", 角色=table(gm)["甲"], 要做的事="去教堂")
    assert says(asked, "controls.act_unsure") and not says(chat.heard["甲"], "gm.acted_for_you")
    assert "代 林秋 行动 教堂 侦察" in asked and "代 林秋 行动 教堂 区域互动" in asked


def test_only_a_game_with_a_group_has_the_rule_about_its_dice(site):
    assert "群骰" in Seated(war(), GM).read("setup")
    gm = site.open()
    assert "掉线顺延" in gm.read("setup") and "群骰" not in gm.read("setup") + gm.read("help")
