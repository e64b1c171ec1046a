"""Group commit: many jobs share a transaction, and still fail alone."""

import asyncio

from sqlalchemy import event, insert, select

from bot.server.job_queue import Job
from bot.server.worker import Worker
from bot.store import schema
from rules.core.model.state import Input
from rules.core.text.notices import GM
from tests.support.chat import Chat


def run_together(chat, works, **options):
    """The jobs in the order in which they finished."""
    finished = []

    async def run():
        worker = Worker(chat.host, finished.extend)
        for work in works:
            worker.submit(Job(work, print, chat.now, **options))
        worker.start()
        await worker.stop()

    asyncio.run(run())
    return finished


def adding(user):
    return lambda session: session.db.execute(insert(schema.users), {"id": user})


def test_waiting_jobs_share_one_commit(database_url):
    chat, commits = Chat(database_url=database_url), []
    event.listen(chat.host.engine, "commit", commits.append)
    assert len(run_together(chat, [adding(str(user)) for user in range(50)])) == 50
    assert len(commits) == 1


def test_a_failing_job_takes_no_other_with_it_and_leaves_nothing(database_url):
    def half_done(session):
        adding("乙")(session)
        raise KeyError

    chat = Chat(database_url=database_url)
    jobs = run_together(chat, [adding("甲"), half_done, adding("丙"), adding("甲")])
    assert [job.error is None for job in jobs] == [True, False, True, False]
    with chat.host.engine.connect() as db:
        assert set(db.scalars(select(schema.users.c.id))) == {"甲", "丙"}


def test_a_state_is_reused_but_never_one_that_was_rolled_back(database_url):
    chat = Chat(database_url=database_url)
    chat.group("GM", ".开团 圣杯")

    def change_and_fail(session):
        session.apply(session.game(1), Input(verb="set_house", actor=GM, text="群骰 开", at=session.now))
        raise KeyError

    def look(session):
        return session.game(1).state

    _, failed, first, second = run_together(chat, [look, change_and_fail, look, look], warm=True)
    assert failed.suspect == 1
    assert first.result is second.result and not first.result.house.group_dice
