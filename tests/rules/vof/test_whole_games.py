"""Whole games: simulated players on the rules and in chat, and a table that types at random."""

import random

import pytest

from bot.commands.registry import load_registry
from bot.packs.loading import starter_pack
from bot.sandbox.autoplay import NICKNAMES, Autoplay
from plugins.vof import RULESET
from rules.vof.simulated import NAMES
from tests.bench import fate_balance
from tests.support.chat import GROUP, Chat
from tests.support.fate import ST, Table, start_of_reveal
from tests.support.said import says

BANK = starter_pack(RULESET).riddles
NAMING_THE_TARGET = ["vof.script.draft", "vof.script.sealed", "vof.script.target_set", "vof.view.verdict"]


def test_simulated_games_all_end_and_both_sides_win():
    states = [state for pcs in fate_balance.TABLES for state in fate_balance.play(12, pcs)]
    assert all(state.ending for state in states)
    assert 0.25 <= fate_balance.share(states, "st") <= 0.75


@pytest.mark.parametrize("script", ["starters", "bare, 1 riddle"])
def test_pcs_who_never_guess_mostly_lose(script):
    assert fate_balance.share(fate_balance.play(30, 4, "never guess", script), "st") >= 0.5


def simulated_chat(seed, pcs):
    play = Autoplay(Chat(seed=seed), RULESET)
    play.open(players=NICKNAMES[:pcs])
    play.start()
    return play


@pytest.mark.parametrize("pcs", range(3, 8))
def test_in_chat_no_pc_hears_the_target_or_an_answer_before_its_time(pcs):
    play = simulated_chat(f"leak{pcs}", pcs)
    lines = [line for line in play.play(30) if line.chat != play.gm]
    assert play.game.state.ending
    reveal = start_of_reveal(play.sandbox.heard[GROUP])
    unspoken = {answer for riddle in BANK for answer in riddle.answers if not answer.isascii()}
    for line in lines:
        if line.speaker:
            unspoken = {answer for answer in unspoken if answer not in line.text}
            continue
        before_the_end, ended, _ = line.text.partition(reveal)
        assert [answer for answer in unspoken if answer in before_the_end] == []
        assert [key for key in NAMING_THE_TARGET if says(before_the_end, key)] == []
        # As the sealed document has it.
        assert not any(f"目标：{name}" in before_the_end for name in NAMES)
        if ended:
            return
    pytest.fail("the reveal never came")


def test_a_simulated_pc_moves_the_same_whatever_the_target_and_the_sealed_answers():
    play = simulated_chat("blind", 6)
    compared = 0
    while (game := play.game).state.stage == "running":
        state, other = game.state, game.state.model_copy(deep=True)
        other.script.target = next(seat for seat in state.sheets if seat != state.script.target)
        other.script.riddles = [one.model_copy(update={"answers": ["别的"]}) for one in state.script.riddles]
        other.script.riddles.append(BANK[0])
        for seat in state.sheets:
            moves = RULESET.moves(state, game.pack, seat)
            assert RULESET.moves(other, game.pack, seat) == moves
            compared += len(moves)
        play.play_round() or play.wait()
    assert compared > 6


WORDS = [
    "林秋",
    "苏晚",
    "陆沉",
    "ST",
    "1",
    "2",
    "3",
    "0",
    "-5",
    "力量",
    "月",
    "塔",
    "死神",
    "世界",
    "祭司",
    "幻",
    "重击",
]
WORDS += [
    "变形",
    "复苏",
    "束缚",
    "秘术",
    "小说",
    "绘本",
    "诗篇",
    "宝剑",
    "跳过",
    "鸡蛋",
    "是",
    "DT",
    "HP",
    "使魔",
    "能力",
]
WORDS += ["行动顺序", "阵营", "无", "强攻", "避开", "删除", "|", "1小时", "{{ 7*7 }}", "²"]


@pytest.mark.parametrize("stage", ["lobby", "riddle", "siege", "melee"])
def test_random_commands_break_nothing_and_the_game_still_ends(stage):
    dice, table = random.Random(stage), Table()
    for request in ("1 重击", "1 变形", "2 复苏", "2 束缚", "3 秘术 随便什么"):
        table.private("林秋", f".申请能力 {request}")
    table.gm("批准 全部 5")
    enter = {"riddle": lambda: table.start(pose="小说"), "siege": table.to_siege}
    enter |= {"melee": lambda: table.to_melee("混战操纵 开", "混战回合 20"), "lobby": lambda: None}
    enter[stage]()
    rows = [row for row in load_registry().table.commands if row.ruleset == "vof" or row.verb in ("edit", "inspect")]
    rows = [row for row in rows if row.verb not in ("guards", "scenario")]
    for _ in range(400):
        row = dice.choice(rows)
        words = " ".join(dice.choices(WORDS, k=dice.randrange(5)))
        typed = dice.choice([f".{row.name} {words}", f".{row.name} {words}", row.example])
        user = ST if row.name.startswith("gm") else dice.choice(table.cast)
        table.say(user, typed, GROUP if row.where.name == "GROUP" else None)
    table.private(ST, ".gm 批准 全部\n.gm 开始")
    table.wait(days=400)
    assert table.state.ending
