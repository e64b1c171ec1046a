"""Printing without ever waiting. A click in a Windows console, or a pipe that nobody reads, blocks every write."""

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from bot.messages import render
from rules.core.text.notices import say

MOST_WAITING_BYTES = 1_000_000
CLOSING_PATIENCE = 2.0


class _Outlet(io.RawIOBase):
    """Takes bytes at once, for a thread to write. What does not fit meanwhile is dropped, and counted."""

    def __init__(self, stream: TextIO) -> None:
        self._descriptor, self._terminal = stream.fileno(), stream.isatty()
        self._waiting = bytearray()
        self._dropped_lines = 0
        self._finishing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name="console", daemon=True)
        self._thread.start()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return self._terminal

    def write(self, data: Any) -> int:
        with self._changed:
            if self._dropped_lines or len(self._waiting) + len(data) > MOST_WAITING_BYTES:
                self._dropped_lines += bytes(data).count(b"\n")
            else:
                self._waiting += data
            self._changed.notify()
        return len(data)

    def finish(self) -> None:
        with self._changed:
            self._finishing = True
            self._changed.notify()
        self._thread.join(CLOSING_PATIENCE)

    def _take(self) -> bytes:
        """Empty once all is written and no more will come."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._dropped_lines or self._finishing)
            data, dropped = bytes(self._waiting), self._dropped_lines
            self._waiting, self._dropped_lines = bytearray(), 0
        return data + (f"{render(say('start.lines_dropped', count=dropped))}\n".encode() if dropped else b"")

    def _serve(self) -> None:
        while data := self._take():
            # Not the interpreter's own stream, whose lock it needs in order to exit.
            with suppress(OSError), open(self._descriptor, "wb", closefd=False) as stream:
                stream.write(data)


@contextmanager
def console_on_threads() -> Iterator[None]:
    """It replaces the streams themselves, so that it covers Python's warnings and other people's `print` too."""
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            # pythonw.exe has no streams.
            if stream is not None:
                outlet = _Outlet(stream)
                stack.callback(outlet.finish)
                text = io.TextIOWrapper(io.BufferedWriter(outlet), "utf-8", "backslashreplace", line_buffering=True)
                stack.callback(text.flush)
                stack.enter_context(redirect(text))
        yield
