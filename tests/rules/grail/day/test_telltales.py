"""What a count, a missing message or an hour could tell. `test_absence.py` has the general property."""

import pytest

from tests.support.chat import GROUP, shanghai
from tests.support.grail import GM, choose, map_in, war
from tests.support.said import said, says


def count_shown(chat):
    (progress,) = said(chat.group("甲", ".进度")[GROUP], "grail.progress.running")
    return progress["count"]


def next_day(chat):
    return chat.private(GM, ".gm 截止\n.gm 发布")


@pytest.mark.parametrize("nudged", [False, True])
def test_the_group_is_reminded_alike_whether_the_missing_master_is_dead_or_late(nudged):
    def reminder(*, dead):
        chat = war("甲乙丙")
        if dead:
            chat.ask(GM, ".gm 改 沈岚 生命 0")
        chat.ask("甲", ".行动 图书馆 侦察")
        chat.ask("乙", ".行动 码头 侦察")
        heard = chat.private(GM, ".gm 催") if nudged else chat.until("2027-01-04 23:00")
        assert says(heard[GROUP], "grail.reminder_public", count=[2, 3])
        return [line for line in heard.lines if line.chat == GROUP]

    assert reminder(dead=True) == reminder(dead=False)


def test_the_group_is_reminded_when_everyone_has_submitted():
    chat = war()
    for player in "甲乙":
        chat.ask(player, ".就绪")
    heard = chat.until("2027-01-04 23:00")
    assert heard.chats == {GROUP} and says(heard[GROUP], "grail.reminder_public", count=[2, 2])


def test_the_count_ends_with_the_report_of_the_first_lost_servant():
    chat = war("甲乙丙")
    chat.ask(GM, ".gm 改 沈岚的从者 生命 0")
    assert count_shown(chat) == [0, 3]
    assert says(next_day(chat)[GROUP], "grail.public_report", servants=2)
    assert count_shown(chat) is None
    assert says(chat.private(GM, ".gm 催")[GROUP], "grail.reminder_public", count=None)


def test_a_person_who_takes_over_an_npc_is_not_counted_and_keeps_the_seat():
    chat = war()
    chat.ask(GM, ".gm 加人 老周\n.gm 换人 老周 10001")
    chat.ask("10001", ".接受\n.行动 公园 侦察")
    assert count_shown(chat) == [0, 2]
    chat.ask(GM, ".gm 加人 老吴")
    assert {"老周", "老吴"} <= {unit.name for unit in chat.state.units.values()}


def test_the_group_hears_first_and_the_players_in_no_fixed_order():
    chat, orders = war("甲乙丙丁"), set()
    for _ in range(4):
        for heard in (chat.private(GM, ".gm 催"), next_day(chat)):
            first, *later = [line.chat for line in heard.lines if line.chat != GM]
            assert first == GROUP
            orders.add(tuple(later))
    assert len(orders) > 1


def held_by_a_meeting():
    """甲 and 乙 meet, and 丙's 部署 waits for their answers."""
    chat = war("甲乙丙")
    for player in "甲乙":
        chat.ask(player, ".行动 码头 互动")
    chat.ask("丙", ".行动 学校 部署 布下结界")
    chat.ask(GM, ".gm 裁定 全部")
    return chat


def leave_at(chat, moment):
    chat.until("2027-01-05 08:01")
    chat.ask(GM, ".gm 延期 2天")
    chat.until(moment)
    for player in "甲乙":
        choose(chat, player, "grail.meeting.stance", stance="离开")


@pytest.mark.parametrize(
    ("answered", "released"),
    [
        ("05 09:17", "05 22:00"),
        ("05 14:41", "05 23:00"),
        ("05 19:23", "06 12:00"),
        ("05 21:07", "06 12:00"),
        ("06 08:44", "06 13:00"),
        ("06 12:19", "06 20:00"),
    ],
)
def test_a_report_that_the_gm_leaves_goes_out_at_a_round_hour(answered, released):
    """Four waking hours and the GM's lunch or evening, then on to the next start or end of one."""
    chat = held_by_a_meeting()
    leave_at(chat, f"2027-01-{answered}")
    reports = [line for line in chat.wait(days=2).lines if line.kind == "report"]
    assert reports[0].at == shanghai(f"2027-01-{released}")


def test_a_side_sees_its_action_with_its_report_or_once_something_reaches_it():
    def prepared():
        return "警戒" in map_in(chat.ask("丙", ".地图"))["3A"][1]

    for reaching in (".gm 发布", ".gm 改 沈岚 生命 -1"):
        chat = held_by_a_meeting()
        leave_at(chat, "2027-01-05 11:00")
        assert chat.state.period == "review" and not prepared()
        chat.ask(GM, reaching)
        assert prepared()
