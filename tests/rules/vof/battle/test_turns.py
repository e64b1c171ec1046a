"""A battle's rounds in chat, and a siege to each ending. Each PC has an Im, a De and an iL of 10 HP, in that order."""

import pytest

from tests.support.chat import GROUP
from tests.support.fate import ST, Table, action, attacked, melee, siege, start_of_reveal, tag
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says, says_in_order


def everyone_on_tactics(table):
    for name in table.cast:
        table.private(name, ".战术 强攻")
    table.gm("战术 强攻")


def attackers(text):
    return [one["name"] for one in said(text, "vof.fight.attack")]


@covers("V9 V46")
def test_v9_v46_everyone_is_asked_at_once_and_offered_their_legal_moves():
    heard = Table().to_siege()
    assert says(heard[GROUP], "vof.battle.call", round=1, names=["林秋", "苏晚", "陆沉", "ST"])
    offered = {
        (one["own"].facts["name"], one["target"].facts["name"]) for one in said(heard["林秋"], "vof.battle.action")
    }
    assert offered == {("力量", "塔"), ("月", "恋人"), ("愚者", "死神")}
    first = action(own=tag("力量", kind="攻", hp=10), owner="ST", target=tag("塔", kind="防", hp=15))
    assert says(heard["林秋"], "core.choice", number=1, label=first)
    assert all(says(heard[user], "vof.battle.your_move", round=1) for user in ("苏晚", "陆沉", ST))


