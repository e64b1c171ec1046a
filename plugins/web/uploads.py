"""An uploaded pack: TOML files, a zip of them, or a spreadsheet."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import PurePosixPath

from bot.commands.call import Registry
from bot.packs.loading import MOST_BYTES, MOST_FILES, PackError, parse_pack
from rules.core.model.pack import Pack
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import say

# A spreadsheet's XML is many times the size of its text.
MOST_UNPACKED_WORKBOOK = 10_000_000
MOST_MEMBERS = 5 * MOST_FILES
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


def _open_archive(name: str, content: bytes, most_bytes: int) -> zipfile.ZipFile:
    """zipfile stops at a member's stated size, but with other methods only after unpacking a block of any size."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    listed = archive.infolist()
    if any(one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for one in listed):
        raise zipfile.BadZipFile
    # Members that overlap would have the same bytes inflated over and over.
    if sum(one.compress_size for one in listed) > len(content):
        raise zipfile.BadZipFile
    if len(listed) > MOST_MEMBERS or sum(one.file_size for one in listed) > most_bytes:
        raise PackError(say("web.upload.too_large", file=name, megabytes=most_bytes // 10**6))
    return archive


def _unpack(name: str, content: bytes, most_bytes: int) -> dict[str, bytes]:
    try:
        with _open_archive(name, content, most_bytes) as archive:
            # Reading a stated amount is what bounds the inflating of a member that lies about its size.
            return {one.filename: archive.open(one).read(one.file_size + 1) for one in archive.infolist()}
    except _UNREADABLE:
        raise PackError(say("web.upload.unreadable", file=name)) from None


def _is_source(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() == ".toml" and not path.name.startswith((".", "~"))


def read_pack(registry: Registry, ruleset: AnyRuleset, files: Sequence[tuple[str, bytes]]) -> Pack:
    """Raises PackError. Nothing is written to disk, and names serve only to word errors."""
    named = {name[-80:]: content for name, content in files if name}
    name, content = next(iter(named.items()), ("", b""))
    suffix, workbook = PurePosixPath(name).suffix.lower(), registry.screens[ruleset.id].workbook
    if len(named) == 1 and suffix == ".xlsx" and workbook:
        # Only now: openpyxl would add a tenth to every start-up.
        from plugins.web import workbooks

        return workbooks.read(ruleset, workbook, name, _unpack(name, content, MOST_UNPACKED_WORKBOOK))
    if len(named) == 1 and suffix == ".zip":
        named = {inner: text for inner, text in sorted(_unpack(name, content, MOST_BYTES).items()) if _is_source(inner)}
    if not named or not all(map(_is_source, named)):
        raise PackError(say("web.upload.what_to_send"))
    return parse_pack(ruleset, named, registry.rulesets.values())
