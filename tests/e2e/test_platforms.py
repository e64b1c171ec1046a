"""One bot on several platforms, whose ids are alike."""

import re

import pytest
from pylibob import segment

from tests.support.bridge import Bridge
from tests.support.napcat import ACCOUNT, NapCat
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table, recorded, totals
from tests.support.said import Like, says


@pytest.fixture
def telegram(bot, qq):
    """Even the bot's own id is the same."""
    with Bridge(bot, platform="telegram", account=str(ACCOUNT)) as bridge:
        eventually(lambda: bot.health()["accounts"] == 2)
        yield bridge


def test_another_platforms_user_with_a_players_number_is_a_stranger(bot, qq, telegram):
    table = Table(qq).start_grail()
    qq.ask(1002, ".行动 码头 部署 本人的")
    qq.ask(table.gm, ".gm 换人 沈夜 1004")
    for user, command in (("1002", ".行动 教堂 部署 冒名的"), ("1002", ".收件箱"), ("1001", ".gm 迁移")):
        assert says(telegram.ask(user, command), "host.no_game")
    assert says(telegram.ask("1004", ".接受"), "gm.which_offer", offers=[])
    assert "本人的" in qq.ask(1002, ".行动") and table.game.account == "qq:10000"
    qq.ask(1004, ".接受", expecting=Like("gm.welcome", name="沈夜"))
    assert "账号 telegram:10000 已连接" in bot.log


def test_qq_accounts_share_their_users_over_either_protocol(bot, qq):
    Table(qq).start_grail()
    with NapCat(bot, 10001) as second, Bridge(bot, platform="qq", account="10002") as third:
        eventually(lambda: bot.health()["accounts"] == 3)
        assert recorded(second.ask(1002, ".行动 码头 部署 三号仓库"))
        assert "三号仓库" in third.ask("1002", ".行动")


def test_groups_with_one_number_have_a_game_each_and_show_bare_ids(bot, qq, telegram):
    Table(qq).start_grail()
    assert "1001" in telegram.ask("1001", ".开团 圣杯 电报", "1000")
    assert "电报" in telegram.ask("1002", ".进度", "1000") and "冬木" in qq.ask(1002, ".进度", 1000)
    telegram.say("1002", ".r 1d1+6", "1000", before=[segment.Mention(str(ACCOUNT))])
    assert totals(*telegram.expect("1000", Like("dice.result", hidden=False, roller="1002"))) == [7]

    telegram.say("1001", ".gm 协管 1002")
    telegram.expect("1002", Like("gm.invitation"))
    telegram.say("1002", ".接受")
    telegram.expect("1001", Like("gm.gm_added", name="1002"))
    assert says(telegram.ask("1001", ".gm 协管 1002"), "gm.already_gm", account="1002")
    gms = [Like("gm.table_row", role="gm", nickname=user, account=user) for user in ("1001", "1002")]
    assert says(telegram.ask("1001", ".gm 协管"), "gm.table", rows=gms)
    assert says(telegram.ask("1001", ".gm 移交 1005"), "gm.invited", account="1005", gm=True)
    telegram.expect("1005", Like("gm.invitation", by="1001"))
    assert says(qq.ask(1002, ".gm 总览"), "host.not_yours", who="GM", other_rules=False)
    assert says(qq.ask(1001, ".gm 协管"), "gm.table_row", name="林秋", nickname="用户1002", account="1002")
    sent = [text for _, text in telegram.arrived] + [message.text for message in qq.arrived]
    assert not re.search("qq:|telegram:", "".join(sent))

    telegram.ask("1001", ".散团", "1000")
    assert says(bot.command("export", "qq:1000").stderr, "chronicle.not_written", name="冬木", ended=False)
    assert says(bot.command("export", "telegram:1000").stderr, "chronicle.not_written", name="电报", ended=True)


def test_superusers_and_rate_limits_keep_to_their_platform(tmp_path):
    with (
        Bot(tmp_path, SUPERUSERS="7,telegram:8", ZISHI_RATE_LIMIT=2) as bot,
        NapCat(bot) as qq,
        Bridge(bot, platform="telegram", account="777") as telegram,
    ):
        eventually(lambda: bot.health()["accounts"] == 2)
        qq.ask(1, ".开团 圣杯", 100)
        telegram.ask("1", ".开团 圣杯", "100")
        qq.ask(8, ".散团", 100)
        telegram.ask("7", ".散团", "100")
        assert bot.sql("SELECT stage FROM games") == [("lobby",), ("lobby",)]
        qq.ask(7, ".散团", 100)
        telegram.ask("8", ".散团", "100")
        assert bot.sql("SELECT stage FROM games") == [("ended",), ("ended",)]

        assert [says(qq.ask(5, ".r 1d1"), "host.too_fast") for _ in range(3)] == [False, False, True]
        assert totals(telegram.ask("5", ".r 1d1+2")) == [3]
