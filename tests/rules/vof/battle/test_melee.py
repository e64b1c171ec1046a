"""The melee in chat, and the ST's direction of it. Each PC has an Im, a De and an iL of 10 HP, in that order."""

import pytest

from tests.support.chat import GROUP
from tests.support.fate import ST, Table, melee
from tests.support.rule_numbers import covers
from tests.support.said import said, says


@covers("F20")
def test_in_a_melee_the_st_sits_out_and_a_move_is_compulsory():
    table = melee()
    assert says(table.aloud("林秋", ".待机"), "vof.orders.compulsory")
    assert says(table.aloud("林秋", ".攻击 力量 ST 1"), "vof.battle.not_an_enemy", siege=False)
    assert says(table.aloud("林秋", ".攻击 力量 林秋 月"), "vof.battle.not_an_enemy", siege=False)
    assert says(table.aloud("林秋", ".攻击 力量 节制"), "vof.no_such_pc", names=["林秋", "苏晚", "陆沉"])
    assert says(table.gm("攻击 1 林秋 1")[ST], "vof.orders.st_sits_out")


@covers("V42 V43")
def test_v42_v43_the_pcs_win_a_melee_whose_rounds_run_out():
    table = melee("混战回合 2")
    for number in (1, 2):
        for name, victim in (("林秋", "苏晚"), ("苏晚", "林秋"), ("陆沉", "林秋")):
            assert (table.state.stage, table.state.battle.round) == ("running", number)
            heard = table.aloud(name, f".攻击 {number} {victim} {number + 1}")
    assert says(heard, "vof.view.verdict", pcs_won=True, ending="target_survived")


@covers("V44 F20")
def test_v44_the_st_wins_when_the_target_dies_even_on_the_last_turn():
    table = Table()
    for change in ("陆沉 行动顺序 1", "陆沉 使魔 祭司", "陆沉 HP 1", "苏晚 HP 30"):
        table.gm(f"改 {change}")
    table.to_melee("混战回合 1")
    table.aloud("陆沉", ".攻击 祭司 苏晚 世界")
    table.aloud("苏晚", ".攻击 节制 林秋 愚者")
    assert says(table.aloud("林秋", ".攻击 力量 陆沉 祭司"), "vof.view.verdict", pcs_won=False, ending="target_died")


@covers("V14")
def test_v14_anothers_death_does_not_end_the_melee():
    table = Table()
    table.gm("改 苏晚 使魔 节制")
    table.gm("改 苏晚 HP 1")
    table.to_melee()
    table.aloud("林秋", ".攻击 力量 苏晚 节制")
    assert says(table.wait(hours=2)[GROUP], "vof.fight.death", name="苏晚")
    assert table.asked == ["林秋", "陆沉"]
    assert says(table.ask("苏晚", ".排队 节制 林秋 愚者"), "vof.orders.dead")


@covers("F20")
def test_the_st_directs_one_attack_a_round_past_the_triangle_and_with_an_edge():
    assert says(melee().gm("操纵 跳过")[ST], "vof.orders.cannot_direct")
    table = melee("混战操纵 开")
    assert table.asked == ["林秋", "苏晚", "陆沉", "ST"]
    table.gm("操纵 林秋 力量 陆沉 祭司")
    assert table.gm("操纵 苏晚 太阳 陆沉 皇帝").chats == {ST}
    table.wait(hours=2)
    (directed,) = said(table.dice(), "vof.fight.attack", how="directed")
    assert (directed["name"], directed["target"], directed["roll"][1]) == ("苏晚", "皇帝", 2 + 3)


@covers("F20")
@pytest.mark.parametrize(
    ("typed", "aim"), [("战术 集火", "审判"), ("战术 压制", "祭司"), ("操纵 自动", "审判"), ("剧本", "审判")]
)
def test_the_sts_tactic_directs_in_a_melee_and_so_does_its_silence(typed, aim):
    table = melee("混战操纵 开")
    table.private(ST, ".gm 改 陆沉 皇帝 0\n.gm 改 陆沉 审判 8\n.gm 改 陆沉 祭司 12")
    table.gm(typed)
    table.wait(hours=2)
    assert says(table.dice(), "vof.fight.attack", how="directed", enemy="陆沉", target=aim)
    assert ("ST" in table.asked) == (typed == "剧本")


def test_a_direction_whose_aim_has_fallen_stays_on_its_decoy():
    table = Table().start("混战操纵 开", riddles=["先有谁 | 鸡蛋"], target="林秋", pose="小说")
    table.aloud("林秋", ".答 鸡蛋")
    table.vote("跳过")
    table.private(ST, ".gm 改 苏晚 节制 1\n.gm 改 林秋 力量 17")
    table.gm("操纵 陆沉 皇帝 苏晚 节制")
    table.aloud("林秋", ".攻击 力量 苏晚 节制")
    table.wait(hours=2)
    (directed,) = said(table.dice(1), "vof.fight.attack", how="directed")
    assert directed["enemy"] == "苏晚" and directed["target"] != "节制"


@pytest.mark.parametrize(
    "changes", [["战术 强攻", "战术 关", "操纵 跳过"], ["战术 强攻", "房规 混战操纵 关"], ["房规 混战操纵 关"]]
)
def test_a_direction_can_be_called_off_until_the_round_is_played(changes):
    table = melee("混战操纵 开")
    for change in changes:
        table.gm(change)
        assert ("ST" in table.asked) == (change == "战术 关")
    table.wait(hours=2)
    assert [one["how"] for one in said(table.dice(1), "vof.fight.attack")] == ["auto"] * 3


def test_no_move_is_taken_for_someone_who_is_bound():
    table = Table()
    table.private("苏晚", ".申请能力 太阳 束缚")
    table.gm("批准 全部 1")
    table.to_melee("混战操纵 开")
    table.aloud("苏晚", ".能力 束缚 林秋 力量")
    table.gm("操纵 跳过")
    table.wait(hours=2)
    assert says(table.aloud("林秋", ".攻击 力量 陆沉 祭司"), "vof.orders.bound", name="林秋")
    assert says(table.gm("操纵 林秋 力量 陆沉 祭司")[ST], "vof.orders.bound", name="林秋")
    assert "ST" in table.asked
