"""What a rewind's messages say that none of their facts shows."""

import pytest

from bot.messages import render
from rules.core.text.notices import say
from tests.support.chat import GROUP
from tests.support.desk import gm, play_day
from tests.support.grail import GM, war


def test_a_preview_says_how_to_agree_and_a_correction_marks_what_is_void():
    chat = war("甲乙丙")
    gm(chat, "改 林秋的从者 生命 0")
    play_day(chat)
    preview = gm(chat, "撤销")[GM]
    assert "还没有执行" in preview and "会收到更正：林秋、群里" in preview and ".gm 确认" in preview
    heard = gm(chat, "确认")
    assert "已发更正：林秋、群里" in heard[GM]
    assert "× 剩余从者：2 骑" in heard[GROUP]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        (say("gm.unfaithful", note="", day=1), ".gm 回档 1"),
        (say("grail.digest.late", who="林秋"), ".gm 补交 林秋"),
        (say("grail.desk.nothing_late", who="林秋", open=True), ".gm 代 林秋"),
    ],
)
def test_the_gm_is_given_the_command_that_helps(text, command):
    assert command in render(text)
