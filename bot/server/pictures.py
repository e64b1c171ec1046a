"""The pictures that go out with a message's words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.delivery.transport import SendResult
from bot.games import undelivered
from bot.games.session import Session
from bot.messages import render
from bot.server.jobs import Jobs
from bot.server.watch import Watch
from bot.store import pictures
from bot.store.outbox import Outgoing
from rules.core.text.notices import say
from rules.core.text.pictures import shown, tokens_in

# A listing can name more. The rest are then only marks.
MOST_AT_ONCE, MOST_BYTES = 8, 20_000_000
# Pictures are what QQ blocks first, so after so many failures the words go alone.
TRIES = 2


def _load(tokens: Sequence[str], game_id: int | None, session: Session) -> list[bytes]:
    """A refusal or a read-back may quote one that was never stored."""
    found = (pictures.load(session.db, token, game_id) for token in tokens[:MOST_AT_ONCE])
    contents = [one.content for one in found if one]
    while sum(map(len, contents)) > MOST_BYTES:
        contents.pop()
    return contents


async def stored_for(jobs: Jobs, message: Outgoing) -> list[bytes]:
    tokens = tokens_in(message.text)
    return await jobs.run(partial(_load, tokens, message.game_id)) if tokens else []


async def send(jobs: Jobs, watch: Watch, message: Outgoing, drawn: Sequence[bytes]) -> SendResult:
    """`drawn` are the bot's own, which follow."""
    contents = await stored_for(jobs, message)
    message = replace(message, text=shown(message.text))
    if message.attempts < TRIES or not contents:
        return await watch.send(message, [*contents, *drawn])
    note = render(say("files.sent_without", in_inbox=message.private and message.game_id is not None))
    result = await watch.send(replace(message, text=f"{message.text}\n{note}"), [])
    if result is SendResult.SENT:
        jobs.submit(lambda session: undelivered.note_pictures_left_out(session, message))
    return result
