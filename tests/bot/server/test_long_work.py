"""Long work leaves the database thread: others go on, and its sender's messages and deadlines keep their order."""

import asyncio
import operator
import threading
import time
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import count

import pytest
from fastapi import FastAPI
from sqlalchemy import func, select

from bot.chat import Incoming
from bot.chronicle import sealing
from bot.commands import router
from bot.history import playing
from bot.sandbox.chat import ACCOUNT, qualified
from bot.server import giving_way, job_queue, worker
from bot.server.runtime import Runtime
from bot.settings import Settings
from bot.store import history, schema
from plugins.gm import confirming
from rules.core.long_work import yielding
from rules.core.text.notices import CLOCK
from rules.vof.battle import odds
from tests.support.chat import Chat
from tests.support.said import says

PATIENCE = 30


@pytest.fixture
def chat(database_url):
    """Two wars on their first day, in which 乙 plays both. The first one's GM has made an edit."""
    chat = Chat(database_url=database_url)
    for gm, group, players in (("GM", "群", "甲乙己"), ("GM2", "二群", "丙乙庚")):
        chat.group(gm, f".开团 圣杯 {group}战", group)
        for player in players:
            chat.group(player, ".报名", group)
            chat.private(player, f".切换 {group}战\n.建卡 {player}某\n.预设 图书馆 侦察")
        chat.private(gm, ".gm 房规 审核 关\n.gm 开始")
        assert chat.game_in(group).stage == "running", chat.heard
    chat.private("GM", ".gm 改 甲某 生命 -10")
    return chat


class Gate:
    """Holds a function up until it is let through, and counts its calls."""

    def __init__(self, monkeypatch, module, name):
        self.calls, self._open, self._entered, real = (
            0,
            threading.Semaphore(0),
            threading.Semaphore(0),
            getattr(module, name),
        )

        def held(*arguments):
            assert threading.current_thread().name != "database"
            self.calls += 1
            self._entered.release()
            assert self._open.acquire(timeout=PATIENCE)
            return real(*arguments)

        monkeypatch.setattr(module, name, held)

    async def reached(self):
        assert await asyncio.to_thread(self._entered.acquire, timeout=PATIENCE)

    def let_through(self):
        self._open.release()


class Server:
    def __init__(self, chat):
        self.chat, self.runtime = chat, Runtime(Settings(ZISHI_RATE_LIMIT=0), chat.host, FastAPI())

    def message(self, user, text):
        return Incoming(ACCOUNT, qualified(user), None, text, self.chat.now)

    def send(self, user, text):
        async def answer():
            asking = self.runtime.ask(self.message(user, text), guard=operator.call)
            return "\n".join((await asyncio.wait_for(asking, PATIENCE)).words)

        return asyncio.create_task(answer())

    async def wake(self, game_id):
        """Returns once the game has been woken."""
        woken = asyncio.Event()
        await self.send("路人", ".帮助")
        self.runtime.jobs.wake([game_id], lambda: True)
        self.runtime.jobs.worker.submit_background(job_queue.Job(id, lambda _: woken.set(), self.chat.now))
        await asyncio.wait_for(woken.wait(), PATIENCE)


@asynccontextmanager
async def serving(chat):
    server = Server(chat)
    await server.runtime.start()
    try:
        yield server
    finally:
        await server.runtime.stop()


def test_others_go_on_during_a_rewind_and_its_sender_keeps_their_order(chat, monkeypatch):
    gate = Gate(monkeypatch, confirming, "foresee")

    async def play():
        async with serving(chat) as server:
            undo, edit = server.send("GM", ".gm 撤销"), server.send("GM", ".gm 改 乙某 生命 -3")
            await gate.reached()
            assert says(await server.send("丙", ".行动 码头 侦察"), "grail.receipt")
            assert says(await server.send("乙", ".行动 码头 侦察"), "grail.receipt")
            assert not undo.done() and not edit.done()
            gate.let_through()
            assert says(await undo, "gm.rewind_done")
            await edit

    asyncio.run(play())
    with chat.host.engine.connect() as db:
        assert [(one.record.input.text, one.undone) for one in history.overrides(db, 1)] == [
            ("甲某 生命 -10", True),
            ("乙某 生命 -3", False),
        ]


def test_an_order_during_a_rewind_is_kept_and_the_second_try_holds_the_game(chat, monkeypatch):
    gate = Gate(monkeypatch, confirming, "foresee")

    async def play():
        async with serving(chat) as server:
            undo = server.send("GM", ".gm 撤销")
            await gate.reached()
            assert says(await server.send("甲", ".行动 码头 侦察"), "grail.receipt")
            gate.let_through()
            await gate.reached()
            preset = server.send("甲", ".预设 学校 侦察")
            assert says(await server.send("丙", ".行动 码头 侦察"), "grail.receipt")
            assert not preset.done()
            gate.let_through()
            assert says(await undo, "gm.rewind_done")
            await preset

    asyncio.run(play())
    assert gate.calls == 2
    assert says(chat.ask("甲", ".行动"), "grail.order", spot="港区·码头")
    assert "学校" in chat.ask("甲", ".预设")


