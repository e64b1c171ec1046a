import os
import sys
from concurrent.futures import ThreadPoolExecutor

from bot.server.console import MOST_WAITING_BYTES, console_on_threads
from tests.support.said import said


def test_what_a_blocked_console_cannot_hold_is_dropped_and_counted(monkeypatch):
    reading, writing = os.pipe()
    lines = [f"{number:0999}" for number in range(10_000)]
    with os.fdopen(reading, encoding="utf-8") as screen, ThreadPoolExecutor() as pool:
        with os.fdopen(writing, "w", encoding="utf-8") as pipe:
            monkeypatch.setattr(sys, "stdout", pipe)
            with console_on_threads():
                for line in lines:
                    print(line)
                shown = pool.submit(screen.read)
            monkeypatch.undo()
        text = shown.result()
    kept = [line for line in text.splitlines() if line.isdigit()]
    # One lot waits while another is being written.
    assert kept[0] == lines[0] and kept == sorted(kept) and len(kept) * 1000 <= 3 * MOST_WAITING_BYTES
    assert len(kept) + sum(facts["count"] for facts in said(text, "start.lines_dropped")) == len(lines)
