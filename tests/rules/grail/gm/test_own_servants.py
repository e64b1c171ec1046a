"""The GM's own servants: pasted, corrected, assigned, dealt and tried."""

import pytest

from tests.support.desk import gm
from tests.support.grail import GM, IDLE, lobby
from tests.support.own_world import CITY, DI_RENJIE, LI_BAI, THREE, YUE_FEI, all_ranked, in_force, prepared, started
from tests.support.said import Like, said, says


def card(chat, name):
    return next(one for one in in_force(chat).servants if one.name == name)


def summoned(chat):
    return {chat.state.units[one.master].name: one.name for one in chat.state.servants()}


def test_the_reply_shows_what_a_card_became():
    chat = lobby()
    yue, li = said(chat.ask(GM, f".gm 从者 {YUE_FEI}\n\n{LI_BAI}"), "grail.card.shown")
    assert yue["numbers"] == [
        ["攻击", 90, "筋力B"], ["生命", 840, "耐久A"], ["敏捷", 3, "敏捷C+"],
        ["魔力", 70, "魔力E"], ["感知", 2, "幸运D"], ["维持", 40, ""],
    ]  # fmt: skip
    assert [one.facts["name"] for one in yue["working"]] == ["对魔力", "战斗续行", "军略"] and not yue["ruled"]
    # 对军 is four hits of 24% of an A's 240.
    assert yue["phantasm"] == Like("grail.card.ability", name="撼山易", blows=[58, 4, True, 2])
    assert li["ruled"] == [Like("grail.card.ability", name="酒仙")]
    assert (li["missing"], li["unused"], li["by_class"]) == (["外貌"], ["性别"], ["对魔力", "骑乘"])


def test_one_faulty_card_keeps_all_out():
    chat = lobby()
    assert says(
        chat.ask(GM, f".gm 从者 {YUE_FEI}\n\n真名：乙某\n职阶：厨师"), "grail.card.fault", name="乙某", cause="class"
    )
    assert says(chat.ask(GM, f".gm 从者 {LI_BAI}\n{YUE_FEI}\n岳飞枪法 A"), "grail.pack.giveaway", name="岳飞")
    assert says(chat.ask(GM, f".gm 从者 {YUE_FEI}\n防御 A"), "grail.pack.repeated", name="防御")
    assert says(chat.ask(GM, f".gm 从者 {YUE_FEI}\n{YUE_FEI}"), "grail.card.pasted_twice")
    assert says(chat.ask(GM, ".gm 从者 乙某 剑 筋力B 敏捷 500"), "grail.card.out_of_bounds", field="敏捷", le=99)
    assert not chat.state.world.servants


def test_a_name_of_twenty_characters_is_summoned():
    name = "亚历山大·谢尔盖耶维奇·普希金·小彼得堡"
    chat = started(prepared(f"从者 {all_ranked(name, '术', 'B')}"))
    assert len(name) == 20 and name in summoned(chat).values()


@pytest.mark.parametrize("seed", range(12))
def test_three_servants_go_to_three_players_whatever_relics_they_draw(seed):
    chat = started(prepared(f"从者 {THREE}", players="甲乙丙", seed=seed))
    assert set(summoned(chat).values()) == {"岳飞", "李白", "狄仁杰"}


def test_the_starter_fills_the_other_classes():
    chat = prepared(f"从者 {THREE}", "补位")
    servants = started(chat).state.servants()
    assert len({one.servant_class for one in servants}) == 7
    assert {"岳飞", "李白", "狄仁杰"} < {one.name for one in servants}


def test_the_gm_is_told_who_cannot_appear_and_may_insist():
    chat = prepared(f"从者 {THREE}")
    reply = chat.ask(GM, f".gm 从者 {all_ranked('赵云', '枪', 'B')}")
    assert says(reply, "grail.card.prospects", shared=["Lancer"], short=[3, 2, True])
    assert says(chat.ask(GM, ".gm 指定 林秋 赵云"), "grail.card.prospects", blocked=["岳飞"])
    assert says(chat.ask(GM, ".gm 指定 苏白 赵云"), "grail.card.assigned_twice", master="林秋")
    assert gm(chat, "指定 苏白 岳飞").chats == {GM}
    assert says(chat.ask(GM, ".gm 开始"), "grail.card.left_out", names=["李白", "狄仁杰"])
    assert summoned(chat) == {"林秋": "赵云", "苏白": "岳飞"}
    assert sorted(said(chat.ask(GM, ".gm 从者"), "grail.card.summoned")[0]["pairs"]) == [
        ["林秋", "赵云"],
        ["苏白", "岳飞"],
    ]


