"""The Grail's GM reads and changes characters and the world on their pages."""

import pytest

from rules.grail.gm.fields import FIELDS
from tests.support.chat import GROUP
from tests.support.grail import GM, lobby, war
from tests.support.own_world import CITY, THREE
from tests.support.said import says
from tests.support.screen import Seated

PROSES = ["· 无 | 生命-5；\n.gm 结束", "无"]


class Page:
    """The GM's page of one character."""

    def __init__(self, chat, servant=False):
        self.chat, self.gm = chat, Seated(chat, GM)
        self.id = next(iter(chat.state.sides)) + ":servant" * servant
        self.subject = f"person/{self.id}"

    @property
    def unit(self):
        return self.chat.state.units[self.id]

    def submit(self, form, **fields):
        return self.gm.submit(form, self.subject, **fields)


def pack_of(chat):
    game = chat.game_in(GROUP)
    return game.ruleset.pack_in_force(game.state, game.pack)


def test_every_character_is_a_link_and_only_for_the_gm():
    chat = war()
    page = Page(chat, servant=True)
    overview = page.gm.html("overview")
    assert all(f"of=person/{one.replace(':', '%3A')}" in overview for one in chat.state.units)
    assert page.unit.phantasm in page.gm.read("overview", of=page.subject)
    rival = Seated(chat, "乙")
    for subject in (page.subject, f"servant/{page.unit.name}", f"ability/{page.unit.phantasm}", "world/servants"):
        assert page.unit.name not in rival.read("people", of=subject) and not rival.forms(subject)


def test_every_field_has_a_control():
    chat = war()
    chat.ask(GM, ".gm 改 林秋 额外胜利条件 活下去\n.gm 截止")
    labels = set()
    for page in (Page(chat), Page(chat, servant=True)):
        for title, shown in page.gm.forms(page.subject).items():
            labels |= {title, *(field.label for field in shown.form.fields)}
    assert {field.names[0] for field in FIELDS} <= labels


@pytest.mark.parametrize("servant", [False, True])
def test_a_form_sent_unchanged_changes_nobody(servant):
    chat = war()
    chat.ask(GM, ".gm 截止")
    page, before = Page(chat, servant), chat.state.model_dump(include={"units", "sides", "parties"})
    accepted = set()
    for title, shown in page.gm.forms(page.subject).items():
        if shown.command == "gm 改":
            page.submit(shown)
            accepted |= {title} if page.gm.accepted else set()
    assert {"生命", "魔力", "位置", "名字", "外貌", "背景"} <= accepted
    assert chat.state.model_dump(include={"units", "sides", "parties"}) == before


def test_a_number_is_set_or_changed_and_never_undoes_a_later_change():
    page = Page(war())
    page.submit("生命", 生命="80")
    drawn = page.gm.forms(page.subject)["生命"]
    page.submit("生命", 怎么改="扣除", 多少="15", 理由="5 层楼高")
    assert says(page.submit(drawn), "web.stale")
    for typed in ("-5", "1.5", "1d6"):
        assert says(page.submit("生命", 生命=typed), "grail.screen.bad_number", typed=typed)
    page.submit("属性和上限", 哪一项="力量", 力量="9")
    page.submit("令咒", 怎么改="增加", 多少="1")
    assert (page.unit.life, page.unit.attributes["力量"], page.unit.seals) == (65, 9, 4)


@pytest.mark.parametrize("prose", PROSES)
def test_prose_arrives_whole(prose):
    chat = war()
    page = Page(chat)
    page.submit("背景", 背景=prose)
    page.submit("额外胜利条件", 条件="自己写", 内容=prose)
    page.submit("物品", 怎么改="自创", 名称="怀表", 说明=prose)
    page.submit("放置效果", 名称="中毒了", 说明=prose)
    page.submit("写私信", 内容=prose)
    page.gm.submit("说明", "place/码头", 说明=prose)
    state = chat.state
    assert page.unit.background == state.sides[page.id].goal == state.custom["怀表"].text == prose
    assert state.marks[-1].text == pack_of(chat).place("码头").text == prose
    assert says(chat.heard["甲"], "gm.whispered", text=prose)
    page.submit("背景", 背景="")
    assert page.unit.background == ""


def test_things_are_given_and_taken():
    chat = war()
    page, status = Page(chat, servant=True), pack_of(chat).statuses[0].name
    skill = page.unit.skills[0]
    page.submit("状态", 给哪个=status)
    page.submit("技能", 怎么改="拿走", 拿走哪个=skill)
    assert says(page.submit("物品", 怎么改="自创", 名称="旧 怀表", 说明="停了"), "grail.screen.bad_name")
    page.submit("名字", 名字="阿尔·潘德拉贡")
    unit = page.unit
    assert [one.name for one in unit.conditions] == [status] and skill not in unit.skills
    assert (unit.name, unit.items) == ("阿尔·潘德拉贡", [])


def test_the_page_changes_the_one_of_two_namesakes_whose_page_it_is():
    chat = lobby()
    for player in "甲乙":
        chat.ask(player, ".建卡 林秋")
    first, second = chat.state.sides
    Seated(chat, GM).submit("名字", f"person/{second}", 名字="林冬")
    assert [chat.state.units[one].name for one in (first, second)] == ["林秋", "林冬"]


