"""Several 回合 in one `.出招`, and other things typed or left untyped in a battle."""

import pytest

from tests.support.grail import GM, war
from tests.support.said import said, says

GUARD = "防御 防御 防御"


@pytest.fixture
def chat():
    chat = war(course=False)
    for name in ("林秋", "苏白"):
        chat.ask(GM, f".gm 改 {name}的从者 生命 9000")
    chat.ask(GM, ".gm 开战 林秋 苏白")
    return chat


def spent(chat):
    (battle,) = chat.state.battles
    servant = next(one for one in chat.state.servants() if chat.state.units[one.side].name == "林秋")
    return battle.round, battle.spent.get(servant.id, [])


@pytest.mark.parametrize("between", ["；", ";", "\n", " ; "])
def test_a_later_round_is_played_without_asking(chat, between):
    receipt = chat.ask("甲", f".出招 防御 迅击 防御 御主 防御{between}力击 防御 技击")
    assert says(receipt, "grail.later_rounds.recorded", round=2, plays="力击 防御 技击")
    assert "甲" not in chat.private("乙", f".出招 {GUARD}").chats
    told = chat.private("乙", f".出招 {GUARD}")["甲"]
    assert spent(chat) == (3, ["迅击", "力击", "技击"])
    assert len(said(told, "grail.instructed")) == 1 and not says(told, "grail.defaulted")
    assert says(told, "grail.declare.question", round=3)


@pytest.mark.parametrize("typed", ["迅击；力击；技击", "迅击 力击 技击；御主 防御", "迅击\n力击\n技击\n继续"])
def test_separators_within_one_round_begin_no_other(chat, typed):
    receipt = chat.ask("甲", f".出招 {typed}")
    assert says(receipt, "grail.declare.recorded") and not says(receipt, "grail.later_rounds.recorded")


def test_what_can_never_be_played_is_refused_whole(chat):
    assert says(chat.ask("甲", ".出招 迅击 防御 防御；迅击 防御 防御"), "grail.declare.bad", problem="impossible")
    assert says(chat.ask("甲", f".出招 {GUARD}；防御"), "grail.declare.bad", problem="count")
    assert says(chat.ask("甲", ".出招 " + "；".join([GUARD] * 9)), "grail.later_rounds.not_now", most=8)
    assert len(chat.state.prompts) == 2


def test_a_newer_declaration_replaces_the_later_rounds_too(chat):
    chat.ask("甲", f".出招 {GUARD}；迅击 力击 技击")
    assert says(chat.ask("甲", f".出招 {GUARD}"), "grail.later_rounds.dropped", rounds=[2])
    assert says(chat.private("乙", f".出招 {GUARD}")["甲"], "grail.declare.question", round=2)


def test_a_round_that_has_become_impossible_is_asked_after_all(chat):
    chat.ask("甲", f".出招 {GUARD}；宝具 防御 防御")
    chat.ask(GM, ".gm 改 林秋的从者 魔力 0")
    told = chat.private("乙", f".出招 {GUARD}")["甲"]
    assert says(told, "grail.later_rounds.void") and says(told, "grail.declare.question", round=2)


@pytest.mark.parametrize("words", ["太贵了", "下回合再用", "有什么用？"])
def test_a_seal_with_words_that_would_do_nothing_waits_for_yes(chat, words):
    def seals():
        return next(unit.seals for unit in chat.state.units.values() if unit.name == "林秋")

    assert says(chat.ask("甲", f".令咒 强化 {words}"), "grail.seal.idle_words", typed=words) and seals() == 3
    assert says(chat.ask("甲", "是"), "grail.seal.used") and seals() == 2


def test_a_seal_may_name_the_servant(chat):
    assert says(chat.ask("甲", ".令咒 强化 从者"), "grail.seal.used")


@pytest.mark.parametrize(("tactics", "mark"), [("出牌 迅击 力击 技击", "defaulted"), ("御主 防御", "instructed")])
def test_a_lone_masters_round_is_marked_by_the_entry_that_decides_it(tactics, mark):
    chat = war("甲乙丙")
    chat.ask(GM, ".gm 改 林秋的从者 生命 0\n.gm 改 林秋 生命 9000\n.gm 开战 林秋 苏白")
    chat.ask("甲", f".战术 {tactics}")
    told = chat.wait(hours=4)["甲"]
    assert [key for key in ("defaulted", "instructed") if says(told, f"grail.{key}")] == [mark]
    assert says(told, "grail.decide_ahead", line=".战术 御主 防御") == (mark == "defaulted")
