"""Auto-replies, QQ's own texts and other bots."""

import pytest

from bot.commands.automatic import MOST_UNREADABLE
from tests.support.chat import Chat
from tests.support.desk import gm
from tests.support.grail import war
from tests.support.said import says

MARKED = [
    "[自动回复] 我在忙",
    "[自动回复]是",
    " [自动回复] 1",
    "［自動回覆］ 我在忙",
    "【自动回复】有事留言\n.行动 码头 侦察",
    "[Auto Reply] Away",
    "请求添加你为好友",
    "我是群聊“冬木跑团群”的阿青",
    "我们已成功添加为好友，现在可以开始聊天啦～",
    "我们已经是好友啦，一起来聊天吧!",
    "我通过了你的朋友验证请求，现在我们可以开始聊天了",
]
AWAY = "您好，本人正在闭关修炼"


def asked_to_confirm(chat):
    assert says(chat.ask("甲", "跟GM说 今晚请假"), "reading.offer")


@pytest.mark.parametrize("text", MARKED)
def test_what_qq_sends_by_itself_is_not_heard(text):
    chat = war()
    gm(chat, "开战 林秋 苏白")
    asked_to_confirm(chat)
    before = chat.state
    assert not chat.private("甲", text).chats and not chat.private("生人", text).chats
    assert chat.state == before
    chat.ask("甲", "是")
    assert chat.last_result.recorded


@pytest.mark.parametrize(
    "text", [".问 他一直发[自动回复]，怎么办", "我是普通人", "我们已经是好友了吗", "请求添加你为好友是什么意思"]
)
def test_a_persons_words_about_such_things_are_answered(text):
    assert war().ask("甲", text)


@pytest.mark.parametrize("automatic", ["[自动回复] 睡了", AWAY])
def test_an_auto_reply_does_not_fetch_the_questions_that_wait_for_morning(automatic):
    chat = war()
    gm(chat, "房规 回应时限 自动")
    chat.until("2027-01-04 23:30")
    for _ in range(2):
        chat.ask("甲", automatic)
    chat.until("2027-01-05 03:00")
    assert "甲" not in gm(chat, "开战 林秋 苏白").chats
    assert not chat.private("甲", automatic).chats
    assert says(chat.ask("甲", "在吗"), "core.prompt")


@pytest.mark.parametrize(
    "text", [AWAY, "好的", "在吗？有什么事吗？", ".未知指令", "有事请留言，现在该做什么", "行动不便，稍后联系"]
)
@pytest.mark.parametrize("user", ["甲", "生人"])
def test_the_same_fruitless_text_is_answered_twice_and_a_command_still_works(user, text):
    chat = war()
    assert [bool(chat.ask(user, text)) for _ in range(10)] == [True] * 2 + [False] * 8
    assert says(chat.ask(user, ".r 1d1"), "dice.result")
    assert not chat.ask(user, text)
    chat.wait(hours=13)
    assert chat.ask(user, text)


def test_the_last_answer_says_that_it_is():
    chat = Chat()
    assert [says(chat.ask("甲", AWAY), "groups.last_answer") for _ in range(2)] == [False, True]


def test_a_known_auto_reply_leaves_a_read_back_standing():
    chat = war()
    for _ in range(2):
        chat.ask("甲", AWAY)
    asked_to_confirm(chat)
    assert not chat.ask("甲", AWAY)
    chat.ask("甲", "是")
    assert chat.last_result.recorded


@pytest.mark.parametrize("text", [".待办", "待办", ".行动 火星 侦察", "行动 码头 侦察", "去码头侦察"])
def test_a_command_is_answered_however_often_it_comes(text):
    chat = war()
    assert all(chat.ask("甲", text) for _ in range(5))


@pytest.mark.parametrize("text", ["1", "是"])
def test_what_meant_nothing_before_can_answer_a_new_question(text):
    chat = war()
    assert not [chat.ask("甲", text) for _ in range(3)][-1]
    gm(chat, "开战 林秋 苏白")
    asked_to_confirm(chat)
    chat.ask("甲", text)
    assert chat.last_result.recorded


def test_a_bot_that_never_says_the_same_twice_is_left_alone_too():
    chat = Chat()
    answers = [chat.ask("别的机器人", f"无法识别，流水号 {number}") for number in range(2 * MOST_UNREADABLE)]
    assert sum(map(bool, answers)) == MOST_UNREADABLE
    assert says(answers[MOST_UNREADABLE - 1], "groups.too_many_unread")
    assert says(chat.ask("别的机器人", ".r 1d1"), "dice.result")
