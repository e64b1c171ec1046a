"""Nudges from the real process, to real servers on loopback."""

import json
import signal
import uuid

import httpx
import pytest

from tests.support.databases import empty_database, needs_postgres
from tests.support.gateway import Gateway
from tests.support.napcat import NapCat
from tests.support.nudges import NTFY, HttpStub, MailServer, code_in, hurry, needs_ntfy, nudged_for, sweep_nudges
from tests.support.process import Bot, eventually
from tests.support.qq_table import Table, recorded
from tests.support.said import Like, says
from tests.support.site import Site

DUEL = ".gm 开战 林秋 沈夜"


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


def turn_on(qq, mail, player):
    assert says(qq.ask(player, f".提醒 邮箱 {player}@example.com"), "nudges.code_coming")
    assert says(qq.ask(player, f".提醒 {code_in(mail.expect(f'{player}@example.com', 1))}"), "nudges.on")


def table_in_a_duel(qq, mail, nudged=1):
    """So many of its players have nudges by mail. The question was asked at about 10:00."""
    table = Table(qq).start_grail(回应时限="自动")
    for player in table.players[:nudged]:
        turn_on(qq, mail, player)
    table.type(table.gm, DUEL)
    eventually(lambda: [prompt.delivered for prompt in table.game.state.prompts] == [True, True])
    return table


def test_mail_follows_an_hour_after_chat_once_and_a_refused_address_is_reported(tmp_path, database_url, mail):
    with Bot(tmp_path, database_url, ZISHI_SMTP_URL=mail.url) as bot:
        with NapCat(hurry(bot)) as qq:
            table = table_in_a_duel(qq, mail, nudged=2)
            silent, answering = (f"{player}@example.com" for player in table.players)
            bot.pass_time("2027-01-04 10:55")
            sweep_nudges(bot)
            assert len(mail.arrived) == 2
            table.type(table.players[1], ".选 1")
            bot.pass_time("2027-01-04 11:05")
            [(name, due)] = nudged_for(mail.expect(silent, 2))
            assert name == "冬木" and due in qq.ask(table.players[0], ".待办")
            mail.refused.add("nobody@example.com")
            qq.ask(table.gm, ".提醒 邮箱 nobody@example.com", expecting=Like("nudges.code_failed"))
        bot.kill()
        sweep_nudges(hurry(bot.start()))
        assert (len(mail.to(silent)), len(mail.to(answering))) == (2, 1)
        assert "example.com" not in bot.log and "ERROR" not in bot.log


def test_a_question_that_the_official_bot_may_not_push_is_nudged_for_at_once(tmp_path, mail):
    with Gateway() as qq, qq.new_bot(tmp_path, ZISHI_SMTP_URL=mail.url) as bot:
        table = Table(qq.wait_ready()).start_grail(回应时限="30分钟")
        turn_on(qq, mail, player := table.players[0])
        table.type(player, ".行动 码头 侦察")
        qq.rules.pushes_allowed = False
        hurry(bot).pass_time("2027-01-04 12:00")
        qq.say(table.gm, DUEL)
        assert nudged_for(mail.expect(f"{player}@example.com", 2)) == [("冬木", "2027-01-04 12:30")]


@needs_ntfy
def test_a_browser_only_player_is_nudged_at_once_through_a_real_ntfy(tmp_path):
    topic = uuid.uuid4().hex

    def published(count):
        def poll():
            lines = httpx.get(f"{NTFY}/{topic}/json?poll=1", trust_env=False).text.splitlines()
            return len(lines) >= count and [json.loads(line) for line in lines]

        return eventually(poll)[count - 1 :]

    with Site(tmp_path, ZISHI_NTFY_URL=NTFY) as site:
        gm, player, _ = hurry(site).start_game(names=("林秋", "沈夜"))
        player.type(".行动 码头 侦察")
        player.type(f".提醒 ntfy {topic}")
        [code] = published(1)
        assert says(player.type(f".提醒 {code_in(code['message'])}"), "nudges.on")
        gm.type(DUEL)
        [nudge] = published(2)
        assert says(nudge["title"], "nudges.nudge.title", name="冬木")
        assert says(nudge["message"], "nudges.nudge.body")
        assert not any(secret in json.dumps(nudge, ensure_ascii=False) for secret in ("林秋", "沈夜", player.token))
        assert topic not in site.log + "".join(gm.get(tab=tab).text for tab in ("desk", "journal", "setup", "mail"))


