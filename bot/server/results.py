"""Storing what came of an account's messages, and telling their games."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from bot.games import undelivered
from bot.games.session import Session
from bot.host import note_delivery
from bot.server.job_queue import Job
from bot.server.jobs import Jobs
from bot.store import outbox
from bot.store.outbox import Outgoing
from rules.core.prompts import post_key

# Results are stored together this long after the first, to spare the disk a sync for each.
SETTLE_AFTER = 0.2

_Result = tuple[Outgoing, str]


class Results:
    def __init__(self, jobs: Jobs, stored: Callable[[Iterable[int | None]], None], *, rationed: bool) -> None:
        """`stored` is given the ids of the messages that are no longer pending.

        Where mail is `rationed`, a game also hears of what has not arrived, and waits for it.
        """
        self._jobs, self._stored, self._rationed = jobs, stored, rationed
        self._results: list[_Result] = []

    def note(self, message: Outgoing, status: str) -> None:
        if message.id is not None:
            if not self._results:
                asyncio.get_running_loop().call_later(SETTLE_AFTER, self.settle)
            self._results.append((message if status == "sent" else replace(message), status))

    def settle(self) -> None:
        results, self._results = self._results, []
        if results:
            self._jobs.submit(partial(_store, results), partial(self._settled, results))

    def _settled(self, results: list[_Result], job: Job) -> None:
        if job.error:
            self._results[:0] = results
            return
        self._stored(message.id for message, status in results if status != "pending")
        news: dict[tuple[int, str], list[str]] = {}
        for message, status in results:
            verb = "delivered" if status == "sent" else "undelivered" if self._rationed and status != "stale" else ""
            if verb and message.game_id is not None and (keys := self._keys_of(message)):
                news.setdefault((message.game_id, verb), []).append(keys)
        # If a crash comes first, these timers start by themselves a little later.
        for (game_id, verb), listed in sorted(news.items(), key=lambda item: item[0][1] == "delivered"):
            self._jobs.submit_for_game(partial(note_delivery, game_id=game_id, keys="\n".join(listed), verb=verb))

    def _keys_of(self, message: Outgoing) -> str:
        """What its game may be timing."""
        if self._rationed and message.last and not message.private:
            return f"{message.prompts}\n{post_key(datetime.fromtimestamp(message.created_at, UTC))}".strip()
        return message.prompts


def _store(results: list[_Result], session: Session) -> None:
    for message, status in results:
        if status == "pending":
            if outbox.note_attempt(session.db, message, status) and message.held:
                undelivered.note_held(session, message)
        elif status == "failed":
            undelivered.give_up(session, message)
    done = [message.id for message, status in results if status in ("sent", "stale") and message.id]
    outbox.remove(session.db, done)
