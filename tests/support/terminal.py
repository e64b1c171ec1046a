from typer.testing import CliRunner

from bot.cli import build_app


def zishi(command, *paths):
    return CliRunner().invoke(build_app(), [*command.split(), *map(str, paths)], catch_exceptions=False)