def test_a_relic_from_the_gm_comes_before_the_gms_servants():
    chat = prepared(f"从者 {THREE}")
    relic = next(item for item in in_force(chat).items if item.relic_of == "后羿")
    gm(chat, f"改 林秋 物品 +{relic.name}")
    assert summoned(started(chat))["林秋"] == "后羿"


def test_a_player_may_take_a_secret_servants_name_and_the_gm_must_settle_it():
    chat = prepared(f"从者 {YUE_FEI}")
    assert says(chat.ask("甲", ".建卡 岳飞"), "grail.renamed")
    assert says(chat.ask(GM, ".gm 开始"), "grail.lacks", name="岳飞", unique=True)


def test_everything_on_a_card_can_be_corrected():
    chat = prepared(f"从者 {YUE_FEI}", "指定 甲 岳飞")
    for change in (
        "生命 999",
        "筋力 EX",
        "宝具 C",
        "外貌 背着枪的人",
        "技能 -军略",
        "技能 直感 A、心眼 B",
        "名字 岳武穆",
    ):
        assert says(chat.ask(GM, f".gm 改 岳飞 {change}"), "grail.card.corrected"), change
    yue = card(chat, "岳武穆")
    assert (yue.attack, yue.life, yue.phantasm.card.share, yue.appearance) == (102, 999, 48, "背着枪的人")
    assert [skill.name for skill in yue.skills] == ["对魔力", "战斗续行", "直感", "心眼"]
    gm(chat, "改 岳武穆 宝具 满江红 A 对人")
    gm(chat, "改 满江红 魔力 10")
    assert (card(chat, "岳武穆").phantasm.card.share, card(chat, "岳武穆").phantasm.mana) == (240, 10)
    # A Berserker has 88% of the attack.
    gm(chat, "改 岳武穆 职阶 狂")
    assert card(chat, "岳武穆").attack == 90
    assert says(chat.ask(GM, ".gm 改 岳武穆 筋力 很大"), "grail.card.bad_edit", field="筋力")
    assert summoned(started(chat))["林秋"] == "岳武穆" and "岳飞" not in in_force(chat).names["servants"]
    assert says(chat.ask(GM, f".gm 从者 {LI_BAI}"), "grail.world.too_late")


def test_a_card_is_replaced_dismissed_and_undone():
    chat = prepared(f"从者 {all_ranked('后羿', '弓', 'E')}", "指定 甲 后羿")
    assert says(chat.ask(GM, f".gm 从者 {all_ranked('后羿', '弓', 'A')}"), "grail.card.admitted", replaced=["后羿"])
    assert card(chat, "后羿").attack == 94
    gm(chat, "撤销")
    assert card(chat, "后羿").attack == 78
    assert says(chat.ask(GM, ".gm 从者 删除 后羿"), "grail.card.dismissed", restored=True)
    assert card(chat, "后羿").phantasm.name == "天留其一"


def test_a_sheet_keeps_its_ranks_and_each_holder_has_their_own_skill():
    chat = started(prepared(f"从者 {LI_BAI}\n{DI_RENJIE}", "指定 甲 李白"))
    own, other = chat.ask("甲", ".角色"), chat.ask("乙", ".角色")
    assert says(own, "grail.unit", ranks="筋力B 耐久B 敏捷A 魔力B 幸运A+ 宝具B")
    assert "+16" in said(own, "grail.ability", name="直感")[0]["text"]
    assert "+5" in said(other, "grail.ability", name="直感")[0]["text"] and "李白" not in other


def test_a_class_skill_under_another_spelling_is_not_had_twice():
    chat = started(prepared("从者 甲某 剑 筋力B\n抗魔力 A", "指定 甲 甲某"))
    assert next(one for one in chat.state.servants() if one.name == "甲某").skills == ["骑乘", "抗魔力"]


def test_a_free_text_skill_waits_for_the_gm_before_its_round():
    chat = started(prepared(f"从者 {LI_BAI}\n{YUE_FEI}", "指定 甲 李白"))
    gm(chat, "开战 林秋 苏白")
    chat.ask("甲", ".出招 酒仙 迅击 待机")
    assert "喝得越多" in chat.private("乙", f".出招 {IDLE}")[GM]
    assert chat.state.battles[0].round == 1 and chat.state.prompts_for("gm")


