"""Changing values in the host's `.env`. Every other byte of it stays as it is."""

import io
import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from dotenv.parser import parse_stream

from bot.settings import SetupError, decoded_file, key_meant, read_env_file

# What stands before a line's value, and its comment and line end.
_AROUND_THE_VALUE = re.compile(
    r"""([^=]*=[^\S\r\n]*)(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^\r\n]*?)((?:\s*(?<=[\s'"])#[^\r\n]*)?\s*)""",
    re.DOTALL,
)


def _spelt(value: str) -> str:
    if re.fullmatch(r"""[^\s'"#$]+""", value):
        return value
    return "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"


def _rewritten(text: str, changes: Mapping[str, str]) -> str:
    """Every line of a key is changed, since two that differed would stop the next start."""
    lines, missing = [], {key: value for key, value in changes.items() if value}
    for binding in parse_stream(io.StringIO(text, newline="")):
        line, key = binding.original.string, key_meant(binding.key or "")
        if key in changes and (parts := _AROUND_THE_VALUE.fullmatch(line)):
            # Only after quotes may a comment follow with no space.
            line = parts[1] + _spelt(changes[key]) + " " * parts[2].startswith("#") + parts[2]
            missing.pop(key, None)
        lines.append(line)
    line_end = "\r\n" if "\r\n" in text else "\n"
    if missing and text and not text.endswith(("\n", "\r")):
        lines.append(line_end)
    return "".join([*lines, *(f"{key}={_spelt(value)}{line_end}" for key, value in missing.items())])


def _with_changes(path: Path, changes: Mapping[str, str]) -> bytes:
    text, encoding = decoded_file(path)
    old = path.read_bytes() if path.is_file() else b""
    # The decoder names neither a byte order nor its mark.
    codec = encoding if encoding != "utf_16" else "utf_16_be" if old.startswith(b"\xfe\xff") else "utf_16_le"
    mark = old.removesuffix(text.encode(codec))
    return mark + _rewritten(text, changes).encode(codec)


def write(path: Path, changes: Mapping[str, str]) -> None:
    """An empty value unsets its key. Raises SetupError, and then the file is untouched."""
    before = read_env_file(path)
    if not (changes := {key: value for key, value in changes.items() if value != before.get(key, "")}):
        return
    real = path.resolve()
    try:
        if real.exists():
            # Replacing it would succeed even if its owner has made it read-only.
            real.open("r+b").close()
        with TemporaryDirectory(dir=real.parent, prefix=".env-") as folder:
            draft = Path(folder, real.name)
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(_with_changes(real, changes))
                file.flush()
                os.fsync(file.fileno())
            if not _reads_as(draft, {key: value for key, value in (before | changes).items() if value}):
                raise SetupError("console.settings.not_kept", file=str(real))
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise SetupError("console.settings.unwritable", file=str(real), reason=error.strerror) from None


def _reads_as(path: Path, values: Mapping[str, str]) -> bool:
    """Its encoding is told from its bytes, so a few new characters could change how all of it reads."""
    try:
        return read_env_file(path) == values
    except SetupError:
        return False
