"""The lobby and the router, as a user meets them."""

import pytest

from bot.messages import render
from rules.core.text.notices import say
from tests.support.chat import GROUP, Chat
from tests.support.desk import body, gm, play_day
from tests.support.grail import GM, lobby, war
from tests.support.said import Like, said, says

OTHER = "另一个群"


def test_a_group_has_one_game_at_a_time():
    chat = Chat()
    assert says(chat.group("甲", ".报名")[GROUP], "host.no_game_here")
    assert "圣杯" in dict(said(chat.group(GM, ".开团")[GROUP], "lobby.which_ruleset")[0]["rulesets"])
    assert says(chat.ask(GM, ".开团 圣杯"), "host.group_only", command="开团")
    assert says(chat.group(GM, "。開團 聖杯 冬木")[GROUP], "lobby.opened", gm=GM)
    assert says(chat.group("甲", ".开团 命运")[GROUP], "lobby.already_open")
    assert says(chat.group("甲", ".开团 命运", OTHER)[OTHER], "lobby.opened", gm="甲")
    assert says(chat.group(GM, ".散团")[GROUP], "core.disbanded")
    assert says(chat.group("甲", ".开团 命运")[GROUP], "lobby.opened", gm="甲")


def test_joining_and_leaving_rerolls_nothing():
    chat = lobby()
    assert says(chat.group("甲", ".报名")[GROUP], "lobby.already_joined")
    assert says(chat.group(GM, ".报名")[GROUP], "lobby.gm_cannot_play")
    sheet = chat.ask("甲", ".建卡 林秋")
    assert says(chat.group("甲", ".退出")[GROUP], "lobby.left", name="甲")
    assert says(chat.ask("甲", ".角色"), "host.no_game")
    chat.group("甲", ".报名")
    assert chat.ask("甲", ".建卡 林秋") == sheet


def test_once_it_has_started_the_table_is_fixed():
    chat = war()
    assert says(chat.group("丙", ".报名")[GROUP], "lobby.closed")
    assert says(chat.group("甲", ".退出")[GROUP], "lobby.cannot_leave")
    assert says(chat.group(GM, ".退出")[GROUP], "lobby.gm_cannot_leave")


def test_an_admin_disbands_only_an_unstarted_or_abandoned_game():
    assert says(lobby().group("管理员", ".散团", admin=True)[GROUP], "core.disbanded")
    chat = war()
    gm(chat, "暂停")
    assert says(chat.group("管理员", ".散团 确认", admin=True)[GROUP], "lobby.cannot_disband")
    chat.wait(days=14)
    assert says(chat.group("甲", ".散团 确认")[GROUP], "lobby.cannot_disband")
    assert says(chat.group("管理员", ".散团", admin=True)[GROUP], "lobby.confirm_disband")
    assert says(chat.group("管理员", ".散团 确认", admin=True)[GROUP], "gm.digest")


@pytest.fixture
def two_games():
    """甲 is 林秋 in 冬木 and 叶澄 in 雪原."""
    chat = war()
    chat.group("别人", ".开团 圣杯 雪原", OTHER)
    for player, name in (("甲", "叶澄"), ("丙", "唐宁")):
        chat.group(player, ".报名", OTHER)
        chat.ask(player, f".切换 雪原\n.建卡 {name}\n.预设 机场 侦察")
    chat.private("别人", ".gm 开始")
    # Joining a further game clears the choice of one.
    chat.group("第三人", ".开团 命运 书页", "第三个群")
    chat.group("甲", ".旁观", "第三个群")
    return chat


def test_an_order_that_fits_two_games_waits_for_the_choice(two_games):
    chat = two_games
    asked = chat.ask("甲", ".行动 码头 部署 埋下铜钱")
    assert says(asked, "host.which_game", games=[[1, "冬木"], [2, "雪原"]])
    assert "书页" not in asked
    order = Like("grail.order", who=Like("grail.company", leader="叶澄"), text="埋下铜钱")
    plan = Like("core.lines", lines=[order, Like("grail.kind.plain")])
    assert says(chat.ask("甲", ".切换 2"), "grail.receipt", heading="recorded", day=1, plans=[plan])
    assert "铜钱" not in gm(chat, "总览")[GM]
    receipt = chat.ask("甲", ".行动 学校 侦察")
    assert says(receipt, "grail.receipt", heading="recorded") and "雪原" in receipt
    assert [2, "雪原", True] in said(chat.ask("甲", ".切换"), "lobby.your_games")[0]["games"]


def test_a_held_order_is_not_carried_out_hours_later(two_games):
    chat = two_games
    chat.ask("甲", ".行动 码头 部署 埋下铜钱")
    chat.wait(hours=2)
    assert says(chat.ask("甲", ".切换 冬木"), "lobby.held_too_long")
    assert "铜钱" not in gm(chat, "总览")[GM]


def test_a_choices_number_finds_its_own_game(two_games):
    chat = two_games
    assert "\n1. " in gm(chat, "开战 林秋 苏白")["甲"]
    assert "\n101. " in chat.private("别人", ".gm 开战 叶澄 唐宁")["甲"]
    chat.ask("甲", ".切换 冬木")
    for typed, game in ((".选 101", "雪原"), ("选1", "冬木")):
        reply = chat.ask("甲", typed)
        assert reply.startswith(f"【{game}】") and says(reply, "core.chosen")


def test_a_command_that_fits_one_game_needs_no_choice():
    chat = war()
    chat.group("甲", ".开团 圣杯 雪原", OTHER)
    overview, receipt = chat.ask("甲", ".gm 总览"), chat.ask("甲", ".行动 码头 侦察")
    assert says(overview, "grail.desk.overview") and "雪原" in overview
    assert says(receipt, "grail.receipt", heading="recorded") and "冬木" in receipt


