"""Characters. The rules that the marks cite are in docs/rule-index.md."""

import pytest

from bot.messages import render
from bot.packs.loading import starter_pack
from plugins.vof import RULESET
from rules.core import engine
from rules.core.model.state import Input
from rules.vof.model.state import FateState
from tests.support.chat import GROUP, shanghai
from tests.support.fate import ST, Table
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says


def rolled(seats="a", **forced):
    """Sheets made with the given dice; `a_order_1=5` is the first order die of seat a."""
    state = FateState(seed="s", forced={"sheet/" + key.replace("_", "/"): die for key, die in forced.items()})
    for seat in seats:
        for verb in ("join", "create"):
            given = Input(verb=verb, actor=seat, text=seat, at=shanghai("2027-01-04 10:00"))
            turn = engine.apply(RULESET, state, starter_pack(RULESET), given)
    return state.sheets[seats[-1]], render(turn.notices[0].text)


@covers("V4 F4")
@pytest.mark.parametrize(
    ("die", "camp", "im", "de", "il"),
    [(4, "权杖", 1, 0, 1), (3, "宝剑", 2, 0, 0), (1, "圣杯", 0, 1, 1), (2, "五角星", 0, 2, 0)],
)
def test_v4_each_cell_of_the_camp_table(die, camp, im, de, il):
    sheet, shown = rolled(a_camp=die, a_henchman_1=1, a_henchman_2=3, a_henchman_3=2)
    assert says(shown, "vof.sheet.dice", camp_die=die, camp=camp)
    assert [sheet.bonus(one) for one in sheet.henchmen] == [im, de, il]


CARDS = "Four Seven Six Two One Three Five Ten King Eight Queen Nine Jack"
ORDERS = [7, 10, 9, 5, 4, 6, 8, 13, 1, 11, 2, 12, 3]


@covers("V8")
@pytest.mark.parametrize("die", range(1, 14))
def test_v8_each_cell_of_the_order_table(die):
    sheet, shown = rolled(a_order_1=die)
    assert sheet.order == ORDERS[die - 1]
    assert says(shown, "vof.sheet.dice", order_dice=[die], card=CARDS.split()[die - 1])


@covers("V8 F3")
def test_v8_a_tie_is_rolled_again():
    sheet, shown = rolled("ab", a_order_1=9, b_order_1=9, b_order_2=9, b_order_3=11)
    assert sheet.order == 2
    assert says(shown, "vof.sheet.dice", order_dice=[9, 9, 11])


NAMES = "力量 愚者 节制 太阳 皇帝 祭司 世界 魔术师 审判 恶魔 月 女祭司 死神 正义 皇后 隐者 恋人 星 倒吊者 战车 塔"
KINDS = "Im iL De Im Im De iL Im iL iL De De Im Im iL De iL iL De Im De"


@covers("V11 V15")
@pytest.mark.parametrize("die", range(1, 22))
def test_v11_v15_each_cell_of_the_arcana_table(die):
    first = rolled(a_henchman_1=die)[0].henchmen[0]
    assert (first.name, first.kind) == (NAMES.split()[die - 1], KINDS.split()[die - 1])


@covers("V10 V15 F1")
def test_v10_v15_three_look_ups_without_repeats():
    sheet, shown = rolled(a_henchman_1=5, a_henchman_2=5, a_henchman_3=21, a_henchman_4=2)
    assert [one.name for one in sheet.henchmen] == ["皇帝", "塔", "愚者"]
    assert says(shown, "vof.sheet.dice", arcana=[5, 21, 2])


@covers("V13 V20 F2")
@pytest.mark.parametrize(("dice", "dt", "hp"), [(4, 11, 7), (5, 12, 8), (14, 21, 12), (23, 30, 17), (24, 31, 17)])
def test_v13_v20_dt_and_hp_come_from_one_roll(dice, dt, hp):
    sheet, _ = rolled(a_dt=dice)
    assert (sheet.dt, [one.hp for one in sheet.henchmen]) == (dt, [hp] * 3)