def test_a_service_that_hangs_holds_up_no_order_no_other_nudge_and_no_shutdown(tmp_path, mail):
    with (
        HttpStub() as bark,
        Bot(tmp_path, ZISHI_SMTP_URL=mail.url, ZISHI_BARK_URL=f"http://{bark.address}") as bot,
        NapCat(hurry(bot)) as qq,
    ):
        bot.inject("from plugins.nudges import sending; sending.STEP_PATIENCE = sending.PATIENCE = 3600")
        table = table_in_a_duel(qq, mail)
        by_mail, by_bark = table.players
        qq.ask(by_bark, ".提醒 bark DeviceKey1234")
        assert says(qq.ask(by_bark, f".提醒 {code_in(bark.expect(1)['body'])}"), "nudges.on")
        sweep_nudges(bot)
        bark.open.clear()
        qq.ask(table.gm, ".提醒 bark DeviceKey5678")
        bark.expect(2)
        bot.pass_time("2027-01-04 11:05")
        assert nudged_for(bark.expect(3)["body"]) and nudged_for(mail.expect(f"{by_mail}@example.com", 2))
        assert recorded(qq.ask(by_bark, ".行动 码头 侦察")) and qq.ask(table.gm, ".gm 总览")
        bot.process.send_signal(signal.SIGTERM)
        assert bot.wait() == 0
        assert "DeviceKey" not in bot.log and "ERROR" not in bot.log


def test_while_nobody_has_nudges_nothing_is_swept_and_apprise_is_not_loaded(tmp_path):
    with Bot(tmp_path) as bot:
        hurry(bot).wait_until("runtime().host.nudger.sweeps")
        bot.inject("runtime().host.nudger._idle_until += 3600")
        before = bot.inject("print(runtime().host.nudger.sweeps)")
        bot.sweep()
        assert bot.inject("print(runtime().host.nudger.sweeps)") == before
        assert bot.inject("print('apprise' in sys.modules)") == "False\n"


@needs_postgres
def test_two_processes_send_a_nudge_once_and_one_serves_the_others_games(tmp_path, mail):
    with (
        empty_database("postgresql", tmp_path) as url,
        Bot(tmp_path / "a", url, ZISHI_SMTP_URL=mail.url) as first,
        NapCat(hurry(first)) as qq,
    ):
        table = table_in_a_duel(qq, mail, nudged=2)
        with Bot(tmp_path / "b", url, ZISHI_SMTP_URL=mail.url) as second:
            # The second stops between finding a nudge ripe and claiming it, while the first sweeps.
            hurry(second).inject(
                "from bot.store import nudges; found, freed = threading.Event(), threading.Event(); "
                "nudges.sends = lambda *_, **__: found.set() or freed.wait() and []"
            )
            second.set_clock("2027-01-04 11:05")
            second.wait_until("found.is_set()")
            first.set_clock("2027-01-04 11:05")
            sweep_nudges(first)
            second.inject("freed.set()")
            eventually(lambda: len(mail.arrived) >= 4)
            for bot in (first, second):
                sweep_nudges(bot)
            assert len(mail.arrived) == 4
            first.kill()
            second.set_clock("2027-01-04 22:05")
            assert nudged_for(mail.expect(f"{table.players[0]}@example.com", 3)) == [("冬木", "2027-01-04 24:00")]
