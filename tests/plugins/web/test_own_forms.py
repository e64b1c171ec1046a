"""A Grail player's own forms: the sheet, orders, plans, presets, tactics and hours."""

import re
from urllib.parse import unquote

import pytest

from plugins.web.pages import MOST_FIELDS
from rules.grail.model.units import servant_id
from tests.support.desk import case_number, finish_day, gm, play_day
from tests.support.grail import GM, choose, lobby, war
from tests.support.said import said, says
from tests.support.screen import Seated, posted

TODAY, SERVANTS, TOMORROW, LATER = "今天的行动", "从者的行动", "明天的行动", "安排之后的行动"
TACTICS = ("出牌顺序", "撤退和目标", "遇到事情时")
# Typed after an order, each of these would be read as more than a description, or be trimmed.
AWKWARD = [
    "遇到人就战斗",
    "遇到 突袭",
    "潜伏",
    "明天",
    "明天 学校 侦察",
    "从者",
    "先看看，从者 教堂 挑衅",
    "跟踪 1号",
    "散步",
    "阵地制作 结界",
    "同上",
    "· 第一行，\n\n  第二行\n.认输 确认",
    "】。",
]


def seated(chat):
    """甲's pages, and the key of 甲's side."""
    page = Seated(chat, "甲")
    with page.reader() as reader:
        return page, reader.member.seat


def at_war():
    chat = war("甲乙丙")
    return chat, *seated(chat)


def met():
    """On day 2, 甲 has seen a passer-by (1号) and 乙's pair without learning their names, and knows nothing of 丙."""
    chat, page, seat = at_war()
    for name in ("苏白", "苏白的从者"):
        gm(chat, f"效果 {name} 面具 被确认-200")
    for player in "甲乙":
        chat.ask(player, ".行动 公园 区域互动")
    chat.ask("丙", ".行动 机场 部署")
    gm(chat, "截止")
    for player in "甲乙":
        choose(chat, player, "grail.meeting.stance", stance="交谈")
    finish_day(chat)
    return chat, page, seat


def shows(page, title):
    """By label, the values that a form opens on."""
    sent = posted(page.forms()[title])
    assert len(sent) <= MOST_FIELDS
    return {name[1:]: value for name, value in sent if name.startswith("_") and value}


def offered(page, title, label):
    return next(field.options for field in page.forms()[title].form.fields if field.label == label)


def save_untouched(chat, page, seat, *titles):
    for title in titles:
        before = chat.state.sides[seat].model_dump(), chat.state.units[seat].model_dump()
        reply = page.submit(title)
        assert page.accepted, reply
        assert (chat.state.sides[seat].model_dump(), chat.state.units[seat].model_dump()) == before, title


def test_withdrawing_the_servants_order_leaves_the_masters():
    chat, page, seat = at_war()
    page.submit(TODAY, 做什么="部署", 去哪里="码头")
    page.submit(SERVANTS, 做什么="侦察", 去哪里="学校")
    assert [order.spot for order in chat.state.sides[seat].orders.values()] == ["码头", "学校"]
    assert 'aria-label="撤回从者的行动"' in page.html()
    page.submit("撤回从者的行动")
    assert {unit: order.spot for unit, order in chat.state.sides[seat].orders.items()} == {seat: "码头"}
    assert "撤回从者的行动" not in page.forms()


def test_a_withdrawal_from_an_old_page_spares_the_order_given_since():
    chat, page, seat = at_war()
    chat.ask("甲", ".行动 码头 部署")
    old = page.forms()["撤回御主的行动"]
    chat.ask("甲", ".行动 学校 部署")
    assert says(page.submit(old), "web.stale") and chat.state.sides[seat].orders[seat].spot == "学校"


