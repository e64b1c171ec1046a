"""The Grail GM's commands for the clock, rulings, reports, fields and staging."""

from unittest.mock import ANY

import pytest

from bot.messages import render
from tests.support.chat import GROUP
from tests.support.desk import body, case_number, field, gm, journal, play_day
from tests.support.grail import GM, lobby, war
from tests.support.said import Like, said, says, says_in_order


def deadline(chat):
    return said(chat.ask("甲", ".进度"), "grail.progress.running")[0]["deadline"]


def test_the_lobby_says_who_lacks_what_and_chases_them():
    chat = lobby()
    chat.ask("甲", ".建卡 林秋\n.预设 码头 侦察\n.背景 旧书店主")
    assert says(gm(chat, "待办")[GM], "grail.desk.todo", silent=["乙"])
    assert says(gm(chat, "开始")[GM], "grail.not_ready", lacking=[Like("grail.lacks", nickname="乙")])
    assert gm(chat, "催").chats == {GM, "乙"}
    assert field(chat, "林秋", "背景") == "旧书店主"
    chat.ask("乙", ".建卡 苏白\n.预设 学校 侦察")
    assert says(gm(chat, "待办")[GM], "grail.desk.todo", stage="lobby", silent=[])


def test_overview_todo_and_chasing_agree_on_who_is_missing():
    chat = war()
    chat.ask("甲", ".行动 公园 部署 埋下铜钱")
    overview = gm(chat, "总览")[GM]
    assert says(overview, "grail.desk.side", name="林秋", nickname="甲", submitted=True)
    assert says(overview, "grail.desk.side", name="苏白", nickname="乙", submitted=False)
    assert "埋下铜钱" in overview
    status = Like("grail.desk.status", period="orders", until="2027-01-04 24:00")
    assert says(
        gm(chat, "待办")[GM], "grail.desk.todo", status=status, yours=[Like("grail.case.line")], silent=["苏白"]
    )
    heard = gm(chat, "催")
    assert heard.chats == {GM, GROUP, "乙"}
    assert "苏白" not in heard[GROUP]


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["截止 22:00"], "2027-01-04 22:00"),
        (["截止 明天 ２０：３０"], "2027-01-05 20:30"),
        (["延期 3小时"], "2027-01-05 03:00"),
        (["休息 今天"], "2027-01-05 24:00"),
        (["延期 1天", "休息 1月5日"], "2027-01-06 24:00"),
        (["延期 2天", "休息 今天"], "2027-01-06 24:00"),
        (["房规 截止时刻 23:00"], "2027-01-04 23:00"),
        (["截止 昨晚", "延期 很久", "休息 改天"], "2027-01-04 24:00"),
    ],
)
def test_the_deadline_moves(commands, expected):
    chat = war()
    for command in commands:
        gm(chat, command)
    assert deadline(chat) == expected


def test_a_pause_stops_the_clock():
    chat = war()
    assert says(gm(chat, "暂停")[GROUP], "core.paused")
    assert chat.wait(days=3).chats == set()
    assert "截止：2027-01-07 24:00" in gm(chat, "继续")[GROUP]


def test_repeated_absence_is_flagged():
    chat = war()
    play_day(chat, 甲="图书馆 侦察")
    chat.ask("甲", ".行动 图书馆 侦察")
    told = gm(chat, "截止")[GM]
    assert says(told, "grail.digest.absent", who="苏白", days=2)
    assert not says(told, "grail.digest.absent", who="林秋")


@pytest.fixture
def customs():
    """林秋 deploys and 苏白 interferes, in different regions; 沈岚 will provoke in a third."""
    chat = war("甲乙丙")
    chat.ask("甲", ".行动 公园 部署 布下结界")
    chat.ask("乙", ".行动 码头 干涉 炸掉变电站")
    chat.ask("丙", ".行动 教堂 挑衅")
    told = gm(chat, "截止")
    assert "布下结界" in told[GM]
    assert says(told[GM], "core.prompt", default=Like("grail.case.proposal", action="干涉"))
    assert len([line for line in told.lines if line.kind == "prompt"]) == 1
    return chat


