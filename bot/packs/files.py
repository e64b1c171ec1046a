"""Which of the files in a folder, a zip or an upload make up a pack."""

import io
import zipfile
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath

from bot.decoding import decode
from bot.packs.faults import PackError
from rules.core.text.notices import Text, say

MOST_BYTES = 2_000_000
MOST_FILES = 100
MOST_MEMBERS = 5 * MOST_FILES
SHEETS = (".xlsx", ".csv", ".tsv", ".txt")
SUFFIXES = (".toml", ".zip", *SHEETS)
_OTHER_DOCUMENTS = (".xls", ".xlsm", ".et", ".ods", ".numbers", ".doc", ".docx", ".wps", ".pdf", ".rar", ".7z")
_LONGEST_NAME = 80
_MOST_NAMED = 10
_UTF8_NAME = 0x800
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)

# A pack's files, by the names that messages call them.
Sources = Mapping[str, bytes]


@dataclass(frozen=True)
class Chosen:
    # For a pack that does not name itself.
    name: str
    sources: Sources
    # What was left out.
    remarks: list[Text]


def suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def printable(name: str) -> str:
    """A file unzipped from Windows may have a name that is no UTF-8, and that no message could hold."""
    return "".join(one if one.isprintable() or one == "\u3000" else "?" for one in name)


def _is_litter(name: str) -> bool:
    """Editors and systems leave hidden companions beside real files."""
    return name.startswith((".", "~")) or name in _LITTER


def visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _is_litter(path.name))


def text_of(file: str, content: bytes) -> str:
    if (decoded := decode(content)) is None:
        raise PackError(say("pack.encoding", file=file))
    return decoded.text


def from_upload(files: Sequence[tuple[str, bytes]]) -> Chosen:
    """Raises PackError. Nothing is written to disk, and a name only tells the kind of file and words messages."""
    named: dict[str, bytes] = {}
    for name, content in files:
        if (label := printable(name[-_LONGEST_NAME:])) in named:
            raise PackError(say("file.same_name", file=label))
        if name:
            named[label] = content
            _check_size(named)
    return _choose(named)


def from_disk(path: Path, *, named_from: Path | None = None) -> Chosen:
    """With `named_from`, messages name files relative to it, and so say nothing of the host's disk."""

    def label(file: Path) -> str:
        return printable(str(file.relative_to(named_from) if named_from else file))

    def read(paths: Sequence[Path]) -> Sources:
        sources: dict[str, bytes] = {}
        for file in paths:
            with file.open("rb") as stream:
                sources[label(file)] = stream.read(MOST_BYTES + 1)
            _check_size(sources)
        return sources

    try:
        if not path.is_dir():
            # A file that is named outright and is of no other kind is tried as TOML.
            known = suffix(path.name) in (*SUFFIXES, *_OTHER_DOCUMENTS)
            return _choose(read([path])) if known else Chosen(printable(path.stem), read([path]), [])
        inside = visible(path)
        if not (used := _usable([file.name for file in inside if file.is_file()])):
            raise PackError(say("pack.no_files", file=label(path)))
        left = [printable(file.name) + "/" * file.is_dir() for file in inside if file.name not in used]
        return Chosen(printable(path.resolve().name), read([path / name for name in used]), _left_out(left))
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        file = Path(error.filename or path)
        raise PackError(say("pack.unreadable", file=label(file), missing=missing, cause=error.strerror)) from None


def _check_size(sources: Sources) -> None:
    if len(sources) > MOST_FILES or sum(map(len, sources.values())) > MOST_BYTES:
        raise PackError(say("pack.too_large", file=list(sources)[-1], megabytes=MOST_BYTES // 10**6, files=MOST_FILES))


def _usable(names: Collection[str]) -> list[str]:
    """Beside TOML files, any other is somebody's notes."""
    return [name for name in names if suffix(name) == ".toml"] or [name for name in names if suffix(name) in SHEETS]


def _left_out(names: Sequence[str]) -> list[Text]:
    causes = {
        "file.renamed": [name for name in names if name.lower().endswith(".toml.txt")],
        "file.in_subfolder": [name for name in names if "/" in name],
        "file.beside_toml": [name for name in names if suffix(name) in SHEETS],
        "file.unused": list(names),
    }
    remarks, told = [], set[str]()
    for key, fitting in causes.items():
        if fresh := [name for name in fitting if name not in told]:
            remarks.append(say(key, files=fresh[:_MOST_NAMED], more=len(fresh) > _MOST_NAMED))
            told.update(fresh)
    return remarks


def _choose(sources: Sources) -> Chosen:
    if len(sources) == 1 and suffix(name := next(iter(sources))) == ".zip":
        return _from_zip(name, sources[name])
    if not (used := _usable(sources)):
        raise PackError(say("file.what_to_send", files=list(sources)[:_MOST_NAMED]))
    left = [name for name in sources if name not in used]
    return Chosen(PurePath(used[0]).stem, {name: sources[name] for name in used}, _left_out(left))


def _from_zip(name: str, content: bytes) -> Chosen:
    """It is read as the folder that was zipped would be: the topmost that holds a pack's files."""
    unpacked = {PurePosixPath(inner): one for inner, one in sorted(unpack(name, content, MOST_BYTES).items())}
    members = {str(path): one for path, one in unpacked.items() if not any(map(_is_litter, path.parts))}
    if not (usable := _usable(members)):
        raise PackError(say("file.what_to_send", files=[inner[-_LONGEST_NAME:] for inner in members][:_MOST_NAMED]))
    depth = min(inner.count("/") for inner in usable)
    used = [inner for inner in usable if inner.count("/") == depth]
    folders = list(dict.fromkeys(inner[: inner.rfind("/") + 1] for inner in used))
    if len(folders) > 1:
        raise PackError(say("file.several_folders", file=name, folders=[one[-_LONGEST_NAME:] for one in folders[:3]]))
    left = [inner.removeprefix(folders[0])[-_LONGEST_NAME:] for inner in members if inner not in used]
    sources = {inner[-2 * _LONGEST_NAME :]: members[inner] for inner in used}
    _check_size(sources)
    return Chosen(PurePath(name).stem, sources, _left_out(left))


def unpack(name: str, content: bytes, most_bytes: int) -> dict[str, bytes]:
    """Raises PackError."""
    try:
        with _open_archive(name, content, most_bytes) as archive:
            listed = [one for one in archive.infolist() if not one.is_dir()]
            # Reading a stated amount is what bounds the inflating of a member that lies about its size.
            return {_member_name(one): archive.open(one).read(one.file_size + 1) for one in listed}
    except _UNREADABLE:
        raise PackError(say("file.unreadable", file=name)) from None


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
        raise PackError(say("file.too_large", file=name, megabytes=max(1, most_bytes // 10**6)))
    return archive


def _member_name(member: zipfile.ZipInfo) -> str:
    """Windows and macOS write names in their own encodings without saying so, and zipfile then takes them for cp437."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME and not name.isascii():
        decoded = decode(member.orig_filename.encode("cp437"))
        name = decoded.text if decoded else name
    return printable(name.replace("\\", "/"))
