"""Whole games through the official bot, against a gateway that enforces its windows and quotas."""

from tests.e2e.fault_checks import check
from tests.e2e.fault_gateway import BREAKS, GatewayRun
from tests.e2e.fault_injection import BARRIER_USER
from tests.support.gateway_rules import TOO_FAST
from tests.support.process import PATIENCE
from tests.support.qq_table import Table, totals
from tests.support.said import says


class OrdinaryRun(GatewayRun):
    """Only what a sound gateway does: it repeats events and has sessions resumed. Nothing may be lost or doubled."""

    at_a_command = {"repeated event": 0.3} | dict.fromkeys(BREAKS, 0.04)
    at_a_timer = {}
    call_timeout = heartbeat_interval = PATIENCE

    def fate(self, message):
        return "ok"

    def gets_through(self, path):
        return True

    def has_caused(self, refusal):
        return False


def play(run, seats):
    run.play(seats)
    counts = check(run)
    for table in run.tables:
        game = table.game
        assert game.ruleset.result(game.state).by_the_rules
        assert says("\n".join(run.qq.heard(table.group)), "core.reveal", seed=game.state.seed)
        assert table.questions_shown
    assert counts["flagged"] == counts["private letters that came twice"] == 0
    rolls = [event for event in run.qq.said if event["d"]["author"]["id"] == run.qq.openid(BARRIER_USER)]
    assert len(totals(*run.qq.heard(BARRIER_USER))) == len(rolls)
    assert run.faults["repeated event"] and run.qq.sockets.log.count("resume") == sum(map(run.faults.get, BREAKS))
    return counts


def test_both_games_end_with_pushes_allowed(tmp_path):
    with OrdinaryRun.started(tmp_path, None, 1) as run:
        run.qq.open_groups.update([1000, 2000])
        counts = play(run, seats=5)
    assert counts["pushes"] and not counts["greetings sent to collect mail"]


def test_both_games_end_with_every_push_refused(tmp_path):
    with OrdinaryRun.started(tmp_path, None, 2) as run:
        run.qq.rules.pushes_allowed = False
        # Only the fields that Tencent's pages name.
        run.qq.code_keys, run.qq.group_keys = ("err_code",), ("group_openid",)
        counts = play(run, seats=4)
    assert counts["greetings sent to collect mail"] and not counts["pushes"]


def test_both_games_end_with_pushes_withdrawn_midway(tmp_path, database_url):
    class Withdrawn(OrdinaryRun):
        def wait(self, moment):
            self.qq.rules.pushes_allowed = self.tables[0].game.state.day < 2
            super().wait(moment)

    with Withdrawn.started(tmp_path, database_url, 3) as run:
        counts = play(run, seats=3)
        assert not run.qq.rules.pushes_allowed
    assert counts["pushes"] and counts["greetings sent to collect mail"]


def test_a_midnight_with_more_reports_than_a_minute_allows_keeps_to_the_quota(tmp_path):
    with OrdinaryRun.started(tmp_path, None, 4) as run:
        bot, qq = run.bot, run.qq
        tables = [Table(qq, group, seats=7).start_grail() for group in (1000, 2000, 3000, 4000)]
        bot.pass_time("2027-01-04 23:00")
        readers = {chat for table in tables for chat in (table.group, *table.players)}
        since = len(qq.arrived)

        def reached():
            return {message.chat for message in qq.arrived[since:]}

        bot.pass_time("2027-01-05 00:00")
        assert len(qq.arrived) - since == 30 and not readers <= reached()
        for minute in (2, 4):
            bot.pass_time(f"2027-01-05 00:0{minute}")
        assert readers <= reached()
        assert [one for one in qq.refused if one.code == TOO_FAST] == []
