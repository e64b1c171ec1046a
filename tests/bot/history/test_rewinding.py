"""Forcing a roll, undoing, rolling back and amending, in a Grail War."""

import pytest

from tests.support.chat import GROUP
from tests.support.desk import case_number, field, finish_day, gm, journal, play_day, roll_lines, roll_number
from tests.support.grail import GM, choose, war


@pytest.fixture
def scouts():
    """林秋 and 苏白 both scout the docks and know each other. Only 林秋 finds the other."""
    chat = war("甲乙丙")
    gm(chat, "情报 林秋 苏白")
    gm(chat, "情报 苏白 林秋")
    chat.ask("甲", ".行动 码头 侦察")
    assert "乙" not in gm(chat, "截止").chats
    assert [line[-2:] for line in roll_lines(chat, 1) if " 发现 " in line] == ["成功", "失败"]
    return chat


def test_a_failed_scout_roll_forced_to_succeed_offers_the_follow_up(scouts):
    chat, before = scouts, roll_lines(scouts, 1)
    number = roll_number(chat, "苏白 发现 林秋")
    heard = gm(chat, f"改判 {number} 成功 他早有准备")
    assert "突袭 林秋" in heard["乙"]
    assert "（改判）" in heard[GM]
    assert "正在等：" in heard[GM]
    assert heard.chats == {GM, "乙"}
    assert "他早有准备" not in heard["乙"]
    assert [line for line in before if line not in roll_lines(chat, 1)] == [
        line for line in before if line.startswith(f"#{number} ")
    ]


def test_an_answer_already_given_is_not_asked_for_again(scouts):
    chat = scouts
    choose(chat, "甲", "继续潜伏")
    assert "甲" not in gm(chat, f"改判 {roll_number(chat, '苏白 发现 林秋')} 成功").chats
    assert "等你审核" in choose(chat, "乙", "继续潜伏")[GM]


def test_a_question_that_falls_away_is_withdrawn_and_the_gm_is_told_who_saw_it(scouts):
    chat = scouts
    heard = gm(chat, f"改判 {roll_number(chat, '林秋 发现 苏白')} 失败")
    assert "× 〔码头〕苏白" in heard["甲"]
    assert "问题已作废" in heard["甲"]
    assert "已看过旧版、已发更正：林秋" in heard[GM]
    assert "等你审核" in heard[GM]
    assert "没有等你回答" in chat.ask("甲", ".选 3")


def test_a_correction_leaves_what_still_holds_though_it_now_waits_for_the_report(scouts):
    told = gm(scouts, f"改判 {roll_number(scouts, '林秋 发现 苏白')} 失败")["甲"]
    assert "× 〔码头〕苏白" in told and "× ▷ 林秋" not in told

    chat = war()
    gm(chat, "改 林秋 生命 80")
    assert "100 → 80" in gm(chat, "改 林秋的从者 生命 0")["甲"]
    told = gm(chat, "撤销")["甲"]
    assert "被消灭了" in told and "100 → 80" not in told
    assert "× GM 调整｜林秋 生命：100 → 80" in gm(chat, "撤销")["甲"]


def test_an_extension_is_not_withdrawn_as_a_result(scouts):
    assert "延长了1小时" in gm(scouts, "延期 1小时")["甲"]
    assert "延长" not in gm(scouts, f"改判 {roll_number(scouts, '林秋 发现 苏白')} 失败")["甲"]


def test_after_publication_only_the_affected_are_corrected_and_new_orders_stay(scouts):
    chat = scouts
    choose(chat, "甲", "继续潜伏")
    gm(chat, "发布")
    chat.ask("丙", ".行动 公园 部署 埋下一枚铜钱")
    gm(chat, f"改判 {roll_number(chat, '苏白 发现 林秋')} 成功 确认")
    choose(chat, "乙", "继续潜伏")
    heard = gm(chat, "发布")
    assert heard.chats <= {GM, GROUP, "乙"}
    assert "第2天 提交行动中\n截止：2027-01-06 24:00" in heard[GROUP]
    assert "埋下一枚铜钱" in chat.ask("丙", ".行动")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("改判", "请写上判定的编号"),
        ("改判 9999 成功", "没有 #9999"),
        ("改判 1 成功", "1–6 的点数"),
        ("改判 1 7", "1–6"),
    ],
)
def test_a_wrong_roll_or_outcome_changes_nothing(typed, says):
    chat = war()
    before = chat.state
    assert says in gm(chat, typed)[GM]
    assert chat.state == before


def test_forcing_a_sheet_die_tells_its_player():
    chat = war()
    heard = gm(chat, f"改判 {roll_number(chat, '林秋 第1个属性点数', day=0)} 1 确认")
    assert field(chat, "林秋", "力量") == "1"
    assert "更正" in heard["甲"]
    assert heard.chats == {GM, "甲"}


def test_a_death_is_undone_after_publication():
    chat = war("甲乙丙")
    gm(chat, "改 林秋的从者 生命 0 误伤")
    assert "剩余从者：2 骑" in play_day(chat)[GROUP]
    chat.ask("乙", ".行动 公园 侦察")

    heard = gm(chat, "撤销 确认")
    assert heard.chats == {GM, GROUP, "甲"}
    assert "× 剩余从者：2 骑" in heard[GROUP]
    assert "剩余从者：3 骑" in heard[GROUP]
    assert "被消灭了" in heard["甲"].partition("第1天报告")[0]
    assert "已发更正：林秋、群里" in heard[GM]
    assert len(chat.state.servants()) == 3
    assert "公园 侦察" in chat.ask("乙", ".行动")
    assert "剩余从者：3 骑" in chat.ask("丙", ".日报 1")