def test_an_effect_is_placed_and_removed():
    chat = war()
    gm = Seated(chat, GM)
    assert says(gm.submit("放置效果", "place/码头", 名称="浓雾", 修正1="被发现"), "grail.screen.half_a_modifier")
    terms = {"修正1": "被发现", "修正1的增减": "-20", "生命": "-5", "几天后开始": "1", "持续几天": "2"}
    gm.submit("放置效果", "place/码头", 名称="浓雾", **terms)
    mark, (modifier,) = chat.state.marks[-1], chat.state.custom["浓雾"].modifiers
    assert (mark.spot, mark.life, mark.first_day, mark.last_day) == ("码头", -5, 2, 3)
    assert (modifier.stat, modifier.value) == ("被发现", -20)
    gm.submit("修正", "ability/浓雾", 修正2="判定", 修正2的增减="10")
    assert [(one.stat, one.value) for one in chat.state.custom["浓雾"].modifiers] == [("被发现", -20), ("判定", 10)]
    gm.submit("移除效果", 哪一个=str(mark.number))
    assert mark not in chat.state.marks


def test_knowledge_and_alliances():
    chat = war()
    page, (lin, su) = Page(chat), chat.state.sides
    servant = chat.state.servant_of(su)
    page.submit("给情报", 关于谁=servant.name, 得知什么="宝具")
    assert chat.state.sides[lin].known[servant.id].clues["宝具"].value == servant.phantasm
    page.submit("结盟", 和谁="苏白")
    assert chat.state.allied(su, lin)
    page.submit("解除盟约", 和谁="苏白")
    assert not chat.state.allied(su, lin)


def test_the_map_is_pasted_joined_up_and_put_back():
    chat = lobby()
    gm = Seated(chat, GM)
    gm.submit("相邻的区域", "place/港区", 与哪些区相邻=["城郊"])
    assert pack_of(chat).board.neighbours["港区"] == ["城郊"]
    gm.submit("名字", "place/码头", 名字="渡口")
    gm.submit("禁止战斗", "place/渡口", 禁止战斗="是")
    gm.submit("别名", "place/渡口", 别名="野渡、津")
    board = pack_of(chat).board
    assert "渡口" in board.peaceful and board.words["野渡"] == "渡口"
    gm.submit("换成自己的城市", 内容=CITY)
    assert "柳洞寺" in gm.read("setup", of="world/map")
    gm.submit("换回自带的地图")
    assert pack_of(chat).board.has("码头")


def test_a_pasted_servant_is_listed_changed_assigned_and_deleted():
    chat = lobby()
    page, card = Page(chat), "servant/狄仁杰"
    gm = page.gm
    gm.submit("贴上自己的从者卡", 内容=THREE)
    assert "狄仁杰" in gm.read("setup", of="world/servants") and "试算强弱" in gm.read("setup")
    gm.submit("数值", card, 哪一项="攻击", 攻击="77")
    gm.submit("参数", card, 哪一项="幸运", 等级="A+")
    gm.submit("技能", card, 技能="战斗续行 A")
    servant = next(one for one in pack_of(chat).servants if one.name == "狄仁杰")
    assert (servant.attack, servant.ranks["幸运"], servant.skills[-1].name) == (77, "A+", "战斗续行")
    gm.submit("技能", card, 怎么改="拿走", 拿走哪个="战斗续行")
    assert "战斗续行" not in gm.forms(card)["技能"].form.saved
    page.submit("指定从者", 召唤出谁="狄仁杰")
    assert chat.state.sides[page.id].assigned == "狄仁杰"
    gm.submit("删除这张卡", card)
    assert "狄仁杰" not in pack_of(chat).names["servants"]


def test_a_number_of_the_rules_shows_its_value_until_it_is_spent():
    chat = lobby()
    gm = Seated(chat, GM)
    gm.submit("令咒", "numbers/", 令咒="2")
    assert says(gm.submit("令咒", "numbers/", 令咒="-1"), "grail.screen.bad_number")
    assert says(gm.submit("令咒", "numbers/"), "grail.world.number_set", before=2, after=2)
    assert "令咒" not in Seated(war(), GM).forms("numbers/")


@pytest.mark.parametrize("make", [lobby, war])
def test_every_subject_has_a_page_and_nonsense_has_no_forms(make):
    chat = make()
    gm, pack = Seated(chat, GM), pack_of(chat)
    subjects = [f"person/{one}" for one in chat.state.units] + [f"servant/{pack.servants[0].name}", "place/港区"]
    for subject in [*subjects, f"ability/{pack.items[0].name}", "world/abilities", "numbers/"]:
        assert "返回" in gm.read("setup", of=subject), subject
    for kind in ("person", "servant", "place", "ability", "world"):
        assert not gm.forms(f"{kind}/没有这个")


def test_whatever_a_menu_offers_to_give_can_be_given():
    page = Page(war(), servant=True)
    for title in ("技能", "宝具", "魔术", "物品", "状态"):
        offered = page.gm.forms(page.subject)[title].form.fields[3].options[1:]
        # Those whose names repeat go by their holder's.
        for option in [offered[0], *[one for one in offered[1:] if "的" in one.value][:2]]:
            reply = page.submit(title, 给哪个=option.value)
            assert says(reply, "grail.desk.edited"), reply
