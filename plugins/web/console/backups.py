"""The backups folder."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from fastapi import Response
from fastapi.responses import FileResponse
from loguru import logger
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from bot.messages import render
from bot.packs.files import printable
from bot.settings import Settings
from bot.store import backup
from bot.store.database import reason
from plugins.web import pages
from plugins.web.pages import Feedback, Rejected
from rules.core.model.house import HouseRules
from rules.core.text.notices import say


class Listed(NamedTuple):
    name: str
    at: str
    size: int


def _files(settings: Settings) -> dict[str, Path]:
    """By name. A link could lead out of the folder."""
    found = (settings.home / "backups").glob("*.db")
    return {printable(path.name): path for path in found if path.is_file() and not path.is_symlink()}


def facts(settings: Settings) -> dict[str, Any]:
    clock = HouseRules().clock
    files = sorted(((name, path.stat()) for name, path in _files(settings).items()), key=lambda one: -one[1].st_mtime)
    return {
        "backups": [
            Listed(name, clock.stamp(datetime.fromtimestamp(file.st_mtime, UTC)), file.st_size) for name, file in files
        ],
        "folder": str(settings.home.resolve() / "backups"),
        "daily_kept": backup.DAILY_KEPT,
        "manual_kept": backup.MANUAL_KEPT,
    }


def make(engine: Engine, settings: Settings) -> Feedback:
    try:
        path = backup.take_manual(engine, settings.home / "backups")
    except (DBAPIError, OSError) as error:
        return pages.refused(say("console.backup.failed", reason=reason(error)))
    logger.info("已备份到 {}", path)
    return Feedback([render(say("console.backup.made"))], accepted=True)


def download(settings: Settings, name: str) -> Response:
    """`name` is only compared with the listing, never made into a path."""
    if (path := _files(settings).get(name)) is None:
        raise Rejected(404, say("console.backup.gone"))
    logger.info("控制台下载了备份 {}", name)
    return FileResponse(path, media_type="application/vnd.sqlite3", filename=name, headers=pages.HEADERS)
