"""From what a page posted to a message for the router, which is carried out once, and only as it was meant."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from starlette.datastructures import FormData

from bot.chat import Incoming, Submitted, storable
from bot.commands.call import Command
from bot.commands.result import Offer, Reply, Result
from bot.commands.table import Typed
from bot.delivery.writer import reply_address
from bot.games.session import Session
from bot.host import Host, first_sighting, was_seen
from bot.messages import render
from plugins.web.pages import Feedback, text_of
from plugins.web.reader import NoSuchSeat, Reader, reading
from rules.core.forms import Field
from rules.core.syntax import Where
from rules.core.text.notices import Refusal, say

_LONGEST_ONCE = 40


def _is_group_only(reader: Reader, typed: Typed[Command]) -> bool:
    rows = [row for row in typed.rows if row.ruleset in (None, reader.game.ruleset.id)]
    return bool(rows) and all(row.where is Where.GROUP for row in rows)


def message_for(reader: Reader, text: str, now: datetime, form: Submitted | None = None) -> Incoming:
    """Commands that belong in the group are said there, but not after the end, when it may have another game."""
    private = replace(reader.message(text, now), form=form)
    commands = reader.host.read(private)
    if commands and all(_is_group_only(reader, one) for one in commands) and reader.game.state.stage != "ended":
        # A group needs the prefix that the command box lets one leave out.
        prefixed = reader.host.registry.table.read(text, private=False)
        return replace(reader.message(text if prefixed else f".{text}", now, aloud=True), form=form)
    return private


def _value(posted: FormData, name: str, field: Field) -> str:
    if field.kind == "fixed":
        return field.value
    given = [storable(one) for one in posted.getlist(name) if isinstance(one, str)]
    if field.options and not {"", *(option.value for option in field.options)}.issuperset(given):
        raise Refusal("web.choice_gone", label=field.label)
    if field.kind == "text":
        value = "".join(given).replace("\r\n", "\n").rstrip().lstrip("\n")
    else:
        value = " ".join(" ".join(given).split())
    if field.required and not value and (given or not field.only_with):
        raise Refusal("web.left_empty", label=field.label)
    return value.replace("T", " ") if field.kind == "moment" else value


@dataclass(frozen=True)
class Post:
    """A form, or else the command box."""

    posted: FormData

    def _once(self, user_id: str) -> str | None:
        """The page sends the same one again until it has had an answer."""
        once = storable(text_of(self.posted, "once")[:_LONGEST_ONCE])
        return f"page/{user_id}/{once}" if once else None

    @property
    def typed(self) -> str:
        return text_of(self.posted, "text")

    def message(self, reader: Reader, now: datetime) -> Incoming | None:
        """None if it has been carried out already. Raises Refusal."""
        if (once := self._once(reader.member.user_id)) and was_seen(reader.session, once):
            return None
        if "form" not in self.posted:
            return message_for(reader, self.typed, now)
        command, subject, mark = (text_of(self.posted, name) for name in ("command", "subject", "form"))
        if (shown := reader.controls.find(command, subject, mark)) is None:
            status = reader.status()
            # With a field, the form would have moved the deadline, and not ended the wait.
            bare = not any(name.startswith("_") for name in self.posted)
            closed = bare and any(row.name == command and row.verb == "deadline" for row in reader.controls.rows)
            raise Refusal("web.stale", closed=closed, now=f"{status.heading} {status.phase}".strip())
        argument = shown.form.argument([_value(self.posted, *named) for named in shown.named_fields])
        return message_for(reader, f".{command} {argument}".strip(), now, Submitted(command, argument))

    def guard(self, host: Host, message: Incoming, carry_out: Callable[[Session], Result], session: Session) -> Result:
        """The game may have moved, or a second tap have come first, since the message was made."""
        assert message.game_id is not None
        try:
            with reading(host, session, message.game_id, message.user_id) as reader:
                fresh = self.message(reader, message.received_at)
        except Refusal as refusal:
            return Result([Reply(reply_address(message), refusal.text)])
        except NoSuchSeat:
            return Result([Reply(reply_address(message), say("web.no_such_page"))])
        if fresh is None:
            return Result([Reply(reply_address(message), say("web.done_already"))], accepted=True)
        result = carry_out(session)
        if result.rest or (result.accepted and not (result.replies and all(one.listing for one in result.replies))):
            first_sighting(session, self._once(message.user_id))
        return result


def done_already() -> Feedback:
    return Feedback([render(say("web.done_already"))], accepted=True)


def _answers_to(offer: Offer | None) -> list[tuple[str, str]]:
    if offer is None:
        return []
    several = [(chr(ord("①") + number - 1), f"是 {number}") for number in offer.readings]
    return [*(several if len(several) > 1 else [("是", "是")]), ("不", "不")]


def feedback_of(typed: str, replies: list[str], result: Result, who: str = "") -> Feedback:
    """A public move has no receipt but its result, which the caller passes as its reply if it is out yet."""
    replies = replies or [render(say("web.no_reply", accepted=result.accepted))]
    return Feedback(replies, typed, result.accepted, answers=_answers_to(result.offer), who=who)
