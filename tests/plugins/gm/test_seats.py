"""Acting for a player, replacing one, simulated players, other GMs and spectators."""

import pytest

from tests.support.chat import GROUP, Chat
from tests.support.desk import field, gm, journal, play_day
from tests.support.grail import GM, choose, lobby, war
from tests.support.said import Like, said, says


def test_the_gm_acts_for_a_player_who_gets_the_receipt():
    chat = war()
    heard = gm(chat, "代 林秋 。行动 码头 部署 布下结界")
    assert heard.chats == {GM, "甲"}
    assert says(heard["甲"], "gm.acted_for_you", receipts=[Like("grail.receipt", heading="recorded")])
    assert says(heard["甲"], "grail.order", spot="港区·码头", action="部署")
    assert gm(chat, "代 林秋 角色").chats == {GM}
    assert "│ 布下结界" in said(gm(chat, "撤销")["甲"], "gm.correction")[0]["lines"]
    assert "布下结界" not in chat.ask("甲", ".行动")


def test_the_gm_answers_for_a_player_by_the_numbers_that_the_gm_sees():
    chat = Chat()
    chat.group(GM, ".开团 圣杯 别处", "另一个群")
    chat.group(GM, ".开团 圣杯 冬木")
    for player, name in (("甲", "林秋"), ("乙", "苏白")):
        chat.group(player, ".报名")
        chat.ask(player, f".建卡 {name}\n.预设 码头 侦察")
    chat.ask(GM, ".切换 冬木\n.gm 开始\n.gm 开战 林秋 苏白")
    listed = gm(chat, "代 林秋 待办")[GM]
    assert "\n2. " in listed
    (second,) = said(listed, "core.choice", number=2)
    assert says(gm(chat, "代 林秋 选 2")["甲"], "core.chosen", label=second["label"])


def test_a_player_is_replaced_in_mid_battle():
    chat = war("甲乙丙")
    chat.ask("乙", ".战术 撤退 55")
    play_day(chat)
    gm(chat, "开战 林秋 苏白")
    chat.ask("甲", ".出招 迅击 技击 力击")
    chat.wait(minutes=110)

    invited = gm(chat, "换人 苏白 @戊")
    assert "苏白" not in invited["戊"]
    assert says(chat.ask("戊", ".角色"), "host.no_game")
    assert "苏白" in chat.ask("乙", ".角色")

    heard = chat.private("戊", ".接受")
    assert says(heard["戊"], "grail.report", day=1)
    assert says(heard["戊"], "grail.tactics.lines", retreat=55)
    assert says(heard["戊"], "grail.presets", changed=False)
    assert says(heard["戊"], "gm.review_orders")
    assert says(heard["戊"], "core.prompt", due="2027-01-04 15:50")
    assert [question["round"] for question in said(heard["戊"], "grail.declare.question")] == [1]
    assert says(chat.ask("戊", ".收件箱 1"), "grail.summoned", summoned=True)
    assert heard.chats == {GM, "乙", "戊"}
    for command in (".角色", ".收件箱", ".出招 防御 防御 防御", ".选 1", ".情报"):
        assert says(chat.ask("乙", command), "host.no_game")

    fought = chat.private("戊", ".出招 技击 迅击 力击")
    assert says(fought["戊"], "grail.battle.round", round=1)
    assert "乙" not in fought.chats

    gm(chat, "回档 1 确认")
    assert "苏白" in chat.ask("戊", ".角色")
    assert says(chat.ask("乙", ".角色"), "host.no_game")
    assert says(gm(chat, "总览")[GM], "grail.desk.side", name="苏白", nickname="戊")


def test_an_invitation_is_declined_cancelled_or_replaced():
    chat = war()
    gm(chat, "换人 苏白 丙")
    assert says(chat.private("丙", ".拒绝")[GM], "gm.declined", account="丙")
    gm(chat, "换人 苏白 丁")
    gm(chat, "换人 苏白 戊")
    gm(chat, "换人 苏白 取消")
    for account in "丙丁戊":
        assert says(chat.ask(account, ".接受"), "gm.which_offer", offers=[])


def test_of_two_invitations_the_newcomer_names_one():
    chat = war()
    chat.group("别人", ".开团 圣杯 别处", "另一个群")
    chat.private("别人", ".gm 移交 丙")
    gm(chat, "换人 苏白 丙")
    assert says(chat.ask("丙", ".接受"), "gm.which_offer", command="接受", offers=[[1, "冬木"], [2, "别处"]])
    assert says(chat.ask("丙", ".接受 冬木"), "gm.welcome", name="苏白")


@pytest.mark.parametrize("typed", ["10002", "@10002", "１０００２", "QQ10002"])
def test_an_account_is_typed_as_people_type_it(typed):
    chat = Chat()
    chat.group("10001", ".开团 圣杯")
    assert says(chat.ask("10001", ".gm 协管 小王"), "gm.bad_account", typed="小王")
    assert says(chat.private("10001", f".gm 协管 {typed}")["10002"], "gm.invitation")


def test_a_latecomer_takes_an_npc_who_then_cannot_be_undone_away():
    chat = war()
    name = said(gm(chat, "补位")[GM], "grail.desk.filled")[0]["names"][-1]
    assert says(gm(chat, f"托管 {name} 取消")[GM], "gm.nobody_to_take_back", name=name)
    gm(chat, f"换人 {name} 丙")
    chat.ask("丙", ".接受")
    assert says(chat.ask("丙", ".行动 码头 侦察"), "grail.receipt", heading="recorded")
    assert len(chat.state.automated) == 4
    assert says(gm(chat, "撤销")[GM], "gm.would_unseat", name=name)
    assert name in chat.ask("丙", ".角色")


