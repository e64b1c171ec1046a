"""What the real process holds back, drops or slows down."""

import shutil
from pathlib import Path

from tests.support.napcat import ACCOUNT, NapCat
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table
from tests.support.said import Like, says


def test_a_reminder_held_by_a_mute_is_not_posted_after_its_deadline(bot, qq):
    table = Table(qq).start_grail()
    mute = {"post_type": "notice", "notice_type": "group_ban", "group_id": table.group, "user_id": ACCOUNT}
    qq.push(**mute, sub_type="ban", duration=7 * 86400)
    qq.expect(table.gm, Like("delivery.muted"))
    since = len(qq.arrived)
    qq.ask(table.gm, ".gm 催")
    assert bot.sql("SELECT 1 FROM outbox WHERE kind = 'reminder' AND NOT private")
    bot.set_clock("2027-01-04 24:00")
    qq.expect(table.players[0], "2027-01-06 24:00")
    qq.push(**mute, sub_type="lift_ban", duration=0)
    eventually(lambda: not bot.sql("SELECT 1 FROM outbox"))
    (report,) = qq.heard(table.group, since)
    assert says(report, "grail.public_report")


def test_listings_of_a_message_that_is_committed_in_pieces_share_one_page(bot, qq):
    bot.inject("from bot.commands import router; router.LONGEST_PIECE = 0")
    qq.ask(1, ".帮助 主持\n" * 30, expecting=Like("paging.more"))
    bot.settle()
    assert len(qq.heard(1)) <= 10 and sum(says(text, "paging.more") for text in qq.heard(1)) == 1


def test_another_plugins_messages_wait_under_the_same_ceiling(tmp_path):
    shutil.copy(Path(__file__).parent / "guests" / "listener.py", tmp_path)
    (tmp_path / ".env").write_text("ZISHI_PLUGINS=listener\nLISTENER_GREETING=你好", "utf-8")
    with Bot(tmp_path, ZISHI_SEND_INTERVAL=60) as bot, NapCat(bot) as qq:
        for user in range(1, 6):
            qq.say(user, "/greet", group=9)
        qq.expect(9, "你好")
        # The next may go a tenth of an interval later.
        eventually(lambda: (tmp_path / "heard.txt").read_text("utf-8").count("sent as"))
        assert len(qq.heard(9)) < 5
