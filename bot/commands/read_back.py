"""Offering what a message may have meant, and hearing 是, 不 or a number in answer.

An offer stands until its reader's next message. What it would do is an ordinary message, so 是 adds no authority.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.chat import Incoming
from bot.commands.call import Command
from bot.commands.result import Offer
from bot.commands.table import CommandTable
from bot.games.session import Session
from bot.messages import render, shown_number
from bot.store import confirmations, inbox, members, read_backs
from bot.store.members import Member
from bot.store.read_backs import NO_GAME, ReadBack
from rules.core.text.assent import Assent, read_assent
from rules.core.text.notices import Fact, Text, say
from rules.core.text.typed import fold

OPEN_FOR = timedelta(minutes=30)
MOST_READINGS = 9
CONFIRM_REWIND = ".gm 确认"


def offer_of(readings: Sequence[str], member: Member | None, *, leading: bool = False) -> Offer:
    return Offer(dict(enumerate(readings[:MOST_READINGS], 1)), member.game_id if member else NO_GAME, leading)


def glossed(reading: str, glosses: Mapping[str, str]) -> str:
    """With what each command that does not say so stands for, as `.选 2` does not."""
    lines = reading.split("\n")
    return "\n".join(
        render(say("reading.glossed", command=one, gloss=glosses[one])) if one in glosses else one for one in lines
    )


def describe(offer: Offer, glosses: Mapping[str, str] | None = None, *, answerable: bool = True) -> Text:
    listed: list[Fact] = [[number, glossed(reading, glosses or {})] for number, reading in offer.readings.items()]
    return say("reading.offer" if answerable else "reading.resend", readings=listed, leading=offer.leading)


def _situation(session: Session, user_id: str, game_id: int) -> str:
    """Only what the reader can see, since they are told when it changes."""
    member = next((one for one in members.of_user(session.db, user_id) if one.game_id == game_id), None)
    if member is None:
        return ""
    game = session.game(game_id)
    asked = [prompt.key for prompt in game.state.prompts_for(member.seat)]
    return json.dumps([member.seat, game.stage, game.position, asked])


def keep(session: Session, message: Incoming, offer: Offer) -> None:
    user_id, on_page = message.user_id, message.game_id is not None
    game_id = message.game_id or offer.game_id
    situation = _situation(session, user_id, game_id)
    asked = ReadBack(user_id, game_id, on_page, offer.readings, offer.leading, situation, session.now.timestamp())
    read_backs.add(session.db, asked)


@dataclass(frozen=True)
class Answered:
    """What an answer comes to: a message to carry out, or else a reply, perhaps with the offer again."""

    game_id: int
    reading: str = ""
    reply: Text | None = None
    offer: Offer | None = None


def take_standing(session: Session, message: Incoming) -> list[ReadBack]:
    """Whether or not a message answers one, the offers before it are gone."""
    standing = [
        one for one in read_backs.of_user(session.db, message.user_id) if message.game_id in (None, one.game_id)
    ]
    for one in standing:
        read_backs.drop(session.db, one)
    return standing


def answer(
    session: Session, message: Incoming, standing: Sequence[ReadBack], table: CommandTable[Command]
) -> Answered | None:
    """None if the message answers no offer."""
    asked = next((one for one in standing if one.on_page == (message.game_id is not None)), None)
    assent = read_assent(message.text) if asked else None
    if asked is None or assent is None:
        return None
    if asked.readings == {1: CONFIRM_REWIND} and assent.yes and "确" in fold(message.text):
        # It is that very command, which keeps its own record of what was shown and when.
        return None
    if assent.bare_number and (len(asked.readings) == 1 or assent.number not in asked.readings):
        return None
    offer = Offer(asked.readings, asked.game_id, asked.leading)
    if not assent.yes:
        confirmations.drop(session.db, asked.game_id, message.user_id)
        return Answered(asked.game_id, reply=say("reading.dropped"))
    if _situation(session, message.user_id, asked.game_id) != asked.situation:
        return Answered(asked.game_id, reply=say("reading.outdated", offer=describe(offer, answerable=False)))
    if session.now.timestamp() - asked.asked_at > OPEN_FOR.total_seconds():
        # Such a number is far more likely meant for a menu.
        return None if assent.bare_number else _again(offer, "reading.expired")
    answered = _pick(session, asked, offer, assent)
    rows = (row for typed in table.read(answered.reading, private=True) for row in typed.rows)
    if assent.casual and any(row.grave for row in rows):
        return _again(replace(offer, readings={1: answered.reading}), "reading.grave")
    return answered


def _again(offer: Offer, key: str, **facts: Fact) -> Answered:
    return Answered(offer.game_id, reply=say("core.lines", lines=[say(key, **facts), describe(offer)]), offer=offer)


def _pick(session: Session, asked: ReadBack, offer: Offer, assent: Assent) -> Answered:
    number = assent.number
    if number is None and (offer.leading or len(offer.readings) == 1):
        number = min(offer.readings)
    if number is None or number not in offer.readings:
        return _again(offer, "reading.which")
    seats = [one for one in members.of_user(session.db, asked.user_id) if one.stage != "ended"]
    seats = [one for one in seats if not asked.on_page or one.game_id == asked.game_id]
    if assent.bare_number and any(number in _open_numbers(session, one) for one in seats):
        picked = replace(offer, readings={1: offer.readings[number]})
        return _again(picked, "reading.also_a_choice", number=number)
    if assent.casual and any(_written_to_since(session, one, asked.asked_at) for one in seats):
        # 好 may be meant for a letter that has come meanwhile.
        return _again(offer, "reading.interrupted")
    return Answered(asked.game_id, offer.readings[number])


def _open_numbers(session: Session, member: Member) -> list[int]:
    prompts = session.game(member.game_id).state.prompts_for(member.seat)
    return [shown_number(one.number, member.lane) for prompt in prompts if prompt.announced for one in prompt.choices]


def _written_to_since(session: Session, member: Member, moment: float) -> bool:
    return any(entry.created_at > moment for entry in inbox.latest(session.db, member.game_id, member.seat, 1))
