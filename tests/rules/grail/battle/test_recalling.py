"""`.战报`: a side's own account of its present or latest battle."""

from rules.grail.battle.accounts import MOST_ROUNDS
from tests.support.plain_war import IDLE, SUCCEED, War, approach
from tests.support.said import said, says


def rounds(war, who, text=""):
    return said(war.say(who, f".战报 {text}"), "grail.account.round")


def test_before_any_battle_there_is_none_and_a_stray_word_is_refused(war):
    assert says(war.say("甲", ".战报"), "grail.account.none")
    assert says(war.say("甲", ".战报 昨天"), "grail.account.bad", typed="昨天")
    assert says(war.battle().say("甲", ".战报"), "grail.account.battle", rounds=[], ending="")


def test_the_short_account_has_the_plays_and_what_is_left(war):
    (seen,) = rounds(war.exchange("迅击 力击 防御", "待机 防御 技击"), "甲")
    assert dict(map(tuple, seen["plays"])) == {
        "青龙": ["迅击", "力击", "防御"],
        "2号（Shielder）": ["待机", "防御", "技击"],
    }
    assert seen["left"] == [["甲", 100], ["青龙", 940], ["1号", "无伤"], ["2号（Shielder）", "轻伤"]]
    assert seen["blows"] == []


def test_the_full_account_has_every_blow_as_it_was_told(war):
    war.set("青龙", skills=["狂化", "横扫"]).exchange("迅击 横扫", "技击")

    def blows(text, key):
        return [
            [one[fact] for fact in ("who", "card", "whom", "damage", "negated", "status")] for one in said(text, key)
        ]

    for who in "甲乙":
        told = blows(war.read(who), "grail.told.blow")
        assert len(told) == 4 and blows(war.say(who, ".戰報 詳細"), "grail.battle.blow") == told
    assert ["青龙", ["迅击", "横扫", "待机"]] in rounds(war, "甲")[0]["plays"]


def test_it_holds_nothing_that_the_side_was_not_told(trio):
    trio.set("青龙", phantasm="绝技", skills=["铁骨"]).battle()
    trio.round(甲="反击:宝具 待机 待机", 乙="待机 迅击 待机")
    shown = trio.say("乙", ".战报 详细")
    assert not any(secret in shown for secret in ("绝技", "铁骨", "青龙", "甲", "910", "反击"))
    assert says(trio.say("丙", ".战报"), "grail.account.none")


def test_it_does_not_warn_of_an_ambush(war):
    war.dice["/ambush"] = SUCCEED
    war.scouting().choose(甲=approach("突袭", "乙"))
    assert war.state.battles[0].round == 0
    assert says(war.say("乙", ".战报"), "grail.account.none")
    assert [seen["round"] for seen in rounds(war.round(甲="力击"), "乙")] == [0]


def test_each_side_has_its_own_ending(war):
    war.dice["/retreat/"] = SUCCEED
    war.exchange("", "", "撤退")
    assert says(war.say("甲", ".战报"), "grail.account.battle", ending="fled")
    assert says(war.say("乙", ".战报"), "grail.account.battle", ending="decided")
    assert says(war.say("乙", ".战报"), "grail.battle.retreats", success=True)


def test_a_side_that_has_fallen_can_still_read_how(war):
    war.set("白虎", life=1).set("乙", life=1).exchange("迅击 技击→御主", "")
    assert says(war.say("乙", ".战报"), "grail.account.battle", ending="fallen")
    assert rounds(war, "乙")[0]["left"][:2] == [["乙", 0], ["白虎", 0]]


def test_it_outlasts_the_day_and_gives_way_to_the_next_battle(war):
    war.battle().round(甲="迅击 待机 待机 停手", 乙=f"{IDLE} 停手").day().finish_day()
    assert war.state.day == 2
    assert says(war.say("甲", ".战报"), "grail.account.battle", day=1, ending="truce")
    assert [one["day"] for one in said(war.battle().say("甲", ".战报"), "grail.account.battle")] == [2]


def test_an_endless_battle_keeps_only_its_latest_rounds():
    war = War(most_rounds=20)
    for _ in range(MOST_ROUNDS + 2):
        war.exchange("", "")
    assert [seen.number for seen in war.state.accounts["甲"][0].rounds] == list(range(3, MOST_ROUNDS + 3))
