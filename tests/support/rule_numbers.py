"""How a case cites the rules in tests/rules/rules.toml."""

import pytest


def covers(numbers):
    """Marks a case with the rules that it checks, such as "G85 R35". The index reads it from the source, so it must
    be a decorator with one literal string."""
    return pytest.mark.covers(*numbers.split())
