"""The rule index holds for this project, and each of its checks fails on a small project with that fault."""

import pytest

from tests.support import rule_index
from tests.support.rule_index import COMMAND, LIST, PAGE, Index


@pytest.fixture(scope="module")
def index():
    return Index()


def test_the_numbers_run_without_a_gap(index):
    assert index.misnumbered() == []


def test_the_numbers_run_to_the_end_of_each_book(index):
    assert [sum(number[0] == letter for number in index.rules) for letter in "GV"] == [115, 53]


def test_every_rule_with_behaviour_has_a_case(index):
    assert index.untested() == []


def test_every_citation_is_a_rule_with_behaviour(index):
    assert index.miscited() == []


def test_every_place_in_the_code_exists(index):
    assert index.misplaced() == []


def test_the_page_is_current(index):
    assert index.is_current(), f"run: {COMMAND}"


CODE, PACK, CASES = "rules/game.py", "data/pack.toml", "tests/test_game.py"
SMALL = {
    LIST: """
G1 = { gloss = "a blow", code = ["rules/game.py:Beat.commit", "rules/game.py:LIMIT"] }
G2 = { gloss = "a look", code = [], note = "Colour." }
V1 = { gloss = "a skill", code = ["data/pack.toml:skills.骑乘.bonus"] }
""",
    CODE: "LIMIT = 3\nclass Beat:\n    def commit(self): ...\n",
    PACK: '[[skills]]\nname = "骑乘"\nbonus = 0\n',
    CASES: 'import nowhere\n@covers("G1")\ndef test_blow(): ...\n@covers("V1")\ndef test_skill(): ...\n',
}


@pytest.fixture
def small(tmp_path):
    """Gives its index after one change to one file."""
    (tmp_path / "docs").mkdir()
    for file, text in SMALL.items():
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(text, "utf-8")
    assert rule_index.main(tmp_path) is None
    assert Index(tmp_path).is_current()

    def changed(file, old, new):
        text = (tmp_path / file).read_text("utf-8")
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new), "utf-8")
        return Index(tmp_path)

    return changed


@pytest.mark.parametrize(
    ("check", "file", "old", "new", "fault"),
    [
        (Index.misnumbered, LIST, "G2", "G3", "G3 stands where G2 should"),
        (Index.misnumbered, LIST, "V1", "V2", "V2 stands where V1 should"),
        (Index.misnumbered, LIST, "G2", "X1", "X1 is not a number"),
        (Index.untested, CASES, '@covers("V1")', '# @covers("V1")', "V1 has no test"),
        (Index.untested, CASES, "test_skill", "skill", "V1 has no test"),
        (Index.miscited, CASES, "G1", "G1 G9", "test_blow cites G9, which is no rule"),
        (Index.miscited, CASES, "G1", "G1 G2", "test_blow cites G2, which has no code"),
        (Index.misplaced, CODE, "commit", "play", "Beat.commit does not exist"),
        (Index.misplaced, CODE, "    def", "    ...\ndef", "Beat.commit does not exist"),
        (Index.misplaced, CODE, "LIMIT = 3", "from elsewhere import LIMIT", "LIMIT does not exist"),
        (Index.misplaced, LIST, "game.py:LIMIT", "gone.py", "gone.py does not exist"),
        (Index.misplaced, PACK, "骑乘", "狂化", "骑乘.bonus does not exist"),
        (Index.misplaced, PACK, "bonus", "value", "骑乘.bonus does not exist"),
        (Index.misplaced, LIST, ', note = "Colour."', "", "G2 has no code, and no note"),
    ],
)
def test_a_fault_is_found_and_the_generator_reports_it(small, check, file, old, new, fault):
    index = small(file, old, new)
    (found,) = check(index)
    assert fault in found
    assert found in rule_index.main(index.root)


@pytest.mark.parametrize(
    ("file", "old", "new"), [(LIST, "a blow", "a hit"), (CASES, "test_blow", "test_hit"), (PAGE, "a blow", "a hit")]
)
def test_a_change_leaves_the_page_out_of_date(small, file, old, new):
    assert not small(file, old, new).is_current()


def test_a_mark_that_cannot_be_read_from_the_source_is_an_error(small):
    with pytest.raises(ValueError, match=r"test_game\.py:2"):
        small(CASES, '"G1"', "NUMBERS")


def test_a_row_links_its_code_and_cases_or_says_that_it_has_none(small):
    rows = small(CASES, '@covers("V1")', "").page().splitlines()
    code = "[rules/game.py](../rules/game.py) `Beat.commit`, `LIMIT`"
    assert f"| G1 | a blow | {code} | [tests/test_game.py](../tests/test_game.py) `test_blow` |" in rows
    assert "| G2 | a look<br>*Colour.* | No behaviour | – |" in rows
    assert rows[-1].endswith("`skills.骑乘.bonus` | **No test** |")
