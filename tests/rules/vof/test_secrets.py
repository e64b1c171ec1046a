"""What neither side may learn, and what the ST may not do unseen."""

import re

import pytest

from tests.support.chat import GROUP
from tests.support.fate import ST, Table, start_of_reveal
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says

PC_LOOKS = [".进度", ".地图", ".线索", ".待办", ".角色", ".房规", ".日报", ".收件箱", ".gm 剧本", ".gm 总览"]
ST_LOOKS = ["总览", "待办", "剧本", "使魔", "日志", "查 苏晚", "查 苏晚 战术", "催", "排队", "战术"]
ST_LOOKS += [f"代 苏晚 {command}" for command in ("排队", "排队 清空", "战术", "战术 关", "待办", "角色", "收件箱")]


def unsealed(table, texts):
    """The seal is a hash of the secrets, so it alone may differ."""
    (seal,) = table.state.posted_seals
    return [text.replace(seal, "") for text in texts]


@covers("F6")
def test_the_target_the_answers_and_unposed_riddles_change_no_pcs_transcript():
    def play(target, riddles):
        table = Table().start(target=target, riddles=riddles, pose="绘本 林秋")
        for step in (".答 石头", ".协助", ".放弃", ".猜 林秋"):
            for name in table.cast:
                table.group(name, step)
                table.private(name, "\n".join(PC_LOOKS))
            while step == ".放弃" and table.state.phase == "riddle":
                table.gm("截止")
        table.gm("扣时 是")
        assert says(table.heard[GROUP], "vof.guess.wrong", name="林秋")
        return unsealed(table, [f"{line.chat} {line.text}" for line in table.transcript if line.chat != ST])

    assert play("陆沉", ["先有谁 | 鸡蛋 | 怕黑", "甲 | 乙"]) == play(
        "苏晚", ["先有谁 | 石头人 | 怕水", "丙 | 丁", "戊 | 己"]
    )


def test_the_target_changes_nothing_that_pcs_see_of_an_undirected_melee():
    def play(target):
        table = Table().start("混战回合 3", "混战操纵 关", riddles=["甲 | 乙"], target=target, pose="小说")
        table.gm("截止")
        table.gm("截止")
        table.wait(days=3)
        heard = table.heard[GROUP]
        return unsealed(table, heard[: heard.index(start_of_reveal(heard))].splitlines())

    assert play("陆沉") == play("林秋")


@covers("V3")
def test_v3_the_st_sees_that_a_pc_has_decided_and_never_what():
    def play(*orders):
        table = Table()
        table.to_siege()
        for order in orders:
            table.private("苏晚", order)
        table.gm("改 林秋 力量 -1")
        for order in orders:
            table.private("陆沉", order)
        for look in [*ST_LOOKS, "撤销", "回档 2"]:
            table.gm(look)
        assert table.asked == ["林秋", "ST"]
        return table.heard[ST], table.heard[GROUP]

    assert play(".排队 2 恋人", ".战术 强攻") == play(".排队 1 塔；3 死神", ".战术 集火")
    assert play(".攻击 1 塔") == play(".攻击 3 死神")


@covers("V3")
def test_v3_an_undo_is_announced_keeps_what_was_rolled_and_salts_what_was_not():
    def play(undo):
        table = Table()
        table.to_siege()
        table.gm("改 陆沉 DT -1")
        table.aloud("林秋", ".攻击 力量 塔")
        table.others_pass()
        wounds = table.state.st.henchmen
        if undo:
            assert says(table.gm("撤销")[GROUP], "gm.undone_openly")
            assert (table.dts[2], table.state.st.henchmen) == (15, wounds)
        table.aloud("苏晚", ".攻击 世界 死神")
        table.aloud("陆沉", ".攻击 祭司 恋人")
        table.others_pass()
        return [(one["roll"][-1], one["defence"][-1]) for one in said(table.dice(2), "vof.fight.attack")]

    assert play(undo=False) == play(undo=False) != play(undo=True)


@covers("V3")
@pytest.mark.parametrize(
    ("command", "notice"), [("代 林秋 攻击 力量 塔", "gm.acted_for"), ("托管 林秋", "gm.automated")]
)
def test_v3_playing_a_pcs_seat_is_announced(command, notice):
    table = Table()
    table.to_siege()
    heard = table.gm(command)[GROUP]
    assert says(heard, notice, name="林秋")
    assert table.asked == ["苏晚", "陆沉", "ST"]
    table.others_pass()
    assert says(table.dice(), "vof.fight.attack", name="林秋")


def test_a_rollback_to_a_riddle_lets_it_be_played_again():
    table = Table().start(pose="绘本 林秋")
    table.aloud("林秋", ".放弃")
    table.vote("跳过")
    table.gm("回档 1 重来")
    assert says(
        table.gm("回档 1 重来 确认")[GROUP], "gm.rewound_openly", note=Like("gm.rolled_back", day=1, afresh=True)
    )
    assert (table.state.riddle, table.dts) == (1, [20, 12, 15])
    table.gm("继续")
    table.gm("出题 小说")
    assert "目标怕黑" in table.aloud("苏晚", ".答 鸡蛋")


def test_no_undo_repeats_a_secret_command_to_the_group():
    table = Table().start(pose="小说")
    table.gm("目标 苏晚")
    table.gm("谜题 新题 | 新答案")
    heard = "".join(table.gm(undo)[GROUP] for undo in ("撤销", "撤销 确认") * 3)
    assert says(heard, "gm.undone_openly")
    assert not re.search("目标 [苏陆]|新答案|机器人", heard)


@covers("V3")
def test_v3_an_overruled_roll_is_announced_and_takes_effect():
    table = Table()
    table.to_siege()
    table.aloud("林秋", ".攻击 力量 塔")
    table.others_pass()
    journal = table.gm("日志")[ST]
    (attack,) = said(journal, "gm.roll", label=Like("vof.roll.attack", name="林秋", henchman="力量"))
    (defence,) = said(journal, "gm.roll", label=Like("vof.roll.defence", name="ST", henchman="塔"), count=15, sides=6)
    number = attack["number"]
    assert says(table.gm(f"改判 {number} 60 确认")[GROUP], "gm.forced_openly", number=number)
    assert table.state.st.henchmen[0].hp == max(0, 15 - max(0, (4 * (64 - defence["value"]) + 9) // 10))


def test_whoever_takes_over_a_seat_inherits_no_move_queue_or_tactic():
    table = Table()
    table.to_siege()
    table.private("苏晚", ".待机\n.排队 1 塔\n.战术 集火")
    table.gm("换人 苏晚 10001")
    heard = table.private("10001", ".接受")
    assert says(heard["10001"], "vof.sheet.whole", name="苏晚", camp="宝剑")
    assert "苏晚" in heard[GROUP]
    assert (table.sheet("苏晚").queue, table.sheet("苏晚").tactic) == ([], None)
    assert "苏晚" in table.asked
