"""The Grail GM's commands for the clock, rulings, reports, fields and staging."""

import re

import pytest

from tests.support.chat import GROUP
from tests.support.desk import case_number, field, gm, journal, play_day
from tests.support.grail import GM, lobby, war


def deadline(chat):
    return re.search("截止：(.*)", chat.ask("甲", ".进度"))[1]


def test_the_lobby_says_who_lacks_what_and_chases_them():
    chat = lobby()
    chat.ask("甲", ".建卡 林秋\n.预设 码头 侦察\n.背景 旧书店主")
    assert "〔还没交〕乙" in gm(chat, "待办")[GM]
    assert "乙" in gm(chat, "开始")[GM]
    assert gm(chat, "催").chats == {GM, "乙"}
    assert field(chat, "林秋", "背景") == "旧书店主"
    chat.ask("乙", ".建卡 苏白\n.预设 学校 侦察")
    assert ".gm 开始" in gm(chat, "待办")[GM]


def test_overview_todo_and_chasing_agree_on_who_is_missing():
    chat = war()
    chat.ask("甲", ".行动 公园 部署 埋下铜钱")
    overview = gm(chat, "总览")[GM]
    assert "■ 林秋（甲）已交" in overview
    assert "■ 苏白（乙）未交" in overview
    assert "埋下铜钱" in overview
    assert "截止：2027-01-04 24:00\n〔还没交〕苏白" in gm(chat, "待办")[GM]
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
    assert "已暂停" in gm(chat, "暂停")[GROUP]
    assert chat.wait(days=3).chats == set()
    assert "截止：2027-01-07 24:00" in gm(chat, "继续")[GROUP]


def test_repeated_absence_is_flagged():
    chat = war()
    play_day(chat, 甲="图书馆 侦察")
    chat.ask("甲", ".行动 图书馆 侦察")
    told = gm(chat, "截止")[GM]
    assert "苏白 已连续 2 天没交行动" in told
    assert "林秋 已连续" not in told


@pytest.fixture
def customs():
    """林秋 deploys and 苏白 interferes, in different regions; 沈岚 will provoke in a third."""
    chat = war("甲乙丙")
    chat.ask("甲", ".行动 公园 部署 布下结界")
    chat.ask("乙", ".行动 码头 干涉 炸掉变电站")
    chat.ask("丙", ".行动 教堂 挑衅")
    told = gm(chat, "截止")
    assert "布下结界" in told[GM]
    assert "默认：波及本区" in told[GM]
    assert len([line for line in told.lines if line.kind == "prompt"]) == 1
    return chat


def test_a_ruling_sets_the_outcome_the_reach_and_effects(customs):
    chat = customs
    gm(chat, f"裁定 {case_number(chat, '林秋')} 生命-15 物品 急救包 结界反噬了你")
    heard = gm(chat, f"裁定 {case_number(chat, '苏白')} 全城 整座城市停电了")
    assert "异动" in heard["丙"]
    assert "急救包" in field(chat, "林秋", "物品")
    assert "生命-15" in journal(chat, 1)
    assert "结界反噬了你" in gm(chat, "预览 林秋")[GM]
    assert "整座城市停电了" in gm(chat, "预览 苏白")[GM]


def test_the_proposals_stand_when_accepted_together(customs):
    assert "已按建议裁定 2 项" in gm(customs, "裁定 全部")[GM]
    assert "异动" not in gm(customs, "预览 沈岚")[GM]


def test_an_action_is_reclassified(customs):
    chat, number = customs, case_number(customs, "林秋")
    assert f".gm 裁定 {number} 改为 干涉 全城" in gm(chat, f"裁定 {number} 全城")[GM]
    gm(chat, f"裁定 {number} 改为 干涉 全城")
    gm(chat, "裁定 全部")
    assert re.search("【干涉】.*林秋｜▷.*公园 干涉", journal(chat, 1), re.DOTALL)


def test_two_deployments_that_clash_meet():
    chat = war()
    for player in "甲乙":
        chat.ask(player, ".行动 公园 部署 占住灵脉")
    gm(chat, "截止")
    gm(chat, f"裁定 {case_number(chat, '林秋')} 冲突 {case_number(chat, '苏白')}")
    heard = gm(chat, "裁定 全部")
    assert "交谈" in heard["甲"]
    assert "交谈" in heard["乙"]


def test_an_undone_ruling_is_asked_for_again(customs):
    number = case_number(customs, "林秋")
    gm(customs, f"裁定 {number} 失败")
    assert f"▶ #{number} 林秋" in gm(customs, "撤销")[GM]


def test_a_question_is_answered_by_its_number():
    chat = war()
    chat.ask("甲", ".问 结界挡得住使魔吗？")
    assert "现在有：1" in gm(chat, "裁定 2 挡得住")[GM]
    assert "GM 的答复：挡得住" in gm(chat, "裁定 1 挡得住")["甲"]
    assert "结界" not in gm(chat, "待办")[GM]