def test_a_trial_names_who_is_far_too_strong_or_too_weak():
    chat = lobby()
    assert says(chat.ask(GM, ".gm 试算"), "grail.card.nothing_to_try")
    cards = [all_ranked("强者", "剑", "EX") + " 心眼EX", all_ranked("常人", "骑", "B"), all_ranked("弱者", "杀", "E")]
    gm(chat, "从者 " + "\n".join(cards))
    before = chat.state
    (trial,) = said(chat.ask(GM, ".gm 试算"), "grail.card.trial")
    assert [(name, verdict) for name, _, _, verdict in trial["rows"]] == [("强者", 1), ("常人", 0), ("弱者", -1)]
    assert chat.state == before


def test_numbers_under_chinese_names():
    chat = prepared("数值 令咒 ２", "数值 回合上限 -3")
    assert says(chat.ask(GM, ".gm 数值 每日恢复 200"), "grail.world.bad_number", bounds=[0, 100])
    assert says(chat.ask(GM, ".gm 数值 判定下限 99"), "grail.world.bad_number", bounds=[0, 95])
    assert says(chat.ask(GM, ".gm 数值 运气 3"), "grail.world.no_such_number")
    started(chat)
    assert [one.seals for one in chat.state.units.values() if one.kind == "master"] == [2, 2]
    assert says(chat.ask(GM, ".gm 数值 令咒 5"), "grail.world.number_spent")
    assert says(chat.ask(GM, ".gm 数值 回合上限 10"), "grail.world.number_set", before=5, after=10)
    gm(chat, "撤销")
    assert in_force(chat).numbers.most_rounds == 5
    assert in_force(lobby()).numbers.seals == 3


def test_a_ruling_tells_no_reader_a_name_that_they_lack_and_hides_no_damage_in_its_words():
    looks = "改 李白 外貌 白衣剑客", "改 岳飞 外貌 银甲武将"
    chat = started(prepared(f"从者 {LI_BAI}\n{YUE_FEI}", "指定 李白 甲", *looks))
    gm(chat, "开战 林秋 苏白")
    chat.ask("甲", ".出招 酒仙 待机 待机")
    chat.ask("乙", f".出招 {IDLE}")
    assert says(chat.ask(GM, ".gm 裁定 1 成功，岳飞被泼了一脸，伤害50"), "grail.free_text.bad", problem="late_damage")
    heard = gm(chat, "裁定 1 成功，伤害50 李白泼了岳飞一脸")
    assert says(heard["甲"], "grail.free_text.words", text="李白泼了银甲武将一脸")
    assert says(heard["乙"], "grail.free_text.words", text="白衣剑客泼了岳飞一脸")


@pytest.mark.parametrize("seed", range(8))
def test_no_extra_victory_needs_more_than_the_war_has(seed):
    chat = started(prepared("地图 旧城：钟楼、码头", "数值 额外胜利几率 100", "数值 令咒 2", seed=seed))
    goals = {goal.name: goal for goal in in_force(chat).goals}
    assert {goals[side.goal].measure for side in chat.state.sides.values()} <= {None, "存活", "战斗", "破坏"}


def test_a_misspelt_parameter_is_not_taken_for_a_skill():
    reply = lobby().ask(GM, ".gm 从者 甲某 剑 筋力B 耐久B 敏杰D 魔力C")
    assert says(reply, "grail.card.fault", cause="typo", typed="敏杰", what="敏捷")


@pytest.mark.parametrize(
    ("sentence", "command"),
    [
        ("把墓地改名叫鼓楼", ".gm 改 墓地 名字 鼓楼"),
        ("教会不准打架", ".gm 改 冬木教会 禁止战斗"),
        ("令咒改成每人两划", ".gm 数值 令咒 2"),
        (".gm 令咒 2", ".gm 数值 令咒 2"),
        ("岳飞的敏捷改成B+", ".gm 改 岳飞 敏捷 B+"),
        ("岳飞生命改成900", ".gm 改 岳飞 生命 900"),
        ("把岳飞分给林秋", ".gm 指定 林秋 岳飞"),
        ("岳飞不要了", ".gm 从者 删除 岳飞"),
        (".gm 删除 岳飞", ".gm 从者 删除 岳飞"),
    ],
)
def test_setting_up_in_plain_words(sentence, command):
    chat, twin = (prepared(f"地图 {CITY}", f"从者 {YUE_FEI}") for _ in range(2))
    before = chat.state
    chat.ask(GM, sentence)
    chat.ask(GM, "是")
    twin.ask(GM, command)
    assert chat.state == twin.state != before


def test_a_question_about_balance_gets_the_trial():
    assert says(prepared(f"从者 {YUE_FEI}").ask(GM, "这几个从者平衡吗"), "grail.card.trial")