@covers("V20 F1 F2")
def test_v20_the_four_dice_are_shown_and_fewer_henchmen_leave_more_dt():
    table = Table(["林秋"])
    (shown,) = said(table.heard["林秋"], "vof.sheet.dice")
    dice, raw = shown["dt_dice"], shown["raw"]
    assert len(dice) == 4
    assert sum(dice) + 10 == raw
    first, _, third = (one.name for one in table.sheet("林秋").henchmen)
    hp = -(-raw // 2)
    for typed, kept in [("１，３", [first, third]), (third, [third]), ("13", [first, third])]:
        assert says(table.ask("林秋", f".保留 {typed}"), "vof.sheet.whole", dt=raw - len(kept))
        assert [(one.name, one.hp) for one in table.sheet("林秋").henchmen] == [(name, hp) for name in kept]
    assert says(table.ask("林秋", ".保留 全部"), "vof.sheet.whole", dt=raw - 3)


@covers("V10 F1")
@pytest.mark.parametrize("typed", ["", "0", "1 2 3 4", "不存在"])
def test_v10_one_to_three_of_ones_own_henchmen(typed):
    table = Table(["林秋"])
    assert says(table.ask("林秋", f".保留 {typed}"), "vof.sheet.bad_keep")
    assert len(table.sheet("林秋").henchmen) == 3


def test_renaming_or_rejoining_rerolls_nothing():
    table = Table(["林秋"])
    before = table.sheet("林秋")
    assert says(table.ask("林秋", ".建卡 秋"), "vof.sheet.renamed", name="秋")
    table.group("林秋", ".退出")
    table.group("林秋", ".报名")
    table.private("林秋", ".建卡 林秋")
    assert table.sheet("林秋") == before


@pytest.mark.parametrize("name", ["", "ＳＴ", "跳過", "12", "林 秋", "长" * 17])
def test_a_name_that_commands_could_misread_is_refused(name):
    table = Table(["林秋", "苏晚"])
    assert not says(table.ask("苏晚", f".建卡 {name}"), "vof.sheet.renamed")
    assert table.sheet("苏晚")


@covers("F3")
def test_thirteen_pcs_fill_the_order_and_a_fourteenth_has_no_seat():
    table = Table([f"人{letter}" for letter in "abcdefghijklm"])
    assert [sheet.order for sheet in table.state.pcs] == list(range(1, 14))
    assert says(table.aloud("迟到", ".报名"), "vof.sheet.full", most=13)
    assert says(table.ask("迟到", ".建卡 迟到"), "host.no_game")


@covers("V16")
def test_v16_a_third_ability_is_refused():
    table = Table()
    table.private("林秋", ".申请能力 力量 重击\n.申请能力 力量 护盾")
    heard = table.private("林秋", ".申请能力 力量 治疗")
    assert says(heard["林秋"], "vof.ability.too_many", most=2)
    assert heard.chats == {"林秋"}
    assert says(table.ask("林秋", ".申请能力 月 治疗"), "vof.ability.requested")
    table.private("林秋", ".撤销能力 护盾")
    assert says(table.ask("林秋", ".申请能力 力量 束缚"), "vof.ability.requested")


@covers("V17 V18 F5")
@pytest.mark.parametrize(
    ("typed", "name", "effect", "passive"),
    [
        ("1 重擊", "重击", "damage", False),
        ("力量 狮子吼 伤害 一声怒吼", "狮子吼", "damage", False),
        ("力量坚壁", "坚壁", "shield", True),
        ("Im 被动 夜视 看得见隐形的东西", "夜视", "free", True),
        ("力量 圣光 主动 治疗所有同伴", "圣光", "free", False),
    ],
)
def test_v17_v18_any_ability_active_or_passive(typed, name, effect, passive):
    table = Table()
    table.private("林秋", f".申请能力 {typed}")
    (ability,) = table.sheet("林秋").henchmen[0].abilities
    assert (ability.name, ability.effect, ability.passive) == (name, effect, passive)


@covers("V17 V50 F5")
def test_v17_v50_the_st_sees_the_odds_and_settles_each_ability_before_play():
    table = Table()
    table.gm("改 林秋 HP 2")
    # 2D6+2 above 6 is 2D6 above 4: 30 of 36.
    (request,) = said(table.private("林秋", ".申请能力 力量 重击")[ST], "vof.ability.request", dice=2, bonus=2)
    assert request["odds"][0] == [6, 83]
    table.private("苏晚", ".申请能力 1 必杀 秒杀一切")
    assert says(table.gm("开始")[ST], "vof.script.not_ready", requests=Like("vof.ability.requests", first=1))
    # Above 12 is 2D6 above 10: 3 of 36.
    assert says(table.gm("批准 1 12 强度 6")["林秋"], "vof.ability.approved", percent=8)
    assert "太强了" in table.gm("驳回 苏晚 必杀 太强了")["苏晚"]
    damage = Like("vof.active.damage", power=6)
    assert says(table.ask("林秋", ".角色"), "vof.ability.line", effect=damage, threshold=12, pending=False, used=False)
    assert "必杀" not in table.ask("苏晚", ".角色")
    assert says(table.gm("开始")[GROUP], "vof.script.opening")
    assert says(table.ask("苏晚", ".申请能力 1 重击"), "core.already_started")


def test_the_start_says_who_has_no_sheet_and_a_nudge_reaches_only_them():
    table = Table(["林秋"])
    assert says(table.gm("开始")[ST], "vof.script.not_ready", least=2, joined=1)
    table.group("苏晚", ".报名")
    assert says(table.gm("开始")[ST], "vof.script.not_ready", lacking=["苏晚"])
    assert table.gm("催").chats == {ST, "苏晚"}


def test_a_question_reaches_the_st_alone():
    heard = Table().private("林秋", ".问 能飞吗")
    assert heard.chats == {"林秋", ST}
    assert says(heard[ST], "core.question", name="林秋", text="能飞吗")
