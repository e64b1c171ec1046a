"""Private messages that no person typed: QQ's own, an auto-reply, another bot's. Answering one can bring the next."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.chat import Incoming
from bot.commands.call import Command
from bot.commands.result import Reply, Result
from bot.commands.table import Typed
from bot.delivery.writer import reply_address
from bot.games.session import Session
from bot.store import idle_texts, read_backs
from bot.store.idle_texts import IdleText
from rules.core.text.notices import say
from rules.core.text.typed import fold

_MARKED = re.compile(
    r"\W*([\[【(]\s*(自动回[复覆]|auto[- ]?reply)\s*[\]】)]"
    r"|请求添加你为好友\W*$"
    r"|我是群聊\W.{0,60}\W的.{0,40}$"
    r"|我(已经?)?通过了你的(好友|朋友)\w{0,4}请求"
    r"|(我们|你们)已(成功添加为|经是)好友[啦了]?\W+(现在|一起))"
)
_LONGEST_MARK = 120

ANSWERED_TIMES = 2
# How long after its last coming a text is remembered. One that was understood is far more likely a person's.
UNREADABLE_KEPT, READABLE_KEPT = timedelta(hours=12), timedelta(minutes=5)
# Another bot may quote us, and so never say the same twice.
MOST_UNREADABLE, COUNTED_OVER = 20, timedelta(minutes=10)
_CHATTER = "reading.chatter"
_UNREADABLE = {_CHATTER, "host.unknown_command", "reading.no_answer"}


def is_marked(message: Incoming) -> bool:
    """As QQ's. Such a message is not read at all."""
    opening = message.text[:_LONGEST_MARK]
    # Every one of them opens so, which spares an order the folding.
    return opening.lstrip()[:1] in "[［【(（请請我你" and _MARKED.match(fold(opening)) is not None


def has_command_word(commands: Sequence[Typed[Command]]) -> bool:
    return any(typed.rows for typed in commands)


def _came_to_nothing(commands: Sequence[Typed[Command]], result: Result) -> bool:
    if result.recorded or result.rest or not result.replies or any(one.prefixed and one.rows for one in commands):
        return False
    return not result.accepted or (not has_command_word(commands) and all(one.listing for one in result.replies))


def unless_repeated(session: Session, message: Incoming, commands: Sequence[Typed[Command]], result: Result) -> Result:
    """A message that keeps coming to nothing is treated as if it had not come.

    Each is read all the same, since what meant nothing an hour ago may answer a question now.
    """
    if not message.private or message.game_id is not None or not _came_to_nothing(commands, result):
        return result
    db, now = session.db, session.now
    keys = {reply.text.key for reply in result.replies}
    unreadable = keys <= _UNREADABLE and result.offer is None
    # A text that was understood has come again only if its answer has.
    marks = [message.text] if unreadable else [message.text, *result.words]
    digest = hashlib.blake2b(ascii(marks).encode(), digest_size=12).hexdigest()
    idle_texts.forget_before(db, (now - UNREADABLE_KEPT).timestamp())
    earlier = idle_texts.of_user(db, message.user_id)
    since = (now - (UNREADABLE_KEPT if unreadable else READABLE_KEPT)).timestamp()
    times = 1 + sum(one.times for one in earlier if one.digest == digest and one.at >= since)
    others = [one for one in earlier if one.digest != digest and one.at >= (now - COUNTED_OVER).timestamp()]
    streak = unreadable * (1 + sum(one.unreadable for one in others))
    if streak <= MOST_UNREADABLE:
        idle_texts.save(db, IdleText(message.user_id, digest, now.timestamp(), times, unreadable))
    silent = times > ANSWERED_TIMES or streak > MOST_UNREADABLE
    if silent or (unreadable and times > 1):
        _put_back(session, message, result)
    if silent:
        return Result()
    if streak == MOST_UNREADABLE or (times == ANSWERED_TIMES and _CHATTER not in keys):
        last = say("groups.too_many_unread") if streak == MOST_UNREADABLE else say("groups.last_answer")
        return replace(result, replies=[*result.replies, Reply(reply_address(message), last)])
    return result


def _put_back(session: Session, message: Incoming, result: Result) -> None:
    for made in read_backs.of_user(session.db, message.user_id):
        read_backs.drop(session.db, made)
    for standing in result.displaced:
        read_backs.add(session.db, standing)
