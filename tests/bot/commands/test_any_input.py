"""Whatever is typed, at whatever point of a game: no exception, and in private always an answer.

ZISHI_FUZZ=50 runs fifty times as many examples.
"""

import os
import re
import sqlite3
from contextlib import contextmanager
from functools import cache
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from bot.commands.registry import load_registry
from bot.packs.rulebook import rulebook
from bot.sandbox.autoplay import Autoplay
from rules.core.syntax import Where, Who
from rules.vof.battle import odds
from tests.support.chat import GROUP, Chat

REGISTRY = load_registry()
EFFORT = int(os.environ.get("ZISHI_FUZZ", "1"))
ODD_WORDS = ["", "0", "1", "2", "-1", "+5", "-999", "9" * 30, "²", "٣", "无", "|", "/", "@", "@阿青", "群", "{{ 7*7 }}"]
ODD_WORDS += ["\n", "\0", "长" * 1001, "[CQ:at,qq=all]", "明天", "2月30日", "0分钟", "从者", "确认"]
# All that UTF-8 can encode. Saying so by the codec's name makes Hypothesis try each character first.
CHARACTERS = st.characters(exclude_categories=["Cs"])
MOMENTS = {
    "lobby": lambda state: True,
    "start": lambda state: True,
    "prompt": lambda state: state.prompts,
    "battle": lambda state: (
        state.prompts and (getattr(state, "battles", ()) or getattr(state, "phase", "") == "battle")
    ),
    "end": lambda state: state.stage == "ended",
}
everywhere = pytest.mark.parametrize(("ruleset", "moment"), [*product(REGISTRY.rulesets, MOMENTS), ("grail", "wish")])


def fuzzing(examples):
    return settings(
        max_examples=examples * EFFORT, derandomize=True, database=None, deadline=None, phases=[Phase.generate]
    )


@pytest.fixture(autouse=True, scope="module")
def _each_siege_is_estimated_once():
    """The estimate plays a hundred battles on fixed dice, and the same table asks for it again and again."""
    estimate, known = odds.siege_wins, {}

    def remembered(*sides, **rules):
        if (key := repr((sides, rules))) not in known:
            known[key] = estimate(*sides, **rules)
        return known[key]

    with patch.object(odds, "siege_wins", remembered):
        yield


def won_by_the_first_player(table):
    state = table.game.state
    losers = [one.name for one in state.servants() if state.sides[one.side].nickname != "阿青"]
    for command in ("房规 审核 关", "房规 回应时限 4小时", *(f"改 {name} 生命 0" for name in losers), "截止"):
        table.sandbox.ask("GM", f".gm {command}")
    if table.game.state.period == "resolving":
        table.sandbox.ask("GM", ".gm 截止")
    assert table.game.state.period == "wish"
    return table


@cache
def table_at(ruleset, moment):
    table = Autoplay(Chat(seed="fuzz"), REGISTRY.rulesets[ruleset])
    table.open()
    table.settle()
    if moment != "lobby":
        table.start()
    if moment == "wish":
        return won_by_the_first_player(table)
    while not MOMENTS[moment](table.game.state):
        assert table.game.state.stage != "ended"
        if not table.play_round():
            table.wait()
    return table


@contextmanager
def put_back_afterwards(chat):
    saved, now = sqlite3.connect(":memory:"), chat.now
    with chat.host.engine.connect() as db:
        live = db.connection.driver_connection
    live.backup(saved)
    try:
        yield
    finally:
        saved.backup(live)
        saved.close()
        chat.now = now


@cache
def vocabulary(ruleset, moment):
    """Words that mean something to some command, so that the fuzzing gets past the first check."""
    game = table_at(ruleset, moment).game
    rows = REGISTRY.commands_of(ruleset)
    words = [word for row in rows for word in re.findall(r"\w+", f"{row.example} {row.usage}")]
    words += [word for topic in rulebook(game.ruleset).topics for word in (topic.name, *topic.aliases)]
    words += [rule.name for rule in game.ruleset.house_rules]
    characters = list(game.ruleset.characters(game.state)) or ["林秋"]
    known = map(st.sampled_from, (characters, sorted(set(words)), ODD_WORDS))
    return rows, characters, st.one_of(*known, st.text(CHARACTERS, max_size=5))


@st.composite
def messages(draw, rows, characters, word):
    row = draw(st.sampled_from(rows))
    # The example, about someone who is really there, with some of its words changed.
    example = row.example.replace("林秋", draw(st.sampled_from(characters))).removeprefix(f".{row.name}").split()
    arguments = [draw(word) if draw(st.integers(0, 3)) == 3 else kept for kept in example]
    arguments += draw(st.lists(word, max_size=2))
    usual = "GM" if row.who is Who.GM else "阿青"
    user = draw(st.sampled_from([usual, usual, usual, "GM", "小满", "老白", "外人"]))
    in_group = (row.where is Where.GROUP) != (draw(st.integers(0, 7)) == 7)
    return user, f".{draw(st.sampled_from(row.names))} {' '.join(arguments)}", in_group


def send(chat, user, text, in_group):
    note(repr((user, text, in_group)))
    if in_group:
        chat.group(user, text, mentioned=True)
    else:
        assert chat.ask(user, text), text


@everywhere
def test_every_command_bare_and_as_in_its_example(ruleset, moment):
    chat = table_at(ruleset, moment).sandbox
    rows, characters, _ = vocabulary(ruleset, moment)
    for row in rows:
        user = "GM" if row.who is Who.GM else "阿青"
        with put_back_afterwards(chat):
            for text in (f".{row.name}", row.example.replace("林秋", characters[0])):
                heard = chat.group(user, text, mentioned=True) if row.where is Where.GROUP else chat.private(user, text)
                assert heard[GROUP if row.where is Where.GROUP else user] or moment == "end", text


@everywhere
def test_arbitrary_arguments(ruleset, moment):
    table = table_at(ruleset, moment)

    @fuzzing(12)
    @given(st.lists(messages(*vocabulary(ruleset, moment)), min_size=8, max_size=8))
    def session(typed):
        with put_back_afterwards(table.sandbox):
            for message in typed:
                send(table.sandbox, *message)
            # What was accepted must also be playable.
            table.play_round()
            table.sandbox.wait(days=2)

    session()


@fuzzing(200)
@given(st.text(CHARACTERS, max_size=40) | st.text(".。/ \ngmrd选帮助1", max_size=12), st.booleans())
def test_arbitrary_text(text, in_group):
    chat = table_at("grail", "lobby").sandbox
    # One who sent all of these would be taken for a bot.
    stranger = f"外人{len(chat.transcript)}"
    if any(character.isalnum() for character in text):
        send(chat, stranger, text, in_group)
    else:
        chat.say(stranger, text, GROUP if in_group else None)
