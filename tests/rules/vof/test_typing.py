"""Commands as people type them, often copied from the bot's own messages."""

import pytest

from tests.support.chat import GROUP
from tests.support.fate import ST, Table, action, is_right, melee, ordered, siege_with_abilities, tag
from tests.support.said import Like, said, says


def written(*riddles):
    table = Table()
    for riddle in riddles:
        table.gm(f"谜题 {riddle}")
    return table


@pytest.mark.parametrize("question", ["删除1个字母后还剩什么", "替换1笔，让它变成动物"])
def test_a_riddle_that_begins_like_an_edit_is_a_new_riddle(question):
    table = written("先有谁 | 鸡蛋", f"{question} | 马")
    assert [one.question for one in table.state.draft.riddles] == ["先有谁", question]


def test_a_deletion_with_more_after_it_deletes_nothing():
    table = written("甲 | 一", "乙 | 二")
    assert says(table.gm("谜题 删除 1 2")[ST], "vof.leftover", typed="2")
    table.gm("谜题删除第１题")
    assert [one.question for one in table.state.draft.riddles] == ["乙"]


@pytest.mark.parametrize(("answers", "warned"), [("4、四", True), ("4，四", True), ("4/四", False)])
def test_answers_joined_by_commas_are_pointed_out(answers, warned):
    reply = Table().gm(f"谜题 二加二 | {answers}")[ST]
    assert says(reply, "vof.script.riddle_written", listlike=[answers] if warned else [])


def test_a_script_of_the_sts_own_does_not_borrow_the_starters_clock():
    assert "借书卡" not in Table().start().heard[GROUP]


@pytest.mark.parametrize(
    ("typed", "answer", "right"),
    [
        ("<镜子>", "镜子", True),
        ("镜子吧", "镜子", True),
        ("是暗", "暗", True),
        ("暗🤔", "暗", True),
        ("白>黑>红", "白黑红", True),
        ("甲<乙", "甲>乙", False),
        ("不是镜子", "镜子", False),
        ("网吧", "网", False),
        ("🐶", "🐱", False),
    ],
)
def test_a_right_answer_stays_right_in_its_wrapping(typed, answer, right):
    assert is_right(typed, answer) == right


def test_the_answer_said_as_a_sentence_and_one_of_marks_alone():
    table = Table().start(pose="小说")
    assert says(table.aloud("林秋", ".答 ……"), "vof.riddle.only_marks")
    assert says(
        table.aloud("林秋", ".答案是鸡蛋"), "vof.riddle.answered", number=1, name="林秋", text="是鸡蛋", right=True
    )


@pytest.mark.parametrize(
    ("typed", "name", "effect", "passive"),
    [
        ("1号 治疗", "治疗", "heal", False),
        ("1号重击", "重击", "damage", False),
        ("1 号令 让同伴再动一次", "号令", "free", False),
        ("力量「护盾」", "护盾", "shield", False),
        ("1 专注（被动）", "专注", "bonus", True),
        ("力量：夜视（被动）看得见隐形的东西", "夜视", "free", True),
        ("1「夜视」被动：看得见隐形的东西", "夜视", "free", True),
    ],
)
def test_an_ability_as_people_ask_for_it(typed, name, effect, passive):
    table = Table()
    table.private("林秋", f".申请能力 {typed}")
    [ability] = table.sheet("林秋").henchmen[0].abilities
    assert (ability.name, ability.effect, ability.passive) == (name, effect, passive)
    assert says(
        table.gm("批准 1号 35")[ST], "vof.ability.approved", ability=Like("vof.ability.line", name=name, pending=False)
    )
    assert says(table.ask("林秋", f".撤销能力 「{name}」"), "vof.ability.retracted", name=name)


@pytest.mark.parametrize("typed", ["1 重击 治疗", "1 重击，2 治疗"])
def test_a_second_ability_is_not_taken_for_a_description(typed):
    table = Table()
    assert says(table.ask("林秋", f".申请能力 {typed}"), "vof.ability.one_at_a_time", first="重击", second="治疗")
    assert not any(one.abilities for one in table.sheet("林秋").henchmen)


@pytest.mark.parametrize(
    ("typed", "threshold", "text"),
    [
        ("重击 40", 40, ""),
        ("重擊，判定值：４０", 40, ""),
        ("重击（判定值 40）", 40, ""),
        ("诅咒 对方 HP 减 2 判定值 40", 40, "对方 HP 减 2"),
        ("诅咒 对方 HP 减 2", 3 * 15, "对方 HP 减 2"),
        ("诅咒 对方 HP 减 2 判定值40。", 40, "对方 HP 减 2"),
    ],
)
def test_the_target_number_of_the_sts_own_ability(typed, threshold, text):
    table = Table(cast=["林秋", "陆沉"])
    table.group("苏晚", ".报名")
    table.gm(f"使魔 能力 1 {typed}")
    table.group("苏晚", ".退出")
    [ability] = table.start().state.st.henchmen[0].abilities
    assert (ability.threshold, ability.text) == (threshold, text)


