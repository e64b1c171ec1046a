"""Each game's rules in short entries, from data/rules/: the source of `.规则` and of the rules pages."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import model_validator

from bot.media import for_medium
from rules.core.model.pack import Content
from rules.core.ruleset import AnyRuleset


class Topic(Content):
    name: str
    aliases: list[str] = []
    # So broad that a question which names another term is more likely about that.
    general: bool = False
    # What the author's book says, in our words.
    book: str = ""
    # Our rulings and additions.
    ours: str = ""
    # The same with no commands, from its tags.
    ours_on_a_page: str = ""

    @model_validator(mode="before")
    @classmethod
    def _split_by_reader(cls, written: dict[str, Any]) -> dict[str, Any]:
        ours = written.get("ours", "")
        return written | {"ours": for_medium(ours, "chat"), "ours_on_a_page": for_medium(ours, "page")}


class Rulebook(Content):
    title: str
    credit: str
    topics: list[Topic]


@cache
def rulebook(ruleset: AnyRuleset) -> Rulebook:
    path = files("data") / "rules" / f"{ruleset.id}.toml"
    if not path.is_file():
        return Rulebook(title=ruleset.title, credit="", topics=[])
    return Rulebook.model_validate(tomllib.loads(path.read_text("utf-8")))
