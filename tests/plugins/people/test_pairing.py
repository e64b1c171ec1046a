"""Somebody whom a group knows by one openid, and a private chat by another."""

import pytest

from bot import identity
from bot.chronicle import sealing
from bot.store import aliases
from tests.support.chat import GROUP, Chat
from tests.support.fate import ST, Table
from tests.support.official import Official, codes_in
from tests.support.said import says

GM = "主持"


def code_for(bot, name):
    (code,) = codes_in(bot.ask(name, ".配对"))
    return code


def pair(bot, name):
    bot.group(name, f".配对 {code_for(bot, name)}")
    return bot.ask(name, ".配对 确认")


@pytest.fixture
def bot():
    bot = Official(split=True)
    bot.group(GM, ".开团 圣杯 冬木")
    bot.group("甲", ".报名")
    return bot


def test_a_seat_taken_before_pairing_is_theirs_in_both_places(bot):
    assert says(bot.ask("甲", ".建卡 林秋"), "people.directions", unpaired=True)
    seats = list(bot.game().state.sides)
    assert says(pair(bot, "甲"), "people.paired", games=["冬木"])
    assert says(bot.ask("甲", ".建卡 林秋"), "grail.created")
    assert [bot.seat_of("甲")] == seats
    assert says(bot.group("甲", ".报名")[GROUP], "lobby.already_joined")
    assert says(bot.group("甲", ".行动 码头 侦察")["甲"], "host.secret_in_group")
    assert says(bot.group("甲", ".退出")[GROUP], "lobby.left", name="甲")
    assert says(bot.ask("甲", ".角色"), "people.directions", unpaired=False)


def test_a_game_waits_for_its_members_under_either_id(bot):
    pair(bot, "甲")
    with bot.host.engine.connect() as db:
        assert set(aliases.senders_to(db, 1)) == {bot.id_of(GM, True), bot.id_of("甲"), bot.id_of("甲", True)}


def test_an_invitation_follows_the_pairing(bot):
    pair(bot, GM)
    bot.group("乙", ".旁观")
    bot.ask(GM, ".gm 协管 乙")
    pair(bot, "乙")
    assert says(bot.private("乙", ".接受")[GROUP], "gm.gm_added", name="乙")


def test_a_vote_by_mention_finds_a_paired_player_and_keeps_no_openid():
    table = Table().start(pose="小说")
    bot = Official(table, split=True)
    codes = codes_in(bot.ask(ST, codes_in(table.ask(ST, ".gm 迁移 取码"))[0]))
    for name, code in zip(sorted(table.cast), codes, strict=True):
        assert says(bot.ask(name, code), "moving.welcome", name=name)
    for name in (ST, *table.cast):
        pair(bot, name)
    bot.group(ST, ".迁入")
    mention = identity.bare(bot.id_of("陆沉", True))
    bot.group("林秋", f".议 @{mention} 是你")
    bot.group("林秋", ".答 鸡蛋")
    for name in table.cast:
        bot.group(name, f".猜 @{mention}")
    assert bot.game().state.phase == "battle"
    bot.ask(ST, ".gm 结束 确认")
    with bot.host.engine.connect() as db:
        chronicle = sealing.load(db, 1).text
    assert f"@{bot.tag('陆沉')} 是你" in chronicle and mention not in chronicle


def test_a_bystander_who_copies_the_code_gains_nothing(bot):
    pair(bot, GM)
    code = code_for(bot, GM)
    assert says(bot.ask("贼", code), "people.pair_in_group")
    bot.group("贼", f".配对 {code}")
    assert says(bot.ask("贼", ".配对 确认"), "people.nothing_to_pair", waiting=False)
    assert says(bot.group("贼", ".散团")[GROUP], "lobby.cannot_disband")

    code = code_for(bot, "甲")
    bot.group("贼", code)
    assert says(bot.group("甲", code)[GROUP], "people.pair_twice")
    assert says(bot.ask("甲", ".配对 确认"), "people.nothing_to_pair")


@pytest.mark.parametrize("split", [False, True])
def test_nobody_is_tricked_out_of_a_seat_that_they_have_used_in_private(split):
    bot = Official(split=split)
    bot.group(GM, ".开团 圣杯")
    pair(bot, GM)
    assert says(bot.group(GM, code_for(bot, "贼"))[GROUP], "people.not_your_code", paired=split)
    bot.ask("贼", ".配对 确认")
    assert (bot.seat_of(GM), bot.seat_of("贼")) == ("gm", None)


def test_whoever_typed_anothers_code_can_take_it_back(bot):
    bot.group("甲", code_for(bot, "贼"))
    bot.group("甲", ".配对 解除")
    assert says(bot.ask("贼", ".配对 确认"), "people.nothing_to_pair")


def test_pairing_gives_nobody_two_places(bot):
    pair(bot, GM)
    bot.ask("甲", codes_in(bot.ask(GM, ".gm 协管 邀请码"))[0])
    assert says(pair(bot, "甲"), "people.cannot_pair")
    assert bot.seat_of("甲") == "gm" and bot.seat_of("甲?") in bot.game().state.sides


def test_a_code_lapses_and_a_pairing_can_be_ended(bot):
    code = code_for(bot, "甲")
    assert says(bot.ask("甲", ".配对 确认"), "people.nothing_to_pair", waiting=True)
    bot.wait(minutes=30)
    assert says(bot.group("甲", code)[GROUP], "people.no_such_code")
    pair(bot, "甲")
    assert says(bot.ask("甲", ".配对 解除"), "people.unpaired")
    assert says(bot.group("甲", ".退出")[GROUP], "lobby.not_joined") and bot.seat_of("甲")


def test_nobody_pairs_where_the_ids_are_the_same():
    bot = Official().lobby()
    assert says(bot.group("甲", code_for(bot, "甲"))[GROUP], "people.known_already")
    chat = Chat()
    assert says(chat.ask("甲", ".配对"), "people.no_pairing_here")
    assert not says(chat.ask("甲", ".角色"), "people.directions")


def test_once_ids_are_known_to_differ_whoever_signs_up_unpaired_is_told_to_pair(bot):
    assert not says(bot.group("乙", ".报名")[GROUP], "people.pair_here")
    pair(bot, "甲")
    assert says(bot.group("丙", ".报名")[GROUP], "people.pair_here")
    assert not says(bot.group("甲", ".退出")[GROUP], "people.pair_here")
