"""A message that holds more than words. Each part goes with a command that can carry it, or its sender is told."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta

from bot.chat import Attachment, Incoming
from bot.commands.call import Command, Registry
from bot.commands.destination import may_use
from bot.commands.fetching import KEPT_MINUTES
from bot.commands.result import Reply, Result
from bot.commands.table import Typed
from bot.delivery.writer import reply_address
from bot.games.pictures import MOST_IN_A_MESSAGE
from bot.games.session import Session
from bot.store import arrivals, members
from bot.store.members import Membership
from rules.core.text.notices import GM, Fact, Text, say
from rules.core.text.pictures import REFERENCE, reference, taken_out, tokens_in

Commands = Sequence[Typed[Command]]

# Another bot may answer every answer with a picture.
MOST_ANSWERED, COUNTED_OVER = 12, timedelta(minutes=10)
_PICTURES = ("picture", "sticker")
# Pictures that open the message, or a line, would hide its command's prefix.
_OPENING = re.compile(rf"(?:\A\s*((?:{REFERENCE.pattern}\s*)+)|^ *((?:{REFERENCE.pattern} *)+)(?=[.。．/]))(.*)", re.M)


def needs_an_answer(message: Incoming) -> bool:
    """Even with no words. A sticker says nothing, and QQ itself sends cards."""
    return (
        message.private
        and not message.text.strip()
        and any(one.kind not in ("sticker", "card") for one in message.attachments)
    )


def _marked(message: Incoming) -> str:
    text = message.text
    for one in reversed(message.attachments):
        if one.kind in _PICTURES:
            text = text[: one.place] + reference(one.token) + text[one.place :]
    return _OPENING.sub(lambda found: found[3].rstrip() + (found[1] or found[2]).strip(), text)


def _with_pictures(registry: Registry, message: Incoming) -> Commands:
    """Each picture stays where it stood if that command takes pictures, so two whispers keep theirs apart."""
    commands = []
    for typed in registry.table.read(_marked(message), private=True):
        if not any(row.pictures for row in typed.rows):
            typed = registry.table.look_up(taken_out(typed.text)[0], prefixed=typed.prefixed)
        if typed.text:
            commands.append(typed)
    return commands


def _left_out(registry: Registry, live: Sequence[Membership], left: Sequence[Attachment], alone: bool) -> list[Text]:
    lines = []
    for kind in dict.fromkeys(one.kind for one in left):
        if kind == "file":
            lines.append(say("files.not_imported", hosts=any(one.seat == GM for one in live)))
        elif kind == "picture":
            rows = (row for one in live for row in registry.commands_of(one.ruleset) if may_use(row, one))
            takers: dict[Fact, str] = {row.name: row.pictures for row in rows if row.pictures}
            facts: dict[str, Fact] = {"commands": list(takers), "example": next(iter(takers.values()), "")}
            lines.append(say("files.picture_left", alone=alone, minutes=KEPT_MINUTES, **facts))
        else:
            lines.append(say("files.left_out", kind=kind, alone=alone))
    return lines


def _in_group(message: Incoming, result: Result) -> Result:
    """The group has seen it anyway, so it matters only where a game has kept the words."""
    if result.recorded and any(one.kind != "sticker" for one in message.attachments):
        result.replies.append(Reply(reply_address(message), say("files.only_words")))
    return result


def carry_out(
    registry: Registry, session: Session, message: Incoming, commands: Commands, route: Callable[[Commands], Result]
) -> Result:
    """`commands` are those of its words alone."""
    if not message.private:
        return _in_group(message, route(commands))
    db, to, sent = session.db, reply_address(message), message.attachments
    live = [one for one in members.of_user(db, message.user_id) if one.stage != "ended"]
    files = [one.token for one in sent if one.kind == "file"]
    if not (live or files):
        return route(commands) if commands else Result()
    if commands and any(one.kind in _PICTURES for one in sent):
        commands = _with_pictures(registry, message)
    taken = {token for typed in commands for token in tokens_in(typed.text)}
    if taken and sum(one.token in taken or one.kind == "picture" for one in sent) > MOST_IN_A_MESSAGE:
        return Result([Reply(to, say("files.too_many", most=MOST_IN_A_MESSAGE))])
    if files and any(one.seat == GM and one.stage == "lobby" for one in live):
        importer = next(row for row in registry.table.commands if row.files)
        commands = [registry.table.look_up(" ".join([importer.name, *files[:MOST_IN_A_MESSAGE]])), *commands]
        taken.update(files[:MOST_IN_A_MESSAGE])
    left = [one for one in sent if one.token not in taken and one.kind != "sticker"]
    arrivals.note(db, message, [one for one in sent if one.token in taken] + left[:MOST_IN_A_MESSAGE])
    result = route(commands) if commands else Result()
    if commands or arrivals.count_since(db, message, message.received_at - COUNTED_OVER) <= MOST_ANSWERED:
        # Words that have come to nothing too often get no answer, and neither does what came with them.
        lines = [] if commands and result.ignored else _left_out(registry, live, left, alone=not commands)
        result.replies += [Reply(to, line) for line in lines]
    return result
