"""Forcing a roll, undoing, rolling back and amending, in a Grail War."""

import pytest

from tests.support.chat import GROUP
from tests.support.desk import case_number, field, finish_day, gm, journal, play_day, roll_number, rolls
from tests.support.grail import GM, choose, war
from tests.support.random_history import rewound, the_group, typed, withdrawn
from tests.support.said import Like, said, says, says_in_order


def finding(chat, who, whom):
    return roll_number(chat, "grail.log.find", who=who, whom=whom)


def seen_at_the_docks(text):
    return [one["figures"][0].facts["who"] for one in said(text, "grail.sighting", spot="码头")]


@pytest.fixture
def scouts():
    """林秋 and 苏白 both scout the docks and know each other. Only 林秋 finds the other."""
    chat = war("甲乙丙")
    gm(chat, "情报 林秋 苏白")
    gm(chat, "情报 苏白 林秋")
    chat.ask("甲", ".行动 码头 侦察")
    assert "乙" not in gm(chat, "截止").chats
    assert [roll["success"] for roll in rolls(chat, 1) if roll["label"] == Like("grail.log.find")] == [
        True,
        False,
    ]
    return chat


def test_a_failed_scout_roll_forced_to_succeed_offers_the_follow_up(scouts):
    chat, before = scouts, rolls(scouts, 1)
    number = finding(chat, "苏白", "林秋")
    heard = gm(chat, f"改判 {number} 成功 他早有准备")
    assert says(heard["乙"], "grail.approach.option", manner="突袭", whom="林秋")
    assert says(heard[GM], "gm.roll", number=number, forced=True)
    assert says(heard[GM], "gm.rewind_done", unfinished=True, waiting=["林秋", "苏白"])
    assert heard.chats == {GM, "乙"}
    assert "他早有准备" not in heard["乙"]
    after = rolls(chat, 1)
    assert [roll["number"] for roll in before if roll not in after] == [number]


def test_an_answer_already_given_is_not_asked_for_again(scouts):
    chat = scouts
    choose(chat, "甲", "grail.approach.stay_hidden")
    assert "甲" not in gm(chat, f"改判 {finding(chat, '苏白', '林秋')} 成功").chats
    assert says(choose(chat, "乙", "grail.approach.stay_hidden")[GM], "grail.review")


def test_a_question_that_falls_away_is_withdrawn_and_the_gm_is_told_who_saw_it(scouts):
    chat = scouts
    heard = gm(chat, f"改判 {finding(chat, '林秋', '苏白')} 失败")
    assert "苏白" in seen_at_the_docks(withdrawn(heard["甲"]))
    assert says(heard["甲"], "gm.question_withdrawn", changed=False)
    assert says(heard[GM], "gm.rewind_done", misinformed=["林秋"], unfinished=False)
    assert says(heard[GM], "grail.review")
    assert says(chat.ask("甲", ".选 3"), "core.nothing_to_choose")


def test_a_correction_leaves_what_still_holds_though_it_now_waits_for_the_report(scouts):
    told = gm(scouts, f"改判 {finding(scouts, '林秋', '苏白')} 失败")["甲"]
    assert "苏白" in seen_at_the_docks(withdrawn(told)) and not says(withdrawn(told), "grail.sets_out")

    chat = war()
    gm(chat, "改 林秋 生命 80")
    wound = {"who": "林秋", "field": "生命", "before": "100", "after": "80"}
    assert says(gm(chat, "改 林秋的从者 生命 0")["甲"], "grail.desk.change", **wound)
    told = gm(chat, "撤销")["甲"]
    assert says(withdrawn(told), "grail.own_loss", kind="servant", faded=False)
    assert not says(told, "grail.desk.change", **wound)
    assert says(withdrawn(gm(chat, "撤销")["甲"]), "grail.adjusted", change=Like("grail.desk.change", **wound))


def test_an_extension_is_not_withdrawn_as_a_result(scouts):
    assert says(gm(scouts, "延期 1小时")["甲"], "grail.extended", span="1小时")
    assert not says(gm(scouts, f"改判 {finding(scouts, '林秋', '苏白')} 失败")["甲"], "grail.extended")


