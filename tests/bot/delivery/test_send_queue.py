"""The order, pace and retries of delivery, on a virtual clock."""

import asyncio
from itertools import count, pairwise
from types import SimpleNamespace

import pytest

from bot.delivery import pace, send_queue
from bot.delivery.parts import PART_LENGTH, Worded, split_parts, worded
from bot.delivery.send_queue import SendQueue
from bot.delivery.transport import SendResult
from bot.messages import render
from bot.store.outbox import Outgoing
from rules.core.text.notices import as_said, say

STEP = 0.05


class Depot:
    def __init__(self, monkeypatch):
        self.now = 0.0
        self.loop = asyncio.new_event_loop()
        self.loop.time = lambda: self.now
        for module in (send_queue, pace):
            monkeypatch.setattr(module, "time", SimpleNamespace(time=self.loop.time, monotonic=self.loop.time))
        self.ids = count(1)
        self.attempts = []
        # By text: what the queue reported in the end.
        self.statuses = {}
        # By text or recipient: what sending gives. None never answers.
        self.results = {}

    def open(self, interval):
        self.queue = SendQueue(
            self.send, interval, lambda message, status: self.statuses.update({message.text: status})
        )

    async def send(self, message):
        self.attempts.append((self.now, message.text))
        result = self.results.get(message.text, self.results.get(message.recipient, SendResult.SENT))
        return result or await asyncio.Event().wait()

    def post(self, *letters, private=True):
        """Each is "recipient kind label"."""
        messages = [Outgoing(next(self.ids), "bot", private, *letter.split()[:2], letter) for letter in letters]
        self.loop.call_soon(self.queue.add, messages)

    def wait(self, seconds, step=STEP):
        async def pass_time():
            for _ in range(round(seconds / step)):
                for _ in range(4):
                    await asyncio.sleep(0)
                before, self.now = self.now, round(self.now + step, 3)
                if int(before) != int(self.now):
                    self.queue.tick()

        self.loop.run_until_complete(pass_time())

    @property
    def order(self):
        return [text for _, text in self.attempts]


@pytest.fixture
def depot(monkeypatch):
    depot = Depot(monkeypatch)
    yield depot
    depot.queue.close()
    depot.wait(STEP)
    depot.loop.close()


def test_pushes_are_paced_with_jitter(depot):
    depot.open(2)
    depot.post(*(f"u{number} report" for number in range(30)))
    depot.wait(90)
    gaps = [round(later - earlier, 2) for (earlier, _), (later, _) in pairwise(depot.attempts)]
    assert len(gaps) == 29 and min(gaps) >= 2 and max(gaps) <= 2.5 + 2 * STEP and len(set(gaps)) > 1


def test_replies_go_at_once_and_prompts_before_reports(depot):
    depot.open(2)
    depot.post("a report", "b report", "c report", "d prompt")
    depot.wait(1)
    depot.post("e reply")
    depot.wait(10)
    assert depot.order == ["d prompt", "e reply", "a report", "b report", "c report"]
    assert depot.attempts[1][0] == 1


def test_a_reply_takes_its_readers_earlier_mail_along(depot):
    depot.open(2)
    depot.post("a report", "b report", "c report 1", "c report 2")
    depot.wait(0.5)
    depot.post("c reply")
    depot.wait(1)
    assert depot.order == ["a report", "c report 1", "c report 2", "c reply"]


@pytest.mark.parametrize(
    ("result", "times"), [(SendResult.FAILED, [0, 5, 35, 155, 755]), (SendResult.UNKNOWN, [0, 30, 630])]
)
def test_retries_back_off_and_end_and_later_mail_waits_its_turn(depot, result, times):
    depot.open(0)
    depot.results["a report 1"] = result
    depot.post("a report 1", "a report 2")
    depot.wait(2000, step=1)
    assert depot.attempts == [
        *((time, "a report 1") for time in times),
        (pytest.approx(times[-1], abs=1), "a report 2"),
    ]
    assert depot.statuses == {"a report 1": "failed", "a report 2": "sent"}


def test_a_receipt_does_not_wait_behind_a_message_that_keeps_failing(depot):
    depot.open(0)
    depot.results["a report"] = SendResult.FAILED
    depot.post("a report", "a notice")
    depot.wait(1)
    depot.post("a reply")
    depot.wait(1)
    assert depot.order == ["a report", "a reply"]


def test_stuck_and_blocked_recipients_hold_up_nobody_else(depot):
    depot.open(0)
    depot.results = {f"u{number}": None if number % 2 else SendResult.FAILED for number in range(40)}
    depot.post(*(f"{user} report" for user in depot.results), "last report")
    depot.wait(3)
    assert depot.statuses["last report"] == "sent"


def test_nothing_is_sent_into_a_muted_group_until_the_mute_ends(depot):
    depot.open(0)
    depot.queue.mute("g", 600)
    depot.post("g report", "g reply", private=False)
    depot.post("g notice")
    depot.wait(700, step=1)
    assert depot.attempts == [(0, "g notice"), (600, "g report")]


def test_mail_that_left_the_outbox_is_not_sent(depot):
    depot.open(2)
    depot.post("a report", "b report", "c report")
    depot.wait(1)
    depot.queue.keep_only({3})
    depot.wait(10)
    assert depot.order == ["a report", "c report"]


def continued(part, parts, text):
    return render(say("host.continued", part=part, parts=parts, text=text))


def test_a_long_message_is_cut_at_line_ends_and_no_part_opens_with_a_users_words():
    lines = [f".ra 第{number}行" + "字" * 90 for number in range(20)]
    parts = split_parts(Worded("\n".join(["报告", *lines])))
    first, second, third = bodies = ["\n".join(line for line in lines if line in part) for part in parts]
    assert parts == [f"报告\n{first}", continued(2, 3, second), continued(3, 3, third)]
    assert "\n".join(bodies) == "\n".join(lines)
    assert all(len(body) <= PART_LENGTH for body in bodies)
    assert not any(part.startswith(".ra") for part in parts)


def test_a_question_is_not_parted_from_its_choices():
    story = "\n".join(["字" * 99] * 7)
    choices = [say("core.choice", number=number, label="选" * 40) for number in range(1, 5)]
    question = say("core.prompt", question="怎么办？", choices=choices, first=1, default="算了", due="今晚")
    # On the second lane, where its numbers read otherwise.
    message = worded(say("core.lines", lines=[as_said(story), question]), lane=1)
    assert split_parts(message) == [story, continued(2, 2, render(question, lane=1))]