def test_a_deadline_waits_for_an_order_that_is_behind_its_senders_long_work(chat, monkeypatch):
    gate = Gate(monkeypatch, odds, "_simulate")
    chat.group("丙", ".开团 命运", "三群")
    for player in "丁戊":
        chat.group(player, ".报名", "三群")
        chat.private(player, f".建卡 {player}某")
    deadline, opened = chat.state.times.deadline, chat.game_in("群").position
    chat.run_until(deadline - timedelta(minutes=1))

    async def play():
        async with serving(chat) as server:
            server.send("丙", ".gm 使魔")
            order = server.send("丙", ".行动 码头 侦察")
            await gate.reached()
            chat.now = deadline + timedelta(seconds=1)
            await server.wake(1)
            await server.wake(2)
            assert [chat.game_in(group).position == opened for group in ("群", "二群")] == [False, True]
            gate.let_through()
            assert says(await order, "grail.receipt", heading="recorded", day=1)
            await server.wake(2)
            assert chat.game_in("二群").position != opened

    asyncio.run(play())


def test_a_large_game_closes_aside_and_an_order_meanwhile_is_late(chat, monkeypatch):
    deadline = chat.state.times.deadline
    chat.run_until(deadline - timedelta(minutes=1))
    monkeypatch.setattr(playing, "LARGE_STATE", 0)
    real, gate, held = playing.play, Gate(monkeypatch, playing, "play"), playing.play
    monkeypatch.setattr(playing, "play", lambda given, *rest: (held if given.actor == CLOCK else real)(given, *rest))
    chat.now, opened = deadline + timedelta(seconds=1), chat.game_in("群").position

    async def play():
        async with serving(chat) as server:
            await server.wake(1)
            await gate.reached()
            assert "码头" in await server.send("丙", ".预设 码头 侦察")
            assert says(await server.send("甲", ".行动 码头 侦察"), "grail.late")
            assert chat.game_in("群").position == opened
            gate.let_through()
            await gate.reached()
            gate.let_through()

    asyncio.run(play())
    assert chat.game_in("群").position != opened
    with chat.host.engine.connect() as db:
        assert list(history.closes(db, 1)) == [1]


def test_a_rewind_sees_the_commands_before_it_in_its_message(chat):
    async def play():
        async with serving(chat) as server:
            return await server.send("GM", ".gm 改 乙某 生命 -3\n.gm 撤销\n.gm 撤销")

    assert says(asyncio.run(play()), "gm.rewind_done")
    with chat.host.engine.connect() as db:
        assert [one.undone for one in history.overrides(db, 1)] == [True, True]


def test_a_slow_message_lets_others_in_between_its_commands(chat, monkeypatch):
    monkeypatch.setattr(router, "LONGEST_PIECE", -1)
    monkeypatch.setattr(job_queue, "SHORT_SLICE", 0)

    async def play():
        server = Server(chat)
        slow = server.send("甲", "\n".join(f".行动 码头 侦察 第{number}遍" for number in range(5)))
        last, other = server.send("甲", ".行动 学校 侦察 最后"), server.send("丙", ".行动 码头 侦察 别团")
        await asyncio.sleep(0.01)
        await server.runtime.start()
        await asyncio.gather(slow, last, other)
        await server.runtime.stop()
        return slow.result()

    assert asyncio.run(play()).count("遍") == 5
    with chat.host.engine.connect() as db:
        played = sorted(one for game in (1, 2) for one in history.records_from(db, game))
    said = [one.record.input.text.split()[-1] for one in played if one.record.input.verb == "order"]
    assert [one for one in said if one != "别团"] == ["第0遍", "第1遍", "第2遍", "第3遍", "第4遍", "最后"]
    assert said.index("别团") <= 2


def test_a_sender_hears_that_long_work_is_under_way(chat, monkeypatch):
    gate = Gate(monkeypatch, confirming, "foresee")
    monkeypatch.setattr(worker, "SLOW_AFTER", 0)

    async def play():
        async with serving(chat) as server:
            said = asyncio.Queue()
            server.runtime._say_unstored = lambda message, text: said.put_nowait((message.user_id, text.key))
            server.runtime.hear(server.message("GM", ".gm 撤销"))
            assert await asyncio.wait_for(said.get(), PATIENCE) == (qualified("GM"), "host.working")
            gate.let_through()

    asyncio.run(play())


