"""A game that declares almost nothing answers every command that games share."""

from functools import partial

import pytest

from bot.sandbox.autoplay import Autoplay
from rules.core.syntax import Where, Who
from tests.support.chat import GROUP, Chat
from tests.support.heist import heist_lobby, start_heist
from tests.support.said import says

REGISTRY = heist_lobby().host.registry
ROWS = REGISTRY.commands_of("heist")


def test_it_has_the_commands_that_each_game_words_for_itself():
    assert {row.name for row in ROWS if row.ruleset} == {"行动", "问", "gm 催", "gm 截止", "gm 延期"}


@pytest.mark.parametrize("begin", [heist_lobby, start_heist])
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.name)
def test_every_command_gets_an_answer(begin, row):
    chat, user = begin(), "主持" if row.who is Who.GM else "甲"
    # `.bot` is only for the bot that it names.
    in_group = partial(chat.group, mentioned=row.name == "bot")
    for text in (row.example.replace("林秋", "乙"), f".{row.name}"):
        heard = in_group(user, text) if row.where is Where.GROUP else chat.private(user, text)
        assert heard[GROUP if row.where is Where.GROUP else user], text


def test_the_default_views_show_the_day_the_deadline_and_who_is_asked():
    chat = start_heist()
    assert says(chat.ask("甲", ".进度"), "core.progress", stage="running", day=1, deadline="2027-01-05 10:00")
    chat.ask("主持", ".gm 延期 2小时")
    assert says(chat.ask("甲", ".待办"), "core.progress", deadline="2027-01-05 12:00")
    assert says(chat.ask("主持", ".gm 总览"), "core.seat", name="乙", asked=False)
    assert says(chat.ask("主持", ".gm 查 甲"), "core.seat", name="甲")


def test_a_question_reaches_the_gm():
    heard = start_heist().private("甲", ".问 有狗吗")
    assert says(heard["主持"], "core.question", name="甲", text="有狗吗")
    assert heard.chats == {"甲", "主持"}


def test_an_open_question_is_chased_and_extended():
    chat = start_heist()
    while not chat.state.prompts:
        chat.ask("甲", ".行动 银行")
        chat.ask("主持", ".gm 截止")
    due = chat.state.prompts[0].due
    heard = chat.private("主持", ".gm 催")
    assert says(heard["主持"], "core.nudged", names=["甲"])
    assert says(heard["甲"], "core.prompt")
    chat.ask("主持", ".gm 延期 30分钟")
    assert (chat.state.prompts[0].due - due).total_seconds() == 1800


def test_simulated_players_play_it_to_its_end():
    table = Autoplay(Chat(registry=REGISTRY), REGISTRY.rulesets["heist"])
    table.open()
    table.start()
    list(table.play(60))
    assert (table.game.state.stage, max(table.game.state.gold.values())) == ("ended", 10)
