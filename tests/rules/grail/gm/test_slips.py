"""What a GM in a hurry types is carried out as meant or refused, never half read."""

import pytest

from tests.support.desk import case_number, field, gm, play_day
from tests.support.grail import GM, war
from tests.support.said import Like, said, says


@pytest.fixture
def ruling():
    """林秋's 部署 waits for the GM."""
    chat = war()
    chat.ask("甲", ".行动 公园 部署 布下结界")
    gm(chat, "截止")
    return chat, case_number(chat, "林秋")


@pytest.mark.parametrize("value", ["-1d6", "50%", "-10%", "1.5", "2*3", "80/100"])
def test_a_value_that_is_no_whole_number_is_refused(value):
    chat = war()
    assert says(gm(chat, f"改 林秋 生命 {value}")[GM], "grail.desk.bad_value", field="生命", typed=value)
    assert field(chat, "林秋", "生命") == "100"


def test_a_share_is_still_written_as_a_percentage():
    chat = war()
    gm(chat, "改 掌心雷 减伤 30%")
    assert field(chat, "掌心雷", "减伤") == "30"


@pytest.mark.parametrize("typed", ["生命-1d6", "生命-50%", "魔力-10 累坏了", "结界反噬，生命－１５", "失败 令咒 -1"])
def test_a_ruling_does_not_pass_a_change_off_as_its_text(ruling, typed):
    chat, number = ruling
    before = chat.state
    assert says(gm(chat, f"裁定 {number} {typed}")[GM], "grail.desk.change_in_prose")
    assert chat.state == before


def test_a_rulings_text_may_hold_a_number_when_marked_as_text(ruling):
    chat, number = ruling
    gm(chat, f"裁定 {number} 生命-15 结果：下次感知+1")
    report = gm(chat, "发布")["甲"]
    assert "下次感知+1" in report
    assert says(report, "grail.event.change", who="林秋", field="生命", amount=-15)


@pytest.mark.parametrize("typed", ["强壮 伤害+20%", "中毒 生命-1d6", "浓雾 起雾了 被发现-20"])
def test_nor_does_an_effect(typed):
    chat = war()
    heard = gm(chat, f"效果 林秋 {typed}")
    (refusal,) = said(heard[GM], "grail.desk.change_in_prose")
    assert "造成伤害" in refusal["numbers"]
    assert heard.chats == {GM} and not chat.state.marks


def test_an_effects_days_may_be_written_in_words():
    reply = gm(war(), "效果 林秋 毒发 两天后 持续三天 生命-30")[GM]
    assert says(reply, "grail.desk.mark", name="毒发", life=-30, first_day=3, last_day=5)


def test_a_status_placed_as_an_effect_ends_when_its_description_says():
    chat = war()
    gm(chat, "效果 林秋 疲惫")
    for _ in range(2):
        play_day(chat)
    (status,) = said(chat.ask("甲", ".角色"), "grail.ability", name="疲惫")
    assert status["text"].startswith("两天内")
    play_day(chat)
    assert "疲惫" not in chat.ask("甲", ".角色")


@pytest.mark.parametrize("who", ["林秋 的从者", "林秋 的 从者", "林秋 从者", "林秋从者", "甲的从者"])
def test_a_servant_is_named_through_its_master_however_spaced(who):
    chat = war()
    gm(chat, f"改 {who} 生命 123")
    assert field(chat, who, "生命") == field(chat, "林秋的从者", "生命") == "123"
    assert field(chat, "林秋", "生命") == "100"


def test_a_text_that_begins_with_the_word_servant_stays_whole():
    assert "从者在门外等你" in gm(war(), "追加 林秋 从者在门外等你")[GM]


def test_a_character_is_added_without_spaces_and_a_slip_shows_that_command():
    chat = war()
    assert says(gm(chat, "加人老周跟随林秋")[GM], "grail.desk.added", name="老周", owner="林秋")
    for slip, command in (("加人", ".gm 加人"), ("改 林秋 名字 码头", ".gm 改")):
        (refusal,) = said(gm(chat, slip)[GM], "grail.bad_name")
        assert refusal["example"].startswith(command)


def test_a_player_hears_of_an_edit_before_its_result_and_not_of_one_that_changed_nothing():
    chat = war()
    gm(chat, "改 林秋 令咒 3")
    told = gm(chat, "改 林秋 生命 0")["甲"]
    edit = Like("grail.adjusted", change=Like("grail.desk.change", who="林秋", field="生命", before="100", after="0"))
    assert said(told, "grail.so_far")[0]["lines"][:2] == [edit, Like("grail.own_loss", name="林秋", kind="master")]


def test_knowledge_granted_again_keeps_its_first_date():
    chat = war()
    gm(chat, "情报 林秋 苏白")
    play_day(chat)
    gm(chat, "情报 林秋 苏白 令咒")
    intel = chat.ask("甲", ".情报 苏白")
    (subject,) = said(intel, "grail.intel.subject")
    assert ["身份", "参战者", 1, "GM"] in subject["clues"]
    assert ["令咒", "3", 2, "GM"] in subject["clues"]


@pytest.mark.parametrize(("typed", "reach"), [("全城停电了", "本区"), ("全城 停电了", "全城")])
def test_a_ruling_says_what_reach_it_understood(typed, reach):
    chat = war()
    chat.ask("甲", ".行动 公园 干涉 炸变电站")
    gm(chat, "截止")
    assert says(gm(chat, f"裁定 {case_number(chat, '林秋')} {typed}")[GM], "grail.desk.ruled", reach=reach)


def test_only_what_has_a_maximum_can_be_filled_up_in_a_sentence():
    chat = war()
    (before,) = [unit for unit in chat.state.units.values() if unit.name == "林秋"]
    chat.ask(GM, ".gm 改 林秋 生命 -30\n.gm 改 林秋 魔力 -10")
    for name in ("生命", "魔力", "令咒", "力量"):
        chat.ask(GM, f"林秋{name}回满")
        chat.ask(GM, "是")
    assert chat.state.units[before.id] == before


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (".gm 改 林秋 生命 -1d6", "grail.desk.bad_value"),
        (".gm 改 林秋 生命 -1.5", "grail.desk.bad_value"),
        (".gm 裁定 1 成功了，魔力-10", "grail.desk.bad_ruling"),
        (".gm 裁定 2 成功了，魔力-10", "grail.desk.change_in_prose"),
    ],
)
def test_a_refusal_offers_nothing_that_says_less_than_was_typed(typed, key):
    chat = war()
    for deed in ("喂猫", "炸断电缆"):
        chat.ask("甲", f".行动 码头 干涉 {deed}")
    reply = chat.ask(GM, typed)
    assert says(reply, key) and not says(reply, "reading.offer")
    assert not chat.state.rulings