@pytest.mark.parametrize(
    ("who", "command", "other", "news"),
    [(GM, ".gm 托管 苏白 取消", "乙", "gm.yours_again"), ("乙", ".取消托管", GM, "gm.came_back")],
)
def test_a_simulated_player_stands_in_until_the_seat_is_taken_back(who, command, other, news):
    chat = war()
    assert says(gm(chat, "托管 苏白")["乙"], "gm.you_are_automated")
    assert says(gm(chat, "待办")[GM], "grail.desk.todo", silent=["林秋"])
    assert not says(gm(chat, "开战 林秋 苏白")["乙"], "grail.declare.question")
    heard = chat.private(who, command)
    assert says(heard[who], "gm.taken_back", name="苏白")
    assert says(heard[other], news)
    fought = choose(chat, "甲", "grail.declare.option", plays="技击 迅击 力击")
    assert says(fought["乙"], "grail.declare.question", round=2)


def test_a_co_gm_has_every_power_and_every_notice_until_removed():
    chat = war()
    gm(chat, "协管 丙")
    assert says(chat.private("丙", ".接受")[GROUP], "gm.gm_added", name="丙")
    assert says(gm(chat, "协管")[GM], "gm.table_row", role="gm", nickname="丙")
    heard = chat.private("丙", ".gm 截止")
    assert says(heard["丙"], "grail.review")
    assert says(heard[GM], "grail.review")
    assert says(gm(chat, "协管 丙 取消")[GROUP], "gm.gm_removed", name="丙")
    assert says(chat.ask("丙", ".gm 总览"), "host.no_game")
    assert says(gm(chat, f"协管 {GM} 取消")[GM], "gm.last_gm")


def test_handing_over_waits_for_the_heir_and_leaves_a_spectator():
    chat = war()
    chat.ask("甲", ".问 有人吗？")
    gm(chat, "移交 丙")
    assert field(chat, "林秋", "生命") == "100"
    assert says(chat.private("丙", ".接受")[GROUP], "gm.handed_over", old=GM, new="丙")
    assert "有人吗" in chat.ask("丙", ".gm 待办")
    assert says(gm(chat, "总览")[GM], "host.not_yours")
    assert says(chat.ask(GM, ".收件箱"), "lobby.inbox")
    assert "有人吗" not in chat.ask(GM, ".收件箱")


def test_handing_over_to_a_co_gm_is_immediate():
    chat = war()
    gm(chat, "协管 丙")
    chat.ask("丙", ".接受")
    assert says(gm(chat, "移交 丙")[GROUP], "gm.handed_over", new="丙")


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("协管 甲", "lobby.player_cannot_gm"),
        ("移交 甲", "lobby.player_cannot_gm"),
        (f"换人 林秋 {GM}", "lobby.gm_cannot_sit"),
    ],
)
def test_nobody_holds_a_seat_and_the_gms_sight(command, refusal):
    chat = war()
    heard = gm(chat, command)
    assert says(heard[GM], refusal)
    assert heard.chats == {GM}


def test_nor_one_after_the_other():
    chat = lobby("甲乙")
    chat.group("甲", ".退出")
    assert says(gm(chat, "协管 甲")[GM], "lobby.player_cannot_gm")
    gm(chat, "协管 丙")
    chat.ask("丙", ".接受")
    gm(chat, "协管 丙 取消")
    assert says(chat.group("丙", ".报名")[GROUP], "lobby.gm_cannot_sit")
    assert says(gm(chat, "换人 乙 丙")[GM], "lobby.gm_cannot_sit")


def test_an_invitation_does_not_outlast_a_change_of_role():
    chat = war()
    gm(chat, "换人 林秋 丙")
    gm(chat, "协管 丙")
    assert says(chat.ask("丙", ".接受"), "gm.you_are_gm")
    assert says(chat.ask("丙", ".接受"), "gm.which_offer", offers=[])


def test_one_account_holds_one_seat():
    chat = war()
    assert says(gm(chat, "换人 林秋 乙")[GM], "gm.already_seated")
    gm(chat, "换人 苏白 丙")
    chat.ask("丙", ".接受")
    assert says(gm(chat, "换人 林秋 乙")[GM], "gm.knows_another_seat", names=["苏白"])
    assert says(journal(chat, 1), "gm.taken_over", name="苏白", player="丙")


def test_a_spectator_gets_the_public_report_and_nothing_else():
    chat = war()
    chat.group("丙", ".旁观")
    gm(chat, "私信 林秋 嘘")
    heard = play_day(chat, 甲="码头 部署 布下结界")
    assert heard["丙"] == heard[GROUP]
    for command in (".角色", ".情报", ".行动", ".gm 总览", ".gm 日志"):
        assert says(chat.ask("丙", command), "host.not_yours")
    for command in (".待办", ".收件箱", ".地图", ".进度", ".日报", ".选 1"):
        chat.ask("丙", command)
    for secret in ("林秋", "苏白", "结界", "嘘"):
        assert secret not in chat.heard["丙"]
    chat.group("丙", ".退出")
    assert "丙" not in play_day(chat).chats