def test_a_ruling_sets_the_outcome_the_reach_and_effects(customs):
    chat = customs
    gm(chat, f"裁定 {case_number(chat, '林秋')} 生命-15 物品 急救包 结界反噬了你")
    heard = gm(chat, f"裁定 {case_number(chat, '苏白')} 全城 整座城市停电了")
    assert says(heard["丙"], "grail.interfere.tremor")
    assert "急救包" in field(chat, "林秋", "物品")
    assert says(journal(chat, 1), "grail.event.change", who="林秋", field="生命", amount=-15)
    assert "结界反噬了你" in gm(chat, "预览 林秋")[GM]
    assert "整座城市停电了" in gm(chat, "预览 苏白")[GM]


def test_the_proposals_stand_when_accepted_together(customs):
    assert says(gm(customs, "裁定 全部")[GM], "grail.desk.ruled_all", count=2)
    assert not says(gm(customs, "预览 沈岚")[GM], "grail.interfere.tremor")


def test_an_action_is_reclassified(customs):
    chat, number = customs, case_number(customs, "林秋")
    assert says(gm(chat, f"裁定 {number} 全城")[GM], "grail.desk.reach_needs_interference", number=number, reach="全城")
    gm(chat, f"裁定 {number} 改为 干涉 全城")
    gm(chat, "裁定 全部")
    sets_out = Like("grail.log.told", who="林秋", text=Like("grail.sets_out", spot="文教区·公园", action="干涉"))
    assert says_in_order(journal(chat, 1), Like("grail.log.phase", phase="干涉"), sets_out)


def test_two_deployments_that_clash_meet():
    chat = war()
    for player in "甲乙":
        chat.ask(player, ".行动 公园 部署 占住灵脉")
    gm(chat, "截止")
    gm(chat, f"裁定 {case_number(chat, '林秋')} 冲突 {case_number(chat, '苏白')}")
    heard = gm(chat, "裁定 全部")
    for player in "甲乙":
        assert says(heard[player], "core.choice", label=Like("grail.meeting.stance", stance="交谈"))


def test_an_undone_ruling_is_asked_for_again(customs):
    number = case_number(customs, "林秋")
    gm(customs, f"裁定 {number} 失败")
    (asked,) = said(gm(customs, "撤销")[GM], "core.prompt", question=Like("grail.case.line", number=number))
    assert asked["question"].facts["summary"].facts["who"].startswith("林秋")


def test_a_question_is_answered_by_its_number():
    chat = war()
    chat.ask("甲", ".问 结界挡得住使魔吗？")
    assert says(gm(chat, "裁定 2 挡得住")[GM], "grail.desk.bad_ruling", problem="number", numbers=[1])
    assert says(gm(chat, "裁定 1 挡得住")["甲"], "grail.case.answered", text="挡得住")
    assert "结界" not in gm(chat, "待办")[GM]


def test_what_is_previewed_is_what_is_published():
    chat = war()
    assert says(gm(chat, "发布")[GM], "grail.desk.cannot_publish", why="orders")
    gm(chat, "截止")
    gm(chat, "改稿 林秋 图书馆里只有翻书声。")
    gm(chat, "追加 群 教堂的钟敲了十三下。")
    previews = {chat_: gm(chat, f"预览 {name}")[GM] for chat_, name in (("甲", "林秋"), ("乙", "苏白"), (GROUP, "群"))}
    heard = gm(chat, "发布")
    for reader, preview in previews.items():
        (draft,) = said(preview, "grail.desk.draft", sent=[])
        assert render(draft["text"], "冬木") == (heard[GROUP] if reader == GROUP else body(heard[reader]))
    assert "只有翻书声" in heard["甲"]
    assert not says(heard["甲"], "grail.sets_out")
    assert "十三下" in heard[GROUP]


def test_a_name_that_begins_like_a_keyword_is_still_the_name():
    chat = war()
    gm(chat, "改 林秋 名字 群青")
    gm(chat, "改 苏白 名字 取消者")
    gm(chat, "改稿 群青 你的从者背叛了你。")
    gm(chat, "效果 取消者 诅咒 生命-5")
    assert field(chat, "取消者", "生命") == "95"
    heard = play_day(chat)
    assert ("背叛" in heard["甲"], "背叛" in heard[GROUP]) == (True, False)


