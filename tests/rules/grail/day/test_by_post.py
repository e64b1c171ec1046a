"""How the book says a game is run, through the real host and its clock."""

import pytest

from tests.support.chat import GROUP, Chat
from tests.support.rule_numbers import covers


def table(*house_rules, start="2027-01-04 10:00"):
    chat = Chat(start)
    chat.group("GM", ".开团 圣杯 冬木")
    for player, name, preset in (("小红", "林秋", "图书馆 侦察"), ("小蓝", "苏白", "学校 侦察")):
        chat.group(player, ".报名")
        chat.private(player, f".建卡 {name}\n.预设 {preset}")
    for rule in house_rules:
        chat.private("GM", f".gm 房规 {rule}")
    chat.private("GM", ".gm 开始")
    return chat


@covers("G110")
def test_orders_go_by_private_message():
    chat = table()
    heard = chat.private("小红", ".行动 码头 侦察")
    assert heard.chats == {"小红"} and "港区·码头 侦察" in heard["小红"]


@covers("G111")
def test_a_game_day_is_two_calendar_days():
    reports = table("审核 关").until("2027-01-09 12:00")[GROUP]
    assert all(f"第{day}天 截止：2027-01-{date} 24:00" in reports for day, date in ((2, "06"), (3, "08"), (4, "10")))


@covers("G112")
@pytest.mark.parametrize(("weekends", "date"), [("算", "2027-01-09"), ("不算", "2027-01-11")])
def test_weekends_count_or_not_as_agreed(weekends, date):
    chat = table("审核 关", f"周末 {weekends}", start="2027-01-07 10:00")
    assert f"第2天 截止：{date} 24:00" in chat.until("2027-01-08 12:00")[GROUP]


@covers("G113")
def test_orders_close_at_midnight():
    chat = table()
    chat.until("2027-01-04 23:59")
    assert "已记录" in chat.ask("小红", ".行动 码头 侦察")
    chat.until("2027-01-04 24:00")
    assert "已经截止" in chat.ask("小蓝", ".行动 码头 侦察")


@covers("G114 R20")
def test_a_silent_player_acts_by_the_preset_that_the_start_required():
    chat = table("审核 关")
    chat.private("小红", ".行动 码头 侦察")
    heard = chat.until("2027-01-05 09:00")
    assert "按预设" in heard["小蓝"] and "文教区·学校 侦察" in heard["小蓝"]
    assert "按预设进行" not in heard["小红"]


@covers("G115")
def test_the_second_day_is_for_questions_and_the_gms_review():
    chat = table()
    for player in ("小红", "小蓝"):
        chat.private(player, ".行动 码头 区域互动")
    assert "打了照面" in chat.until("2027-01-05 08:30")["小红"]
    assert "日报" not in chat.until("2027-01-05 21:59")[GROUP]
    assert "第1天日报" in chat.until("2027-01-05 22:00")[GROUP]
