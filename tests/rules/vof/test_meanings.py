"""A stored meaning does the same without its text, and is refused whole when what it names is gone."""

from datetime import timedelta

import pytest

from plugins.vof import RULESET
from rules.core.ruleset import Turn
from rules.core.text.notices import GM, Refusal
from tests.support.chat import GROUP
from tests.support.fate import ST, Table, melee


def turn_of(table, name):
    actor = GM if name == ST else table.sheet(name).seat
    return Turn(RULESET, table.state.model_copy(deep=True), table.game_in(GROUP).pack, table.now, actor)


def meaning_of(table, name, verb, text):
    return RULESET.verbs[verb](turn_of(table, name), text)


def replayed(turn, verb, meaning):
    RULESET.verbs[verb](turn, "???", meaning)
    return turn.state


def refusal(turn, verb, meaning):
    before = turn.state.model_copy(deep=True)
    with pytest.raises(Refusal) as refused:
        replayed(turn, verb, meaning)
    assert turn.state == before and not turn.notices and not turn.journal
    return refused.value.text.key


def lobby():
    table = Table()
    table.private("苏晚", ".申请能力 太阳 重击")
    return table


def riddle():
    table = Table().start(pose="小说")
    table.aloud("苏晚", ".答 鸭蛋")
    return table


def vote():
    table = riddle()
    table.aloud("林秋", ".答 鸡蛋")
    return table


# Each is about 苏晚.
COMMANDS = [
    (melee, "林秋", "attack", "力量 {} 节制"),
    (melee, "林秋", "queue", "力量 陆沉 祭司；月 {} 世界"),
    (melee, "林秋", "tactic", "集火 避开 {}"),
    (vote, "林秋", "guess", "{}"),
    (riddle, ST, "pose", "绘本 {}"),
    (lobby, ST, "target", "{}"),
    (lobby, ST, "approve", "{} 重击 35 强度 2"),
    (lobby, ST, "reject", "1 太强了"),
    (lobby, ST, "edit", "{} DT -2 迟到"),
    (lobby, ST, "edit", "{} 太阳 幻"),
    (lobby, ST, "edit", "{} 能力 重击 已用"),
]


@pytest.mark.parametrize(("setting", "name", "verb", "text"), COMMANDS)
def test_a_meaning_follows_its_character_through_a_new_name_and_lapses_without_it(setting, name, verb, text):
    table = setting()
    seat, meaning = table.sheet("苏晚").seat, meaning_of(table, name, verb, text.format("苏晚"))
    typed, again, without = (turn_of(table, name) for _ in range(3))
    for turn in typed, again:
        turn.state.sheets[seat].name = "白露"
    RULESET.verbs[verb](typed, text.format("白露"))
    assert replayed(again, verb, meaning) == typed.state
    assert (again.notices, again.journal) == (typed.notices, typed.journal)
    del without.state.sheets[seat]
    assert refusal(without, verb, meaning) == "gm.seat_is_gone"


@pytest.mark.parametrize(
    ("setting", "name", "verb", "text", "change", "key"),
    [
        (melee, "林秋", "attack", "力量 苏晚 节制", "苏晚 使魔 -节制", "vof.no_such_henchman"),
        (melee, "林秋", "attack", "力量 苏晚 节制", "林秋 使魔 -力量", "vof.battle.fallen"),
        (melee, "林秋", "queue", "力量 陆沉 祭司；月 苏晚 世界", "苏晚 世界 攻", "vof.battle.triangle"),
        (lobby, ST, "edit", "苏晚 太阳 HP 9", "苏晚 使魔 -太阳", "vof.no_such_henchman"),
        (lobby, ST, "edit", "苏晚 能力 重击 30", "苏晚 能力 重击 无", "vof.edit.bad_value"),
        (lobby, ST, "edit", "苏晚 名字 白露", "林秋 名字 白露", "vof.sheet.name_taken"),
        (lobby, ST, "approve", "1", "苏晚 能力 重击 无", "vof.ability.no_such_request"),
        (riddle, ST, "pose", "诗篇 圣杯", "陆沉 阵营 权杖", "vof.riddle.bad_pose"),
    ],
)
def test_a_meaning_that_no_longer_fits_changes_nothing(setting, name, verb, text, change, key):
    table = setting()
    meaning = meaning_of(table, name, verb, text)
    table.gm(f"改 {change}")
    assert refusal(turn_of(table, name), verb, meaning) == key


def test_a_vote_is_refused_in_another_phase():
    meaning = meaning_of(vote(), "林秋", "guess", "苏晚")
    assert refusal(turn_of(riddle(), "林秋"), "guess", meaning) == "vof.wrong_phase"


def test_a_relative_change_stays_relative():
    table = Table()
    meaning = meaning_of(table, ST, "edit", "林秋 DT -2")
    table.gm("改 林秋 DT 7")
    assert replayed(turn_of(table, ST), "edit", meaning).pcs[0].dt == 5


def test_an_approval_finds_its_ability_under_another_number():
    meaning, table = meaning_of(lobby(), ST, "approve", "1"), Table()
    for name in "林秋", "苏晚":
        table.private(name, ".申请能力 1 重击")
    state = replayed(turn_of(table, ST), "approve", meaning)
    assert [sheet.henchmen[0].abilities[0].request for sheet in state.pcs[:2]] == [1, None]


def test_an_accepted_answer_is_not_mistaken_for_another_with_its_number():
    meaning, table = meaning_of(riddle(), ST, "accept", "1"), Table().start(pose="小说")
    table.aloud("林秋", ".答 石头")
    assert refusal(turn_of(table, ST), "accept", meaning) == "vof.verdict.no_such_reply"
    table.aloud("苏晚", ".答 鸭蛋")
    assert replayed(turn_of(table, ST), "accept", meaning).posed.solver == table.sheet("苏晚").seat


def test_a_deadline_keeps_its_date_and_is_refused_once_past():
    table = riddle()
    meaning, later = meaning_of(table, ST, "deadline", "明天 22:00"), turn_of(table, ST)
    later.now += timedelta(days=1)
    assert later.clock.stamp(replayed(later, "deadline", meaning).deadline) == "2027-01-05 22:00"
    late = turn_of(table, ST)
    late.now += timedelta(days=2)
    assert refusal(late, "deadline", meaning) == "core.time_out_of_range"
