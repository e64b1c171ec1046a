from collections import Counter

import pytest

from tests.support.chat import GROUP, Chat
from tests.support.said import said, says


def result(text):
    (facts,) = said(text, "dice.result")
    return facts


def rolled(expression, *rolls, reason="", roller="", hidden=False):
    """Each roll is its working and its total."""
    return {"expression": expression, "rolls": list(rolls), "reason": reason, "roller": roller, "hidden": hidden}


@pytest.mark.parametrize("typed", [".r 4d1+10", "。Ｒ４Ｄ１＋１０", "r4d1+10", "/roll 4d1 + 10", ".擲骰：4d1+10"])
def test_a_roll_in_private_needs_no_game(typed):
    assert result(Chat().ask("甲", typed)) == rolled("4d1+10", ["[1 1 1 1]+10", 14])


def test_a_result_ends_with_its_total_whatever_the_reason():
    assert result(Chat().ask("甲", ".rd1 撬锁")) == rolled("d1", ["", 1], reason="撬锁")
    assert result(Chat().ask("甲", ".r 2#d1+1")) == rolled("d1+1", ["[1]+1", 2], ["[1]+1", 2])


@pytest.mark.parametrize(
    ("typed", "expression"),
    [
        (".rd", "d100"),
        (".rd20", "d20"),
        (".rd優勢", "d100优势"),
        (".rb2", "b2"),
        (".rp", "p"),
        (".rf+1", "f+1"),
        (".rhb", "b"),
        (".r攻击 d20", "d20"),
    ],
)
def test_notation_may_be_glued_to_the_command(typed, expression):
    assert result(Chat().ask("甲", typed))["expression"] == expression


def test_two_rolls_take_a_line_each():
    chat = Chat()
    assert says(chat.ask("甲", ".r d1+5 d1+3"), "dice.second_roll")
    assert [one["expression"] for one in said(chat.ask("甲", ".r d1+5\n.r d1+3"), "dice.result")] == ["d1+5", "d1+3"]


def test_a_group_roll_needs_a_mention():
    chat = Chat()
    assert not chat.group("甲", ".r d1").chats
    assert not chat.group("甲", ".r d0").chats
    assert not chat.group("甲", ".rh").chats
    assert result(chat.group("甲", ".r d1", mentioned=True)[GROUP]) == rolled("d1", ["", 1], roller="甲")


def test_another_bots_commands_are_not_rolls():
    chat = Chat()
    assert not chat.group("甲", ".ra 侦查 60", mentioned=True).chats
    assert not chat.group("甲", ".rpg", mentioned=True).chats
    # SealDice's secret roll, which must not be made in the open.
    assert not chat.group("甲", ".rdh", mentioned=True).chats
    assert says(chat.ask("甲", "ready"), "host.unknown_command", typed="ready")


def test_a_secret_roll_shows_the_group_no_result():
    heard = Chat().group("甲", ".rhd1+776 聆听", mentioned=True)
    assert result(heard["甲"]) == rolled("d1+776", ["[1]+776", 777], reason="聆听", hidden=True)
    assert says(heard[GROUP], "dice.rolled_secretly", roller="甲")
    assert "77" not in heard[GROUP]


def test_the_largest_roll_is_one_message():
    reason = "长" * 100
    heard = Chat().private("甲", f".r 20#50d1000000{'+1' * 45} {reason}")
    assert len(heard.lines) == 1
    assert len(result(heard["甲"])["rolls"]) == 20


def test_faces_are_even_and_differ_from_roll_to_roll():
    chat = Chat()
    answers = [chat.ask("甲", ".r 100d6") for _ in range(30)]
    faces = Counter(face for answer in answers for face in result(answer)["rolls"][0][0].strip("[]").split())
    assert len(set(answers)) == 30
    # 500 of each are expected, with a standard deviation of 20.
    assert sorted(faces) == list("123456")
    assert all(420 < seen < 580 for seen in faces.values())


def test_a_house_rule_lets_the_group_roll_without_a_mention():
    chat = Chat()
    chat.group("GM", ".开团 圣杯 冬木")
    assert not chat.group("甲", ".r d1").chats
    chat.private("GM", ".gm 房规 群骰 开")
    assert result(chat.group("甲", ".r d1")[GROUP]) == rolled("d1", ["", 1], roller="甲")
    assert not chat.group("甲", ".r d1", "别的群").chats


def test_a_mention_by_openid_is_part_of_the_reason_whatever_its_digits_spell():
    mention = "@3D20B2F9424A8709E6C631306A6C204D"
    assert result(Chat().ask("甲", f".r 替 {mention} 2d1")) == rolled("2d1", ["[1 1]", 2], reason=f"替 {mention}")
