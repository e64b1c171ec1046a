"""The source and data/messages/ name the same messages."""

import ast
import re
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

from bot.media import Medium
from bot.messages import _template, sources

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def nodes():
    paths = [path for package in ("bot", "plugins", "rules") for path in (ROOT / package).rglob("*.py")]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def spellings(node):
    """Regular expressions for the strings that an expression can be, as far as its source tells."""
    match node:
        case ast.Constant(str(text)):
            return [re.escape(text)]
        case ast.IfExp():
            return spellings(node.body) + spellings(node.orelse)
        case ast.JoinedStr([ast.Constant(str(start)), *_]) if re.match(r"\w+\.", start):
            return [
                "".join(re.escape(part.value) if isinstance(part, ast.Constant) else r"[\w.]+" for part in node.values)
            ]
    return []


def test_every_message_that_is_said_exists(nodes):
    calls = [
        node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("say", "Refusal")
    ]
    said = {spelling for call in calls for spelling in spellings(call.args[0])}
    keys = "\n".join(sources())
    assert len(said) > 50
    assert [spelling for spelling in said if not re.search(f"^{spelling}$", keys, re.MULTILINE)] == []


def test_every_message_is_said_somewhere(nodes):
    literal = {node.value for node in nodes if isinstance(node, ast.Constant)}
    built = [spelling for node in nodes if isinstance(node, ast.JoinedStr) for spelling in spellings(node)]
    assert [key for key in sources().keys() - literal if not any(re.fullmatch(one, key) for one in built)] == []


def test_every_message_is_a_valid_template():
    for key, medium in product(sources(), get_args(Medium)):
        try:
            _template(key, medium)
        except Exception as error:
            pytest.fail(f"{key}: {error}")
