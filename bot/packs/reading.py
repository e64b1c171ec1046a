"""The one reader of a user's pack: for the command line, the packs folder, uploads and chat, and for every game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from bot.packs import bounds, toml_files
from bot.packs.delimited import read_delimited
from bot.packs.document import Document
from bot.packs.entries import Found, find_entries
from bot.packs.faults import PackError, refuse_for
from bot.packs.files import SHEETS, Chosen, from_disk, from_upload, suffix, text_of
from bot.packs.loading import laid_on, starter_pack
from bot.packs.sheets import MOST_CELLS, Sheet
from rules.core.model.pack import Pack
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import Text, say
from rules.core.text.typed import MAX_NAME
from rules.core.ui.screen import Screen
from rules.core.ui.workbook import Workbook

PREVIEWED = 10
MOST_REMARKS = 20
_TOML_TABLE = re.compile(r"^[ \t]*\[\[?[a-z_.]+\]\]?[ \t\r]*\n\s*[a-z_]+ *=", re.MULTILINE)


class Games(Protocol):
    """The registry, as far as the reader needs it."""

    @property
    def rulesets(self) -> Mapping[str, AnyRuleset]: ...

    @property
    def screens(self) -> Mapping[str, Screen[Any, Any]]: ...


@dataclass(frozen=True)
class Read:
    ruleset: AnyRuleset
    pack: Pack
    # What was read, and then what was not used. They may hold the pack's secrets.
    remarks: list[Text]


def read_files(
    files: Sequence[tuple[str, bytes]], games: Games, wanted: AnyRuleset | None = None, base: Pack | None = None
) -> Read:
    """Each file is its name and its content. With no game `wanted`, it is the one they seem to be for.

    They are laid on `base`, or else on the starter. It changes nothing, and may take seconds. Raises PackError.
    """
    return _read(from_upload(files), games, wanted, base)


def read_path(path: Path, games: Games, wanted: AnyRuleset | None = None, *, named_from: Path | None = None) -> Read:
    """The same for a file or a folder. `named_from` keeps the folders above it out of messages."""
    return _read(from_disk(path, named_from=named_from), games, wanted)


def ruleset_of(path: Path, games: Games) -> AnyRuleset:
    """Without checking the pack. Raises PackError."""
    chosen = from_disk(path)
    if _is_toml(chosen):
        return _game_of_toml(toml_files.merge(chosen.sources), games, None)
    return _game_of_sheets(chosen, _sheets(chosen, games, []), games, None)[0]


def _read(chosen: Chosen, games: Games, wanted: AnyRuleset | None, base: Pack | None = None) -> Read:
    unused = list(chosen.remarks)
    with _telling(unused):
        if _is_toml(chosen):
            document = toml_files.merge(chosen.sources)
            if not document.tables:
                raise PackError(say("pack.empty", file=document.whole()))
            ruleset = _game_of_toml(document, games, wanted)
        else:
            ruleset, found = _game_of_sheets(chosen, _sheets(chosen, games, unused), games, wanted)
            unused += found.remarks
            document = _as_document(chosen, _workbooks(games)[ruleset], found)
        pack = laid_on(ruleset, document, base)
    workbook = _workbooks(games).get(ruleset)
    return Read(ruleset, pack, [*(_preview(workbook, document, pack) if workbook else ()), *_first(unused)])


@contextmanager
def _telling(unused: list[Text]) -> Iterator[None]:
    """What was left out is often why something is missing."""
    try:
        yield
    except PackError as error:
        raise PackError(*error.faults, remarks=_first(unused)) from None


def _first(remarks: list[Text]) -> list[Text]:
    more = len(remarks) - MOST_REMARKS
    return [*remarks[:MOST_REMARKS], say("sheet.more_remarks", count=more)] if more > 0 else remarks


def _workbooks(games: Games) -> dict[AnyRuleset, Workbook]:
    found = {one: games.screens[game].workbook(starter_pack(one)) for game, one in games.rulesets.items()}
    return {ruleset: workbook for ruleset, workbook in found.items() if workbook}


def _is_toml(chosen: Chosen) -> bool:
    """Notepad adds .txt to a name, and hides that it has."""

    def fits(file: str, content: bytes) -> bool:
        if suffix(file) != ".txt":
            return suffix(file) not in SHEETS
        return file.lower().endswith(".toml.txt") or bool(_TOML_TABLE.search(text_of(file, content)))

    return all(fits(*source) for source in chosen.sources.items())


def _likeliest(scores: Mapping[AnyRuleset, Any], file: str, files: list[str], wanted: AnyRuleset | None) -> AnyRuleset:
    best = [ruleset for ruleset in scores if scores[ruleset] == max(scores.values())]
    if wanted and wanted not in best:
        raise PackError(say("pack.other_game", file=file, title=best[0].title))
    if not wanted and len(best) > 1:
        raise PackError(say("pack.which_game", files=files))
    return wanted or best[0]


def _game_of_toml(document: Document, games: Games, wanted: AnyRuleset | None) -> AnyRuleset:
    """The one whose schema knows the most of its sections."""
    rulesets = [*games.rulesets.values(), *filter(None, [wanted])]
    known = {ruleset: len(document.tables.keys() & ruleset.pack_type.model_fields.keys()) for ruleset in rulesets}
    return _likeliest(known, document.whole(), document.files, wanted)


def _sheets(chosen: Chosen, games: Games, unused: list[Text]) -> list[Sheet]:
    books: dict[str, list[Sheet]] = {}
    if spreadsheets := {file: content for file, content in chosen.sources.items() if suffix(file) == ".xlsx"}:
        # Only now: openpyxl would add a tenth to every start-up.
        from bot.packs.xlsx import read_books

        books, remarks = read_books(spreadsheets)
        unused += remarks
    cells, workbooks = 0, _workbooks(games).values()
    for file in [file for file in chosen.sources if file not in books]:
        sheet = read_delimited(file, text_of(file, chosen.sources[file]), workbooks)
        books[file] = [sheet]
        if (cells := cells + sum(map(len, sheet.rows.values()))) > MOST_CELLS:
            raise PackError(say("sheet.too_much", file=file))
    return [sheet for file in chosen.sources for sheet in books[file]]


def _game_of_sheets(
    chosen: Chosen, sheets: list[Sheet], games: Games, wanted: AnyRuleset | None
) -> tuple[AnyRuleset, Found]:
    """The one whose headings they have, or else the one that can make something of their text."""
    workbooks, files = _workbooks(games), list(chosen.sources)
    if not workbooks or (wanted and wanted not in workbooks):
        raise PackError(say("file.only_toml", files=files))
    found = {wanted: find_entries(workbooks[wanted], sheets)} if wanted else {}
    if wanted and (found[wanted].headed or found[wanted].entries):
        return wanted, found[wanted]
    found |= {ruleset: find_entries(workbooks[ruleset], sheets) for ruleset in workbooks if ruleset is not wanted}
    # Another game's complaint about a text is no reason to call it that game's.
    scores = {
        ruleset: (one.headed, bool(one.entries), bool(one.faults) and wanted in (None, ruleset))
        for ruleset, one in found.items()
    }
    if not any(map(any, scores.values())):
        hoped = [workbooks[wanted]] if wanted else workbooks.values()
        needs = [say("sheet.needs", title=one.title, headings=_required(one)) for one in hoped]
        raise PackError(say("sheet.no_heading", files=files[:PREVIEWED], needs=needs))
    ruleset = _likeliest(scores, files[0], files, wanted)
    return ruleset, found[ruleset]


def _required(workbook: Workbook) -> list[str]:
    return [column.heading for column in workbook.offered or workbook.columns if column.required]


def _as_document(chosen: Chosen, workbook: Workbook, found: Found) -> Document:
    refuse_for(found.faults)
    tables = {"name": chosen.name.strip()[:MAX_NAME], workbook.section: [entry for entry, _ in found.entries]}
    document = Document(list(chosen.sources), tables, workbook=workbook)
    document.origins[workbook.section] = [locate for _, locate in found.entries]
    if not found.entries:
        raise PackError(say("sheet.no_rows", file=document.whole()))
    if fault := bounds.shape_fault(document.whole(), tables):
        raise PackError(fault)
    return document


def _preview(workbook: Workbook, document: Document, pack: Pack) -> Iterator[Text]:
    """TOML says what it means, and whoever checks it may be about to play it, so only its doubtful entries show."""
    written = document.tables.get(workbook.section, [])
    previews = list(map(workbook.preview, written, getattr(pack, workbook.section)))
    always = PREVIEWED if document.workbook else 0
    shown = [(index + 1, one.line) for index, one in enumerate(previews) if index < always or one.doubtful]
    if shown := shown[: PREVIEWED + MOST_REMARKS]:
        lines = [say("sheet.entry", number=number, line=line) for number, line in shown]
        yield say("sheet.read", title=workbook.title, count=len(previews), lines=lines)
