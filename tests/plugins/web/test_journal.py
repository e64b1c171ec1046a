"""Forcing a roll, undoing and rolling back on the GM's pages, and what the mail then looks like."""

import re

import pytest

from bot.store import history
from tests.support.grail import GM, war
from tests.support.said import Like, says
from tests.support.screen import Seated


@pytest.fixture
def chat():
    chat = war()
    chat.ask("甲", ".行动 码头 侦察")
    return chat


@pytest.fixture
def gm(chat):
    return Seated(chat, GM)


def play_day(chat):
    day = chat.state.day
    chat.ask(GM, ".gm 截止")
    while chat.state.prompts:
        chat.ask(GM, ".gm 截止")
    chat.ask(GM, ".gm 发布")
    assert chat.state.day == day + 1


def first_check(gm):
    with gm.reader() as reader:
        lines = list(history.day_from(reader.session.db, gm.game_id, 1, 0))
    return next(line for line in lines if line.entry.roll and 0 < (line.entry.roll.chance or 0) < 100)


def undo(gm):
    return next(one for one in gm.forms().values() if one.command == "gm 撤销")


def reports(seated, public=False):
    with seated.reader() as reader:
        return reader.inbox(20, public=public, kind="report")[::-1]


@pytest.mark.parametrize("reason", ["· 手滑了", "确认", "失败 3 点\n.gm 结束 确认"])
def test_a_tapped_roll_is_forced_after_a_preview_and_its_reason_arrives_whole(chat, gm, reason):
    play_day(chat)
    line = first_check(gm)
    roll, subject = line.entry.roll, f"roll/{line.number}"
    assert f"of={subject}" in gm.html("journal")
    gm.submit("改判", subject, 改成="失败" if roll.success else "成功", 理由=reason)
    assert not chat.state.forced and says(gm.read(), "gm.preview", note=Like("gm.forced", number=line.number))
    gm.submit("确认", "pending")
    assert chat.state.forced == {roll.key: "failure" if roll.success else "success"}
    with gm.reader() as reader:
        notes = [one.entry.text for one in history.lines_from(reader.session.db, gm.game_id)]
    assert [one.facts["reason"] for one in notes if one.key == "gm.forced"] == [reason]
    assert not gm.forms("pending") and chat.state.stage == "running"


def test_a_roll_is_given_a_value_and_put_back(chat, gm):
    chat.ask(GM, ".gm 截止")
    line = first_check(gm)
    gm.submit("改判", f"roll/{line.number}", 改成="点数", 点数="7")
    assert chat.state.forced == {line.entry.roll.key: 7}
    gm.submit("改判", f"roll/{line.number}", 改成="原样")
    assert not chat.state.forced


@pytest.mark.parametrize("key", ["", "0", "99999", "²", "1" * 30])
def test_an_address_that_names_no_roll_shows_the_journal(gm, key):
    assert not gm.forms(f"roll/{key}") and gm.read("journal", of=f"roll/{key}") == gm.read("journal")


def test_undo_names_its_change_and_one_that_is_out_of_date_undoes_nothing_else(chat, gm):
    chat.ask(GM, ".gm 追加 群 钟响了")
    first = undo(gm)
    assert all(first.mark in gm.html(tab) for tab in ("desk", "drafts", "journal")) and "钟响了" in first.form.confirm
    chat.ask(GM, ".gm 追加 群 钟响了")
    assert says(gm.submit(first), "web.stale") and chat.state.drafts["group"].added == ["钟响了"] * 2
    gm.submit(undo(gm))
    assert chat.state.drafts["group"].added == ["钟响了"]


def test_a_rollback_can_be_declined_and_an_old_button_confirms_no_other(chat, gm):
    assert "回档" not in gm.forms()
    play_day(chat)
    play_day(chat)
    gm.submit("回档", 回到="2")
    old = gm.forms("pending")["确认"]
    gm.submit("不改了", "pending")
    assert chat.state.day == 3 and not gm.forms("pending")
    gm.submit("回档", 回到="1", 之后的行动和回答="重来")
    assert says(gm.submit(old), "web.stale") and chat.state.day == 3
    assert says(gm.read(), "gm.rolled_back", day=1, afresh=True)
    gm.submit("确认", "pending")
    assert chat.state.day == 1


def test_reports_that_a_rollback_took_back_are_marked_and_not_offered_for_copying(chat, gm):
    for day in (1, 2, 3):
        chat.ask(GM, f".gm 追加 群 第{day}声钟\n.gm 追加 林秋 第{day}个梦")
        play_day(chat)
    player = Seated(chat, "甲")

    def copyable():
        return re.findall("第(.)声钟", "".join(re.findall('data-copy="(.*?)"', gm.html("group"), re.S)))

    assert copyable() == ["3", "2", "1"]
    chat.ask(GM, ".gm 回档 2 确认")
    assert copyable() == ["1"]
    assert [one.void for one in reports(player) if "个梦" in one.text] == [False, True, True]
    assert player.html("mail").count("已作废") == 2
    chat.ask(GM, ".gm 撤销 确认")
    assert chat.state.day == 4 and not any(one.void for one in reports(player))


def test_a_withdrawn_line_is_struck_on_its_own_day_and_for_its_reader_alone(chat, gm):
    chat.ask(GM, ".gm 追加 林秋 你做了一个梦。")
    play_day(chat)
    chat.ask(GM, ".gm 追加 林秋 你做了一个梦。")
    play_day(chat)
    chat.ask(GM, ".gm 撤销 确认")
    dreams = [one for one in reports(Seated(chat, "甲")) if "一个梦" in one.text]
    assert [[*one.struck] for one in dreams] == [[], ["你做了一个梦。"]]
    assert "<del>你做了一个梦。</del>" in Seated(chat, "甲").html("mail")
    assert "已作废" not in Seated(chat, "乙").html("mail") + gm.html("group")


def test_what_happened_on_a_later_day_is_struck_by_a_rollback_and_a_word_from_the_gm_is_not(chat, gm):
    play_day(chat)
    chat.ask(GM, ".gm 开战 林秋 苏白 教堂\n.gm 私信 林秋 下周我出差")
    player = Seated(chat, "甲")

    def struck():
        return "".join(re.findall("<del>(.*?)</del>", player.html("mail")))

    chat.ask(GM, ".gm 回档 1 确认")
    assert "教堂" in struck() and "出差" not in struck() and "出差" in player.read("mail")
    chat.ask(GM, ".gm 撤销 确认")
    assert chat.state.day == 2 and not struck()
