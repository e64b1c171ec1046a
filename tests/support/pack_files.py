"""Files such as a GM saves, and reading them."""

import io
import zipfile

import openpyxl
import pytest

from bot.commands.registry import load_registry
from bot.messages import render
from bot.packs.faults import PackError
from bot.packs.reading import read_files


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def book_of(*rows, merged=(), **more_sheets):
    book = openpyxl.Workbook()
    for page, lines in [(book.active, rows), *((book.create_sheet(name), one) for name, one in more_sheets.items())]:
        for line in lines:
            page.append(line)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


def sheet(*rows, **options):
    return saved(book_of(*rows, **options))


def read_pack(ruleset, files):
    return read_files(files, load_registry(), ruleset).pack


def read(content, name="a.xlsx", games=None, wanted=None):
    """The pack, and the remarks in words."""
    result = read_files(
        [(name, content.encode() if isinstance(content, str) else content)], games or load_registry(), wanted
    )
    return result.pack, "\n".join(map(render, result.remarks))


def refusal(*arguments, **options):
    with pytest.raises(PackError) as refused:
        read(*arguments, **options)
    return str(refused.value)


def riddles(pack):
    return [(riddle.question, *riddle.answers) for riddle in pack.riddles]
