"""What the templates of a battle and of the house rules decide for themselves: layout, branches and examples."""

import pytest

from bot.messages import render
from rules.core.text.notices import Refusal
from tests.support.plain_war import War, approach
from tests.support.quiz import Quiz
from tests.support.said import says, says_in_order


def test_a_blow_has_its_sum_on_the_next_line_and_the_life_left_for_its_victim():
    war = War().exchange("技击", "防御")
    assert "：60点\n　攻击100×120%×防御0.5 = 60\n" in war.say("甲", ".战报 详细")
    assert "：60点（余940）\n　已计入：防御0.5\n" in war.say("乙", ".战报 详细")


def test_in_prose_a_blow_has_only_its_damage():
    told = War().exchange("技击", "防御").read("甲")
    assert "（60）" in told and "×" not in told


def test_a_hand_lists_what_is_held_and_says_when_it_is_empty():
    war = War().exchange("迅击", "迅击 技击 力击")
    assert "手牌：技击 力击" in war.asked("甲").splitlines()
    assert "手牌：已打光" in war.asked("乙")


def test_the_hints_differ_for_a_master_without_its_servant():
    war = War().set("甲", spells=["火球"]).scouting(["码头 部署", "从者 学校 部署"]).choose(甲=approach("进攻", "乙"))
    assert says_in_order(war.asked("甲"), "反击:牌名", "御主 火球", "生命低于30%时撤退")
    assert says_in_order(war.asked("乙"), ".令咒 召回", "不加就尝试撤退") and "反击" not in war.asked("乙")


def test_the_warning_of_a_last_round_names_the_command_that_lifts_the_limit():
    war = War(most_rounds=2).battle()
    war.gm("房规 审核 开")
    assert ".gm 续战" in war.exchange("", "").read("GM")


@pytest.mark.parametrize("typed", ["时区 火星", "群骰", "骰群 开"])
def test_the_example_for_a_house_rule_can_be_typed_as_shown(typed):
    quiz = Quiz()
    with pytest.raises(Refusal) as refused:
        quiz.give("set_house", typed)
    example = render(refused.value.text).rpartition("例：.gm 房规 ")[2]
    assert says(quiz.give("set_house", example), "core.house_changed")