def test_preparing_as_people_type_it():
    table = Table()
    table.private("苏晚", ".建卡 <苏小晚>")
    assert says(table.ask("林秋", ".保留 2号与3号"), "vof.sheet.kept", rolled=["力量", "月", "愚者"])
    table.private(ST, ".gm 使魔 HP=15 数量 2\n.gm 题数 3道\n.gm 目标 随机。")
    draft = table.state.draft
    assert (draft.hp, draft.henchmen, draft.draw, draft.target) == (15, 2, 3, "")
    assert [one.name for one in table.sheet("林秋").henchmen] == ["月", "愚者"]
    assert table.sheet("苏小晚")


@pytest.mark.parametrize(
    ("typed", "mode", "aim"), [("林秋 繪本", "绘本", "林秋"), ("宝剑诗篇。", "诗篇", "宝剑"), ("小说模式", "小说", "")]
)
def test_the_mode_and_whom_it_names_come_in_either_order(typed, mode, aim):
    label = Like("vof.riddle.pose_label", mode=mode, aim=aim)
    assert says(Table().start().gm(f"出题 {typed}")[ST], "vof.riddle.pose_chosen", label=label, ahead=False)


def test_a_word_after_a_bare_command_needs_no_space():
    table = Table().start(pose="绘本 林秋")
    assert says(table.aloud("苏晚", ".协助林秋"), "vof.assist.offered", name="苏晚", named="林秋")
    assert says(table.aloud("林秋", ".同意协助"), "vof.assist.settled", agreed=True)
    assert table.aloud("林秋", "。放弃了吗") == ""
    assert says(table.aloud("林秋", ".放弃了"), "vof.riddle.gave_up", name="林秋")


def test_a_guess_as_people_type_it():
    table = Table().start(pose="小说")
    table.aloud("林秋", ".答 鸡蛋")
    for typed in (" <陆沉>", "「陸沉」", "陆沉吧", " 陆沉？", " @陆沉", "是陆沉", "目标 陆沉"):
        assert says(table.aloud("林秋", f".猜{typed}"), "vof.guess.tally", rows=[["陆沉", ["林秋"]]]), typed
    assert says(table.aloud("林秋", ".猜 不是陆沉"), "vof.no_such_pc", typed="不是陆沉")


@pytest.mark.parametrize("typed", ["用力量攻击ST的塔", "力量打塔", "力量(攻10) → ST·塔(防14)", "<力量> <ST> <塔>"])
def test_an_attack_as_a_sentence_or_a_copied_choice(typed):
    assert ordered(siege_with_abilities().aloud("林秋", f".攻击 {typed}"), "力量 ST 塔")


def test_a_queue_may_be_joined_by_commas_or_copied_from_its_receipt():
    table = siege_with_abilities()
    lines = ["1. 太阳(攻10) → ST·塔(防14)", "2. 太阳(攻10)「重击」 → ST·恋人(幻14)", "3. 节制(防10)「变形」 → 攻"]
    actions = [
        action(own=tag("太阳", kind="攻", hp=10), ability="", owner="ST", target=tag("塔", kind="防", hp=15)),
        action(own=tag("太阳", kind="攻", hp=10), ability="重击", owner="ST", target=tag("恋人", kind="幻", hp=15)),
        action(own=tag("节制", kind="防", hp=10), ability="变形", target=None, detail="攻"),
    ]
    for typed in ("太阳 塔，重击 恋人，变形 攻", "太阳 ST 塔。能力 重击 ST 恋人。变形 攻。", "\n".join(lines)):
        assert says(table.ask("苏晚", f".排队 {typed}"), "vof.orders.queue", actions=actions)
        table.private("苏晚", ".排队 清空")


def test_the_example_in_a_refusal_can_be_sent_as_it_stands():
    def follow(table, user, typed):
        reply = table.ask(user, typed)
        (refusal,) = said(reply, "vof.no_such_henchman")
        assert refusal["example"] in reply
        return table.private(user, refusal["example"])

    assert ordered(follow(melee(), "林秋", ".攻击")["林秋"], "力量 苏晚 节制")
    siege = siege_with_abilities()
    assert says(
        follow(siege, "陆沉", ".排队 什么")["陆沉"],
        "vof.orders.queue",
        actions=[action(own=tag("皇帝"), owner="ST", target=tag("塔"))],
    )
    assert ordered(follow(siege, ST, ".gm 攻击")[ST], "塔 林秋 愚者")


def test_a_move_before_the_st_has_directed_says_who_is_awaited():
    table = melee("混战操纵 开")
    assert says(table.aloud("林秋", ".攻击 力量 苏晚 节制"), "vof.orders.made", others=["苏晚", "陆沉", "ST"])


def test_a_pc_whose_move_was_made_for_them_is_told_what_it_was():
    table = Table()
    table.to_siege()
    assert says(table.gm("代 林秋 攻击 力量 塔")["林秋"], "gm.acted_for_you", receipts=[Like("vof.orders.made")])


def test_an_st_who_types_a_pcs_move_is_shown_their_own():
    table = Table()
    table.to_siege()
    assert says(table.private(ST, ".战术 集火")[ST], "host.not_yours", command="战术", gm_form=True)
    assert says(table.aloud(ST, ".攻击 塔 林秋 月"), "host.not_allowed", command="攻击", gm_form=True)
    assert says(table.aloud(ST, ".猜 林秋"), "host.not_allowed", command="猜", gm_form=False)
    assert says(table.aloud("路人", ".攻击 塔 林秋 月"), "host.not_allowed", command="攻击", gm_form=False)