def test_a_chronicle_is_sealed_aside_even_after_a_restart(chat, monkeypatch):
    gate = Gate(monkeypatch, sealing, "write")

    async def end():
        async with serving(chat) as server:
            await server.send("GM", ".gm 结束 确认")

    async def seal():
        async with serving(chat) as server:
            await server.wake(1)
            await gate.reached()
            assert says(await server.send("丙", ".行动 码头 侦察"), "grail.receipt")
            gate.let_through()

    asyncio.run(end())
    assert chat.state.stage == "ended" and chat.host.due_games(chat.now, [ACCOUNT]) == [1]
    asyncio.run(seal())
    assert chat.host.due_games(chat.now, [ACCOUNT]) == []
    with chat.host.engine.connect() as db:
        digest = sealing.load(db, 1).text.split()[-1][-64:]
    assert [line.chat for line in chat.deliver() if digest in line.text] == ["群"]


@pytest.fixture
def long_replay(chat, monkeypatch):
    """Undoing the edit now replays three days, and every input of them is a piece."""
    monkeypatch.setattr(history, "ROWS_IN_A_PIECE", 1)
    monkeypatch.setattr(job_queue, "SHORT_SLICE", 0)
    chat.private("GM", ".gm 房规 回应时限 0\n.gm 改 己某 生命 -7")
    for day in range(3):
        chat.private("甲", f".行动 码头 侦察 第{day}遍")
        chat.private("GM", ".gm 截止")
    return ".gm 撤销 确认"


def past(chat):
    """As its readers see it, and how many inputs are stored."""
    with chat.host.engine.connect() as db:
        stored = db.scalar(select(func.count()).where(schema.inputs.c.game_id == 1))
        seen = history.records_from(db, 1), history.lines_from(db, 1), history.closes(db, 1), history.overrides(db, 1)
        return (*seen, history.latest_reports(db, 1, "group", 99)), stored


def replayed_once(chat):
    (records, _, closes, _, reports), _ = past(chat)
    said = [one.record.input.text.split()[-1] for one in records if one.record.input.verb == "order"]
    return said[:3] == ["第0遍", "第1遍", "第2遍"] and len(set(said)) == len(said) and len(reports) == len(closes) == 3


def test_a_long_replay_is_stored_in_pieces_between_which_only_other_games_move(chat, long_replay, monkeypatch):
    staged, stage, answered = threading.Event(), history.stage, []

    def noting(*arguments):
        if more := stage(*arguments):
            staged.set()
            time.sleep(0.05)
        return more

    async def play():
        async with serving(chat) as server:
            undo = server.send("GM", long_replay)
            assert await asyncio.to_thread(staged.wait, PATIENCE)
            own, other = server.send("甲", ".行动 学校 侦察 之后"), server.send("丙", ".行动 码头 侦察")
            for name, task in {"undo": undo, "own": own, "other": other}.items():
                task.add_done_callback(lambda _, name=name: answered.append(name))
            assert says(await undo, "gm.rewind_done")
            assert says(await own, "grail.receipt") and says(await other, "grail.receipt")

    monkeypatch.setattr(history, "stage", noting)
    asyncio.run(play())
    assert answered == ["other", "undo", "own"]
    assert replayed_once(chat)


@pytest.mark.parametrize("first", ["an order", "the same rewind"])
def test_a_replay_that_stops_midway_leaves_no_trace(chat, long_replay, monkeypatch, first):
    (before, stored), stage, pieces = past(chat), history.stage, count(1)

    def failing(*arguments):
        if next(pieces) > 4:
            raise OSError("the disk is full")
        return stage(*arguments)

    async def undo():
        async with serving(chat) as server:
            return await server.send("GM", long_replay)

    with monkeypatch.context() as patched:
        patched.setattr(history, "stage", failing)
        assert says(asyncio.run(undo()), "host.not_recorded")
    assert past(chat) == (before, stored + 4)

    if first == "an order":
        chat.private("甲", ".行动 学校 侦察 之后")
        (records, *_), now_stored = past(chat)
        assert (records[:-1], now_stored) == (before[0], stored + 1)
    assert says(asyncio.run(undo()), "gm.rewind_done")
    assert replayed_once(chat)


def test_long_work_waits_while_commands_are_carried_out_but_not_for_ever(monkeypatch):
    taken = []

    def work():
        taken.extend(yielding("甲乙"))

    monkeypatch.setattr(giving_way, "WAIT_FOR", PATIENCE)
    thread = threading.Thread(target=giving_way.giving_way, args=[work])
    with giving_way.right_of_way():
        thread.start()
        thread.join(0.2)
        assert taken == []
    thread.join(PATIENCE)
    assert taken == ["甲", "乙"]

    monkeypatch.setattr(giving_way, "WAIT_FOR", 0.001)
    with giving_way.right_of_way():
        giving_way.giving_way(work)
    assert taken == ["甲", "乙"] * 2