def test_the_preview_marks_what_has_gone_out_with_a_prompt():
    chat = war()
    gm(chat, "开战 林秋 苏白")
    (draft,) = said(gm(chat, "预览 林秋")[GM], "grail.desk.draft")
    assert draft["sent"][0] == Like("grail.battle.begins", ambushed=False)
    assert not says(render(draft["text"]), "grail.battle.begins")


def test_the_journal_has_the_five_headings():
    chat = war()
    play_day(chat)
    headings = said(gm(chat, "日志")[GM], "grail.log.phase")
    assert [heading["phase"] for heading in headings] == ["侦察", "区域互动", "部署", "干涉", "挑衅"]


@pytest.mark.parametrize(
    ("who", "name", "typed", "expected"),
    [
        ("林秋", "生命", "-20 踩中陷阱", "80"),
        ("林秋", "生命", "＋５００", "100"),
        ("林秋", "生命", "150", "150"),
        ("林秋", "令咒", "+1", "4"),
        ("林秋", "魔力", "0", "0"),
        ("林秋", "物品", "无", "无"),
        ("林秋", "外貌", "戴 眼镜 | 变装", "戴 眼镜"),
        ("林秋", "额外胜利", "达成", "达成"),
        ("林秋的从者", "职阶", "archer", "Archer"),
        ("林秋的从者", "攻击", "100", "100"),
        ("林秋的从者", "技能", "骑乘、对魔力", "骑乘、对魔力"),
        ("林秋的从者", "生命上限", "1000", "1000"),
        ("急救包", "说明", "过期了", "过期了"),
    ],
)
def test_a_field_is_changed_and_changed_back(who, name, typed, expected):
    chat = war()
    before = field(chat, who, name)
    assert says(gm(chat, f"改 {who} {name} {typed}")[GM], "grail.desk.edited")
    assert field(chat, who, name) == expected
    gm(chat, "撤销")
    assert field(chat, who, name) == before


def test_the_reason_for_an_edit_is_for_the_journal_and_not_the_player():
    chat = war()
    gm(chat, "改 林秋 生命 -20 苏白的陷阱")
    assert "苏白的陷阱" in journal(chat, 1)
    report = play_day(chat)["甲"]
    assert says(report, "grail.desk.change", who="林秋", field="生命", before="100", after="80")
    assert "陷阱" not in report


@pytest.mark.parametrize(
    ("typed", "refusal", "valid"),
    [
        ("改 无名 生命 1", Like("grail.desk.no_such_character", names=["林秋", "苏白"]), ["林秋", "苏白"]),
        ("改 林秋 颜值 1", Like("grail.desk.no_such_field", typed="颜值"), ["生命", "生命上限"]),
        ("改 林秋 生命 很多", Like("grail.desk.bad_value", field="生命"), ["+N"]),
        ("改 林秋的从者 职阶 厨师", Like("grail.desk.bad_value", field="职阶"), ["Saber"]),
        ("改 林秋 物品 +光剑", Like("grail.desk.bad_value", field="物品"), ["急救包"]),
        ("查 林秋 颜值", Like("grail.desk.no_such_field", typed="颜值"), ["生命", "生命上限"]),
        ("房规 审核 也许", Like("core.bad_house_value", name="审核"), ["开、关"]),
        ("情报 林秋 苏白 星座", Like("grail.desk.bad_extent", typed="星座"), ["属性", "令咒"]),
        ("私信 无名 你好", Like("gm.no_such_character", names=["林秋", "苏白"]), ["林秋", "苏白"]),
        ("私信 林秋", Like("gm.nothing_to_say"), []),
        ("公告", Like("gm.nothing_to_say"), []),
        ("开战 林秋", Like("grail.desk.cannot_fight", why="one_side"), []),
        ("停战", Like("grail.desk.no_battle"), []),
        ("效果 月球 失重", Like("grail.desk.bad_effect"), []),
        ("代 林秋 收件箱", Like("gm.cannot_act", typed="收件箱"), []),
        ("代 林秋 gm 结束", Like("gm.cannot_act", typed="gm 结束"), []),
        ("飞", Like("lobby.help", gm=True), ["主持"]),
    ],
)
def test_a_wrong_word_is_refused_with_the_valid_ones_and_changes_nothing(typed, refusal, valid):
    chat = war()
    before = chat.state
    heard = gm(chat, typed)
    assert says_in_order(heard[GM], refusal)
    assert says_in_order(heard[GM], *valid)
    assert (heard.chats, chat.state) == ({GM}, before)


