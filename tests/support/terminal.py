import os

from typer.testing import CliRunner

from bot.cli import build_app


def zishi(command, *paths):
    return CliRunner().invoke(build_app(), [*command.split(), *map(str, paths)], catch_exceptions=False)


class Terminal:
    def __init__(self):
        self.screen, self.device = os.openpty()
        os.set_blocking(self.screen, False)
        self.shown = b""

    def shows(self, words):
        try:
            while chunk := os.read(self.screen, 65536):
                self.shown += chunk
        except BlockingIOError:
            pass
        return words.encode() in self.shown
