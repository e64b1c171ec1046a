"""What `/health` tells, and to whom."""

from tests.support.napcat import ACCOUNT, NapCat
from tests.support.process import TOKEN, eventually
from tests.support.qq_table import Table


def test_each_account_has_its_state_and_only_the_token_shows_which_is_which(bot, qq):
    Table(qq).open()
    with NapCat(bot, ACCOUNT + 1) as other:
        other.flush()
        assert bot.health()["status"] == "ok"
        qq.kick_offline()
        eventually(lambda: bot.states() == ["logged out", "connected"])
        answer = bot.http.get("/health", headers={"Authorization": "Bearer wrong"})
        assert answer.status_code == 200 and str(ACCOUNT) not in answer.text
        assert answer.json().items() >= {"status": "account unavailable", "accounts": 1}.items()
        named = bot.http.get("/health", headers={"Authorization": f"Bearer {TOKEN}"}).json()["links"]
        assert named[0] == {"account": str(ACCOUNT), "state": "logged out"}
    qq.disconnect()
    bot.set_clock("2027-01-04 10:05")
    # The other has no game, so nobody misses it.
    eventually(lambda: bot.states() == ["disconnected"])


def test_the_backlog_counts_what_waits_for_the_database(bot):
    """The sweep adds work of its own every second, so no single reading is sure to be 0."""
    bot.inject(
        "from bot.server import health; health.DATABASE_PATIENCE, freed = 0.2, threading.Event(); "
        "[runtime().jobs.submit(lambda session: freed.wait()) for _ in range(50)]"
    )
    assert bot.health()["backlog"] >= 49
    bot.inject("freed.set()")
    eventually(lambda: bot.health()["backlog"] == 0)


def test_a_sweep_or_a_database_thread_that_has_stopped_is_a_503(bot):
    def report():
        answer = bot.http.get("/health")
        return answer.status_code, *(answer.json()[key] for key in ("status", "sweep", "database"))

    bot.inject("from bot.server import health; health.SWEEP_PATIENCE = 2; scheduler().pause()")
    eventually(lambda: report() == (503, "sweep stopped", "stopped", "ok"))
    bot.inject("scheduler().resume()")
    eventually(lambda: report() == (200, "ok", "ok", "ok"))
    bot.inject(
        "health.SWEEP_PATIENCE, health.DATABASE_PATIENCE, freed = 60, 0.2, threading.Event(); "
        "runtime().jobs.submit(lambda session: freed.wait())"
    )
    assert report() == (503, "database unavailable", "ok", "not answering")
    bot.inject("freed.set()")
    eventually(lambda: report() == (200, "ok", "ok", "ok"))