def test_a_battle_is_started_prolonged_and_stopped():
    chat = war("甲乙丙")
    heard = gm(chat, "开战 林秋 苏白 码头")
    assert heard.chats == {GM, "甲", "乙"}
    assert says(heard["甲"], "grail.declare.question", round=1)
    assert says(gm(chat, "待办")[GM], "grail.desk.todo", battles=[["港区·码头", 1, ANY]])
    assert says(gm(chat, "开战 林秋 沈岚")["丙"], "grail.declare.question")
    gm(chat, "续战")
    assert chat.state.battles[0].unlimited
    assert says(gm(chat, "停战")["乙"], "grail.battle.ends", why="stopped")
    assert (chat.state.battles, chat.state.prompts) == ([], [])


def test_a_delayed_effect_strikes_on_its_day_and_a_lasting_one_ends():
    chat = war()
    gm(chat, "效果 林秋 毒发 2天后 生命-30 胸口一阵绞痛。")
    gm(chat, "效果 码头 浓雾 被发现-20 持续1天 海雾吞没了码头。")
    first, second = play_day(chat), play_day(chat)
    assert ("绞痛" in first["甲"], "海雾" in first["乙"]) == (False, True)
    assert ("绞痛" in second["甲"], "海雾" in second["乙"]) == (True, False)
    assert field(chat, "林秋", "生命") == "70"
    assert says(gm(chat, "效果 移除 1")[GM], "grail.desk.mark_removed", number=1)


def test_knowledge_is_granted_to_one_side_and_taken_away():
    chat = war()
    heard = gm(chat, "情报 林秋 苏白 全部")
    assert heard.chats == {GM, "甲"}
    assert "苏白" in chat.ask("甲", ".情报")
    assert "林秋" not in chat.ask("乙", ".情报")
    gm(chat, "情报 林秋 苏白 无")
    assert "苏白" not in chat.ask("甲", ".情报")


def test_empty_seats_are_filled_and_characters_added():
    chat = war()
    gm(chat, "补位")
    assert len(chat.state.servants()) == 7
    assert says(gm(chat, "补位")[GM], "grail.desk.no_empty_seats")
    assert says(gm(chat, "加人 老周 跟随 林秋")["甲"], "grail.helper_joins", name="老周")
    receipt = chat.ask("甲", ".行动 老周 公园 侦察")
    assert says(receipt, "grail.order", who=Like("grail.company", leader="老周"), spot="文教区·公园", action="侦察")
    gm(chat, "加人 神父")
    assert says(gm(chat, "总览")[GM], "grail.desk.side", name="神父", nickname="NPC")


def test_an_announcement_and_a_private_word_reach_only_their_readers():
    chat = war()
    heard = gm(chat, "公告 今夜全城停电\n请点蜡烛")
    assert heard.chats == {GM, GROUP}
    assert "今夜全城停电\n│ 请点蜡烛" in heard[GROUP]
    heard = gm(chat, "私信 林秋 门外有脚步声")
    assert heard.chats == {GM, "甲"}
    assert "门外有脚步声" in heard["甲"]


def test_the_reveal_names_everyone_with_the_seed_and_the_digest():
    chat = war()
    gm(chat, "改 林秋 额外胜利条件 找到失踪的妹妹")
    servant = field(chat, "苏白的从者", "真名")
    reveal = gm(chat, "结束")[GROUP]
    for secret in ("甲", "林秋", servant, "找到失踪的妹妹"):
        assert secret in reveal
    assert says(reveal, "core.reveal", seed="test-1")
    assert says(reveal, "gm.digest")
    assert says(gm(chat, "查 林秋")[GM], "grail.unit", name="林秋", life=[100, 100])
    assert says(gm(chat, "撤销")[GM], "host.no_game", over=["冬木"])
