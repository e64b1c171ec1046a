from pathlib import Path

import pytest

from bot.commands.reference import REGENERATE, pages
from bot.commands.registry import load_registry
from bot.packs.rulebook import rulebook
from rules.core.text.typed import squash
from tests.support.chat import Chat

DOCS = Path(__file__).parents[3] / "docs"
REGISTRY = load_registry()


def test_the_generated_pages_are_current():
    stale = [name for name, page in pages(REGISTRY).items() if (DOCS / name).read_text("utf-8") != page]
    assert not stale, f"run: {REGENERATE}"


def test_every_example_is_read_as_its_own_command():
    for row in REGISTRY.table.commands:
        assert row in REGISTRY.table.read(row.example, private=True)[0].rows, row.example


@pytest.mark.parametrize("ruleset", REGISTRY.rulesets)
def test_every_rule_can_be_looked_up_by_each_of_its_names(ruleset):
    chat, topics = Chat(), rulebook(REGISTRY.rulesets[ruleset]).topics
    chat.group("GM", f".开团 {REGISTRY.rulesets[ruleset].names[0]}")
    names = [(name, topic) for topic in topics for name in (topic.name, *topic.aliases)]
    assert len({squash(name) for name, _ in names}) == len(names)
    for name, topic in names:
        heard = chat.private("GM", f".规则 {name}")
        assert len(heard.lines) == 1
        assert topic.book in heard["GM"] and topic.ours in heard["GM"]


def test_every_house_rule_is_explained():
    assert all(rule.meaning for ruleset in REGISTRY.rulesets.values() for rule in ruleset.house_rules)
