"""The host's settings, from the environment and `.env`."""

import difflib
import io
import logging
import re
import secrets
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import AfterValidator, BeforeValidator, Field, FilePath, HttpUrl, ValidationError
from pydantic.fields import FieldInfo
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.decoding import Decoded, decode
from bot.messages import render
from rules.core.text.notices import Fact, say

ENV_FILE = Path(".env")

PRIVATE_KEYS = (
    *("ONEBOT_ACCESS_TOKEN", "ONEBOT_SECRET", "ZISHI_DATABASE_URL", "ZISHI_QQ_SECRET"),
    *("ZISHI_SMTP_URL", "ZISHI_NTFY_URL", "ZISHI_BARK_URL", "ZISHI_ALERT_URL"),
)

# Its warnings quote tokens and addresses.
logging.getLogger("apprise").disabled = True


class SetupError(Exception):
    """Something that the host must mend. It is shown without a traceback."""

    def __init__(self, message_key: str, /, **facts: Fact) -> None:
        super().__init__(render(say(message_key, **facts)))


def as_argument(path: Path) -> str:
    """For a command that the host will copy. Double quotes work in every shell, Windows' too."""
    return f'"{path}"' if " " in str(path) else str(path)


def _narrow(value: object) -> object:
    return unicodedata.normalize("NFKC", value) if isinstance(value, str) else value


def _listed(value: object) -> object:
    """NoneBot's JSON list, or names with any separator."""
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


def _server(*schemes: str) -> AfterValidator:
    """A URL with one of these schemes, each also with an s for TLS."""

    def check(value: str) -> str:
        url = urlsplit(value)
        # Reading the port raises if a password's unescaped "/" or "?" has cut the address short.
        if url.scheme.removesuffix("s") not in schemes or not url.hostname or url.port == 0 or url.fragment:
            raise ValueError
        return value

    return AfterValidator(check)


def _apprise_url(value: str) -> str:
    # Deferred: it takes 0.4 s to load.
    from apprise import Apprise

    if not Apprise().add(value):
        raise ValueError
    return value


_Narrow = BeforeValidator(_narrow)
_Token = Annotated[str, Field(pattern=r"^[!-~]+$")]
_Account = Annotated[str, Field(pattern=r"^[!-~]+$")]
# Without a closing slash.
_WebAddress = Annotated[str, AfterValidator(lambda url: str(HttpUrl(url)).rstrip("/"))]


class _Environment(EnvSettingsSource):
    def prepare_field_value(self, field_name: str, field: FieldInfo, value: Any, value_is_complex: bool) -> Any:
        """A blank is the same as none, and a list need not be JSON."""
        return (value or "").strip() or None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True, case_sensitive=True, extra="ignore")

    host: Annotated[str, _Narrow] = Field("127.0.0.1", alias="HOST")
    port: Annotated[int, _Narrow] = Field(8080, alias="PORT", ge=1, le=65535)
    access_token: _Token | None = Field(None, alias="ONEBOT_ACCESS_TOKEN", repr=False)
    secret: _Token | None = Field(None, alias="ONEBOT_SECRET", repr=False)
    superusers: Annotated[frozenset[_Account], BeforeValidator(_listed)] = Field(frozenset(), alias="SUPERUSERS")
    home: Annotated[Path, BeforeValidator(_path)] = Field(Path("save"), alias="ZISHI_HOME")
    own_database: Annotated[str, AfterValidator(_database_url)] | None = Field(
        None, alias="ZISHI_DATABASE_URL", repr=False
    )
    send_interval: Annotated[float, _Narrow] = Field(2, alias="ZISHI_SEND_INTERVAL", ge=0, le=60)
    rate_limit: Annotated[int, _Narrow] = Field(30, alias="ZISHI_RATE_LIMIT", ge=0)
    public_url: _WebAddress | None = Field(None, alias="ZISHI_PUBLIC_URL")
    font: Annotated[FilePath, BeforeValidator(_path)] | None = Field(None, alias="ZISHI_FONT")
    # Other people's NoneBot plugins, as the host spelt them.
    plugins: Annotated[tuple[str, ...], BeforeValidator(_listed)] = Field((), alias="ZISHI_PLUGINS")
    qq_app_id: Annotated[str, _Narrow, Field(pattern=r"^\w+$")] | None = Field(None, alias="ZISHI_QQ_APP_ID")
    qq_secret: _Token | None = Field(None, alias="ZISHI_QQ_SECRET", repr=False)
    qq_api: _WebAddress = Field("https://api.bot.qq.com", alias="ZISHI_QQ_API")
    smtp_url: Annotated[str, _Narrow, _server("smtp", "mailto")] | None = Field(
        None, alias="ZISHI_SMTP_URL", repr=False
    )
    ntfy_url: Annotated[str, _Narrow, _server("http", "ntfy")] | None = Field(None, alias="ZISHI_NTFY_URL", repr=False)
    bark_url: Annotated[str, _Narrow, _server("http", "bark")] | None = Field(None, alias="ZISHI_BARK_URL", repr=False)
    alert_url: Annotated[str, _Narrow, AfterValidator(_apprise_url)] | None = Field(
        None, alias="ZISHI_ALERT_URL", repr=False
    )

    # By key, as the host wrote them: in the file, and in the environment that the process began with.
    _written: dict[str, str] = {}
    _fixed: dict[str, str] = {}

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # All comes in as arguments. The dotenv source would skip a bad line, and expand a password's "${…}",
        # and by the time that a setting is changed the environment also holds what was put there for NoneBot.
        return (init_settings,)

    @classmethod
    def of(cls, written: Mapping[str, str], fixed: Mapping[str, str]) -> "Settings":
        """Raises SetupError."""
        given: dict[str, Any] = {**written, **fixed}
        try:
            settings = cls(**given)
        except ValidationError as error:
            keys = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
            faults: list[Fact] = [
                [key, "" if key in PRIVATE_KEYS else given[key], say(f"setup.wants.{key}")] for key in keys
            ]
            raise SetupError("setup.bad_values", faults=faults) from None
        settings._written, settings._fixed = dict(written), dict(fixed)
        return settings

    def given(self, key: str) -> str:
        """In the host's own spelling. Empty if it is left to its default."""
        return (self._written | self._fixed).get(key, "")

    def is_fixed(self, key: str) -> bool:
        """The environment gives it, so the file has no say."""
        return key in self._fixed

    def with_written(self, changes: Mapping[str, str]) -> "Settings":
        """As if the file had said so. An empty value is none. Raises SetupError."""
        return self.of({key: value for key, value in {**self._written, **changes}.items() if value}, self._fixed)

    @property
    def database_url(self) -> str:
        own_file = URL.create("sqlite", database=str(self.home.resolve() / "zishi.db"))
        return self.own_database or own_file.render_as_string()

    @property
    def address(self) -> str:
        """Where a program on this machine finds the bot."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"

    @property
    def token(self) -> str:
        return self.access_token or self.kept_secret("access-token")

    @property
    def signing_secret(self) -> str:
        return self.secret or self.kept_secret("secret")

    def without_secrets(self, text: str) -> str:
        """For words that somebody else's code wrote."""
        hidden = self.token, self.signing_secret, self.qq_secret, make_url(self.database_url).password
        for secret in filter(None, (self.smtp_url, self.ntfy_url, self.bark_url, self.alert_url, *hidden)):
            text = text.replace(secret, "***")
        return text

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


