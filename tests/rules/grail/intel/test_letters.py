import pytest

from rules.grail.intel.contacts import MOST_LETTERS
from tests.support.grail import GM, choose, map_in, war
from tests.support.said import Like, said, says


def number_of(chat, player, name):
    state = chat.state
    seat = next(seat for seat, side in state.sides.items() if side.nickname == player)
    unit = next(unit for unit in state.units.values() if unit.name == name)
    return state.sides[seat].known[unit.id].number


@pytest.fixture
def chat():
    """甲 and 乙 have talked, and neither knows who the other is. 丙 has met nobody."""
    chat = war("甲乙丙", house=["审核 关"])
    chat.ask(GM, ".gm 改 林秋 外貌 黑伞女人：长发，撑一把黑伞")
    for player in "甲乙":
        chat.ask(player, ".行动 公园 区域互动")
    chat.ask("丙", ".行动 教堂 侦察")
    for name in ("林秋", "苏白", "林秋的从者", "苏白的从者"):
        chat.ask(GM, f".gm 效果 {name} 面具 被确认-200")
    chat.ask(GM, ".gm 截止")
    for player in "甲乙":
        choose(chat, player, "grail.meeting.stance", stance="交谈")
    return chat


def test_a_letter_arrives_under_the_name_that_its_reader_knows(chat):
    sent = chat.private("甲", f".传信 {number_of(chat, '甲', '苏白')}号 今晚联手如何？")
    assert says(sent["乙"], "grail.letter.received", who="黑伞女人", content="今晚联手如何？")
    assert "林秋" not in sent["乙"] and "苏白" not in sent["甲"]
    assert sent.chats == {"甲", "乙"}
    assert says(chat.ask(GM, ".gm 日志 2"), "grail.log.letter", who="林秋", whom="苏白", text="今晚联手如何？")


def test_a_stranger_reads_the_same_as_nobody(chat):
    names = "苏白", "沈岚", "查无此人"
    replies = {name: chat.private("甲", f".传信 {name} 你好") for name in names}
    assert all(reply.chats == {"甲"} for reply in replies.values())
    assert len({reply["甲"].replace(name, "") for name, reply in replies.items()}) == 1
    assert len({chat.ask("甲", f".情报 {name}").replace(name, "") for name in names}) == 1


def test_a_longer_number_is_not_read_as_a_contact_and_a_letter(chat):
    assert chat.private("甲", f".传信 {number_of(chat, '甲', '苏白')}7号 你好").chats == {"甲"}


def test_a_letter_does_not_tell_whether_its_reader_is_alive(chat):
    letter = f".传信 {number_of(chat, '甲', '苏白')} 还在吗"
    alive = chat.ask("甲", letter)
    chat.ask(GM, ".gm 改 苏白 生命 0")
    sent = chat.private("甲", letter)
    assert sent["甲"] == alive and sent.chats == {"甲"}


def test_a_fact_passed_on_is_confirmed_dated_and_reported(chat):
    chat.ask(GM, ".gm 情报 林秋 沈岚 令咒")
    told = chat.private("甲", f".告知 {number_of(chat, '甲', '苏白')}号 沈岚 令咒")
    assert says(told["乙"], "grail.confirmed", role="参战者", name="沈岚") and "沈岚" not in told["丙"]
    (dossier,) = said(chat.ask("乙", ".情报 沈岚"), "grail.intel.subject")
    assert ["令咒", "3", 2, "告知"] in dossier["clues"]
    assert says(chat.ask(GM, ".gm 待办"), "grail.digest.shared", who="林秋", whom="苏白", about="沈岚")


def test_only_what_is_known_can_be_passed_on_and_a_sighting_confirms_nothing(chat):
    to = number_of(chat, "甲", "苏白")
    for typed in ("沈岚", "苏白", f"{to}号 身份", f"{to}号 令咒", "自己 额外胜利条件"):
        assert chat.private("甲", f".告知 {to}号 {typed}").chats == {"甲"}
    told = chat.private("甲", f".告知 {to}号 {to}号")
    assert says(told["甲"], "grail.share.sent", sighting=True) and "苏白" not in told["甲"]
    assert says(told["乙"], "grail.share.own", name="苏白", seen=[1, "公园"])


def test_a_name_merely_written_confirms_nothing(chat):
    chat.ask("甲", f".传信 {number_of(chat, '甲', '苏白')}号 我叫林秋")
    assert "林秋" not in chat.ask("乙", ".情报")
    chat.ask("甲", f".告知 {number_of(chat, '甲', '苏白')}号 自己")
    assert "林秋" in chat.ask("乙", ".情报")


def test_letters_have_a_daily_limit(chat):
    letter = f".传信 {number_of(chat, '甲', '苏白')} 在吗"
    for _ in range(MOST_LETTERS):
        assert "乙" in chat.private("甲", letter).chats
    assert chat.private("甲", letter).chats == {"甲"}
    chat.ask(GM, ".gm 截止")
    assert "乙" in chat.private("甲", letter).chats


def test_a_question_reaches_the_gm_and_its_answer_the_asker(chat):
    asked = chat.private("甲", ".问 结界能挡住使魔吗？")
    question = Like("grail.case.written", who="林秋", kind="提问", text="结界能挡住使魔吗？")
    (case,) = said(asked[GM], "grail.case.line", summary=question)
    assert "#" not in asked["甲"]
    answered = chat.private(GM, f".gm 裁定 {case['number']} 能。")
    assert "能。" in answered["甲"] and answered.chats == {GM, "甲"}


def test_a_disclosure_waits_on_the_gms_list(chat):
    assert chat.private("甲", ".报备 我和苏白是旧识").chats == {"甲"}
    assert says(chat.ask(GM, ".gm 待办"), "grail.case.written", who="林秋", kind="报备", text="我和苏白是旧识")


def test_a_map_shows_only_what_its_reader_knows(chat):
    def at_the_park(player):
        """But for a rumour, which may name any place."""
        place, notes = map_in(chat.ask(player, ".地图"))["3B"]
        tip = next(side.tip for side in chat.state.sides.values() if side.nickname == player)
        assert place == "公园"
        return len(notes) - bool(tip and tip.place == place)

    assert at_the_park("甲") > 0 and at_the_park("丙") == 0
    assert not any(notes for _, notes in map_in(chat.group("甲", ".地图")["群"]).values())
