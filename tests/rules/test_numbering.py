from importlib import import_module

from tests.support.process import ROOT
from tests.support.rule_numbers import NO_BEHAVIOUR, RULES


def cited():
    paths = [path.relative_to(ROOT).with_suffix("") for path in (ROOT / "tests/rules/grail").rglob("test_*.py")]
    modules = [import_module(".".join(path.parts)) for path in paths]
    cases = [case for module in modules for name, case in vars(module).items() if name.startswith("test_")]
    marks = [mark for case in cases for mark in getattr(case, "pytestmark", ()) if mark.name == "covers"]
    return {number for mark in marks for number in mark.args}


def test_the_numbers_run_without_a_gap():
    assert list(RULES) == [f"G{number}" for number in range(1, 116)] + [f"R{number}" for number in range(1, 51)]


def test_every_rule_that_states_behaviour_has_a_case_and_every_citation_is_a_rule():
    assert cited() == RULES.keys() - NO_BEHAVIOUR
