"""The demo and the simulator."""

import json
import re

import pytest

from bot.commands.registry import load_registry
from bot.sandbox.autoplay import Autoplay
from bot.sandbox.simulation import Playthrough, summarise
from rules.grail.content.classes import STANDARD_CLASSES
from tests.support.chat import SHANGHAI, Chat
from tests.support.said import Like, says, says_in_order
from tests.support.terminal import zishi


@pytest.mark.parametrize("game", ["grail", "vof"])
def test_the_demo_plays_a_game_to_its_end_by_the_rules(game):
    demo = zishi(f"demo {game} --seed 1")
    assert demo.exit_code == 0
    assert all(part in demo.stdout for part in ["GM → 群  .开团", "阿青 → 子时  .建卡", "子时 → 阿青"])
    the_bots_words = re.sub(r"^\[.*|^    ", "", demo.stdout, flags=re.M)
    assert says(the_bots_words, "core.reveal")
    assert ".散团" not in demo.stdout


def test_the_demo_can_show_one_players_side_and_repeats_from_its_seed():
    first, again = (zishi("demo vof --seed 2 --only 小满").stdout for _ in range(2))
    assert first == again
    assert "子时 → 小满" in first and "子时 → 群" in first
    assert "子时 → 阿青" not in first and "子时 → GM" not in first


@pytest.mark.parametrize(
    ("game", "labels"), [("grail", [one.lower() for one in STANDARD_CLASSES]), ("vof", ["pc", "st"])]
)
def test_simulated_games_end_and_repeat_from_their_seed(game, labels):
    first, again = (zishi(f"simulate {game} --games 4 --seed 5 --json").stdout for _ in range(2))
    figures = json.loads(first)
    assert first == again
    assert (figures["games"], figures["finished"]) == (4, 4)
    assert set(figures["wins"]) <= set(labels)
    assert sum(figures["wins"].values()) + figures["draws"] == 4


def test_a_game_that_reaches_the_cap_is_not_finished():
    figures = json.loads(zishi("simulate grail --games 2 --max-days 1 --json").stdout)
    assert (figures["finished"], figures["capped"], figures["median_days"]) == (0, 2, None)


@pytest.mark.parametrize(
    ("command", "explanation"),
    [
        ("simulate chess", "grail"),
        ("simulate grail --players 1", "开不了局"),
        ("simulate grail --pack nowhere", Like("pack.unreadable", file="nowhere", missing=True)),
        ("demo --only 路人", "阿青"),
    ],
)
def test_bad_arguments_are_explained(command, explanation):
    result = zishi(command)
    assert result.exit_code != 0
    assert says_in_order(result.stderr, explanation)


def test_only_finished_games_count_towards_days_and_wins():
    won = [Playthrough("finished", 6, ["saber"]), Playthrough("finished", 9, ["saber"]), Playthrough("finished", 20)]
    figures = summarise([*won, Playthrough("capped", 30, ["rider"]), Playthrough("stuck", 2)])
    assert (figures.games, figures.finished, figures.capped, figures.stuck, figures.draws) == (5, 3, 1, 1, 1)
    assert (figures.median_days, figures.wins) == (9, {"saber": 2})


def test_simulated_players_answer_no_question_before_they_have_been_sent_it():
    table = Autoplay(Chat(), load_registry().rulesets["grail"])
    table.open()
    table.start()
    answers = [line for line in table.play(3) if line.speaker and line.text.startswith((".选", ".出招"))]
    assert answers
    assert all(line.at.astimezone(SHANGHAI).hour >= 8 for line in answers)