def test_each_group_hears_only_of_its_own_game(two_games):
    chat = two_games
    assert OTHER not in play_day(chat).chats
    assert says(chat.group("甲", ".进度")[GROUP], "grail.progress.running", day=2)
    assert says(chat.group("甲", ".进度", OTHER)[OTHER], "grail.progress.running", day=1)
    assert says(chat.group("甲", ".日报", OTHER)[OTHER], "lobby.no_report", day=None)


@pytest.mark.parametrize("secret", [".行动 码头 部署 埋下铜钱", ".角色", ".收件箱", ".选 1", ".传信 1号 铜钱"])
@pytest.mark.parametrize("group", [GROUP, "无关的群"])
def test_a_secret_typed_in_a_group_is_neither_done_nor_echoed(secret, group):
    chat = war()
    before = chat.state
    heard = chat.group("甲", secret, group)
    assert heard.chats == {"甲"}
    assert says(heard["甲"], "host.secret_in_group")
    assert "铜钱" not in heard["甲"]
    assert chat.state == before


def test_a_public_command_in_the_group_shows_a_player_nothing_of_their_own():
    chat = war()
    play_day(chat)
    assert chat.group("甲", ".地图")[GROUP] == chat.group("路人", ".地图")[GROUP]


@pytest.mark.parametrize("chatter", ["今晚谁去码头", ".jrrp", "。。。", ".gmail 登不上", "/ra 侦查", "行动 码头 侦察"])
def test_a_group_gets_silence_for_what_is_not_ours(chatter):
    assert war().group("甲", chatter).chats == set()


def test_a_command_shown_as_an_example_in_the_group_is_not_carried_out():
    chat = lobby()
    assert chat.group(GM, "不想玩了就发\n.散团").chats == set()
    assert says(chat.group(GM, ".散团")[GROUP], "core.disbanded")


def test_an_unknown_command_in_private_gets_help():
    assert says(war().ask("甲", ".跳舞"), "host.unknown_command")


def test_a_bare_number_answers_the_open_question():
    chat = war()
    chat.ask(GM, ".gm 开战 林秋 苏白")
    chat.ask("甲", "2点见")
    assert says(chat.ask("甲", ".待办"), "grail.declare.question")
    assert says(chat.ask("甲", "２"), "core.chosen")


def test_a_refusal_says_whether_the_role_or_the_rules_are_wrong():
    chat = war()
    assert says(chat.ask("甲", ".gm 总览"), "host.not_yours", who="GM", other_rules=False)
    assert says(chat.ask(GM, ".行动 码头 侦察"), "host.not_yours", who="玩家", other_rules=False)
    assert says(chat.ask("甲", ".保留 1 2"), "host.not_yours", other_rules=True)


@pytest.mark.parametrize("typed", [".帮助 行动", ".规则 侦察", ".切换 冬木", ".切换 1", ".gm", ".gm 延期"])
def test_a_full_stop_changes_nothing(typed):
    chat = war()
    reply = chat.ask(GM, typed)
    assert chat.ask(GM, typed + "。") == reply


@pytest.mark.parametrize(
    "typed",
    [
        "。行动 码头 侦察",
        "/行动 码头 侦察",
        "行动 码头 侦察",
        "．行動　碼頭　偵察",
        "  . 行动：码头，侦查",
        ".行动码头侦察",
        ".行动 侦察 2a",
        "\ufeff.行动 ２Ａ 侦察\r\n",
    ],
)
def test_an_order_reads_the_same_however_it_is_typed(typed):
    chat = war()
    assert chat.ask("甲", typed) == chat.ask("甲", ".行动 码头 侦察")


@pytest.mark.parametrize("typed", ["。GM 查 林秋 生命", "gm查林秋生命", "／ｇｍ　查：林秋，生命", ".Gm 查 林秋的生命"])
def test_so_does_a_gms_command(typed):
    assert war().ask(GM, typed) == "【冬木】" + render(say("grail.field", name="生命", value="100"))


def test_a_later_line_is_a_command_only_with_a_prefix():
    chat = war()
    answer = chat.ask("甲", ".行动 码头 部署 布下结界\n就绪之后再撤\n.承伤 关")
    assert "布下结界\n│ 就绪之后再撤" in answer
    assert says(answer, "grail.takes_hits", on=False)


def commands_in(overview):
    return [name for _, names in said(overview, "lobby.help")[0]["topics"] for name in names]


def test_help_starts_with_what_a_newcomer_needs_and_keeps_to_the_game():
    chat = war()
    overview = chat.ask("甲", ".帮助")
    (topic, names), *_ = said(overview, "lobby.help")[0]["topics"]
    assert (topic, names[:2]) == ("开团", ["开团", "报名"])
    assert "出招" in commands_in(overview)
    assert "排队" not in commands_in(overview)
    assert says(chat.ask("甲", ".帮助 改判"), "lobby.help_detail", example=".gm 改判 12 成功")
    assert "gm 改判" in commands_in(gm(chat, "")[GM])
    assert "gm 改判" in commands_in(chat.ask("路人", ".帮助 gm"))


def test_reports_and_mail_can_be_fetched_again():
    chat = war()
    heard = play_day(chat)
    assert heard[GROUP] in chat.group("路人", ".日报 第1天")[GROUP]
    assert says(chat.ask("甲", ".日报 2"), "lobby.no_report", day=2)
    assert body(heard["甲"]) in chat.ask("甲", ".收件箱 2")
    assert says(chat.ask("甲", ".收件箱 9"), "lobby.no_mail", serial=9)
