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


def post_for(depot, turn, game_id, *letters, private=True):
    messages = [
        Outgoing(next(depot.ids), "bot", private, *letter.split()[:2], letter, game_id, turn=turn) for letter in letters
    ]
    for message in messages:
        message.created_at = message.id
    depot.loop.call_soon(depot.queue.add, messages)


def test_gms_take_turns_then_their_games_then_their_readers(depot):
    depot.open(2)
    post_for(depot, "x", 1, "a notice 1", "a notice 2", "b notice")
    post_for(depot, "x", 2, "c notice")
    post_for(depot, "y", 3, "d notice 1", "d notice 2")
    depot.wait(20)
    assert depot.order == ["a notice 1", "d notice 1", "c notice", "d notice 2", "b notice", "a notice 2"]


def test_a_round_of_reports_keeps_its_order_whoever_was_written_to_before(depot):
    depot.open(2)
    post_for(depot, "x", 1, "a prompt", "z notice")
    depot.wait(1)
    post_for(depot, "x", 1, "a report", "b report", "c report")
    depot.wait(12)
    assert depot.order[2:] == ["a report", "b report", "c report"]


def test_one_gms_questions_cannot_starve_another_games_report(depot):
    depot.open(2)
    post_for(depot, "x", 1, *(f"u{number} prompt" for number in range(20)))
    post_for(depot, "y", 2, "a report")
    depot.wait(3)
    assert depot.order == ["u0 prompt", "a report"]


def test_the_whole_account_has_a_ceiling_and_replies_cannot_starve_pushes(depot):
    depot.open(2)
    depot.post(*(f"u{number} reply" for number in range(200)))
    post_for(depot, "x", 1, *(f"p{number} report" for number in range(40)))
    depot.wait(60)
    assert 60 <= len(depot.order) <= 12 + 60
    assert sum("report" in text for text in depot.order) >= 60 / 3.5


def test_one_askers_replies_slow_to_one_an_interval_and_go_together(depot):
    depot.open(2)
    for number in range(240):
        depot.post(f"a reply {number}")
        depot.wait(0.25)
    depot.wait(4)
    assert len(depot.order) <= 8 + 64 / 2
    assert "\n\n".join(depot.order).split("\n\n") == [f"a reply {number}" for number in range(240)]
    assert set(depot.statuses.values()) == {"sent"} and len(depot.statuses) == 240


def test_other_plugins_wait_as_one_asker_and_are_refused_past_thirty(depot):
    depot.open(2)
    guests = [depot.loop.create_task(depot.queue.admit_guest()) for _ in range(50)]
    depot.wait(10)
    verdicts = [guest.result() for guest in guests if guest.done()]
    assert verdicts.count(False) == 19 and 8 <= verdicts.count(True) <= 8 + 10 / 2
    depot.post("a reply")
    depot.wait(0.3)
    assert depot.order == ["a reply"]


def test_a_stale_message_costs_no_interval(depot):
    depot.open(2)
    depot.results["a"] = SendResult.STALE
    depot.post("a reminder", "b report")
    depot.wait(0.5)
    assert depot.statuses == {"a reminder": "stale", "b report": "sent"}


def test_a_held_queue_tries_each_reply_once_probes_in_turn_and_loses_nothing(depot):
    depot.open(0)
    depot.results = dict.fromkeys("ab", SendResult.FAILED)
    depot.queue.hold(probe_every=600)
    depot.post("a report", "b report", "a reply")
    depot.wait(1900, step=1)
    assert depot.order == ["a reply", "a report", "b report", "a report"] and not depot.statuses
    depot.results.clear()
    depot.loop.call_soon(depot.queue.release)
    depot.wait(1)
    assert depot.statuses == dict.fromkeys(["a report", "b report", "a reply"], "sent")


def test_a_mute_that_begins_during_a_send_costs_no_attempt_and_its_lifting_no_wait(depot):
    depot.open(0)
    depot.results["g"] = SendResult.FAILED
    depot.post("g report", private=False)
    depot.loop.call_soon(depot.queue.mute, "g", float("inf"))
    depot.wait(1000, step=1)
    assert depot.order == ["g report"] and not depot.statuses
    depot.results.clear()
    depot.loop.call_soon(depot.queue.mute, "g", 0)
    depot.wait(STEP)
    assert depot.statuses == {"g report": "sent"}
