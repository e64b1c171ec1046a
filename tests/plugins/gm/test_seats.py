"""Acting for a player, replacing one, simulated players, other GMs and spectators."""

import pytest

from tests.support.chat import GROUP, Chat
from tests.support.desk import field, gm, journal, play_day
from tests.support.grail import GM, choose, lobby, war


def test_the_gm_acts_for_a_player_who_gets_the_receipt():
    chat = war()
    heard = gm(chat, "代 林秋 。行动 码头 部署 布下结界")
    assert heard.chats == {GM, "甲"}
    assert "GM 替你发了一条指令" in heard["甲"]
    assert "码头 部署" in heard["甲"]
    assert gm(chat, "代 林秋 角色").chats == {GM}
    assert "作废" in gm(chat, "撤销")["甲"]
    assert "布下结界" not in chat.ask("甲", ".行动")


def test_the_gm_answers_for_a_player_by_the_numbers_that_the_gm_sees():
    chat = Chat()
    chat.group(GM, ".开团 圣杯 别处", "另一个群")
    chat.group(GM, ".开团 圣杯 冬木")
    for player, name in (("甲", "林秋"), ("乙", "苏白")):
        chat.group(player, ".报名")
        chat.ask(player, f".建卡 {name}\n.预设 码头 侦察")
    chat.ask(GM, ".切换 冬木\n.gm 开始\n.gm 开战 林秋 苏白")
    assert "\n102. " in gm(chat, "代 林秋 待办")[GM]
    assert "已选择：防御" in gm(chat, "代 林秋 选 102")["甲"]


def test_a_player_is_replaced_in_mid_battle():
    chat = war("甲乙丙")
    chat.ask("乙", ".战术 撤退 55")
    play_day(chat)
    gm(chat, "开战 林秋 苏白")
    chat.ask("甲", ".出招 迅击 技击 力击")
    chat.wait(minutes=110)

    invited = gm(chat, "换人 苏白 @戊")
    assert "苏白" not in invited["戊"]
    assert "不在任何团里" in chat.ask("戊", ".角色")
    assert "苏白" in chat.ask("乙", ".角色")

    heard = chat.private("戊", ".接受")
    for part in ("第1天报告", "生命低于55%", "你的预设", "请检查", "第1回合，请出招", "2027-01-04 13:50 前不回应"):
        assert part in heard["戊"]
    assert heard["戊"].count("请出招") == 1
    assert "召唤完成" in chat.ask("戊", ".收件箱 1")
    assert heard.chats == {GM, "乙", "戊"}
    for command in (".角色", ".收件箱", ".出招 防御 防御 防御", ".选 1", ".情报"):
        assert "不在任何团里" in chat.ask("乙", command)

    fought = chat.private("戊", ".出招 技击 迅击 力击")
    assert "— 第1回合 —" in fought["戊"]
    assert "乙" not in fought.chats

    gm(chat, "回档 1 确认")
    assert "苏白" in chat.ask("戊", ".角色")
    assert "不在任何团里" in chat.ask("乙", ".角色")
    assert "苏白（戊）" in gm(chat, "总览")[GM]


def test_an_invitation_is_declined_cancelled_or_replaced():
    chat = war()
    gm(chat, "换人 苏白 丙")
    assert "丙 谢绝了" in chat.private("丙", ".拒绝")[GM]
    gm(chat, "换人 苏白 丁")
    gm(chat, "换人 苏白 戊")
    gm(chat, "换人 苏白 取消")
    for account in "丙丁戊":
        assert "没有给你的邀请" in chat.ask(account, ".接受")


def test_of_two_invitations_the_newcomer_names_one():
    chat = war()
    chat.group("别人", ".开团 圣杯 别处", "另一个群")
    chat.private("别人", ".gm 移交 丙")
    gm(chat, "换人 苏白 丙")
    assert ".接受 1（冬木）\n.接受 2（别处）" in chat.ask("丙", ".接受")
    assert "你现在扮演「苏白」" in chat.ask("丙", ".接受 冬木")


@pytest.mark.parametrize("typed", ["10002", "@10002", "１０００２", "QQ10002"])
def test_an_account_is_typed_as_people_type_it(typed):
    chat = Chat()
    chat.group("10001", ".开团 圣杯")
    assert "不像一个可用的账号" in chat.ask("10001", ".gm 协管 小王")
    assert "你现在是本团的 GM" in chat.private("10001", f".gm 协管 {typed}")["10002"]


