"""The GM's own map."""

import re

import pytest

from bot.commands.registry import load_registry
from bot.packs.loading import starter_pack
from bot.sandbox.simulation import play_out, started_game
from plugins.grail import RULESET
from rules.grail.content.board import BOOK
from rules.grail.setup.map_text import read_map
from tests.support.cities import city_pack
from tests.support.desk import gm
from tests.support.grail import GM, lobby, map_in
from tests.support.own_world import CITY, in_force, prepared, started
from tests.support.plain_war import War, approach, stance
from tests.support.said import Like, said, says

FIVE = "东区：东甲、东乙；南区：南甲；西区：西甲；北区：北甲；中区：中甲"


@pytest.mark.parametrize(
    "typed",
    [
        "新都：大桥、教会；深山：学园",
        "新都:大桥,教会;深山:学园。",
        "新都：大桥 教会 深山：学园",
        "1. 新都：A 大桥、B 教会\n\n2、深山：学园",
        "新都：\n- 大桥\n- 教会\n深山：\n- 学园",
        "雾津市一共三个地方\n新都：大桥、教会\n深山：学园",
        "我的城市：\n新都：大桥、教会\n深山：学园",
        "【新都】大桥／教会\r\n【深山】学园",
    ],
)
def test_a_map_however_it_is_typed(typed):
    assert [(one.name, one.places) for one in read_map(typed).regions] == [
        ("新都", ["大桥", "教会"]),
        ("深山", ["学园"]),
    ]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("大桥、教会", Like("grail.world.bad_map", cause="no_region")),
        ("码头", Like("grail.world.bad_map", cause="no_region")),
        ("新都：；深山：学园", Like("grail.world.bad_map", cause="no_places", typed="新都")),
        ("新都：大桥（没写完", Like("grail.world.bad_map", cause="stray")),
        ("新都：" + "长" * 17, Like("grail.world.bad_map", cause="long")),
        ("新都：大桥；深山：大橋", Like("grail.map_fault.repeated")),
        ("新都：新都、大桥", Like("grail.map_fault.repeated")),
        ("新都：侦察、大桥", Like("grail.map_fault.bad_name", name="侦察")),
        ("新都：2A、GM", Like("grail.map_fault.bad_name", name="GM")),
        ("新都：教会（禁止战斗）", Like("grail.map_fault.all_peaceful")),
        ("；".join(f"区{n}：地{n}" for n in range(25)), Like("grail.map_fault.too_large")),
        ("城：" + "、".join(f"地{n}" for n in range(121)), Like("grail.map_fault.too_large")),
    ],
)
def test_a_faulty_map_names_its_cause_and_changes_nothing(typed, fault):
    chat = lobby()
    assert says(chat.ask(GM, f".gm 地图 {typed}"), fault.key, **fault.facts)
    assert in_force(chat).board.places == BOOK.places


def test_orders_follow_the_map():
    places = "、".join(f"仓库{n}" for n in range(1, 29))
    chat = started(
        prepared(f"地图 港口；旧城：明天广场、Big Ben、钟楼(旧)；郊外：农场；仓储：{places}", "改 钟楼 别名 大钟")
    )
    for typed, spot in {
        "港口 部署": "港口",
        "明天广场 侦察": "旧城·明天广场",
        "bigben 侦察": "旧城·Big Ben",
        "大钟 挑衅": "旧城·钟楼",
        "郊外 区域互动": "郊外·农场",
        "2 侦察": "旧城",
        "广场 侦察": "旧城·明天广场",
        "4AB 侦察": "仓储·仓库28",
        "仓库12 侦察": "仓储·仓库12",
    }.items():
        reply = chat.ask("甲", f".行动 {typed}")
        assert says(reply, "grail.order", spot=spot) and says(reply, "grail.receipt", day=1), typed
    assert says(chat.ask("甲", ".行动 码头 侦察"), "grail.bad_order", problem="spot")
    assert says(chat.ask("甲", "去农场侦察"), "grail.order", spot="郊外·农场")


def test_no_example_names_a_place_that_is_not_there():
    chat = prepared(f"地图 {FIVE}")
    lines = [".建卡 林秋", ".预设 乱写", ".行动 乱写", ".行动 第99天 东甲 侦察", ".行动 同上", ".地图", ".待办"]
    lines += [f".帮助 {row.name}" for row in load_registry().commands_of("grail")]
    for stage in range(2):
        for line in lines:
            chat.ask("甲", line)
        for command in ("效果", "效果 乱写", "补交 林秋", "改 林秋 位置 东甲", "催", "加人 老周 跟随 林秋"):
            gm(chat, command)
        gm(chat, "截止" if stage else "开始")
    examples = [
        line for one in chat.transcript if one.speaker is None for line in one.text.splitlines()
        if re.search(r"\.(行动|预设|地图|gm (代|效果|补交|相邻))", line)
    ]  # fmt: skip
    assert len(examples) > 20
    assert [line for line in examples if any(f" {spot}" in line for spot in (*BOOK.places, *BOOK.regions))] == []


def test_a_place_borrows_what_it_lacks():
    chat = prepared("地图 新都：冬木教会、柳洞寺、渔村（像码头，终年有雾）")
    pack = in_force(chat)
    starter = starter_pack(RULESET)

    def offers(source, name):
        return [one.name for one in source.place(name).interactions]

    assert offers(pack, "冬木教会") == offers(starter, "教堂") and offers(pack, "渔村") == offers(starter, "码头")
    assert offers(pack, "柳洞寺") == ["打听", "搜寻", "歇脚"] and pack.place("渔村").text == "终年有雾"
    news = "".join(one.news for one in pack.place("渔村").events)
    assert "渔村" in news and "码头" not in news
    assert sorted(name for names in pack.regulars.values() for name in names) == sorted(
        one.name for one in starter.bystanders
    )
    gm(chat, "改 柳洞寺 像 公园")
    assert offers(in_force(chat), "柳洞寺") == offers(starter, "公园")
    assert says(chat.ask(GM, ".gm 改 柳洞寺 像 月球"), "grail.world.no_such_model")


