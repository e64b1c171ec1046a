"""Nobody is seated unasked, and nobody can have the bot write to many."""

import pytest

from tests.support.chat import GROUP, Chat
from tests.support.desk import gm
from tests.support.grail import GM, war
from tests.support.said import Like, said, says

WAYS = ["协管 {}", "移交 {}", "换人 林秋 {}"]


def invitations_to(chat, *users):
    return sum(len(said(chat.heard[user], "gm.invitation")) for user in users)


def test_a_co_gm_sees_and_hears_nothing_until_they_accept():
    chat = war()
    heard = gm(chat, "协管 丙")
    assert heard.chats == {GM, "丙"} and says(heard["丙"], "gm.invitation", shared=True, account=GM)
    assert says(gm(chat, "协管")[GM], "invitations.waiting", accounts=["丙"])
    assert "丙" not in chat.private("甲", ".问 有人吗？").chats
    assert says(chat.ask("丙", ".gm 总览"), "host.no_game")
    heard = chat.private("丙", ".接受")
    assert says(heard["丙"], "gm.you_are_gm")
    assert all(says(heard[one], "gm.gm_added", name="丙") for one in (GM, GROUP))
    assert all("林秋" in chat.ask(one, ".gm 总览") for one in (GM, "丙"))


def test_invitations_to_share_and_to_take_over_the_gms_place_stand_side_by_side():
    chat = war()
    for command in ("协管 丙", "协管 丁", "移交 戊", "移交 取消", "协管 丁 取消"):
        gm(chat, command)
    assert [says(chat.ask(one, ".接受"), "gm.you_are_gm") for one in "丙丁戊"] == [True, False, False]
    assert says(gm(chat, "协管 丁 取消")[GM], "gm.not_a_gm")


def test_an_invitation_lapses_with_the_gm_who_made_it():
    chat = war()
    gm(chat, "协管 丙")
    chat.ask("丙", ".接受\n.gm 协管 丁")
    gm(chat, "协管 丙 取消")
    assert says(chat.ask("丁", ".接受"), "gm.which_offer", offers=[])


def test_three_co_gms_can_be_waited_for_at_once():
    chat = war()
    heard = chat.private(GM, "".join(f".gm 协管 人{number}\n" for number in range(30)))
    assert heard.chats == {GM, "人0", "人1", "人2"}
    assert says(heard[GM], "invitations.too_many_open", most=3)


@pytest.mark.parametrize("way", WAYS)
def test_withdrawing_gives_no_invitation_back_but_the_next_day_does(way):
    chat = war()
    people = [f"人{number}" for number in range(8)]
    for one in people:
        heard = chat.private(GM, f".gm {way.format(one)}\n.gm 协管 {one} 取消")
    assert says(heard[GM], "invitations.too_many", most=5)
    assert invitations_to(chat, *people) == 5
    assert says(chat.ask(people[-1], ".接受"), "gm.which_offer", offers=[])
    chat.wait(hours=25)
    assert says(gm(chat, way.format("新人"))["新人"], "gm.invitation")


def test_an_accepted_invitation_is_not_counted():
    chat = war()
    for number in range(8):
        gm(chat, f"换人 林秋 人{number}")
        assert says(chat.ask(f"人{number}", ".接受"), "gm.welcome")


def test_neither_new_lobbies_nor_more_gms_bring_more_invitations():
    chat = Chat()
    for number in range(8):
        chat.group("生人", ".开团 圣杯")
        chat.ask("生人", f".gm 协管 人{number}")
        chat.group("生人", ".散团")
    assert invitations_to(chat, *(f"人{number}" for number in range(8))) == 5

    chat = war()
    gm(chat, "协管 丙")
    chat.ask("丙", ".接受")
    for number in range(8):
        chat.ask((GM, "丙")[number % 2], f".gm 换人 林秋 人{number}")
    assert invitations_to(chat, *(f"人{number}" for number in range(8))) == 5


def test_one_account_is_asked_twice_and_the_offer_still_stands():
    chat = war()
    for way in WAYS * 3:
        heard = gm(chat, way.format("丙"))
    assert says(heard[GM], "gm.invited", how=Like("invitations.not_written"))
    assert invitations_to(chat, "丙") == 2
    assert says(chat.ask("丙", ".接受"), "gm.welcome", name="林秋")


def test_whoever_declines_is_left_alone_by_that_gm_but_not_by_others():
    chat = war()
    gm(chat, "协管 丙")
    chat.ask("丙", ".拒绝")
    chat.wait(days=2)
    assert gm(chat, "协管 丙").chats == {GM}
    chat.group("别人", ".开团 圣杯", "另一个群")
    assert says(chat.private("别人", ".gm 协管 丙")["丙"], "gm.invitation")


@pytest.mark.parametrize(
    ("invited", "written"), [(lambda number: [f"人{number}", f"客{number}"], 30), (lambda _: ["丙"], 5)]
)
def test_many_accounts_together_cannot_write_to_many_or_often(invited, written):
    chat, people = Chat(), set()
    for number in range(20):
        chat.group(f"号{number}", ".开团 圣杯", f"群{number}")
        chat.ask(f"号{number}", "".join(f".gm 协管 {one}\n" for one in invited(number)))
        people.update(invited(number))
    assert invitations_to(chat, *people) == written