def _misspelling_of(key: str) -> str | None:
    if key.startswith("ZISHI"):
        likeness = 0.0
    elif key.startswith(("ONEBOT_V11_", "ONEBOT_V12_")) or key.partition("_")[2] in KEYS:
        # NoneBot's own, or a plugin's, such as MC_SUPERUSERS.
        return None
    else:
        likeness = 0.85
    return None if key in KEYS else next(iter(difflib.get_close_matches(key, KEYS, 1, likeness)), None)


def decoded_file(path: Path) -> Decoded:
    try:
        decoded = decode(path.read_bytes() if path.is_file() else b"")
    except OSError:
        decoded = None
    if decoded is None:
        raise SetupError("setup.unreadable", file=str(path))
    return decoded


def env_encoding() -> str:
    """For NoneBot, which opens the file itself."""
    encoding = decoded_file(ENV_FILE).encoding
    return "utf-8-sig" if encoding == "utf_8" else encoding


def _refuse_if_renamed(path: Path) -> None:
    """Notepad adds .txt to a name, and hides that it has. One older than the real file is only a leftover."""
    renamed = path.with_name(f"{path.name}.txt")
    if renamed.is_file() and (not path.is_file() or renamed.stat().st_mtime > path.stat().st_mtime):
        raise SetupError("setup.renamed", file=str(renamed), wanted=path.name)


def key_meant(spelt: str) -> str:
    return str(_narrow(spelt)).upper()


def value_meant(spelt: str) -> str:
    return spelt.strip().strip("“”‘’")


def read_env_file(path: Path) -> dict[str, str]:
    """Zishi's own keys that have a value. Raises SetupError."""
    _refuse_if_renamed(path)
    values: dict[str, str] = {}
    lines: dict[str, int] = {}
    for binding in parse_stream(io.StringIO(decoded_file(path).text, newline=None)):
        source = binding.original.string
        line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
        if binding.error or "\0" in source or (binding.key and binding.value is None):
            raise SetupError("setup.bad_line", file=str(path), line=line)
        if binding.key and binding.value:
            key = key_meant(binding.key)
            if near := _misspelling_of(key):
                raise SetupError("setup.unknown_key", file=str(path), line=line, key=binding.key, near=near)
            value = value_meant(binding.value)
            if key in KEYS and values.get(key, value) != value:
                raise SetupError("setup.twice", file=str(path), key=key, first=lines[key], line=line)
            values |= {key: value} if value and key in KEYS else {}
            lines[key] = line
    return values


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    """The environment wins over the file. An empty value is the same as none. Raises SetupError."""
    return Settings.of(read_env_file(env_file), _Environment(Settings)())