def test_a_renamed_place_keeps_its_content_and_its_presets():
    chat = prepared()
    chat.ask("甲", ".预设 图书馆 区域互动 查资料")
    assert gm(chat, "改 图书馆 名字 藏书楼").chats == {GM}
    gm(chat, "改 市中心 名字 老城")
    assert says(chat.ask("甲", ".预设"), "grail.order", spot="老城·藏书楼", text="查资料")
    assert [one.name for one in in_force(chat).place("藏书楼").interactions] == ["查资料", "读古籍"]
    assert says(started(chat).ask(GM, ".gm 改 藏书楼 名字 书屋"), "grail.world.too_late")


def test_a_new_map_asks_again_for_the_presets_that_it_breaks():
    chat = prepared("补位")
    chat.ask("乙", ".预设 码头 侦察")
    heard = gm(chat, "地图 旧城：码头、钟楼")
    assert heard.chats == {GM, "甲"} and says(heard["甲"], "grail.world.preset_lost")
    assert said(chat.ask(GM, ".gm 开始"), "grail.lacks")[0]["name"] == "林秋"
    chat.ask("甲", ".预设 钟楼 侦察")
    gm(started(chat), "截止")
    assert chat.state.period != "orders"


def test_undoing_a_rename_leaves_no_preset_at_the_name_that_went():
    chat = prepared("改 商业区 名字 旧街")
    gm(chat, "改 旧街 名字 新街")
    chat.ask("乙", ".预设 新街 挑衅")
    gm(chat, "撤销")
    gm(chat, "确认")
    assert [order.spot for side in chat.state.sides.values() for order in side.presets.values()] == ["旧街", "旧街"]


def test_the_books_map_comes_back():
    chat = prepared(f"地图 {CITY}", "地图 自带")
    assert map_in(chat.ask("甲", ".地图"))["2A"][0] == "码头"


def test_an_interference_reaches_the_regions_that_the_gm_joined():
    chat = prepared(f"地图 {FIVE}", players="甲乙丙丁")
    assert in_force(chat).board.neighbours["东区"] == ["南区", "中区"]
    assert says(chat.ask(GM, ".gm 相邻 东区 西区、中区"), "grail.world.roads", cut=["南区"])
    assert in_force(chat).board.neighbours["西区"] == ["东区", "南区", "北区"]
    assert says(chat.ask(GM, ".gm 相邻 东区 月球"), "grail.world.bad_roads", typed="月球")
    started(chat)
    for player, order in {"甲": "东甲 干涉 炸开地面", "乙": "南甲 侦察", "丙": "西甲 侦察", "丁": "北甲 侦察"}.items():
        chat.ask(player, f".行动 {order}")
    gm(chat, "裁定 1 邻区")
    gm(chat, "截止")
    heard = gm(chat, "发布")
    assert [player for player in "乙丙丁" if says(heard[player], "grail.interfere.tremor")] == ["丙"]


@pytest.fixture
def sanctuary():
    war = War(3)
    assert says(war.gm("改 教堂 禁止战斗"), "grail.world.place_edited", value=True)
    return war


def test_a_meeting_where_battle_is_forbidden_offers_none(sanctuary):
    assert says(sanctuary.say("甲", ".行动 教堂 区域互动 遇到 战斗"), "grail.world.no_battle_here")
    sanctuary.say("乙", ".战术 遭遇 战斗")
    sanctuary.day(乙="教堂 区域互动")
    assert stance("交谈") in sanctuary.options("甲") and stance("战斗") not in sanctuary.options("甲")
    assert not sanctuary.lapse().state.battles and "battle" not in str(sanctuary.state.scenes)


@pytest.mark.parametrize(
    ("target", "manners"), [("教堂 部署", ["接触"]), ("工业区 部署", ["试探", "突袭", "进攻", "接触"])]
)
def test_a_scout_can_only_talk_to_someone_there(sanctuary, target, manners):
    sanctuary.gm("情报 甲 乙")
    sanctuary.day(甲="教堂 侦察", 乙=target, 丙="码头 部署")
    assert list(dict.fromkeys(one.facts["manner"] for one in sanctuary.options("甲")[1:])) == manners


def test_a_provoker_there_cannot_be_fought_by_another_outside(sanctuary):
    sanctuary.day(甲="工业区 挑衅", 乙="教堂 挑衅", 丙="码头 部署")
    assert sanctuary.options("甲") and stance("战斗") not in sanctuary.options("甲")


def test_forbidding_battle_holds_for_a_question_that_is_open():
    war = War().scouting()
    war.gm("改 码头 禁止战斗 是")
    war.choose(甲=approach("进攻", "乙"))
    assert not war.state.battles and says(
        war.read("甲") + str(war.finish_day().read("甲")), "grail.world.no_battle_here"
    )


def test_the_gm_may_still_stage_a_battle_there(sanctuary):
    assert sanctuary.battle("甲", "乙", "教堂").state.battles


@pytest.mark.parametrize("regions", range(1, 13))
def test_a_simulated_war_ends_on_a_generated_map(regions):
    pack = city_pack(starter_pack(RULESET), regions, 5 * regions, 0, ring=regions % 2 == 1)
    assert (len(pack.board.regions), len(pack.board.places)) == (regions, 5 * regions)
    assert play_out(RULESET, pack, started_game(RULESET, pack, "map", 7), 120).ending == "finished"