def test_after_publication_only_the_affected_are_corrected_and_new_orders_stay(scouts):
    chat = scouts
    choose(chat, "甲", "grail.approach.stay_hidden")
    gm(chat, "发布")
    chat.ask("丙", ".行动 公园 部署 埋下一枚铜钱")
    gm(chat, f"改判 {finding(chat, '苏白', '林秋')} 成功 确认")
    choose(chat, "乙", "grail.approach.stay_hidden")
    heard = gm(chat, "发布")
    assert heard.chats <= {GM, GROUP, "乙"}
    assert says(
        heard[GROUP], "grail.progress.running", day=2, open=True, over=False, paused=False, deadline="2027-01-06 24:00"
    )
    assert "埋下一枚铜钱" in chat.ask("丙", ".行动")


@pytest.mark.parametrize(
    ("command", "key", "facts"),
    [
        ("改判", "gm.no_such_roll", {"number": None}),
        ("改判 9999 成功", "gm.no_such_roll", {"number": 9999}),
        ("改判 1 成功", "gm.bad_outcome", {"least": 1, "most": 6, "check": False}),
        ("改判 1 7", "gm.bad_outcome", {"least": 1, "most": 6}),
    ],
)
def test_a_wrong_roll_or_outcome_changes_nothing(command, key, facts):
    chat = war()
    before = chat.state
    assert says(gm(chat, command)[GM], key, **facts)
    assert chat.state == before


def test_forcing_a_sheet_die_tells_its_player():
    chat = war()
    number = roll_number(chat, "grail.log.attribute", 0, who="林秋", number=1)
    heard = gm(chat, f"改判 {number} 1 确认")
    assert field(chat, "林秋", "力量") == "1"
    assert says(heard["甲"], "gm.correction")
    assert heard.chats == {GM, "甲"}


def test_a_death_is_undone_after_publication():
    chat = war("甲乙丙")
    gm(chat, "改 林秋的从者 生命 0 误伤")
    assert says(play_day(chat)[GROUP], "grail.public_report", servants=2)
    chat.ask("乙", ".行动 公园 侦察")

    heard = gm(chat, "撤销 确认")
    assert heard.chats == {GM, GROUP, "甲"}
    assert "剩余从者：2" in withdrawn(heard[GROUP])
    assert says(heard[GROUP], "grail.public_report", servants=3)
    assert says(withdrawn(heard["甲"]), "grail.own_loss", kind="servant", faded=False)
    assert says_in_order(heard["甲"], Like("gm.correction"), Like("grail.report", day=1))
    assert says(heard[GM], "gm.rewind_done", misinformed=["林秋", the_group()], unfinished=False)
    assert len(chat.state.servants()) == 3
    assert says(chat.ask("乙", ".行动"), "grail.order", spot="文教区·公园", action="侦察")
    assert says(chat.ask("丙", ".日报 1"), "grail.public_report", day=1, servants=3)


def test_undo_takes_back_only_the_last_override():
    chat = war()
    gm(chat, "改 林秋 生命 50")
    gm(chat, "改 苏白 生命 60")
    gm(chat, "查 林秋")
    last = typed("gm 改", "苏白 生命 60")
    assert says(gm(chat, "撤销 2")[GM], "gm.undo_takes_nothing", last=last)
    assert rewound(gm(chat, "撤销")[GM], "gm.undone", what=last)
    assert (field(chat, "林秋", "生命"), field(chat, "苏白", "生命")) == ("50", "100")


def three_days():
    chat = war("甲乙丙")
    play_day(chat, 甲="码头 区域互动", 乙="公园 部署 布下结界")
    play_day(chat, 甲="教堂 干涉 敲响大钟", 丙="机场 区域互动")
    return chat


def test_two_days_rolled_back_give_identical_results_from_identical_orders():
    chat = three_days()
    thrown, units = [rolls(chat, day) for day in (1, 2)], chat.state.units
    assert says(gm(chat, "回档 1")[GM], "gm.preview")
    assert chat.state.day == 3

    assert says(gm(chat, "回档 1 确认")[GROUP], "gm.rolled_back", day=1)
    assert (chat.state.day, rolls(chat, 1)) == (1, [])
    gm(chat, "继续")
    finish_day(chat)
    assert "敲响大钟" in chat.ask("甲", ".行动")
    assert says(play_day(chat)["甲"], "grail.report", day=2)
    assert ([rolls(chat, day) for day in (1, 2)], chat.state.units) == (thrown, units)


