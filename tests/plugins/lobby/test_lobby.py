"""The lobby and the router, as a user meets them."""

import pytest

from tests.support.chat import GROUP, Chat
from tests.support.desk import gm, play_day
from tests.support.grail import GM, lobby, war

OTHER = "另一个群"


def test_a_group_has_one_game_at_a_time():
    chat = Chat()
    assert "本群现在没有团" in chat.group("甲", ".报名")[GROUP]
    assert ".开团 圣杯 团名" in chat.group(GM, ".开团")[GROUP]
    assert "请在群里发 .开团" in chat.ask(GM, ".开团 圣杯")
    assert "开团了" in chat.group(GM, "。開團 聖杯 冬木")[GROUP]
    assert "已经有一个团" in chat.group("甲", ".开团 命运")[GROUP]
    assert "开团了" in chat.group("甲", ".开团 命运", OTHER)[OTHER]
    assert "已解散" in chat.group(GM, ".散团")[GROUP]
    assert "开团了" in chat.group("甲", ".开团 命运")[GROUP]


def test_joining_and_leaving_rerolls_nothing():
    chat = lobby()
    assert "已经报过名" in chat.group("甲", ".报名")[GROUP]
    assert "不能同时当玩家" in chat.group(GM, ".报名")[GROUP]
    sheet = chat.ask("甲", ".建卡 林秋")
    assert "已退出" in chat.group("甲", ".退出")[GROUP]
    assert "不在任何团里" in chat.ask("甲", ".角色")
    chat.group("甲", ".报名")
    assert chat.ask("甲", ".建卡 林秋") == sheet


def test_once_it_has_started_the_table_is_fixed():
    chat = war()
    assert "不能再报名" in chat.group("丙", ".报名")[GROUP]
    assert "换人或托管" in chat.group("甲", ".退出")[GROUP]
    assert ".gm 移交" in chat.group(GM, ".退出")[GROUP]


def test_an_admin_disbands_only_an_unstarted_or_abandoned_game():
    assert "已解散" in lobby().group("管理员", ".散团", admin=True)[GROUP]
    chat = war()
    gm(chat, "暂停")
    assert "只有 GM 可以散团" in chat.group("管理员", ".散团 确认", admin=True)[GROUP]
    chat.wait(days=14)
    assert "只有 GM 可以散团" in chat.group("甲", ".散团 确认")[GROUP]
    assert ".散团 确认" in chat.group("管理员", ".散团", admin=True)[GROUP]
    assert "战记摘要" in chat.group("管理员", ".散团 确认", admin=True)[GROUP]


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
    assert ".切换 1（冬木）\n.切换 2（雪原）" in asked
    assert "书页" not in asked
    assert "已记录｜雪原 第1天\n叶澄" in chat.ask("甲", ".切换 2")
    assert "铜钱" not in gm(chat, "总览")[GM]
    assert "已记录｜雪原" in chat.ask("甲", ".行动 学校 侦察")
    assert "2. 雪原（当前）" in chat.ask("甲", ".切换")


def test_a_held_order_is_not_carried_out_hours_later(two_games):
    chat = two_games
    chat.ask("甲", ".行动 码头 部署 埋下铜钱")
    chat.wait(hours=2)
    assert "隔得太久，没有执行" in chat.ask("甲", ".切换 冬木")
    assert "铜钱" not in gm(chat, "总览")[GM]


def test_a_choices_number_finds_its_own_game(two_games):
    chat = two_games
    assert "\n1. " in gm(chat, "开战 林秋 苏白")["甲"]
    assert "\n101. " in chat.private("别人", ".gm 开战 叶澄 唐宁")["甲"]
    chat.ask("甲", ".切换 冬木")
    assert chat.ask("甲", ".选 101").startswith("【雪原】已选择")
    assert chat.ask("甲", "选1").startswith("【冬木】已选择")


def test_a_command_that_fits_one_game_needs_no_choice():
    chat = war()
    chat.group("甲", ".开团 圣杯 雪原", OTHER)
    assert "总览｜雪原" in chat.ask("甲", ".gm 总览")
    assert "已记录｜冬木" in chat.ask("甲", ".行动 码头 侦察")


def test_each_group_hears_only_of_its_own_game(two_games):
    chat = two_games
    assert OTHER not in play_day(chat).chats
    assert "第2天" in chat.group("甲", ".进度")[GROUP]
    assert "第1天" in chat.group("甲", ".进度", OTHER)[OTHER]
    assert "还没有日报" in chat.group("甲", ".日报", OTHER)[OTHER]


@pytest.mark.parametrize("secret", [".行动 码头 部署 埋下铜钱", ".角色", ".收件箱", ".选 1", ".传信 1号 铜钱"])
@pytest.mark.parametrize("group", [GROUP, "无关的群"])
def test_a_secret_typed_in_a_group_is_neither_done_nor_echoed(secret, group):
    chat = war()
    before = chat.state
    heard = chat.group("甲", secret, group)
    assert heard.chats == {"甲"}
    assert "我没有执行" in heard["甲"]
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
    assert "已解散" in chat.group(GM, ".散团")[GROUP]


def test_an_unknown_command_in_private_gets_help():
    assert ".帮助" in war().ask("甲", ".跳舞")


def test_a_bare_number_answers_nothing_and_is_shown_how():
    chat = war()
    chat.ask(GM, ".gm 开战 林秋 苏白")
    assert "请发 .选 2" in chat.ask("甲", "２")
    assert "请出招" in chat.ask("甲", ".待办")
    assert ".选" not in chat.ask("甲", "2点见")


def test_a_refusal_says_whether_the_role_or_the_rules_are_wrong():
    chat = war()
    assert "只有本团的GM可以用" in chat.ask("甲", ".gm 总览")
    assert "只有本团的玩家可以用" in chat.ask(GM, ".行动 码头 侦察")
    assert "不是这种规则的指令" in chat.ask("甲", ".保留 1 2")


@pytest.mark.parametrize("typed", [".帮助 行动", ".规则 侦察", ".切换 冬木", ".切换 1", ".gm", ".gm 延期"])
def test_a_full_stop_changes_nothing(typed):
    chat = war()
    reply = chat.ask(GM, typed)
    assert chat.ask(GM, typed + "。") == reply and "「」" not in reply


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
    assert war().ask(GM, typed) == "【冬木】生命：100"


def test_a_later_line_is_a_command_only_with_a_prefix():
    chat = war()
    answer = chat.ask("甲", ".行动 码头 部署 布下结界\n就绪之后再撤\n.承伤 关")
    assert "布下结界\n就绪之后再撤" in answer
    assert "承伤：关" in answer


def test_help_starts_with_what_a_newcomer_needs_and_keeps_to_the_game():
    chat = war()
    overview = chat.ask("甲", ".帮助")
    assert "\n〔开团〕.开团 .报名" in overview
    assert ".出招" in overview
    assert ".排队" not in overview
    assert "例：.gm 改判 12 成功" in chat.ask("甲", ".帮助 改判")
    assert ".gm 改判" in gm(chat, "")[GM]
    assert ".gm 改判" in chat.ask("路人", ".帮助 gm")


def test_reports_and_mail_can_be_fetched_again():
    chat = war()
    heard = play_day(chat)
    assert heard[GROUP] in chat.group("路人", ".日报 第1天")[GROUP]
    assert "没有第2天的日报" in chat.ask("甲", ".日报 2")
    assert heard["甲"].partition("\n（收件箱")[0] in chat.ask("甲", ".收件箱 2")
    assert "没有 #9" in chat.ask("甲", ".收件箱 9")
