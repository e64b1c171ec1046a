"""Whatever would make a check long is refused first. Work is counted, not timed."""

import difflib
import io
import zipfile

import openpyxl
import pytest

from bot.commands.registry import load_registry
from bot.packs import toml_files
from bot.packs.faults import PackError
from bot.packs.loading import starter_pack, starter_path
from tests.support.pack_files import read_pack, zipped
from tests.support.said import says
from tests.support.terminal import zishi

REGISTRY = load_registry()
GRAIL, FATE = REGISTRY.rulesets["grail"], REGISTRY.rulesets["vof"]
UNKNOWN_TABLES = "".join(f"[t{number}]\n" for number in range(190_000))


def refusal(ruleset, *files):
    with pytest.raises(PackError) as refused:
        read_pack(ruleset, [(name, one.encode() if isinstance(one, str) else one) for name, one in files])
    return str(refused.value)


@pytest.mark.parametrize(
    ("texts", "key"),
    [
        ([UNKNOWN_TABLES], "pack.too_much"),
        (["[[a]]\n" * 20_000] * 2, "pack.too_much"),
        (["a = [" + "1," * 900_000 + "]"], "pack.too_much"),
        (["a = " + "1" * 1_900_000], "pack.too_much"),
        (["a = {" + '"b".' * 20_000 + "c = 1}"], "pack.too_deep"),
    ],
    ids=lambda _: "",
)
def test_a_huge_shape_is_refused_unparsed(monkeypatch, texts, key):
    monkeypatch.setattr(toml_files, "tomllib", None)
    assert says(refusal(GRAIL, *((f"{number}.toml", text) for number, text in enumerate(texts))), key)


def test_the_command_line_refuses_it_alike(tmp_path):
    (tmp_path / "a.toml").write_text(UNKNOWN_TABLES)
    assert says(zishi("pack check", tmp_path / "a.toml").stderr, "pack.too_much")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_punctuation_in_a_text_or_a_comment_counts_for_nothing(quote):
    question = "a." * 100 + "[{,=#" * 150
    riddles = "".join(
        f"[[riddles]] # it's {question}\nquestion = {quote}{number}{question}{quote}\nanswers = 1\n"
        for number in range(200)
    )
    pack = read_pack(FATE, [("a.toml", f'name = "\\"甲"\ndraw = 1\n{riddles}'.encode())])
    assert pack.riddles[199].question == f"199{question}"


def test_a_pack_of_the_greatest_size_written_like_the_starter_is_read():
    starter = [(path.name, path.read_bytes()) for path in starter_path(GRAIL).iterdir()]
    servants = dict(starter)["servants.toml"]
    copies = (2_000_000 - sum(len(content) for _, content in starter)) // len(servants)
    # It gets as far as the names, which repeat.
    assert says(refusal(GRAIL, *starter, ("z.toml", servants * copies)), "grail.pack.repeated")


def test_only_so_many_faults_are_put_into_words(monkeypatch):
    guesses = []
    monkeypatch.setattr(difflib, "get_close_matches", lambda *_, **__: guesses.append(1) or [])
    text = "".join(f"[t{number}]\n" for number in range(3000))
    assert says(refusal(GRAIL, ("a.toml", text)), "pack.faults", more=180, uncounted=True)
    assert len(guesses) <= 201


def test_a_list_is_limited_across_files_and_countless_faults_are_not_listed():
    half = "[[servants]]\n" * 1501
    assert says(refusal(GRAIL, ("a.toml", half), ("b.toml", half)), "pack.too_many_entries", file="b.toml")
    assert says(refusal(GRAIL, ("a.toml", half)), "pack.all_wrong")


def test_a_riddle_has_only_so_many_answers():
    script = f'name = "甲"\n[[riddles]]\nquestion = "几"\nanswers = {list(range(101))}'
    assert says(refusal(FATE, ("a.toml", script)), "pack.too_many_answers", most=100)


def workbook(rows, part="", old="", new=""):
    book, plain, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(name, text.replace(old, new + old) if name == part else text)
    return changed.getvalue()


@pytest.mark.parametrize(
    ("part", "before", "added"),
    [
        ("xl/styles.xml", "</cellXfs>", "<xf/>" * 100_000),
        ("xl/worksheets/sheet1.xml", "</sheetData>", "<row>" + "<c/>" * 500_000 + "</row>"),
    ],
    ids=["styles", "cells"],
)
def test_a_small_sheet_that_stands_for_a_huge_one_is_refused(part, before, added):
    content = workbook([["题面", "答案"], ["一打", 12]], part, before, added)
    assert says(refusal(FATE, ("a.xlsx", content)), "sheet.too_much")


def test_many_small_sheets_share_one_allowance():
    content = workbook([["题面", "答案"], ["一打", 12]], "xl/styles.xml", "</cellXfs>", "<xf/>" * 20_000)
    assert read_pack(FATE, [("a.xlsx", content)]).riddles[0].answers == ["12"]
    assert says(refusal(FATE, ("a.zip", zipped({"a.xlsx": content, "b.xlsx": content}))), "sheet.too_much")


def test_delimited_files_share_a_number_of_cells():
    text = "题面,答案," + "作者," * 38 + "\n" + ("a," * 40 + "\n") * 900
    assert says(refusal(FATE, ("a.csv", text), ("b.csv", text)), "sheet.too_much", file="b.csv")


def test_a_merge_over_the_whole_sheet_costs_no_more_than_its_rows():
    merge = '<mergeCells><mergeCell ref="C2:XFD1048576"/></mergeCells>'
    rows = [["题面", "答案", "线索"], ["一打", 12, "伞"]]
    content = workbook(rows, "xl/worksheets/sheet1.xml", "<pageMargins", merge)
    assert [riddle.clue for riddle in read_pack(FATE, [("a.xlsx", content)]).riddles] == ["伞"]


def test_a_roster_of_the_most_rows_is_read():
    columns = REGISTRY.screens["grail"].workbook(starter_pack(REGISTRY.rulesets["grail"])).columns
    named = ("真名", "外貌", "技能1", "宝具")
    rows = [
        [f"{column.example}{number}" if column.heading in named else column.example or None for column in columns]
        for number in range(999)
    ]
    pack = read_pack(GRAIL, [("a.xlsx", workbook([[column.heading for column in columns], *rows]))])
    assert len(pack.servants) == 999 + len(starter_pack(GRAIL).servants)