def test_a_rollback_names_the_overrides_it_drops_and_is_itself_undone():
    chat = three_days()
    gm(chat, "改 林秋 令咒 1")
    gm(chat, "休息 2月1日")
    before = journal(chat, 2)
    assert says(gm(chat, "回档 1")[GM], "gm.would_roll_back", overrides=[typed("gm 改", "林秋 令咒 1")])
    gm(chat, "回档 1 确认")
    assert field(chat, "林秋", "令咒") == "3"
    assert "2027-02-01" in gm(chat, "休息")[GM]

    assert gm(chat, "撤销").chats == {GM, GROUP}
    assert (chat.state.day, chat.state.paused_at, field(chat, "林秋", "令咒")) == (3, None, "1")
    assert journal(chat, 2) == before


@pytest.mark.parametrize("command", ["回档", "回档 3", "回档 0 确认", "回档 昨天"])
def test_a_rollback_to_no_closed_day_lists_the_closed_ones(command):
    chat = war()
    play_day(chat)
    assert says(gm(chat, command)[GM], "gm.no_such_close", days=[1])


def test_a_replayed_letter_never_reaches_another_person():
    """Once 林秋 has not seen 苏白, "1号" is 沈岚, whom the GM puts him in touch with the next day."""
    chat = war("甲乙丙")
    chat.ask("甲", ".行动 码头 侦察")
    gm(chat, "截止")
    for place in ("码头", "写字楼区"):
        gm(chat, f"改判 {roll_number(chat, 'grail.log.crowd', place=place)} 失败")
    gm(chat, "发布")
    gm(chat, "情报 林秋 沈岚 联络")
    gm(chat, "情报 林秋 苏白 联络")
    assert "今晚联手" in chat.private("甲", ".传信 1号 今晚联手")["乙"]

    heard = gm(chat, f"改判 {finding(chat, '林秋', '苏白')} 失败 确认")
    assert not says(heard["甲"], "gm.lapsed")
    assert says(journal(chat, 2), "grail.log.letter", who="林秋", whom="苏白", text="今晚联手")
    assert "今晚联手" not in chat.heard["丙"]


def test_a_late_order_is_admitted_and_cases_keep_their_numbers():
    chat = war("甲乙丙")
    chat.ask("丙", ".行动 学校 干涉 炸掉变电站")
    gm(chat, "截止")
    number = case_number(chat, "沈岚")
    assert says(chat.ask("甲", ".行动 公园 部署 布下结界"), "grail.late")
    assert says(gm(chat, "待办")[GM], "grail.digest.late", who="林秋")

    assert "布下结界" in gm(chat, "补交 林秋")[GM]
    assert case_number(chat, "沈岚") == number != case_number(chat, "林秋")
    report = gm(chat, "发布")["甲"]
    assert says(report, "grail.sets_out", spot="文教区·公园", action="部署")
    assert not says(report, "grail.preset_used")


def test_the_gm_writes_a_late_order_and_can_take_it_back():
    chat = war("甲乙丙")
    assert says(gm(chat, "补交 林秋")[GM], "grail.desk.nothing_late", who="林秋", open=True)
    gm(chat, "截止")
    assert says(gm(chat, "补交 林秋")[GM], "grail.desk.nothing_late", who="林秋", open=False)
    gm(chat, "补交 林秋 教堂 侦察")
    assert says(gm(chat, "预览 林秋")[GM], "grail.sets_out", spot="城郊·教堂", action="侦察")
    gm(chat, "撤销")
    assert says(gm(chat, "预览 林秋")[GM], "grail.sets_out", spot="市中心·图书馆", action="侦察")


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("names", [["沈岚", "苏白", "林秋"], ["苏白", "林秋", "沈岚"]])
def test_a_phase_is_reordered_before_or_after_it_was_played(names, closed):
    chat = war("甲乙丙")
    commands = ["排序 " + " ".join(names), "截止"]
    for command in reversed(commands) if closed else commands:
        gm(chat, command)
    assert [one["who"] for one in said(journal(chat, 1), "grail.log.told", text=Like("grail.sets_out"))] == names
