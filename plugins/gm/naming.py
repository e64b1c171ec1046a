"""Reading which person a GM means: by number, nickname or character.

Anyone can take another's nickname. So one is taken at its word only if the group has seen nobody else under anything
like it, and its bearer has a place at the table. Otherwise the GM is shown who there is, and picks.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot import identity
from bot.commands.call import Call
from bot.store import members, speakers
from bot.store.members import Member
from rules.core.text.lookalikes import outline, shown_nickname
from rules.core.text.names import UnclearArgument
from rules.core.text.notices import GROUP, Refusal, Text, say
from rules.core.text.typed import CANCEL, CLOSING, SEPARATORS, Cursor, excerpt, squash, whole

LONGEST_ACCOUNT = 64
MOST_SHOWN, MOST_OLD_NAMES = 9, 3
# As a person is listed: 小王（10002）.
_LISTED = re.compile(r".*\(([^()]+)\)")


@dataclass
class _Person:
    user_id: str
    member: Member | None = None
    characters: list[str] = field(default_factory=list)
    # As the group has seen them, the latest first.
    nicknames: list[str] = field(default_factory=list)
    seen_at: float | None = None

    @property
    def names(self) -> list[str]:
        return [*self.characters, *self.nicknames, *([self.member.nickname] if self.member else [])]

    @property
    def is_established(self) -> bool:
        """A spectator whose nickname has changed may have watched under somebody else's."""
        return self.member is not None and (self.member.seat != GROUP or len(self.nicknames) <= 1)


def _around(call: Call) -> list[_Person]:
    game = call.game
    cast = game.ruleset.characters(game.state)
    people = {
        one.user_id: _Person(one.user_id, one, [name for name, seat in cast.items() if seat == one.seat])
        for one in members.of_game(call.db, game.id)
    }
    for offer in members.offers_of(call.db, game.id):
        people.setdefault(offer.user_id, _Person(offer.user_id))
    for seen in speakers.lately(call.db, group_id=game.group_id):
        person = people.setdefault(seen.user_id, _Person(seen.user_id))
        person.seen_at = person.seen_at or seen.at
        person.nicknames += [seen.nickname] if seen.nickname else []
    return list(people.values())


def as_the_group_knows(call: Call, user_id: str) -> str:
    """With what tells them from a namesake."""
    account, own = identity.shown(user_id), call.message.nickname if user_id == call.message.user_id else ""
    name = shown_nickname(speakers.nickname_in(call.db, call.game.group_id, user_id) or own, account)
    return account if name == account else f"{name}（{account}）"


def without_cancel(argument: str) -> tuple[str, bool]:
    """Taken off first, so that a nickname which ends in 取消 cannot turn a dismissal into an invitation."""
    words = re.fullmatch(f"(.*[^{SEPARATORS}，：])[{SEPARATORS}，：]+(.+)", argument.strip(), re.DOTALL)
    return (words[1], True) if words and whole(words[2], CANCEL) else (argument.strip(), False)


def _plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().lstrip("@").rstrip(CLOSING)


def _has_numbers(call: Call) -> bool:
    """The sender's own id shows whether this platform's ids are numbers."""
    platform = identity.platform_of(call.game.account)
    return platform == identity.QQ or (platform != identity.QQ_BOT and identity.bare(call.message.user_id).isdigit())


def _as_id(call: Call, plain: str) -> str:
    if identity.platform_of(call.game.account) == identity.QQ_BOT:
        return plain.upper()
    return plain.lower().removeprefix("qq") if _has_numbers(call) else plain


def _by_id(call: Call, plain: str, people: Sequence[_Person]) -> list[_Person]:
    listed = _LISTED.fullmatch(plain)
    typed = {_as_id(call, plain), _as_id(call, listed[1]) if listed else ""}
    return [one for one in people if typed & {identity.shown(one.user_id), identity.bare(one.user_id)}]


def _by_name(plain: str, people: Sequence[_Person]) -> list[_Person]:
    return [one for one in people if plain and outline(plain) in map(outline, one.names)]


def _is_exactly(plain: str, person: _Person) -> bool:
    return squash(plain) in (squash(_plain(name)) for name in person.names)


def _described(call: Call, person: _Person) -> Text:
    member, account = person.member, identity.shown(person.user_id)
    names = [shown_nickname(one, account) for one in person.nicknames] or [member.nickname if member else ""]
    seen = person.seen_at and call.game.state.house.clock.stamp(datetime.fromtimestamp(person.seen_at, UTC))
    return say(
        "people.candidate",
        account=account,
        nickname=names[0],
        earlier=names[1 : 1 + MOST_OLD_NAMES],
        role="" if member is None else "player" if member.plays else member.seat,
        character=next(iter(person.characters), ""),
        seen=seen or "",
    )


def _which(call: Call, typed: str, people: Sequence[_Person], *, inviting: bool) -> UnclearArgument:
    ending = call.argument[call.argument.rindex(typed) :]
    readings = [identity.shown(one.user_id) + ending[len(typed) :] for one in people[:MOST_SHOWN]]
    rows = [_described(call, one) for one in people[:MOST_SHOWN]]
    return UnclearArgument("people.which", ending, readings, name=excerpt(typed), rows=rows, inviting=inviting)


def among(call: Call, typed: str, user_ids: Collection[str]) -> str | None:
    """One of these, for a command that gives them nothing."""
    people, plain = [one for one in _around(call) if one.user_id in user_ids], _plain(typed)
    fitting = _by_id(call, plain, people) or _by_name(plain, people)
    if len(fitting) > 1:
        raise _which(call, typed, fitting, inviting=False)
    return fitting[0].user_id if fitting else None


def anyone(call: Call, typed: str) -> str:
    """Somebody on the game's platform, who may be about to get a seat or the GM's sight."""
    people, plain, account = _around(call), _plain(typed), call.game.account
    if len(known := _by_id(call, plain, people)) == 1:
        return known[0].user_id
    numbers, openids = _has_numbers(call), identity.platform_of(account) == identity.QQ_BOT
    bare_id = _as_id(call, plain)
    is_id = bare_id.isdigit() if numbers else openids and bool(re.fullmatch(identity.OPENID, bare_id))
    # A nickname that is somebody's number or tag stands for nobody.
    if not (is_id or (openids and re.fullmatch(identity.TAG, bare_id))) and (alike := _by_name(plain, people)):
        if len(alike) == 1 and alike[0].is_established and _is_exactly(plain, alike[0]):
            return alike[0].user_id
        raise _which(call, typed, alike, inviting=True)
    cursor = Cursor(typed)
    if cursor.word() and not cursor.done and not openids:
        raise Refusal("gm.stray_words", typed=excerpt(cursor.rest()), example=call.command.example)
    user_id = identity.beside(account, bare_id)
    if not 0 < len(bare_id) <= LONGEST_ACCOUNT or user_id == account or ((numbers or openids) and not is_id):
        raise Refusal("gm.bad_account", typed=excerpt(typed), numbers=not openids, example=call.command.example)
    return user_id
