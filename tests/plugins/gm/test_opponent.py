"""The host's GM commands in Variation of Fate, where the ST plays against the PCs."""

from bot.messages import render
from rules.core.text.notices import say
from tests.support.chat import GROUP
from tests.support.fate import ST, Table
from tests.support.said import Like, said, says

EDIT_UNDONE = Like("gm.undone_openly", name="gm 改")


def test_an_undo_is_announced_and_changes_the_dice_to_come():
    def first_attack(table):
        table.aloud("林秋", ".攻击 力量 ST 塔")
        table.others_pass()
        return table.dice()

    plain, undone = Table(), Table()
    for table in (plain, undone):
        table.to_siege()
    undone.gm("改 林秋 DT 3")
    assert says(undone.gm("撤销")[GROUP], "gm.rewound_openly", note=EDIT_UNDONE)
    assert undone.dts == plain.dts
    assert first_attack(undone) != first_attack(plain)


def test_undoing_what_was_set_before_the_start_asks_first_and_quotes_nothing():
    table = Table().start()
    assert says(table.gm("撤销")[ST], "gm.preview", made="2027-01-04 10:00", made_on=0)
    announcement = say("gm.rewound_openly", note=say("gm.undone_openly", name="gm 改"))
    assert table.gm("撤销 确认")[GROUP].startswith(f"【书页】{render(announcement)}")


def test_a_forced_roll_is_announced():
    table = Table()
    table.to_siege()
    table.aloud("林秋", ".攻击 力量 ST 塔")
    table.others_pass()
    number = said(table.gm("日志")[ST], "gm.roll")[-2]["number"]
    heard = table.gm(f"改判 #{number} 60 确认")
    assert says(heard[GROUP], "gm.forced_openly", number=number)
    assert says(table.gm("日志")[ST], "gm.roll", count=10, sides=6, value=60)


def test_the_st_reaches_no_queue_or_tactic_by_acting_for_a_pc():
    table = Table()
    table.to_siege()
    table.private("陆沉", ".排队 皇帝 ST 塔\n.战术 集火")
    for command in ("排队", "排队 清空", "战术", "角色", "待办"):
        heard = table.gm(f"代 陆沉 {command}")
        assert heard.chats == {ST}
        assert says(heard[ST], "gm.not_for_an_opponent")


def test_a_rollback_returns_to_an_earlier_riddle():
    table = Table().start(pose="小说")
    table.aloud("林秋", ".答 鸡蛋")
    table.vote("跳过")
    assert table.state.day == 2
    assert says(table.gm("回档 1 重来 确认")[GROUP], "gm.rolled_back", day=1, afresh=True)
    table.gm("继续")
    assert table.state.day == 1
    assert "目标怕黑" not in table.aloud("林秋", ".线索")
