"""The words of the GM's desk, the lobby and the free dice, where no fact shows what they must say."""

import re

import pytest

from bot.media import for_medium
from bot.messages import sources
from tests.support.chat import GROUP, Chat
from tests.support.desk import case_number, gm
from tests.support.grail import GM, lobby, war
from tests.support.plain_war import War
from tests.support.said import says


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (".r 4d1+10", "掷骰\n4d1+10 = [1 1 1 1]+10 = 14"),
        (".rd1 撬锁", "掷骰：撬锁\nd1 = 1"),
        (".r 2#d1+1", "掷骰\nd1+1，掷 2 次\n第1次 [1]+1 = 2\n第2次 [1]+1 = 2"),
        (".rhd1+776 聆听", "暗骰：聆听\nd1+776 = [1]+776 = 777"),
    ],
)
def test_a_roll_ends_with_its_total(typed, shown):
    assert Chat().ask("甲", typed) == shown


def test_a_roll_in_the_group_is_headed_by_its_roller():
    assert Chat().group("甲", ".r d1", mentioned=True)[GROUP] == "掷骰｜甲\nd1 = 1"


def test_every_refused_roll_shows_an_example_that_can_be_rolled():
    chat = Chat()
    refusals = {key for key in sources() if key.startswith("dice.")} - {"dice.result", "dice.rolled_secretly"}
    assert refusals
    for key in sorted(refusals):
        example = re.search(r"例：(\.r .*)", for_medium(sources()[key], "chat"))[1]
        assert says(chat.ask("甲", example), "dice.result"), key


def test_the_todo_offers_the_start_once_everyone_is_ready():
    chat = lobby()
    chat.ask("甲", ".建卡 林秋\n.预设 码头 侦察")
    assert ".gm 开始" not in gm(chat, "待办")[GM]
    chat.ask("乙", ".建卡 苏白\n.预设 学校 侦察")
    assert ".gm 开始" in gm(chat, "待办")[GM]


def test_where_the_pack_has_no_kinds_a_case_shows_its_default_reach():
    plain = War()
    plain.gm("房规 审核 开")
    assert "默认：波及本区" in plain.day(甲="码头 干涉 炸掉变电站").read(GM)


def test_a_case_shows_its_default_and_how_to_give_a_deployment_one():
    chat = war()
    chat.ask("甲", ".行动 公园 部署 布下结界")
    chat.ask("乙", ".行动 码头 干涉 炸掉变电站")
    chat.ask("乙", ".行动 从者 学校 干涉 喂猫")
    cases = gm(chat, "截止")[GM]
    assert all(f"默认：{one}" in cases for one in ("按〔警戒〕结算", "按〔破坏〕结算", "记为留在此地的准备"))
    number = case_number(chat, "林秋")
    assert f".gm 裁定 {number} 改为 干涉 全城" in gm(chat, f"裁定 {number} 全城")[GM]


def test_a_preview_sets_what_has_gone_out_apart_from_what_will():
    chat = war()
    gm(chat, "开战 林秋 苏白")
    sent, _, coming = gm(chat, "预览 林秋")[GM].partition("〔将发出〕")
    assert "〔已发出，不能再改〕\n⚔ 战斗开始" in sent
    assert coming and "战斗开始" not in coming


@pytest.mark.parametrize(
    ("who", "typed", "reader", "hint"),
    [
        (GM, ".gm 情报 林秋 苏白 星座", GM, "全部"),
        (GM, ".gm 效果 月球 失重", GM, "例：.gm 效果"),
        (GM, ".gm 托管 苏白", "乙", ".取消托管"),
        ("甲", ".跳舞", "甲", ".帮助"),
        ("甲", "哈哈", "甲", ".待办"),
    ],
)
def test_a_message_names_what_to_type_next(who, typed, reader, hint):
    assert hint in war().private(who, typed)[reader]


def test_so_does_one_in_the_group():
    assert ".开团 圣杯 团名" in Chat().group(GM, ".开团")[GROUP]
    chat = war()
    assert ".gm 移交" in chat.group(GM, ".退出")[GROUP]
    assert ".散团 确认" in chat.group(GM, ".散团")[GROUP]


def test_words_that_only_begin_with_a_number_are_not_shown_how_to_choose():
    assert ".选" not in war().ask("甲", "2点见")


def test_nothing_typed_is_not_quoted():
    chat = war()
    for typed in (".帮助 行动", ".规则 侦察", ".切换 冬木", ".切换 1", ".gm", ".gm 延期"):
        assert "「」" not in chat.ask(GM, typed), typed
