"""What only the templates decide in a Grail War's orders and reports: layouts, examples, branches and sums."""

import pytest

from bot.messages import render
from rules.core.text.notices import say
from tests.support.chat import GROUP
from tests.support.grail import lobby, war
from tests.support.own_world import in_force
from tests.support.plain_war import SUCCEED, War
from tests.support.said import says_in_order


def test_the_receipt():
    chat = war()
    assert chat.ask("甲", "。行动 码头 部署 在三号仓库布下警戒结界") == (
        "已记录｜冬木 第1天\n林秋（与从者同行）：港区·码头 部署\n│ 在三号仓库布下警戒结界\n"
        f"算作〔警戒〕：{next(kind.text for kind in in_force(chat).kinds if kind.name == '警戒')}\n"
        "截止：2027-01-04 24:00，此前可随时修改。"
    )
    assert "已就绪｜冬木" in chat.ask("甲", ".就绪")
    assert "图书馆 侦察（预设）" in chat.ask("甲", ".撤回")


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("火星 侦察", "没有「火星」这个地点"),
        ("码头 跳舞", "没有「跳舞」这种行动"),
        ("张三 码头 侦察", "你没有叫「张三」的角色"),
        ("码头", "没写行动"),
        ("挑衅", "没写地点"),
        ("港区 部署", "请选一个地点：码头、写字楼区"),
        ("码头 学校 侦察", "不止一个"),
    ],
)
def test_a_bad_order_names_its_problem_and_gives_an_example(typed, problem):
    reply = War().say("甲", f".行动 {typed}")
    assert problem in reply and "例：.行动 码头 侦察" in reply


@pytest.mark.parametrize(
    ("typed", "example"),
    [
        (".行动 码头 侦察 公园 挑衅", ".行动 从者 学校 侦察"),
        (".预设 码头 侦察 公园 挑衅", ".预设 从者 学校 侦察"),
        (".战术 撤退 101", "例：.战术"),
    ],
)
def test_a_slip_is_shown_what_to_type(typed, example):
    assert example in War().say("甲", typed)


def test_a_new_sheet_gives_the_fixed_numbers_and_is_ready_only_with_the_masters_preset():
    chat = lobby()
    assert "魔术回路5 生命100" in chat.ask("甲", ".建卡 林秋")
    assert "例：.分配 力量" in chat.ask("甲", ".分配")
    reply = chat.ask("甲", ".预设 从者 码头 侦察")
    assert "还差御主自己的预设" in reply and "准备完成" not in reply
    assert "准备完成" in chat.ask("甲", ".预设 学校 侦察")


def test_the_map_numbers_its_regions():
    regions = "1 市中心", "1A 商业区", "2 港区", "2A 码头", "3 文教区", "3A 学校", "4 城郊", "4A 工业区"
    assert says_in_order(War().say("甲", ".地图"), *regions)


def test_the_public_report_adds_nothing_to_the_news_and_counts_on_to_the_next_day():
    assert War().day().read(GROUP).splitlines()[1:] == [
        "· 全城无事。",
        "剩余从者：2 骑",
        "第2天 截止：2027-01-06 24:00",
    ]


def test_a_confirmation_gives_its_fact_on_the_next_line():
    game = War()
    game.dice |= {"/confirm/": SUCCEED, "/learn/甲/乙/": 3, "/learn/甲/乙:servant/": 2}
    told = game.exchange("", "").read("甲")
    assert "★ 确认：1号是参战者「乙」\n　魔力上限：140\n" in told
    assert "★ 确认：2号的真名是「白虎」\n　生命上限：1000\n" in told


def test_the_end_reads_as_it_came_out():
    rest = {"epilogue": "后来", "last_words": None, "met": None}
    won, shared, lost = (
        render(say("grail.war_over", won=fate == "won", shared=fate == "shared", **rest))
        for fate in ("won", "shared", "")
    )
    assert "协力者" in shared and "圣杯归你了" not in shared
    assert "圣杯归你了" in won and "圣杯战争到此结束" in lost and "圣杯归你了" not in lost
    assert render(say("grail.reveal.draw", none_left=True)).startswith("从者全数消灭，没有人得到圣杯")
    assert render(say("grail.reveal.draw", none_left=False)).startswith("没有人得到圣杯")


@pytest.mark.parametrize(("met", "verdict"), [(True, "〔达成〕"), (False, "〔未达成〕"), (None, "〔由 GM 判定〕")])
def test_an_extra_conditions_verdict(met, verdict):
    side = say(
        "grail.reveal.side", name="甲", nickname="玩家红", alive=True, servants=[], goal="复仇", met=met, epilogue=""
    )
    assert verdict in render(side)