def test_a_latecomer_takes_an_npc_who_then_cannot_be_undone_away():
    chat = war()
    name = gm(chat, "补位")[GM].rpartition("、")[2]
    assert "没有玩家" in gm(chat, f"托管 {name} 取消")[GM]
    gm(chat, f"换人 {name} 丙")
    chat.ask("丙", ".接受")
    assert "已记录" in chat.ask("丙", ".行动 码头 侦察")
    assert len(chat.state.automated) == 4
    assert "已经有玩家接手" in gm(chat, "撤销")[GM]
    assert name in chat.ask("丙", ".角色")


@pytest.mark.parametrize(("who", "command"), [(GM, ".gm 托管 苏白 取消"), ("乙", ".取消托管")])
def test_a_simulated_player_stands_in_until_the_seat_is_taken_back(who, command):
    chat = war()
    assert ".取消托管" in gm(chat, "托管 苏白")["乙"]
    assert "〔还没交〕林秋\n" in gm(chat, "待办")[GM] + "\n"
    assert "请出招" not in gm(chat, "开战 林秋 苏白")["乙"]
    heard = chat.private(who, command)
    assert "托管已结束" in heard[GM]
    assert "托管已结束" in heard["乙"]
    assert "第2回合，请出招" in choose(chat, "甲", "技击")["乙"]


def test_a_co_gm_has_every_power_and_every_notice_until_removed():
    chat = war()
    assert "丙 成为协管" in gm(chat, "协管 丙")[GROUP]
    assert "GM：丙" in gm(chat, "协管")[GM]
    heard = chat.private("丙", ".gm 截止")
    assert "等你审核" in heard["丙"]
    assert "等你审核" in heard[GM]
    assert "丙 不再担任 GM" in gm(chat, "协管 丙 取消")[GROUP]
    assert "不在任何团里" in chat.ask("丙", ".gm 总览")
    assert "至少要有一位 GM" in gm(chat, f"协管 {GM} 取消")[GM]


def test_handing_over_waits_for_the_heir_and_leaves_a_spectator():
    chat = war()
    chat.ask("甲", ".问 有人吗？")
    gm(chat, "移交 丙")
    assert field(chat, "林秋", "生命") == "100"
    assert "GM 把 GM 交给了 丙" in chat.private("丙", ".接受")[GROUP]
    assert "有人吗" in chat.ask("丙", ".gm 待办")
    assert "用不了" in gm(chat, "总览")[GM]
    assert "收件箱是空的" not in chat.ask(GM, ".收件箱")
    assert "有人吗" not in chat.ask(GM, ".收件箱")


def test_handing_over_to_a_co_gm_is_immediate():
    chat = war()
    gm(chat, "协管 丙")
    assert "交给了 丙" in gm(chat, "移交 丙")[GROUP]


@pytest.mark.parametrize("command", ["协管 甲", "移交 甲", f"换人 林秋 {GM}"])
def test_nobody_holds_a_seat_and_the_gms_sight(command):
    chat = war()
    heard = gm(chat, command)
    assert "不能再当" in heard[GM]
    assert heard.chats == {GM}


def test_nor_one_after_the_other():
    chat = lobby("甲乙")
    chat.group("甲", ".退出")
    assert "当过玩家的账号不能再当 GM" in gm(chat, "协管 甲")[GM]
    gm(chat, "协管 丙")
    gm(chat, "协管 丙 取消")
    assert "当过 GM 的账号不能再当玩家" in chat.group("丙", ".报名")[GROUP]
    assert "当过 GM 的账号不能再当玩家" in gm(chat, "换人 乙 丙")[GM]


def test_an_invitation_does_not_outlast_a_change_of_role():
    chat = war()
    gm(chat, "换人 林秋 丙")
    gm(chat, "协管 丙")
    assert "没有给你的邀请" in chat.ask("丙", ".接受")


def test_one_account_holds_one_seat():
    chat = war()
    assert "已经在本团扮演一个角色" in gm(chat, "换人 林秋 乙")[GM]
    gm(chat, "换人 苏白 丙")
    chat.ask("丙", ".接受")
    assert "扮演过苏白" in gm(chat, "换人 林秋 乙")[GM]
    assert "「苏白」改由 丙 扮演" in journal(chat, 1)


def test_a_spectator_gets_the_public_report_and_nothing_else():
    chat = war()
    chat.group("丙", ".旁观")
    gm(chat, "私信 林秋 嘘")
    heard = play_day(chat, 甲="码头 部署 布下结界")
    assert heard["丙"] == heard[GROUP]
    for command in (".角色", ".情报", ".行动", ".gm 总览", ".gm 日志"):
        assert "用不了" in chat.ask("丙", command)
    for command in (".待办", ".收件箱", ".地图", ".进度", ".日报", ".选 1"):
        chat.ask("丙", command)
    for secret in ("林秋", "苏白", "结界", "嘘"):
        assert secret not in chat.heard["丙"]
    chat.group("丙", ".退出")
    assert "丙" not in play_day(chat).chats
