"""The socket: order, resumes, and a platform that will not have the bot."""

import threading

import pytest

from tests.support.gateway import ACCOUNT, Gateway
from tests.support.process import PATIENCE, eventually, zishi
from tests.support.qq_table import Table, closes_per_day, recorded, totals
from tests.support.said import Like, says

MIDNIGHT = "2027-01-04 24:00"


def wait_for_trouble(bot, cause):
    bot.wait_until(f"[one.key for one in runtime().troubles.values()] == ['official.{cause}']")


def test_a_burst_is_carried_out_in_order_and_each_event_once(qq):
    for number in range(40):
        event = qq.say(1, f".r 1d1+{number}")
        if number % 3 == 0:
            qq.repeat(event)
    qq.repeat({"id": "odd", "t": "C2C_MESSAGE_CREATE", "d": {"content": ".r"}})
    qq.expect(1, "1d1+39")
    assert totals(*qq.heard(1)) == list(range(1, 41))
    assert qq.bot.log.count("ERROR") == 1
    (qq.bot.folder / "stderr.txt").write_text("")


@pytest.mark.parametrize("fault", ["ask_to_reconnect", "hang"])
def test_a_resumed_break_at_midnight_loses_no_order_and_moves_no_deadline(qq, fault):
    table, bot = Table(qq).start_grail(), qq.bot
    bot.inject("from plugins.qq import gateway; gateway.PATIENCE = 3")
    bot.pass_time("2027-01-04 23:58")
    bot.sweep()
    bot.set_clock(bot.now.timestamp() + 60)
    qq.flush()
    getattr(qq, fault)()
    qq.say(table.players[0], ".行动 码头 侦察")
    bot.set_clock(MIDNIGHT)
    assert recorded(qq.expect(table.players[0], Like("grail.receipt", heading="recorded", day=1)))
    eventually(lambda: closes_per_day(bot) == [1])
    assert not bot.sql("SELECT 1 FROM inputs WHERE document LIKE '%\"outage\"%'")


def test_a_session_that_is_lost_before_midnight_moves_the_deadline(qq):
    table, bot = Table(qq).start_grail(), qq.bot
    bot.pass_time("2027-01-04 23:58")
    qq.flush()
    qq.drop(4007, resumable=False)
    eventually(lambda: bot.sql("SELECT 1 FROM inputs WHERE document LIKE '%\"outage\"%'"))
    bot.pass_time("2027-01-04 24:05")
    assert not closes_per_day(bot) and table.game.state.day == 1


def test_a_ban_holds_the_games_and_is_explained_to_the_host(qq):
    Table(qq).start_grail()
    qq.ban()
    eventually(lambda: qq.bot.states() == ["disconnected"])
    qq.bot.wait_until(f"runtime().troubles.get({ACCOUNT!r})")
    qq.bot.set_clock("2027-01-05 01:00")
    qq.bot.sweep()
    assert not closes_per_day(qq.bot)
    qq.unban()
    qq.wait_ready().flush()
    qq.bot.wait_until("not runtime().troubles")


def test_a_wrong_secret_is_named_without_being_shown_and_new_settings_need_no_restart(tmp_path):
    with Gateway() as qq, qq.new_bot(tmp_path, ZISHI_QQ_SECRET="wrong-5e1") as bot:
        wait_for_trouble(bot, "bad_credentials")
        eventually(lambda: says(bot.log, "official.bad_credentials"))
        assert "wrong-5e1" not in bot.log
        assert {bot.http.post(path, json={}).status_code for path in ("/qq/", "/qq/webhook")} == {404}
        mended = {"qq_secret": qq.settings["ZISHI_QQ_SECRET"]}
        bot.inject(f"runtime().adopt(runtime().settings.model_copy(update={mended}))")
        assert totals(qq.wait_ready().ask(1, ".r 1d1")) == [1]


def test_the_doctor_finds_an_app_id_without_its_secret(tmp_path):
    examined = zishi(tmp_path, "doctor", ZISHI_QQ_APP_ID="102000001")
    assert examined.returncode == 1 and says(examined.stdout, "official.incomplete", missing="ZISHI_QQ_SECRET")


def test_a_send_that_gets_through_lets_no_deadline_pass_while_the_socket_is_dead(qq):
    table, bot = Table(qq).start_grail(), qq.bot
    bot.inject("from plugins.qq import gateway; gateway.PATIENCE = 3")
    bot.pass_time("2027-01-04 23:59")
    released = threading.Event()
    qq.fate = lambda message: released.wait(PATIENCE) and "ok"
    calls = len(qq.calls)
    qq.say(1, ".r 1d1")
    eventually(lambda: any(qq.openid(1) in path for _, path, _ in qq.calls[calls:]))
    qq.hang()
    qq.say(table.players[0], ".行动 码头 侦察")
    bot.set_clock(MIDNIGHT)
    released.set()
    qq.expect(table.players[0], Like("grail.receipt", heading="recorded", day=1))
