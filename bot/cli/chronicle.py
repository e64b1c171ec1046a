"""`zishi export` and `zishi verify`."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from sqlalchemy import Connection, select

from bot import identity
from bot.chronicle import page, plain, sealing
from bot.cli.terminal import fail
from bot.messages import render
from bot.server.home import explaining_database_errors, has_database, open_host
from bot.settings import as_argument, load_settings
from bot.store.schema import games
from rules.core.text.notices import Fact, Refusal, say
from rules.core.text.typed import excerpt, squash

LARGEST_FILE = 50 * 2**20


def games_named(rows: Sequence[Any], wanted: str) -> list[Any]:
    typed = squash(wanted)
    return [row for row in rows if typed.lstrip("#") == str(row.id)] or [
        row for row in rows if typed in (squash(row.name), squash(row.group_id), squash(identity.shown(row.group_id)))
    ]


def find_chronicle(db: Connection, wanted: str) -> sealing.Sealed:
    """By the game's number, name or group. Raises Refusal."""
    rows = db.execute(select(games.c.id, games.c.name, games.c.group_id, games.c.stage).order_by(games.c.id)).all()
    named = games_named(rows, wanted)
    sealed = {row.id: found for row in named if (found := sealing.load(db, row.id))}
    if len(sealed) == 1:
        return sealed.popitem()[1]
    if named and not sealed:
        raise Refusal("chronicle.not_written", name=named[-1].name, ended=named[-1].stage == "ended")
    listed: list[Fact] = [
        [row.id, row.name, identity.shown(row.group_id), row.stage == "ended"] for row in named or rows
    ]
    raise Refusal("chronicle.which_game", typed=wanted, several=bool(named), games=listed)


def export(
    game: Annotated[str, typer.Argument(metavar="GAME", help="团的编号、团名或群号")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="写入这个文件；不填则打印出来")] = None,
    html: Annotated[bool, typer.Option("--html", help="导出为一张网页；文件名以 .html 结尾时不必写")] = False,
) -> None:
    """导出一个已结束的团的战记：每一天的指令、判定和 GM 的改动。"""
    settings = load_settings()
    # Run from the wrong folder, it would otherwise leave an empty database there for `backup` to copy.
    if not has_database(settings):
        fail(render(say("start.never_run", home=str(settings.home.resolve()))))
    with explaining_database_errors(), open_host(settings).engine.connect() as db:
        try:
            sealed = find_chronicle(db, game)
        except Refusal as refusal:
            fail(render(refusal.text))
    as_page = html or (output is not None and output.suffix.lower() in (".html", ".htm"))
    text = page.as_html(sealed.chronicle) if as_page else sealed.text
    if output is None:
        typer.echo(text, nl=False)
        return
    try:
        with output.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        exists = isinstance(error, FileExistsError)
        fail(render(say("chronicle.cannot_write", path=str(output), exists=exists, reason=error.strerror)))
    typer.echo(render(say("chronicle.written", path=as_argument(output), page=as_page)))


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise Refusal("chronicle.too_large", megabytes=LARGEST_FILE // 2**20)
        # Windows PowerShell saves redirected output as UTF-16.
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise Refusal("chronicle.cannot_read", path=str(path), reason=error.strerror) from None
    except UnicodeDecodeError:
        raise Refusal("chronicle.bad_encoding", path=str(path)) from None
    if text.startswith("<!doctype html>"):
        raise Refusal("chronicle.is_page")
    return text


def _posted(option: str, typed: str | None) -> str | None:
    """It may be pasted with its label. A slip in copying must not read as the GM's forgery."""
    if typed is None:
        return None
    found = [run for run in re.findall("[0-9a-f]+", squash(typed)) if len(run) == 64]
    if len(found) != 1:
        raise Refusal("chronicle.bad_posted", option=option, typed=excerpt(typed))
    return str(found[0])


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="zishi export 导出的战记")],
    posted_hash: Annotated[str | None, typer.Option("--hash", help="开局时发在群里的种子哈希")] = None,
    posted_digest: Annotated[str | None, typer.Option("--digest", help="揭晓时发在群里的战记摘要")] = None,
) -> None:
    """用公开的种子重算战记里的每个判定，列出被改判的，并核对哈希和摘要。"""
    try:
        posted_hash, posted_digest = _posted("--hash", posted_hash), _posted("--digest", posted_digest)
        found = plain.check(_read(file))
    except Refusal as refusal:
        fail(render(refusal.text))
    hash_holds = found.seed_hash == found.stated_hash == (posted_hash or found.stated_hash)
    digest_holds = found.digest == found.stated_digest == (posted_digest or found.stated_digest)
    passed = hash_holds and digest_holds and not found.wrong
    verdict = say(
        "chronicle.verdict",
        fair=found.fair,
        forced=found.forced,
        wrong=found.wrong,
        seed_hash=found.seed_hash,
        hash_holds=hash_holds,
        digest=found.digest,
        digest_holds=digest_holds,
        passed=passed,
        compared=bool(posted_hash and posted_digest),
    )
    typer.echo(render(verdict))
    raise typer.Exit(0 if passed else 1)


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(verify)