@covers("V47 V48 V49 V52 F17")
def test_v47_v48_v49_v52_an_attack_rolls_current_hp_and_the_defence_at_once():
    table = siege()
    table.gm("改 林秋 力量 7")
    table.gm("改 ST 塔 5")
    table.aloud("林秋", ".攻击 力量 ST 塔")
    table.others_pass()
    heard = table.dice()
    (rolls,), (wound,) = said(heard, "vof.fight.attack"), said(heard, "vof.fight.wound")
    attack, defence, dealt = rolls["roll"][-1], rolls["defence"][-1], wound["dealt"]
    # 2 for the camp, and 2 for the right guess.
    assert (rolls["roll"], rolls["defence"]) == ([7, 4, attack], [5, 0, defence])
    assert 11 <= attack <= 46
    assert dealt == max(0, (4 * (attack - defence) + 9) // 10)
    assert table.state.st.henchmen[0].hp == max(0, 5 - dealt)
    assert says(table.gm("日志")[ST], "gm.roll", count=7, sides=6, value=attack - 4)


@pytest.mark.parametrize("typed", [".攻击 力量 塔", "。攻擊１ ｓｔ １", ".攻击力量ST的高塔", ".攻击 Im, GM, De"])
def test_an_attack_as_people_type_it(typed):
    assert says(siege().aloud("林秋", typed), "vof.orders.made", action=action(own=tag("力量"), target=tag("塔")))


def test_a_move_may_be_chosen_or_typed_in_private_and_changed_until_the_round_is_played():
    table = siege()
    assert table.private("林秋", ".选 2").chats == {"林秋"}
    assert says(table.ask("苏晚", "攻击 世界 死神"), "vof.orders.made", others=["陆沉", "ST"])
    assert table.private("苏晚", "攻击 太阳 塔").chats == {"苏晚"}
    assert says(table.dice(), "vof.battle.no_dice_yet")
    table.others_pass()
    dice = table.dice()
    assert attackers(dice) == ["林秋", "苏晚"]
    assert attacked(dice, "林秋 月 ST 恋人") and attacked(dice, "苏晚 太阳 ST 塔")


@covers("V12 V46")
def test_v12_v46_a_refused_move_gives_its_reason_and_costs_no_turn():
    table = siege()
    table.gm("改 林秋 月 0")
    table.ask("林秋", ".待办")
    before = table.state
    for user, typed, reason in [
        ("林秋", ".攻击 力量 ST 死神", Like("vof.battle.triangle", own="力量", kinds=["攻", "防", "攻"])),
        ("林秋", ".攻击 力量 苏晚 节制", Like("vof.battle.not_an_enemy", siege=True)),
        ("林秋", ".攻击 月 ST 恋人", Like("vof.battle.fallen", name="月")),
        ("林秋", ".攻击 太阳 ST 塔", Like("vof.no_such_henchman", owner="林秋", typed="太阳", several=False)),
        ("林秋", ".攻击 力量 ST 塔 两次", Like("vof.leftover", typed="两次")),
        ("林秋", ".攻击", Like("vof.no_such_henchman", typed="", example=".攻击 力量 ST 塔")),
        ("林秋", ".能力 重击", Like("vof.ability.unknown", typed="重击")),
        ("林秋", ".答 鸡蛋", Like("vof.wrong_phase", phase="battle")),
    ]:
        assert says(table.aloud(user, typed), reason.key, **reason.facts), typed
    assert table.state == before


@covers("V45 F18")
def test_v45_pcs_act_in_their_order_and_each_henchman_of_the_st_after_them():
    table = Table()
    table.gm("改 陆沉 行动顺序 1")
    table.to_siege()
    assert says(table.gm("攻击 死神 林秋 月")[ST], "vof.battle.your_move", round=1)
    table.gm("攻击 死神 苏晚 节制")
    for name in ("林秋", "苏晚", "陆沉"):
        table.aloud(name, ".攻击 1 ST 塔")
    assert table.asked == ["ST"]
    table.wait(hours=2)
    assert attackers(table.dice(1)) == ["陆沉", "苏晚", "林秋", "ST", "ST", "ST"]
    assert attacked(table.dice(1), "ST 死神 苏晚 节制", how="chosen")
    assert (table.state.battle.round, table.asked) == (2, ["陆沉", "苏晚", "林秋", "ST"])


@pytest.mark.parametrize(
    ("tactic", "mark", "instead"), [("压制 超时", "tactic", "世界 ST 死神"), ("关", "usual", "节制 ST 恋人")]
)
def test_a_move_that_has_become_illegal_falls_back_on_the_tactic(tactic, mark, instead):
    table = siege()
    table.private(ST, ".gm 改 ST 塔 1\n.gm 改 ST 恋人 5")
    table.private("苏晚", f".战术 {tactic}\n.攻击 太阳 塔")
    table.aloud("林秋", ".攻击 力量 塔")
    told = table.others_pass()["苏晚"]
    assert attacked(table.dice(), f"苏晚 {instead}", how="auto")
    assert says(told, f"vof.marks.{mark}", instead_of=action(own=tag("太阳"), target=tag("塔")))


def test_one_choice_leaves_a_tactic_for_the_whole_battle():
    table = siege()
    table.private("林秋", f".选 {table.state.prompts[0].choices[-1].number}")
    table.others_pass()
    assert attackers(table.dice()) == ["林秋"]
    assert table.asked == ["苏晚", "陆沉", "ST"]


@pytest.mark.parametrize(("wrong", "edge"), [([], 2), (["林秋"], 1), (["林秋", "苏晚"], 1)])
def test_a_right_guess_earns_an_edge_that_wrong_ones_wear_down(wrong, edge):
    table = Table().start("猜错扣时 0", "失败扣时 0")
    for name in [*wrong, "陆沉"]:
        table.gm("出题 绘本 林秋")
        table.aloud("林秋", ".放弃")
        heard = table.vote(name)[GROUP]
    assert says(heard, "vof.guess.right", edge=edge)
    assert [sheet.bonus(sheet.henchmen[2]) for sheet in table.state.pcs] == [edge, edge, edge + 1]


def test_a_siege_that_no_guess_began_has_no_edge():
    enter_siege(table := Table(), "dt")
    assert [sheet.bonus(sheet.henchmen[2]) for sheet in table.state.pcs] == [0, 0, 1]


@covers("F18")
def test_house_rule_the_st_acts_once_a_round():
    table = siege("围攻行动 一次")
    for name in table.cast:
        table.aloud(name, ".待机")
    assert says(table.gm("攻击 恋人 苏晚 太阳")[GROUP], "vof.battle.call", round=2)
    assert attackers(table.dice()) == ["ST"]


@covers("V40 F18")
def test_v40_the_st_chooses_how_many_henchmen_up_to_the_number_of_pcs():
    table = Table()
    assert says(table.gm("使魔 4")[ST], "vof.guards.bad_count", most=3)
    assert says(table.gm("使魔 HP 18")[ST], "vof.guards.bad_hp", least=7, most=17)
    assert says(table.gm("使魔 2 HP 9")[ST], "vof.guards.plan", count=2, hp=9)
    table.gm("使魔 能力 2 重击 判定值 11")
    table.gm("使魔 2 能力 坚壁")
    assert says(table.gm("使魔 能力 2 治疗")[ST], "vof.ability.too_many", most=2)
    first, second = table.start().state.st.henchmen
    assert (first.hp, second.hp, first.abilities, second.abilities[0].threshold) == (9, 9, [], 11)
    assert says(table.gm("使魔 3")[ST], "vof.guards.sealed")
    assert [one.hp for one in Table().start().state.st.henchmen] == [15, 15, 15]


@covers("F18")
def test_the_st_sees_siege_odds_that_follow_the_henchmen_and_tell_no_secret():
    def odds(table, plan):
        (shown,) = said(table.gm(f"使魔 {plan}")[ST], "vof.guards.plan")
        return shown["percent"]

    table, other = Table(), Table(seed="other")
    other.private("林秋", ".战术 留手")
    assert odds(table, "1 HP 7") > 95
    assert odds(table, "3 HP 17") < 25
    assert odds(table, "HP 13") == odds(other, "HP 13")


@covers("V50 F5")
def test_v50_an_ability_in_chat_and_a_free_text_one_waits_for_the_st():
    table = Table()
    table.private("林秋", ".申请能力 力量 重击")
    table.private("苏晚", ".申请能力 太阳 日蚀 让对方失明")
    table.gm("批准 全部 1")
    table.to_siege()
    table.aloud("林秋", ".能力 重击 死神")
    table.aloud("苏晚", ".能力 日蚀 那座塔")
    assert says(table.others_pass()[ST], "vof.battle.resolve", ability="日蚀", text="让对方失明", aim="那座塔")
    heard = table.dice()
    assert said(heard, "vof.fight.ability")[0]["roll"][:2] == [10, 4]
    assert says_in_order(
        heard,
        Like("vof.fight.ability", threshold=1, success=True),
        Like("vof.fight.effect.damage", owner="ST", target="死神"),
        Like("vof.fight.wound", dealt=4),
    )
    assert says(table.aloud("林秋", ".攻击 力量 塔"), "vof.orders.has_moved")
    assert says(
        table.gm("改 ST 塔 -3 失明")[GROUP],
        "vof.edit.announced",
        change=Like("vof.edit.changed", name="ST", field="塔"),
    )
    assert table.asked == ["ST"]
    assert says(table.wait(hours=2)[GROUP], "vof.battle.call", round=2)


@covers("F19")
def test_queued_and_tactical_turns_go_out_as_one_message():
    table = siege()
    assert says(table.ask("苏晚", ".排队 太阳 ST 塔；太阳 ST 死神"), "vof.battle.triangle", own="太阳")
    queued = [action(own=tag("世界")), action(own=tag("太阳"))]
    assert says(table.ask("苏晚", ".排队 世界 ST 死神；攻击 太阳 塔"), "vof.orders.queue", actions=queued)
    table.private("苏晚", ".战术 压制")
    table.private("陆沉", ".战术 集火")
    table.gm("战术 强攻")
    (message,) = [line for line in table.private("林秋", ".攻击 力量 塔").lines if line.chat == GROUP]
    assert says(message.text, "vof.battle.call", round=2, names=["林秋"])
    assert attackers(table.dice()) == ["林秋", "苏晚", "陆沉", "ST", "ST", "ST"]
    assert attacked(table.dice(), "苏晚 世界 ST 死神")
    assert len(table.sheet("苏晚").queue) == 1


@covers("F19")
def test_a_queued_action_that_no_longer_holds_is_skipped_in_private():
    table = siege()
    table.private("苏晚", ".排队 太阳 塔\n世界 死神")
    heard = table.gm("改 ST 塔 0")
    assert says(heard["苏晚"], "vof.orders.skipped", action=action(own=tag("太阳"), target=tag("塔")))
    table.others_pass()
    assert attacked(table.dice(), "苏晚 世界 ST 死神")


@covers("F19")
def test_a_turn_that_times_out_plays_the_tactic_or_else_a_legal_attack():
    table = siege()
    table.gm("改 ST 恋人 3")
    table.gm("改 ST 死神 17")
    table.private("林秋", ".战术 压制 超时")
    assert "林秋" in table.asked
    table.wait(hours=2)
    assert attacked(table.dice(), "林秋 愚者 ST 死神", how="auto")
    assert attacked(table.dice(), "苏晚 节制 ST 恋人", how="auto")


def test_a_tactics_receipt_in_a_melee_says_that_suspects_are_spared():
    assert says(melee().ask("苏晚", ".战术 强攻"), "vof.orders.tactic", melee=True)
    assert says(siege().ask("苏晚", ".战术 强攻"), "vof.orders.tactic", melee=False)


def test_an_edit_asks_the_open_turn_again():
    table = siege()
    asked = table.gm("改 ST 塔 0")["林秋"]
    assert says(asked, "vof.battle.your_move")
    assert "塔" not in asked
    assert says(table.ask("林秋", ".选 1"), "time.number_in_doubt")


def test_a_move_made_during_a_pause_is_kept():
    table = siege()
    table.gm("暂停")
    assert says(table.aloud("林秋", ".攻击 力量 塔"), "vof.orders.made", paused=True)
    table.gm("继续")
    table.others_pass()
    assert attacked(table.dice(), "林秋 力量 ST 塔", how="chosen")


def enter_siege(table, way):
    if way == "guess":
        table.to_siege()
    else:
        table.start("失败扣时 12", pose="绘本 苏晚")
        table.gm("改 ST 使魔 塔 恋人 死神")
        assert says(table.aloud("苏晚", ".放弃"), "vof.flow.dt_zero", names=["苏晚"])


@covers("V2 V3 V38 V39")
@pytest.mark.parametrize("way", ["guess", "dt"])
@pytest.mark.parametrize(("hp", "ending", "winner"), [(1, "st_beaten", "pc"), (50, "pcs_beaten", "st")])
def test_v2_v3_v38_v39_either_siege_ends_the_game_for_either_side(way, hp, ending, winner):
    table = Table()
    enter_siege(table, way)
    table.gm(f"改 ST HP {hp}")
    everyone_on_tactics(table)
    verdict = {"ending": ending, "pcs_won": winner == "pc"}
    assert says(table.heard[GROUP], "vof.view.verdict", **verdict)
    assert table.game_in(GROUP).ruleset.result(table.state).winners == [winner]
    assert says(table.aloud("林秋", ".进度"), "vof.view.verdict", **verdict)


@covers("V39 F19")
def test_v39_five_rounds_without_damage_go_to_the_st():
    table = siege()
    # One die cannot beat ten.
    table.private(ST, ".gm 改 ST HP 1\n.gm 战术 强攻")
    for _ in range(5):
        assert table.state.stage == "running"
        heard = table.others_pass()
    assert says(heard[GROUP], "vof.view.verdict", pcs_won=False, ending="stalemate")


@covers("F19")
def test_a_round_in_which_the_st_passes_brings_no_stalemate_nearer():
    table = siege()
    for _ in range(8):
        table.others_pass()
    assert (table.state.stage, table.state.battle.round) == ("running", 9)


@covers("F16")
def test_pcs_who_could_attack_nothing_are_not_left_to_watch_the_st_pass():
    table = Table()
    for name in table.cast:
        table.gm(f"改 {name} 使魔 力量 月")
    heard = table.to_siege(st="死神")
    assert table.state.battle.triangle_lifted and table.asked == ["林秋", "苏晚", "陆沉", "ST"]
    assert says(heard[GROUP], "vof.battle.call")
    for name in table.cast:
        table.private(name, ".战术 强攻")
    for _ in range(5):
        table.gm("待机")
    assert table.state.ending in (None, "st_beaten") and attackers(table.dice(1)) == table.cast


def test_a_battle_left_to_tactics_is_told_in_a_few_lines_and_its_ending_opens_a_message_with_the_winner():
    table = siege()
    for name in table.cast:
        table.private(name, ".战术 强攻")
    story, ending, *_ = [line.text for line in table.gm("战术 压制").lines if line.chat == GROUP]
    assert table.state.battle.round > 5 and len(story.splitlines()) <= 10
    (summary,) = said(story, "vof.tale.summary")
    wounds = [
        one["dealt"]
        for round in range(2, table.state.battle.round + 1)
        for one in said(table.dice(round), "vof.fight.wound")
    ]
    assert sum(amount for _, amount in summary["dealt"]) == sum(wounds)
    assert start_of_reveal(table.heard[GROUP]) in ending.splitlines()[0]


@pytest.mark.parametrize("typed", ["2", "第二回合", "详细 ２"])
def test_the_dice_of_a_round_hold_nothing_else_from_the_journal(typed):
    table = siege()
    table.others_pass()
    table.private("林秋", ".问 悄悄话")
    table.others_pass()
    assert says(table.dice(typed), "vof.fight.round", round=2) and "悄悄话" not in table.dice(1) + table.dice(2)
    assert says(table.dice(3), "vof.battle.no_such_round", last=2)


def test_a_table_that_falls_silent_still_reaches_an_ending():
    table = Table().start("静默时段 00:00-08:00")
    table.wait(days=30)
    assert table.state.ending
