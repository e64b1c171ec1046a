"""Fetching a message again."""

from datetime import UTC, datetime

from bot.commands.call import Call
from bot.store import history, inbox
from rules.core.text.notices import GROUP, Refusal, as_said, say
from rules.core.text.typed import Cursor, excerpt

LISTED = 10
LISTED_LATER = 30


def optional_number(call: Call) -> int | None:
    """The command's one argument, written as 3, #3 or 第3天."""
    cursor = Cursor(call.argument)
    cursor.take_word(["第"])
    number = cursor.number()
    cursor.take_word(["天", "封", "号"])
    if not cursor.done:
        raise Refusal("host.needs_number", typed=excerpt(call.argument), example=call.command.example)
    return number


def public_report(call: Call) -> None:
    day = optional_number(call)
    texts = history.reports_of_day(call.db, call.game.id, GROUP, day)
    if not texts:
        raise Refusal("lobby.no_report", day=day)
    call.reply(say("lobby.report_again", text=say("core.lines", lines=[as_said(text) for text in texts])))


def show_inbox(call: Call) -> None:
    serial = optional_number(call)
    most = LISTED_LATER if call.after else LISTED
    entries = inbox.latest(call.db, call.game.id, call.actor, most, serial=serial, before=call.after)
    if not entries:
        raise Refusal("lobby.no_mail", serial=serial)
    if serial is not None:
        call.reply(say("lobby.mail_again", serial=serial, text=entries[0].text))
        return
    stamp = call.game.state.house.clock.stamp
    listed = [
        say(
            "lobby.mail_line",
            serial=entry.serial,
            day=entry.day,
            kind=entry.kind,
            at=stamp(datetime.fromtimestamp(entry.created_at, UTC))[5:],
        )
        for entry in entries
    ]
    if call.after:
        call.reply(say("paging.older_mail", letters=listed, newest=entries[0].serial))
    else:
        call.reply(say("lobby.inbox", letters=listed, newest=entries[0].serial, text=entries[0].text))
    # A web page has a tab for the rest.
    if entries[-1].serial > 1 and call.message.game_id is None:
        call.leave_for_later("", entries[-1].serial)