@pytest.mark.parametrize("started", [False, True])
def test_the_servants_preset_is_its_own_and_can_be_removed(started):
    chat = war() if started else lobby()
    page, seat = seated(chat)
    chat.ask("甲", ".建卡 林秋\n" * (not started) + ".预设 码头 部署 守着仓库")
    assert shows(page, "从者的预设") == {"做什么": "跟随 御主"} and "清除从者的预设" not in page.forms()
    page.submit("从者的预设", 做什么="侦察", 去哪里="学校")
    assert shows(page, "从者的预设") == {"做什么": "侦察", "去哪里": "学校"}
    assert chat.state.sides[seat].presets[servant_id(seat)].text == ""
    assert page.html("plans").count('aria-label="清除从者的预设"') == 1
    page.submit("清除从者的预设")
    assert not chat.state.sides[seat].presets.get(servant_id(seat))
    assert shows(page, "御主的预设") == {"做什么": "部署", "去哪里": "码头", "描述": "守着仓库"}


def test_a_sheet_is_made_by_its_forms_which_then_show_it():
    chat = lobby()
    page, seat = seated(chat)
    page.submit("建立角色", 角色名="林秋")
    stats = list(chat.state.units[seat].attributes)
    turned = dict(zip(stats, reversed(chat.state.units[seat].attributes.values()), strict=True))
    assert turned != chat.state.units[seat].attributes
    changes = {
        "身份": {"身份": "神职人员"},
        "分配属性": {stat: str(points) for stat, points in turned.items()},
        "外貌": {"样子": "戴圆框眼镜的青年"},
        "背景": {"内容": "· 孤儿，\n在教堂长大"},
        "改名": {"角色名": "林冬"},
    }
    for title, values in changes.items():
        page.submit(title, **values)
    page.submit("设好预设", 做什么="侦察", 去哪里="港区")
    assert {title: shows(page, title) for title in changes} == changes
    assert chat.state.units[seat].attributes == turned and chat.state.sides[seat].presets[seat].spot == "港区"
    save_untouched(chat, page, seat, *changes, "御主的预设")


def test_each_order_opens_on_what_was_typed_and_saving_it_untouched_changes_nothing():
    chat, page, seat = met()
    cases = {
        "码头 侦察 躲在楼顶，如果看到落单的御主就偷袭": {
            "做什么": "侦察",
            "去哪里": "码头",
            "发现人": "落单的御主就突袭",
            "描述": "躲在楼顶",
        },
        "港区 侦察": {"做什么": "侦察", "去哪里": "港区"},
        "公园 散步 绕湖一圈 遇到 交谈": {
            "做什么": "区域互动",
            "去哪里": "公园",
            "互动": "散步",
            "遇到人": "交谈",
            "描述": "绕湖一圈",
        },
        "学校 部署 如果下雨就回家": {"做什么": "部署", "去哪里": "学校", "描述": "如果下雨就回家"},
        "跟踪 2号 远远跟着 遇到 接触": {"做什么": "跟踪", "跟踪谁": "2号", "发现人": "接触", "描述": "远远跟着"},
        "码头 跟踪 1号 遇到 接触": {"做什么": "码头 跟踪", "跟踪谁": "1号", "发现人": "接触"},
    }
    commands = {TODAY: ".行动", SERVANTS: ".行动 从者", "第4-5天：御主": ".行动 第4-5天", "御主的预设": ".预设"}
    for typed, values in cases.items():
        for title, command in commands.items():
            chat.ask("甲", f"{command} {typed}")
            assert shows(page, title) == values
            save_untouched(chat, page, seat, title)


