from bot.commands.call import Call
from bot.delivery.transport import Chat
from bot.delivery.turns import chat_of
from bot.games import stale
from bot.games.undelivered import reader_of
from bot.store import outbox
from bot.store.outbox import Outgoing
from rules.core.text.notices import Fact, Refusal, say
from rules.core.text.typed import CLOSING, excerpt, squash


def _send_again(call: Call, failed: list[Outgoing]) -> None:
    dropped = stale.prune(call.session, call.game, failed)
    outbox.send_again(call.db, call.game.id, call.game.account)
    if dropped < len(failed):
        call.reply(say("delivery.sending_again", count=len(failed) - dropped))
    if dropped:
        call.reply(say("delivery.dropped", count=dropped))


def _by_reader(call: Call, messages: list[Outgoing]) -> list[Fact]:
    chats: dict[Chat, list[Outgoing]] = {}
    for message in messages:
        chats.setdefault(chat_of(message), []).append(message)
    return [
        [reader_of(call.session, call.game.id, own[0]), len(own), any(one.kind == "report" for one in own)]
        for own in chats.values()
    ]


def show(call: Call) -> None:
    game, wanted = call.game, squash(call.argument).rstrip(CLOSING)
    if wanted not in ("", "重发"):
        raise Refusal("delivery.bad_argument", typed=excerpt(call.argument))
    undelivered = outbox.undelivered(call.db, game.id)
    failed = [message for status, message in undelivered if status == "failed"]
    if wanted and failed:
        _send_again(call, failed)
        return
    held = [message for status, message in undelivered if status == "pending" and message.held]
    waiting = len(undelivered) - len(failed) - len(held)
    # The asker's own goes out with this answer.
    held = [message for message in held if message.recipient != call.message.user_id]
    call.reply(say("delivery.status", readers=_by_reader(call, failed), held=_by_reader(call, held), waiting=waiting))
