"""`zishi doctor`, `zishi token`, `zishi backup` and `zishi restore`."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from sqlalchemy.exc import DatabaseError

from bot.cli.restoring import tell_gms
from bot.messages import render
from bot.server.banner import directions
from bot.server.doctor import examine
from bot.server.home import explaining_database_errors, has_database, keep_private, lock_home
from bot.server.logs import LOG_FILE
from bot.settings import Settings, SetupError, load_settings
from bot.store import backup as copies
from bot.store.database import NewerDatabase, connect, file_of, open_database, revision_of
from rules.core.model.house import HouseRules
from rules.core.text.notices import say


def doctor() -> None:
    """检查设置、数据库、时区、字体和连接，并说明怎么修。"""
    healthy = True
    for finding in examine():
        healthy &= finding.ok
        typer.secho("[正常] " if finding.ok else "[有误] ", fg="green" if finding.ok else "red", nl=False)
        typer.echo(render(finding.text).replace("\n", "\n       "))
    raise typer.Exit(0 if healthy else 1)


def token() -> None:
    """显示控制台的地址，以及 NapCat 要填的 URL 和 Token。"""
    settings = load_settings()
    # In another folder it would make tokens that no bot knows.
    if not (settings.home / "logs" / LOG_FILE).exists() and not has_database(settings):
        raise SetupError("start.never_run", home=str(settings.home.resolve()))
    typer.echo(directions(settings, with_tokens=True))


def backup(
    file: Annotated[Path, typer.Argument(help="要写的备份文件")],
    force: Annotated[bool, typer.Option("--force", help="覆盖已有的文件")] = False,
) -> None:
    """把所有团备份成一个文件。机器人运行时也可以。"""
    settings = load_settings()
    if not has_database(settings):
        raise SetupError("backup.nothing", home=str(settings.home.resolve()))
    with explaining_database_errors():
        engine = connect(settings.database_url)
        own = file_of(engine)
        if file.is_dir() or not file.parent.is_dir() or (own and file.exists() and file.samefile(own)):
            raise SetupError("backup.bad_target", file=str(file))
        if file.exists() and not force:
            raise SetupError("backup.exists", file=str(file))
        copies.take(engine, file)
    typer.echo(render(say("backup.taken", file=str(file))))


def restore(
    file: Annotated[Path, typer.Argument(help="zishi backup 或每日备份写出的文件")],
    force: Annotated[bool, typer.Option("--force", help="替换现有的团；它们会先另存一份")] = False,
) -> None:
    """从备份恢复。要先停掉机器人。"""
    settings = load_settings()
    if not file.is_file():
        raise SetupError("backup.missing", file=str(file))
    new_home = not settings.home.exists()
    lock = lock_home(settings)
    if lock is None:
        raise SetupError("backup.still_running")
    with explaining_database_errors(), TemporaryDirectory(dir=settings.home) as folder:
        try:
            staged = copies.stage(file, Path(folder))
        except copies.NotABackup:
            raise SetupError("backup.not_one", file=str(file)) from None
        except NewerDatabase as error:
            raise SetupError("backup.newer", file=str(file), found=error.found, newest=error.newest) from None
        try:
            if taken_at := copies.taken_at(staged):
                # Into the copy, so that the news arrives with the games or not at all.
                with staged.begin() as db:
                    tell_gms(db, taken_at, datetime.now(UTC))
            _make_way(settings, force)
            keep_private(settings)
            engine = open_database(settings.database_url)
            copies.replace_contents(engine, staged)
        finally:
            staged.dispose()
        clock = HouseRules().clock
        at = clock.stamp(taken_at) if taken_at else None
        typer.echo(render(say("backup.restored", games=copies.count_games(engine), at=at, zone=clock.zone.key)))
        engine.dispose()
    lock.release()
    if new_home:
        typer.echo(render(say("start.restored_to_new_home", home=str(settings.home.resolve()))))


def _make_way(settings: Settings, force: bool) -> None:
    """Whatever is there is kept, even a database too damaged to open or one from a later version."""
    engine, folder = connect(settings.database_url), settings.home / "backups"
    own = file_of(engine)
    try:
        occupied = revision_of(engine) is not None and copies.count_games(engine) > 0
    except (DatabaseError, NewerDatabase):
        if own is None:
            raise
        occupied = True
    if occupied and not force:
        raise SetupError("backup.would_replace")
    if occupied:
        kept = copies.move_aside(engine, folder) if own else copies.keep_aside(engine, folder, "before-restore")
        typer.echo(render(say("backup.kept", file=str(kept))))
    engine.dispose()


def register(app: typer.Typer) -> None:
    for command in (doctor, token, backup, restore):
        app.command()(command)
