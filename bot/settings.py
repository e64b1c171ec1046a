"""The host's settings, from the environment and `.env`."""

import difflib
import io
import os
import re
import secrets
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from dotenv.parser import parse_stream
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FilePath,
    HttpUrl,
    ValidationError,
)
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.messages import render
from rules.core.text.notices import Fact, say

_PRIVATE_KEYS = ("ONEBOT_ACCESS_TOKEN", "ONEBOT_SECRET", "ZISHI_DATABASE_URL")


class SetupError(Exception):
    """Something that the host must mend. It is shown without a traceback."""

    def __init__(self, message_key: str, /, **facts: Fact) -> None:
        super().__init__(render(say(message_key, **facts)))


def _narrow(value: object) -> object:
    return unicodedata.normalize("NFKC", value) if isinstance(value, str) else value


def _accounts(value: object) -> object:
    """NoneBot's JSON list, or ids with any separator."""
    return re.findall(r"""[^\s,;、\[\]"'“”‘’]+""", str(_narrow(value))) if isinstance(value, str) else value


def _path(value: object) -> object:
    # Inside double quotes, the \n of "D:\new" has become a line break.
    if not str(value).isprintable():
        raise ValueError
    try:
        return Path(str(value)).expanduser()
    except RuntimeError:
        # "~save" names a user who does not exist.
        raise ValueError from None


def _database_url(value: str) -> str:
    try:
        url = make_url(value)
    except ArgumentError:
        raise ValueError from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg").render_as_string(hide_password=False)
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError
    return value


_Narrow = BeforeValidator(_narrow)
_Token = Annotated[str, Field(pattern=r"^[!-~]+$")]
_Account = Annotated[str, Field(pattern=r"^[!-~]+$")]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    host: Annotated[str, _Narrow] = Field("127.0.0.1", alias="HOST")
    port: Annotated[int, _Narrow] = Field(8080, alias="PORT", ge=1, le=65535)
    access_token: _Token | None = Field(None, alias="ONEBOT_ACCESS_TOKEN", repr=False)
    secret: _Token | None = Field(None, alias="ONEBOT_SECRET", repr=False)
    superusers: Annotated[frozenset[_Account], BeforeValidator(_accounts)] = Field(frozenset(), alias="SUPERUSERS")
    home: Annotated[Path, BeforeValidator(_path)] = Field(Path("save"), alias="ZISHI_HOME")
    own_database: Annotated[str, AfterValidator(_database_url)] | None = Field(
        None, alias="ZISHI_DATABASE_URL", repr=False
    )
    send_interval: Annotated[float, _Narrow] = Field(2, alias="ZISHI_SEND_INTERVAL", ge=0, le=60)
    rate_limit: Annotated[int, _Narrow] = Field(30, alias="ZISHI_RATE_LIMIT", ge=0)
    # Without a closing slash.
    public_url: Annotated[str, AfterValidator(lambda url: str(HttpUrl(url)).rstrip("/"))] | None = Field(
        None, alias="ZISHI_PUBLIC_URL"
    )
    font: Annotated[FilePath, BeforeValidator(_path)] | None = Field(None, alias="ZISHI_FONT")

    @property
    def database_url(self) -> str:
        own_file = URL.create("sqlite", database=str(self.home.resolve() / "zishi.db"))
        return self.own_database or own_file.render_as_string()

    @property
    def address(self) -> str:
        """Where a program on this machine finds the bot."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"

    def kept_secret(self, name: str) -> str:
        """A random value, made on first use and kept in the home folder."""
        path = self.home / f"{name}.txt"
        try:
            if not path.exists() or not path.read_text("utf-8-sig").strip():
                path.touch(0o600)
                path.write_text(secrets.token_hex(16) + "\n", "utf-8")
            return path.read_text("utf-8-sig").strip()
        except UnicodeError:
            raise SetupError("setup.unreadable", file=str(path)) from None
        except OSError as error:
            raise SetupError("setup.bad_home", home=str(path), reason=error.strerror) from None


KEYS = [str(field.alias) for field in Settings.model_fields.values()]


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        text = path.read_text("utf-8-sig") if path.is_file() else ""
    except (OSError, UnicodeError):
        raise SetupError("setup.unreadable", file=str(path)) from None
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        source = binding.original.string
        line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
        if binding.error or "\0" in source or (binding.key and binding.value is None):
            raise SetupError("setup.bad_line", file=str(path), line=line)
        if binding.key and binding.value:
            key = str(_narrow(binding.key)).upper()
            # Other keys may be another program's.
            near = difflib.get_close_matches(key, KEYS, 1, 0 if key.startswith("ZISHI") else 0.85)
            if near and key not in KEYS:
                raise SetupError("setup.unknown_key", file=str(path), line=line, key=binding.key, near=near[0])
            values[key] = binding.value
    return values


def load_settings(env_file: Path = Path(".env"), environment: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file. An empty value is the same as none. Raises SetupError."""
    given = _read_env_file(env_file) | {key: environment[key] for key in KEYS if environment.get(key, "").strip()}
    try:
        return Settings.model_validate({key: value.strip() for key, value in given.items()})
    except ValidationError as error:
        keys = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
        faults: list[Fact] = [
            [key, "" if key in _PRIVATE_KEYS else given[key], say(f"setup.wants.{key}")] for key in keys
        ]
        raise SetupError("setup.bad_values", faults=faults) from None