def test_undo_takes_back_only_the_last_override():
    chat = war()
    gm(chat, "改 林秋 生命 50")
    gm(chat, "改 苏白 生命 60")
    gm(chat, "查 林秋")
    assert "最近的一次是：\n.gm 改 苏白 生命 60" in gm(chat, "撤销 2")[GM]
    assert "已撤销：.gm 改 苏白 生命 60" in gm(chat, "撤销")[GM]
    assert (field(chat, "林秋", "生命"), field(chat, "苏白", "生命")) == ("50", "100")


def three_days():
    chat = war("甲乙丙")
    play_day(chat, 甲="码头 区域互动", 乙="公园 部署 布下结界")
    play_day(chat, 甲="教堂 干涉 敲响大钟", 丙="机场 区域互动")
    return chat


def test_two_days_rolled_back_give_identical_results_from_identical_orders():
    chat = three_days()
    rolls, units = [roll_lines(chat, day) for day in (1, 2)], chat.state.units
    assert "还没有执行" in gm(chat, "回档 1")[GM]
    assert chat.state.day == 3

    assert "回档到第1天" in gm(chat, "回档 1 确认")[GROUP]
    assert (chat.state.day, roll_lines(chat, 1)) == (1, [])
    gm(chat, "继续")
    finish_day(chat)
    assert "敲响大钟" in chat.ask("甲", ".行动")
    assert "第2天报告" in play_day(chat)["甲"]
    assert ([roll_lines(chat, day) for day in (1, 2)], chat.state.units) == (rolls, units)


def test_a_rollback_names_the_overrides_it_drops_and_is_itself_undone():
    chat = three_days()
    gm(chat, "改 林秋 令咒 1")
    gm(chat, "休息 2月1日")
    before = journal(chat, 2)
    assert "　.gm 改 林秋 令咒 1" in gm(chat, "回档 1")[GM]
    gm(chat, "回档 1 确认")
    assert field(chat, "林秋", "令咒") == "3"
    assert "2027-02-01" in gm(chat, "休息")[GM]

    assert gm(chat, "撤销").chats == {GM, GROUP}
    assert (chat.state.day, chat.state.paused_at, field(chat, "林秋", "令咒")) == (3, None, "1")
    assert journal(chat, 2) == before


@pytest.mark.parametrize("typed", ["回档", "回档 3", "回档 0 确认", "回档 昨天"])
def test_a_rollback_to_no_closed_day_lists_the_closed_ones(typed):
    chat = war()
    play_day(chat)
    assert "可以写：1" in gm(chat, typed)[GM]


def test_a_replayed_letter_never_reaches_another_person():
    """Once 林秋 has not seen 苏白, "1号" is 沈岚, whom the GM puts him in touch with the next day."""
    chat = war("甲乙丙")
    chat.ask("甲", ".行动 码头 侦察")
    gm(chat, "截止")
    for place in ("码头", "写字楼区"):
        gm(chat, f"改判 {roll_number(chat, f'{place}有没有路人')} 失败")
    gm(chat, "发布")
    gm(chat, "情报 林秋 沈岚 联络")
    gm(chat, "情报 林秋 苏白 联络")
    assert "今晚联手" in chat.private("甲", ".传信 1号 今晚联手")["乙"]

    heard = gm(chat, f"改判 {roll_number(chat, '林秋 发现 苏白')} 失败 确认")
    assert "不再生效" not in heard["甲"]
    assert "信｜林秋 → 苏白：今晚联手" in journal(chat, 2)
    assert "今晚联手" not in chat.heard["丙"]


def test_a_late_order_is_admitted_and_cases_keep_their_numbers():
    chat = war("甲乙丙")
    chat.ask("丙", ".行动 学校 干涉 炸掉变电站")
    gm(chat, "截止")
    number = case_number(chat, "沈岚")
    assert "来晚了" in chat.ask("甲", ".行动 公园 部署 布下结界")
    assert ".gm 补交 林秋" in gm(chat, "待办")[GM]

    assert "布下结界" in gm(chat, "补交 林秋")[GM]
    assert case_number(chat, "沈岚") == number != case_number(chat, "林秋")
    report = gm(chat, "发布")["甲"]
    assert "公园 部署" in report
    assert "按预设" not in report


def test_the_gm_writes_a_late_order_and_can_take_it_back():
    chat = war("甲乙丙")
    assert ".gm 代 林秋" in gm(chat, "补交 林秋")[GM]
    gm(chat, "截止")
    assert "没有迟交的行动" in gm(chat, "补交 林秋")[GM]
    gm(chat, "补交 林秋 教堂 侦察")
    assert "教堂 侦察" in gm(chat, "预览 林秋")[GM]
    gm(chat, "撤销")
    assert "图书馆 侦察" in gm(chat, "预览 林秋")[GM]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("names", [["沈岚", "苏白", "林秋"], ["苏白", "林秋", "沈岚"]])
def test_a_phase_is_reordered_before_or_after_it_was_played(names, closed):
    chat = war("甲乙丙")
    commands = ["排序 " + " ".join(names), "截止"]
    for command in reversed(commands) if closed else commands:
        gm(chat, command)
    assert [line.partition("｜")[0] for line in journal(chat, 1).splitlines() if "｜▷" in line] == names