def test_tactics_show_what_is_written_and_change_only_what_is_changed():
    chat, page, seat = met()
    save_untouched(chat, page, seat, *TACTICS, "今天的承伤")
    chat.ask(
        "甲", ".战术 出牌 反击:技击 恢复 迅击 防御 御主 防御 撤退 35 救援 关 侦察 潜伏 目标 1号 不打 2号\n.承伤 关"
    )
    assert list(shows(page, "出牌顺序").values()) == ["反击:技击", "恢复", "迅击", "防御"]
    assert list(shows(page, "撤退和目标").values()) == ["35", "防御", "关", "1号", "2号"]
    assert shows(page, "遇到事情时")["侦察时发现了人"] == "潜伏" and list(shows(page, "今天的承伤").values()) == ["关"]
    save_untouched(chat, page, seat, *TACTICS, "今天的承伤")
    assert says(page.submit("遇到事情时", 有人向你求援="前往"), "grail.tactics.lines", summons="前往", retreat=35)
    assert says(page.submit("撤退和目标", 不打的人=[]), "grail.tactics.lines", spared=[], retreat=35)
    emptied = page.submit("出牌顺序", **{f"第{number}张": "" for number in range(1, 5)})
    assert says(emptied, "grail.tactics.lines", cards=[], summons="前往")


@pytest.mark.parametrize(
    ("typed", "times"),
    [
        ("默认", ["12:00", "13:00", "20:00", "23:00"]),
        ("8:00-9:30 22:00-24:00", ["08:00", "09:30", "22:00", "00:00"]),
        ("23:00-1:00", ["23:00", "01:00"]),
        ("全天", ["00:00", "00:00"]),
    ],
)
def test_hours_show_as_saved_and_stay_so(typed, times):
    chat, page, _ = at_war()
    saved = said(chat.ask("甲", f".在线 {typed}"), "time.hours")
    assert list(shows(page, "在线时间").values()) == times
    assert says(page.submit("在线时间"), "time.hours", spans=saved[0]["spans"])


def test_a_wish_is_kept_and_conceding_is_confirmed():
    chat, page, seat = at_war()
    page.submit("许愿", 内容="· 回家，\n再也不来")
    assert shows(page, "许愿") == {"内容": "· 回家，\n再也不来"}
    save_untouched(chat, page, seat, "许愿")
    assert re.search('aria-label="认输" data-confirm', page.html("sheet"))
    assert says(page.submit("认输"), "grail.concede.done")
    assert not {TODAY, LATER, "御主的预设", "认输", *TACTICS} & set(page.forms())


@pytest.mark.parametrize(
    "values",
    [
        {"做什么": "侦察", "去哪里": "港区"},
        {"做什么": "区域互动", "去哪里": "公园"},
        {"做什么": "区域互动", "去哪里": "公园", "互动": "散步", "遇到人": "交谈"},
        {"做什么": "部署", "去哪里": "学校"},
        {"做什么": "跟踪", "跟踪谁": "2号"},
    ],
    ids=["region", "idling", "pastime", "deploying", "tailing"],
)
def test_a_description_arrives_whole_and_does_nothing_else(values):
    chat, page, seat = met()
    for title, kept in ((TODAY, "orders"), ("御主的预设", "presets")):
        page.submit(title, **values)
        # The asides show the GM a description that no rule reads.
        expected = chat.state.sides[seat].model_dump(exclude={"asides"})
        for words in AWKWARD:
            page.submit(title, 描述=words)
            expected[kept][seat]["text"] = f"{values['互动']} {words}" if "互动" in values else words
            assert chat.state.sides[seat].model_dump(exclude={"asides"}) == expected
            assert shows(page, title) == values | {"描述": words}


def test_an_order_form_from_another_day_gives_no_order():
    chat, page, seat = at_war()
    order = {"做什么": "挑衅", "去哪里": "码头"}
    old = [page.forms()[title] for title in (TODAY, SERVANTS)]
    gm(chat, "截止")
    assert all(says(page.submit(form, **order), "web.stale") for form in old)
    old += [page.forms()[title] for title in (TOMORROW, "补交今天的行动", LATER)]
    finish_day(chat)
    assert all(says(page.submit(form, **order), "web.stale") for form in old)
    side = chat.state.sides[seat]
    assert not (side.orders or side.planned or side.late)


