"""The command line."""

import io
import sys

import typer

from bot.cli import chronicle, demo, moving, operations, pack, serve, simulate
from bot.packs.faults import PackError
from bot.settings import SetupError


def build_app() -> typer.Typer:
    # Rich tracebacks print local variables, which would hold orders and seeds.
    app = typer.Typer(help="子时：跑团群的回合制主持机器人。", pretty_exceptions_enable=False, add_completion=False)
    for module in (chronicle, demo, moving, operations, pack, serve, simulate):
        module.register(app)
    return app


def main() -> None:
    # A redirected stream on Windows would otherwise use a code page that lacks some of our characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        build_app()()
    except (SetupError, PackError) as error:
        sys.exit(str(error))
