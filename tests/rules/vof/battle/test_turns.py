"""Siege and melee in chat, to every ending. Each PC has an Im, a De and an iL of 10 HP, in that order."""

import re

import pytest

from tests.support.chat import GROUP
from tests.support.fate import ST, Table


def siege(*house, **options):
    table = Table()
    table.to_siege(*house, **options)
    return table


def melee(*house):
    table = Table()
    table.to_melee(*house)
    return table


def everyone_on_tactics(table):
    for name in table.cast:
        table.private(name, ".战术 强攻")
    table.gm("战术 强攻")


def attackers(text):
    return re.findall(r"(\w+)·\w+ 攻击", text)


def test_v9_v46_a_turn_lists_the_legal_moves_of_ones_henchmen():
    heard = Table().to_siege()
    assert "▶ 轮到 林秋\n力量 可攻击：ST 塔\n月 可攻击：ST 恋人\n愚者 可攻击：ST 死神" in heard[GROUP]
    assert "1. 力量(攻10) → ST·塔(防14)" in heard["林秋"]
    assert "苏晚" not in heard.chats


def test_v47_v48_v49_v52_an_attack_rolls_current_hp_and_the_defence_at_once():
    table = siege()
    table.gm("改 林秋 力量 7")
    table.gm("改 ST 塔 5")
    heard = table.aloud("林秋", ".攻击 力量 ST 塔")
    attack, defence, dealt = map(int, re.search(r"攻 7D6\+2=(\d+)，防 5D6=(\d+)\n伤害 (\d+)", heard).groups())
    assert 9 <= attack <= 44
    assert dealt == max(0, (4 * (attack - defence) + 9) // 10)
    assert table.state.st.henchmen[0].hp == max(0, 5 - dealt)
    assert f"7d6={attack - 2}" in table.gm("日志")[ST]


@pytest.mark.parametrize("typed", [".攻击 力量 塔", "。攻擊１ ｓｔ １", ".攻击力量ST的高塔", ".攻击 Im, GM, De"])
def test_an_attack_as_people_type_it(typed):
    assert "林秋·力量 攻击 ST·塔" in siege().aloud("林秋", typed)


def test_a_move_may_be_chosen_or_typed_in_private():
    table = siege()
    assert "林秋·月 攻击 ST·恋人" in table.private("林秋", ".选 2")[GROUP]
    heard = table.private("苏晚", "攻击 太阳 塔")
    assert "已出手" in heard["苏晚"]
    assert "苏晚·太阳 攻击" in heard[GROUP]


def test_v12_v46_a_refused_move_gives_its_reason_and_costs_no_turn():
    table = siege()
    table.gm("改 林秋 月 0")
    before = table.state
    for user, typed, reason in [
        ("苏晚", ".攻击 太阳 ST 塔", "还没轮到你，现在在等 林秋"),
        ("林秋", ".攻击 力量 ST 死神", "力量是「攻」，只能打「防」"),
        ("林秋", ".攻击 力量 苏晚 节制", "只能攻击 ST"),
        ("林秋", ".攻击 月 ST 恋人", "月已经不在场上"),
        ("林秋", ".攻击 太阳 ST 塔", "林秋没有「太阳」"),
        ("林秋", ".攻击 力量 ST 塔 两次", "「两次」没看懂"),
        ("林秋", ".攻击", "例：.攻击"),
        ("林秋", ".能力 重击", "没有「重击」"),
        ("林秋", ".答 鸡蛋", "战斗已经开始"),
    ]:
        assert reason in table.aloud(user, typed)
    assert table.state == before


def test_v45_pcs_act_in_their_order_and_each_henchman_of_the_st_after_them():
    table = Table()
    table.gm("改 陆沉 行动顺序 1")
    table.to_siege()
    assert table.on_turn == "陆沉"
    heard = "".join(table.aloud(name, ".攻击 1 ST 塔") for name in ("陆沉", "苏晚", "林秋"))
    assert "轮到 ST" in heard
    heard += table.gm("攻击 死神 林秋 月")[GROUP]
    assert "不能再行动" in table.gm("攻击 死神 苏晚 节制")[ST]
    heard += table.wait(hours=2)[GROUP]
    assert attackers(heard) == ["陆沉", "苏晚", "林秋", "ST", "ST", "ST"]
    assert (table.state.battle.round, table.on_turn) == (2, "陆沉")


def test_house_rule_the_st_acts_once_a_round():
    table = siege("围攻行动 一次")
    for name in table.cast:
        table.aloud(name, ".待机")
    assert "第2回合" in table.gm("攻击 恋人 苏晚 太阳")[GROUP]


def test_v40_the_st_chooses_how_many_henchmen_up_to_the_number_of_pcs():
    table = Table()
    assert "不能多于 PC" in table.gm("使魔 4")[ST]
    assert "7–17" in table.gm("使魔 HP 18")[ST]
    assert "2 名，HP 9" in table.gm("使魔 2 HP 9")[ST]
    table.gm("使魔 能力 2 重击 判定值 11")
    table.gm("使魔 2 能力 坚壁")
    assert "最多 2 项" in table.gm("使魔 能力 2 治疗")[ST]
    first, second = table.start().state.st.henchmen
    assert (first.hp, second.hp, first.abilities, second.abilities[0].threshold) == (9, 9, [], 11)
    assert "已经封存" in table.gm("使魔 3")[ST]
    assert [one.hp for one in Table().start().state.st.henchmen] == [14, 14, 14]


def test_the_st_sees_siege_odds_that_follow_the_henchmen_and_tell_no_secret():
    def odds(table, plan):
        return int(re.search(r"PC 胜率约 (\d+)%", table.gm(f"使魔 {plan}")[ST])[1])

    table, other = Table(), Table(seed="other")
    other.private("林秋", ".战术 留手")
    assert odds(table, "1 HP 7") > 95
    assert odds(table, "3 HP 17") < 15
    assert odds(table, "HP 13") == odds(other, "HP 13")


def test_v50_an_ability_in_chat_and_a_free_text_one_waits_for_the_st():
    table = Table()
    table.private("林秋", ".申请能力 力量 重击")
    table.private("苏晚", ".申请能力 太阳 日蚀 让对方失明")
    table.gm("批准 全部 1")
    table.to_siege()
    assert re.search(r"10D6\+2=\d+，判定值 1：成功\n命中 ST·死神\n伤害 4", table.aloud("林秋", ".能力 重击 死神"))
    assert "「日蚀」发动成功：让对方失明（对象：那座塔）" in table.group("苏晚", ".能力 日蚀 那座塔")[ST]
    assert "公告：ST 已修改 ST 的塔" in table.gm("改 ST 塔 -3 失明")[GROUP]
    assert table.on_turn == "ST"
    assert "轮到 陆沉" in table.wait(hours=2)[GROUP]


def test_queued_and_tactical_turns_go_out_as_one_message():
    table = siege()
    assert "只能打" in table.ask("苏晚", ".排队 太阳 ST 塔；太阳 ST 死神")
    assert "2. 太阳" in table.ask("苏晚", ".排队 世界 ST 死神；攻击 太阳 塔")
    table.private("苏晚", ".战术 压制")
    table.private("陆沉", ".战术 集火")
    table.gm("战术 强攻")
    (message,) = [line for line in table.group("林秋", ".攻击 力量 塔").lines if line.chat == GROUP]
    assert attackers(message.text) == ["林秋", "苏晚", "陆沉", "ST", "ST", "ST"]
    assert "苏晚·世界 攻击 ST·死神" in message.text
    assert len(table.sheet("苏晚").queue) == 1


def test_a_queued_action_that_no_longer_holds_is_skipped_in_private():
    table = siege()
    table.private("苏晚", ".排队 太阳 塔\n世界 死神")
    table.gm("改 ST 塔 0")
    heard = table.group("林秋", ".待机")
    assert "跳过了" in heard["苏晚"]
    assert "苏晚·世界 攻击" in heard[GROUP]


def test_a_turn_that_times_out_plays_the_tactic_or_else_a_legal_attack():
    table = siege()
    table.gm("改 ST 恋人 3")
    table.gm("改 ST 死神 17")
    table.private("林秋", ".战术 压制 超时")
    assert table.on_turn == "林秋"
    assert "〔自动〕林秋·愚者 攻击 ST·死神" in table.wait(hours=2)[GROUP]
    assert "〔自动〕苏晚·节制 攻击 ST·恋人" in table.wait(hours=2)[GROUP]


def test_a_tactics_receipt_in_a_melee_says_that_suspects_are_spared():
    assert "先避开还有嫌疑的人" in melee().ask("苏晚", ".战术 强攻")
    assert "嫌疑" not in siege().ask("苏晚", ".战术 强攻")


def test_an_edit_asks_the_open_turn_again():
    table = siege()
    asked = table.gm("改 ST 塔 0")["林秋"]
    assert "轮到你了" in asked
    assert "塔" not in asked
    assert "没有这个编号" in table.ask("林秋", ".选 1")


def test_a_move_made_during_a_pause_is_kept():
    table = siege()
    table.gm("暂停")
    assert "继续后结算" in table.aloud("林秋", ".攻击 力量 塔")
    assert "林秋·力量 攻击" in table.gm("继续")[GROUP]


def enter_siege(table, way):
    if way == "guess":
        table.to_siege()
    else:
        table.start("失败扣时 12", pose="绘本 苏晚")
        table.gm("改 ST 使魔 塔 恋人 死神")
        assert "DT 归零" in table.aloud("苏晚", ".放弃")


@pytest.mark.parametrize("way", ["guess", "dt"])
@pytest.mark.parametrize(
    ("hp", "verdict", "winner"), [(1, "PC 胜利！ST 的使魔全部倒下", "pc"), (50, "ST 胜利！PC 全员阵亡", "st")]
)
def test_v2_v3_v38_v39_either_siege_ends_the_game_for_either_side(way, hp, verdict, winner):
    table = Table()
    enter_siege(table, way)
    table.gm(f"改 ST HP {hp}")
    everyone_on_tactics(table)
    assert verdict in table.heard[GROUP]
    assert table.game_in(GROUP).ruleset.result(table.state).winners == [winner]
    assert verdict in table.aloud("林秋", ".进度")


def test_v39_five_rounds_without_damage_go_to_the_st():
    table = siege()
    for _ in range(5):
        assert table.state.stage == "running"
        for name in table.cast:
            table.aloud(name, ".待机")
        heard = table.gm("待机")
    assert "ST 胜利！围攻久久没有造成伤害" in heard[GROUP]


def test_in_a_melee_the_st_sits_out_and_a_move_is_compulsory():
    table = melee()
    assert "必须出手" in table.aloud("林秋", ".待机")
    assert "ST 不在场上" in table.aloud("林秋", ".攻击 力量 ST 1")
    assert "只能攻击别的 PC" in table.aloud("林秋", ".攻击 力量 林秋 月")
    assert "在场的有" in table.aloud("林秋", ".攻击 力量 节制")
    assert "不在场上" in table.gm("攻击 1 林秋 1")[ST]


def test_v42_v43_the_pcs_win_a_melee_whose_rounds_run_out():
    table = melee("混战回合 2")
    for number in (1, 2):
        for name, victim in (("林秋", "苏晚"), ("苏晚", "林秋"), ("陆沉", "林秋")):
            assert (table.state.stage, table.state.battle.round) == ("running", number)
            heard = table.aloud(name, f".攻击 {number} {victim} {number + 1}")
    assert "PC 胜利！回合用尽" in heard


def test_v44_the_st_wins_when_the_target_dies_even_on_the_last_turn():
    table = Table()
    for change in ("陆沉 行动顺序 1", "陆沉 使魔 祭司", "陆沉 HP 1", "苏晚 HP 30"):
        table.gm(f"改 {change}")
    table.to_melee("混战回合 1")
    table.aloud("陆沉", ".攻击 祭司 苏晚 世界")
    table.aloud("苏晚", ".攻击 节制 林秋 愚者")
    assert "ST 胜利！目标在混战中阵亡" in table.aloud("林秋", ".攻击 力量 陆沉 祭司")


def test_v14_anothers_death_does_not_end_the_melee():
    table = Table()
    table.gm("改 苏晚 使魔 节制")
    table.gm("改 苏晚 HP 1")
    table.to_melee()
    assert "苏晚 阵亡" in table.aloud("林秋", ".攻击 力量 苏晚 节制")
    assert table.on_turn == "陆沉"
    assert "全部倒下" in table.ask("苏晚", ".排队 节制 林秋 愚者")


def test_house_rule_the_st_directs_one_attack_a_round():
    assert "现在不能操纵" in melee().gm("操纵 跳过")[ST]
    table = melee("混战操纵 开")
    assert "只能打" in table.gm("操纵 苏晚 太阳 陆沉 皇帝")[ST]
    assert "苏晚·" not in table.gm("操纵 苏晚 太阳 陆沉 祭司")[GROUP]
    assert "现在不能操纵" in table.gm("操纵 林秋 力量 陆沉 祭司")[ST]
    assert "〔被 ST 操纵〕苏晚·太阳 攻击 陆沉·祭司" in table.aloud("林秋", ".攻击 力量 苏晚 节制")


def test_a_table_that_falls_silent_still_reaches_an_ending():
    table = Table().start("静默时段 00:00-08:00")
    table.wait(days=30)
    assert table.state.ending