def test_after_the_close_an_order_is_for_tomorrow_or_goes_to_the_gm():
    chat, page, seat = at_war()
    gm(chat, "截止")
    assert says(page.submit("补交今天的行动", 做什么="挑衅", 去哪里="码头"), "grail.late")
    assert shows(page, "补交今天的行动") == {"做什么": "挑衅", "去哪里": "码头"}
    page.submit(TOMORROW, 做什么="部署", 去哪里="学校", 遇到人="战斗", 描述="设伏")
    finish_day(chat)
    order = chat.state.sides[seat].orders[seat]
    assert (order.spot, order.reaction, order.text) == ("学校", "战斗", "设伏")


def test_a_run_of_days_is_planned_and_withdrawn_for_one_character():
    chat, page, seat = at_war()
    for who in ("", "从者"):
        page.submit(LATER, 谁去=who, 哪天="第3天", 连续到="到第4天", 做什么="侦察", 去哪里="码头")
    assert {day: len(orders) for day, orders in chat.state.sides[seat].planned.items()} == {3: 2, 4: 2}
    page.submit("撤回从者第3-4天的安排")
    assert {day: list(orders) for day, orders in chat.state.sides[seat].planned.items()} == {3: [seat], 4: [seat]}
    assert not chat.state.sides[seat].orders


def test_yesterdays_order_is_repeated_and_readiness_taken_back():
    chat, page, seat = at_war()
    play_day(chat, 甲="机场 侦察")
    page.submit("和昨天交的一样"), page.submit("就绪")
    assert chat.state.sides[seat].orders[seat].spot == "机场" and chat.state.sides[seat].ready
    page.submit("取消就绪")
    assert not chat.state.sides[seat].ready


def test_menus_offer_only_people_the_reader_knows_as_the_reader_calls_them():
    chat, page, _ = met()
    for title, label in (
        (TODAY, "跟踪谁"),
        ("御主的预设", "跟踪谁"),
        ("撤退和目标", "优先目标"),
        ("撤退和目标", "不打的人"),
    ):
        people = {one.value: one.label for one in offered(page, title, label) if one.value != "默认"}
        assert list(people) == ["1号", "2号", "3号"] and all(
            people[one] in chat.ask("甲", f".情报 {one}") for one in people
        )
    secrets = [unit.name for unit in chat.state.units.values() if unit.side != seated(chat)[1]]
    assert "苏白" in secrets and not [name for name in secrets if name in page.html() + page.html("plans")]
    elsewhere = Seated(chat, "丙")
    assert not [label for label in people.values() if label in elsewhere.html() + elsewhere.html("plans")]


def test_every_place_on_the_map_has_a_page_with_only_what_its_reader_knows():
    chat, page, _ = met()
    for reader, tab in ((page, "board"), (Seated(chat, GM), "desk")):
        places = re.findall(r'class="spot" href="[^"]*of=(place/[^"]+)"', reader.html(tab))
        assert len(places) == 9
        assert all(says(reader.read(tab, of=unquote(place)), "grail.place", titled=False) for place in places)
    seen = offered(page, TODAY, "跟踪谁")[1].label
    assert seen in page.read("board", of="place/公园")
    assert seen not in Seated(chat, "丙").read("board", of="place/公园")


def test_a_change_of_plan_names_its_character_and_the_gm_hears_that_a_ruling_lapsed():
    chat, page, seat = at_war()
    chat.ask("甲", ".行动 公园 区域互动\n.行动 从者 机场 干涉 让全城的钟倒着走")
    chat.ask("乙", ".行动 公园 区域互动"), chat.ask("丙", ".行动 教堂 部署")
    number = case_number(chat, servant := chat.state.units[servant_id(seat)].name)
    gm(chat, f"裁定 {number} 失败"), gm(chat, "截止")
    for player in "甲乙":
        choose(chat, player, "grail.meeting.stance", stance="交谈")

    assert "谁去" not in [field.label for field in page.forms()["从者改做别的"].form.fields]
    reply = page.submit("从者改做别的", 做什么="区域互动", 去哪里="图书馆")
    assert says(reply, "grail.order", who=servant, spot="市中心·图书馆")
    finish_day(chat)
    assert says(Seated(chat, GM).read("mail"), "grail.case.lapsed", number=number)
