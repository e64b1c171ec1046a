"""What a newcomer says in a first game. The sentences are model-written and model-labelled."""

import pytest

from bot.messages import texts_among
from tests.sentences.scenes import GM, LEI, LIN, SCENES, SU, _resolving, _side, _type
from tests.sentences.scoring import Entry, Verdict, outcome_of, score, understood
from tests.support.sentences import speaker_in


def read(chat, text):
    return speaker_in(chat, LIN).read(text)


@pytest.mark.parametrize(
    ("scene", "text", "means"),
    [
        ("battle", "雷豹你居然背叛我！", ".说 雷豹你居然背叛我！"),
        ("battle", "冲雷豹大喊：站住", ".说 站住"),
        ("battle", "给雷豹写信：对不起", ".传信 1号 对不起"),
        ("dealings", "黑伞女人，你到底是什么来路", ".说 黑伞女人，你到底是什么来路"),
        ("dealings", "对苏白说：明天见", ".传信 4号 明天见"),
        ("battle", "以令咒命之，哪吒，全力一击！", ".令咒 强化"),
        ("battle", "以令咒之名，哪吒，全力一击！", ".令咒 强化"),
        ("battle", "以令咒命之，不许后退", ".令咒 强制 不许后退"),
        ("orders", "遇到人先别打，聊聊", ".战术 遭遇 交谈"),
        ("orders", "碰到人别动手，先聊聊", ".战术 遭遇 交谈"),
        ("orders", "去码头侦察，遇到人先别打，聊聊", ".行动 码头 侦察 遇到 接触"),
        ("battle", "苏白快来救我！", ".出招 求援"),
        ("battle", "放他一马", ".出招 停手"),
        ("battle", "放雷豹一马", ".出招 停手"),
        ("scout_menu", "放他一马", ".选 1"),
    ],
)
def test_it_is_read_back_as_meant(scene, text, means):
    assert score(Entry(scene, text, (means,))).verdict is Verdict.CONFIRMED


@pytest.mark.parametrize(
    ("scene", "text", "offered"),
    [
        ("battle", "对雷豹说：对不起，圣杯只有一个", [".说 对不起，圣杯只有一个", ".传信 雷豹 对不起，圣杯只有一个"]),
        ("dealings", "对黑伞女人说：幸会", [".说 幸会", ".传信 黑伞女人 幸会"]),
        ("battle", "以令咒命之，全力守住这座桥", [".令咒 强化", ".令咒 强制 全力守住这座桥"]),
        ("orders", "遇到人先别打", [".战术 遭遇 交谈", ".战术 遭遇 离开"]),
    ],
)
def test_both_readings_are_offered_in_order(scene, text, offered):
    assert list(understood(scene, text).readings) == offered
    assert not outcome_of(scene, text).changes


@pytest.mark.parametrize(
    ("text", "look"),
    [
        ("雷豹回信了吗", ".收件箱"),
        ("雷豹给我回信了没", ".收件箱"),
        ("怎么才算赢", ".规则 胜利"),
        ("我能做什么", ".待办"),
        ("我现在什么情况", ".待办"),
        ("我死了吗？现在还能干嘛", ".待办"),
        ("你好，这个怎么玩", ".待办"),
        ("谁打的我？", ".战报"),
        ("我的陷阱还在吗", ".角色"),
        ("我的使魔看到什么了吗", ".情报"),
        ("预设是什么意思？", ".帮助 预设"),
    ],
)
def test_a_question_gets_its_look(text, look):
    got = outcome_of("orders", text)
    assert not got.changes
    assert got.reply == outcome_of("orders", look).reply


@pytest.mark.parametrize("text", ["陷阱怎么玩", "使魔能做什么"])
def test_a_question_about_a_rule_is_left_to_the_rules(text):
    assert read(SCENES["orders"].original, text).look() is None


@pytest.mark.parametrize("text", ["今天找个地方躲起来养伤", "沒空的時候就躲起來", "布个陷阱"])
def test_a_kind_without_a_place_is_refused_as_a_bare_action_is(text):
    got, bare = outcome_of("orders", text), outcome_of("orders", ".行动 部署")
    assert not got.changes
    assert {one.key for one in bare.texts} <= {one.key for one in texts_among(got.texts)}


@pytest.mark.parametrize("text", ["我炸了", "小心陷阱", "休息一下", "有个传闻", "雷豹居然背叛我"])
def test_a_remark_is_no_order(text):
    assert not understood("orders", text).readings


@pytest.mark.parametrize("text", ["去看看那个传闻", "去传闻的地方看看", "查查那个传闻", "那就去{}看看吧"])
def test_a_rumour_is_followed_up_by_an_interaction(text):
    place = _side(SCENES["orders"].original.state, "林秋").tip.place
    assert score(Entry("orders", text.format(place), (f".行动 {place} 区域互动",))).verdict is Verdict.CONFIRMED


def test_starting_a_rumour_is_not_going_to_ones_place():
    assert list(understood("orders", "散布传闻").readings) == [".行动 干涉"]


def test_a_servant_picks_the_party_that_it_was_seen_in():
    chat = _resolving({LIN: [".行动 码头 侦察"], SU: [".行动 码头 区域互动"], LEI: [".行动 码头 区域互动"]})
    assert len(read(chat, "偷袭").understood().readings) == 2
    by_servant, by_master = (read(chat, f"偷袭{name}").understood() for name in ("眉间尺", "雷豹"))
    assert by_servant == by_master
    assert len(by_servant.readings) == 1


def test_part_of_an_items_name_finds_it():
    chat = SCENES["orders"].copy()
    _type(chat, GM, ".gm 改 林秋 物品 雷击木剑", ".gm 开战 林秋 雷豹")
    readings = read(chat, "力击技击迅击，我用木剑劈他").understood().readings
    assert list(readings) == [".出招 力击 技击 迅击 御主 雷击木剑"]


@pytest.mark.parametrize(("text", "part"), [("用令咒逃跑", "令咒"), ("力击技击迅击，我用板砖劈他", "板砖")])
def test_what_a_declaration_drops_is_named(text, part):
    wish = understood("battle", text)
    assert (wish.doubt, wish.part) == ("leftover", part)
