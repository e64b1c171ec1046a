"""One user asks for all that the limits allow, and everybody else is served as if they had not."""

from bisect import bisect_left

import pytest

from tests.support.chat import GROUP
from tests.support.fate import ST, Table
from tests.support.paced import INTERVAL, PacedChat
from tests.support.said import said, says

HOG = "贪心"
GAMES = 10
NOTICE = f".gm 公告 {'字' * 150}"


class Crowd(PacedChat, Table):
    """A siege, in which the hog watches, beside ten games of the hog's own that are each waiting for its word."""

    def __init__(self):
        super().__init__()
        self.to_siege()
        # Each move of 林秋's then plays a round, and brings the next question.
        self.private(ST, ".gm 改 ST HP 50\n.gm 战术 留手 避开 林秋")
        for name in ("苏晚", "陆沉"):
            self.private(ST, f".gm 改 {name} HP 50")
            self.private(name, ".战术 强攻")
        for number in range(1, GAMES + 1):
            self.group(HOG, f".开团 命运 团{number}", f"群{number}")
            # 苏晚 is in the siege too.
            for player in (f"甲{number}", f"乙{number}", "苏晚" if number == 1 else f"丙{number}"):
                self.group(player, ".报名", f"群{number}")
                self.private(player, f".建卡 {player}")
            self.private(HOG, f".切换 {number}\n.gm 房规 静默时段 无\n.gm 谜题 先有谁 | 鸡蛋\n.gm 目标 随机")
        self.private("苏晚", ".切换 书页")
        self.private(HOG, "\n".join([".切换 1", *[NOTICE] * 29]))

    def pass_turn(self):
        """Seconds until the receipt, and until the next question."""
        before, began = len(self.sent), self.now
        self.private("林秋", ".待机")
        self.pass_seconds(3 * INTERVAL)

        def first(chat, kind):
            return next(
                (line.at - began).total_seconds()
                for line in self.sent[before:]
                if (line.chat, line.kind) == (chat, kind)
            )

        return first("林秋", "reply"), first("林秋", "prompt")


def everywhere(command):
    return [line for number in range(1, GAMES + 1) for line in (f".切换 {number}", command)]


# A minute's worth in private: 29 commands one by one, and then a message of 30.
MIXES = {
    "listings": [".gm 日志 0"] * 59,
    "notices": [NOTICE] * 59,
    "whispers to a player of the other game": [f".gm 私信 苏晚 {'字' * 150}"] * 59,
    "questions in ten games": [*everywhere(".gm 开始"), *everywhere(".gm 催"), *everywhere(NOTICE)][:59],
}


@pytest.mark.parametrize("mix", MIXES)
def test_another_games_question_leaves_within_three_intervals(monkeypatch, mix):
    with Crowd().start_pacing(monkeypatch) as chat:
        for command in MIXES[mix][:29]:
            chat.private(HOG, command)
        chat.private(HOG, "\n".join(MIXES[mix][29:]))
        for number in range(29):
            chat.group(HOG, ".帮助 主持", f"群{number % GAMES + 1}" if number % 2 else GROUP)
        chat.group(HOG, "\n".join([".帮助 主持"] * 30))
        assert chat.waiting > 10

        for _ in range(6):
            receipt, question = chat.pass_turn()
            assert receipt <= INTERVAL / 2 and question <= 3 * INTERVAL
        times = [line.at.timestamp() for line in chat.sent]
        for span in (1, 10, 30):
            busiest = max(bisect_left(times, start + span) - place for place, start in enumerate(times))
            assert busiest <= 12 + 2 * span / INTERVAL


def test_a_gm_is_refused_further_notices_once_sixty_wait_and_none_that_was_accepted_is_lost(monkeypatch):
    with Crowd().start_pacing(monkeypatch) as chat:
        for number in range(80):
            chat.private(HOG, f".gm 公告 第{number}条")
        chat.pass_seconds(200)
        told = "\n".join(line.text for line in chat.sent if line.chat == HOG)
        posted = [line for line in chat.sent if line.chat == "群1"]
        assert len(posted) == len(said(told, "gm.proclaim_sent")) == 80 - len(said(told, "delivery.backed_up"))
        assert 60 <= len(posted) <= 61 and not chat.waiting
        assert says(chat.ask(HOG, ".gm 公告 又一条") + chat.pass_seconds(1)[HOG], "gm.proclaim_sent")