def test_what_is_previewed_is_what_is_published():
    chat = war()
    assert "还没截止" in gm(chat, "发布")[GM]
    gm(chat, "截止")
    gm(chat, "改稿 林秋 图书馆里只有翻书声。")
    gm(chat, "追加 群 教堂的钟敲了十三下。")
    previews = {chat_: gm(chat, f"预览 {name}")[GM] for chat_, name in (("甲", "林秋"), ("乙", "苏白"), (GROUP, "群"))}
    heard = gm(chat, "发布")
    for reader, preview in previews.items():
        assert preview.partition("━\n")[2] == heard[reader].partition("\n（收件箱")[0]
    assert "只有翻书声" in heard["甲"]
    assert "▷" not in heard["甲"]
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
    sent, _, coming = gm(chat, "预览 林秋")[GM].partition("〔将发出〕")
    assert "〔已发出，不能再改〕\n⚔ 战斗开始" in sent
    assert "战斗开始" not in coming


def test_the_journal_has_the_five_headings():
    chat = war()
    play_day(chat)
    assert re.findall("^【(.*)】$", gm(chat, "日志")[GM], re.MULTILINE) == ["侦察", "区域互动", "部署", "干涉", "挑衅"]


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
    assert "已修改" in gm(chat, f"改 {who} {name} {typed}")[GM]
    assert field(chat, who, name) == expected
    gm(chat, "撤销")
    assert field(chat, who, name) == before


def test_the_reason_for_an_edit_is_for_the_journal_and_not_the_player():
    chat = war()
    gm(chat, "改 林秋 生命 -20 苏白的陷阱")
    assert "苏白的陷阱" in journal(chat, 1)
    report = play_day(chat)["甲"]
    assert "100 → 80" in report
    assert "陷阱" not in report


@pytest.mark.parametrize(
    ("typed", "valid"),
    [
        ("改 无名 生命 1", "林秋、苏白"),
        ("改 林秋 颜值 1", "生命、生命上限"),
        ("改 林秋 生命 很多", "+N"),
        ("改 林秋的从者 职阶 厨师", "Saber"),
        ("改 林秋 物品 +光剑", "急救包"),
        ("查 林秋 颜值", "生命、生命上限"),
        ("房规 审核 也许", "开、关"),
        ("情报 林秋 苏白 星座", "全部"),
        ("私信 无名 你好", "林秋、苏白"),
        ("私信 林秋", "请写上内容"),
        ("公告", "请写上内容"),
        ("开战 林秋", "至少要有两个阵营"),
        ("停战", "没有这样的战斗"),
        ("效果 月球 失重", "例："),
        ("代 林秋 收件箱", "不是可以代发"),
        ("代 林秋 gm 结束", "不是可以代发"),
        ("飞", "〔主持〕"),
    ],
)
def test_a_wrong_word_is_refused_with_the_valid_ones_and_changes_nothing(typed, valid):
    chat = war()
    before = chat.state
    heard = gm(chat, typed)
    assert valid in heard[GM]
    assert (heard.chats, chat.state) == ({GM}, before)


def test_a_battle_is_started_prolonged_and_stopped():
    chat = war("甲乙丙")
    heard = gm(chat, "开战 林秋 苏白 码头")
    assert heard.chats == {GM, "甲", "乙"}
    assert "第1回合，请出招" in heard["甲"]
    assert "〔战斗〕港区·码头 第1回合" in gm(chat, "待办")[GM]
    assert "请出招" in gm(chat, "开战 林秋 沈岚")["丙"]
    gm(chat, "续战")
    assert chat.state.battles[0].unlimited
    assert "战斗被 GM 中止" in gm(chat, "停战")["乙"]
    assert (chat.state.battles, chat.state.prompts) == ([], [])


def test_a_delayed_effect_strikes_on_its_day_and_a_lasting_one_ends():
    chat = war()
    gm(chat, "效果 林秋 毒发 2天后 生命-30 胸口一阵绞痛。")
    gm(chat, "效果 码头 浓雾 被发现-20 持续1天 海雾吞没了码头。")
    first, second = play_day(chat), play_day(chat)
    assert ("绞痛" in first["甲"], "海雾" in first["乙"]) == (False, True)
    assert ("绞痛" in second["甲"], "海雾" in second["乙"]) == (True, False)
    assert field(chat, "林秋", "生命") == "70"
    assert "已移除 #1" in gm(chat, "效果 移除 1")[GM]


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
    assert "都有人了" in gm(chat, "补位")[GM]
    assert "老周 加入了你的阵营" in gm(chat, "加人 老周 跟随 林秋")["甲"]
    assert "老周：文教区·公园 侦察" in chat.ask("甲", ".行动 老周 公园 侦察")
    gm(chat, "加人 神父")
    assert "■ 神父（NPC）" in gm(chat, "总览")[GM]


def test_an_announcement_and_a_private_word_reach_only_their_readers():
    chat = war()
    heard = gm(chat, "公告 今夜全城停电\n请点蜡烛")
    assert heard.chats == {GM, GROUP}
    assert "今夜全城停电\n请点蜡烛" in heard[GROUP]
    heard = gm(chat, "私信 林秋 门外有脚步声")
    assert heard.chats == {GM, "甲"}
    assert "门外有脚步声" in heard["甲"]


def test_the_reveal_names_everyone_with_the_seed_and_the_digest():
    chat = war()
    gm(chat, "改 林秋 额外胜利条件 找到失踪的妹妹")
    servant = field(chat, "苏白的从者", "真名")
    reveal = gm(chat, "结束")[GROUP]
    for secret in ("甲", "林秋", servant, "找到失踪的妹妹", "骰子种子：test-1", "战记摘要："):
        assert secret in reveal
    assert "生命" in gm(chat, "查 林秋")[GM]
    assert "已经结束" in gm(chat, "撤销")[GM]
