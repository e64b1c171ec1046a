"""`zishi move`."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer
from sqlalchemy import Connection, select

from bot.cli.chronicle import games_named
from bot.cli.terminal import fail
from bot.games.moving import issue_gm_code
from bot.messages import render
from bot.server.home import explaining_database_errors, has_database, open_host
from bot.settings import load_settings
from bot.store import codes, members
from bot.store.schema import games
from rules.core.text.notices import GM, Fact, Refusal, say
from rules.core.text.typed import excerpt


def _live_game(db: Connection, wanted: str) -> int:
    live = db.execute(select(games.c.id, games.c.name, games.c.group_id).where(games.c.stage != "ended")).all()
    if len(named := games_named(live, wanted)) == 1:
        return int(named[0].id)
    listed: list[Fact] = [
        [row.id, row.name, [one.nickname for one in members.of_game(db, row.id) if one.seat == GM]]
        for row in sorted(named or live)
    ]
    raise Refusal("moving.no_such_game", typed=excerpt(wanted), games=listed)


def move(
    game: Annotated[str, typer.Argument(metavar="[GAME]", help="编号、团名或群号；不填则列出")] = "",
) -> None:
    """生成一个迁移码，让 GM 把团迁到另一个机器人，如 QQ 官方机器人。机器人运行时也可以。"""
    settings = load_settings()
    if not has_database(settings):
        fail(render(say("start.never_run", home=str(settings.home.resolve()))))
    try:
        with explaining_database_errors(), open_host(settings).session(datetime.now(UTC)) as session:
            game_id = _live_game(session.db, game)
            name, code = session.game(game_id).name, issue_gm_code(session, game_id)
    except Refusal as refusal:
        fail(render(refusal.text))
    days = codes.GOOD_FOR["move"] // timedelta(days=1)
    typer.echo(render(say("moving.for_the_host", name=name, code=code, days=days)))


def register(app: typer.Typer) -> None:
    app.command()(move)
