"""Deciding which game a command is for, and whether its sender may use it there."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot import identity
from bot.chat import Incoming
from bot.commands.call import Call, Command, HostOptions, NotOurs
from bot.commands.rereading import takes_prose
from bot.commands.result import Reply, Result
from bot.commands.table import Typed
from bot.delivery.writer import reply_address
from bot.games.session import Session
from bot.messages import split_number
from bot.store import games, groups, members, users
from bot.store.games import Game
from bot.store.members import Member, Membership
from rules.core.syntax import Where, Who
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt

_MENTION = re.compile(r"(?<!\S)@(\S+)")


class WhichGame(Exception):
    def __init__(self, fitting: Sequence[Membership]) -> None:
        self.fitting = fitting


def may_use(command: Command, member: Member | None) -> bool:
    if command.who is Who.GM:
        return member is not None and member.seat == GM
    return command.who is not Who.PLAYER or (member is not None and member.plays)


def _by_choice_number(candidates: list[Membership], argument: str) -> tuple[list[Membership], str]:
    """A choice's number says which game asked."""
    cursor = Cursor(argument)
    shown = cursor.number()
    asking = [one for one in candidates if one.asked]
    if shown is None:
        return asking or candidates, argument
    number, lane = split_number(shown)
    if fitting := [one for one in asking if one.lane == lane]:
        return fitting, f"{number}{argument[cursor.position :]}"
    # It answers nothing. The game that has questions open, or else one that may have asked, says so.
    live = [one for one in candidates if one.stage == "running"]
    return (asking or [one for one in live if one.lane == lane] or live or candidates)[:1], ""


def _point_at_the_group(command: Command, live: Sequence[Membership]) -> None:
    """Only for a game that has this command. In another, what was typed after it may be a secret."""
    having = [one.game_name for one in live if command.ruleset in (None, one.ruleset)]
    if command.ruleset is None or (having and len(having) == len(live)):
        raise Refusal("host.group_only", command=command.name, example=command.example)
    if having:
        raise Refusal("reading.group_only_in", command=command.name, games=having)


@dataclass
class Destinations:
    host: HostOptions
    session: Session
    message: Incoming
    result: Result

    def answer(self, text: Text, *, privately: bool = False) -> None:
        self.result.replies.append(Reply(reply_address(self.message, privately=privately), text))

    def _call(self, command: Command, argument: str, game: Game | None = None, member: Member | None = None) -> Call:
        return Call(self.host, self.session, self.message, self.result, command, argument, game, member)

    def _has_gm_form(self, command: Command, seat: str, ruleset: str) -> bool:
        """Whether a GM who typed a player's command has one of the same name."""
        return seat == GM and any(
            f"gm {command.name}" in row.names and row.ruleset == ruleset for row in self.host.registry.table.commands
        )

    def memberships(self) -> list[Membership]:
        own = members.of_user(self.session.db, self.message.user_id)
        return [one for one in own if self.message.game_id in (None, one.game_id)]

    def _is_for_another(self, command: Command, argument: str, game: Game | None) -> bool:
        """It mentions someone who is not at the table, and not as an argument. That may well be another bot."""
        names_people = command.ruleset and (
            takes_prose(command) or "<角色>" in command.usage or "对象" in command.usage
        )
        mentioned = set(_MENTION.findall(argument))
        if not mentioned or self.message.mentioned or self.message.form or names_people:
            return False
        seated = members.of_game(self.session.db, game.id) if game else []
        return not mentioned <= {spell(one.user_id) for one in seated for spell in (identity.bare, identity.shown)}

    def in_group(self, typed: Typed[Command]) -> Call:
        if all(row.borrowed for row in typed.rows):
            raise NotOurs
        group_id = str(self.message.group_id)
        game_id = games.latest_in_group(self.session.db, group_id)
        game = None if game_id is None else self.session.game(game_id)
        live = game is not None and game.stage != "ended"
        if game and live and game.account != self.message.account:
            # Another of the host's accounts is in this group, and answers for its game.
            raise NotOurs
        rows = [row for row in typed.rows if game is None or row.ruleset in (None, game.ruleset.id) or not live]
        command = next((row for row in rows if row.where is not Where.PRIVATE), None)
        if command is None:
            if rows and (
                live or any(one.stage != "ended" for one in members.of_user(self.session.db, self.message.user_id))
            ):
                self.answer(say("host.secret_in_group", command=rows[0].name), privately=True)
            raise NotOurs
        if self._is_for_another(command, typed.argument, game):
            raise NotOurs
        if not (live or command.after_end):
            game = None
        of_a_game = game is not None and command.who is not Who.ANYONE
        if not (of_a_game or command.when_off) and groups.is_quiet(self.session.db, self.message.account, group_id):
            raise NotOurs
        if game is None:
            if command.who is Who.ANYONE:
                return self._call(command, typed.argument)
            if command.ruleset:
                # Most likely meant for another bot.
                raise NotOurs
            raise Refusal("host.no_game_here")
        member = next(
            (one for one in members.of_game(self.session.db, game.id) if one.user_id == self.message.user_id), None
        )
        if not may_use(command, member):
            gm_form = member is not None and self._has_gm_form(command, member.seat, game.ruleset.id)
            raise Refusal("host.not_allowed", command=command.name, who=command.who.value, gm_form=gm_form)
        return self._call(command, typed.argument, game, member)

    def in_private(self, typed: Typed[Command], game_id: int | None) -> Call:
        """`game_id` is the game in which the command was read, if it was."""
        if not typed.rows:
            raise Refusal("host.unknown_command", typed=excerpt(typed.argument), known=[], asked=False)
        rows = [row for row in typed.rows if row.where is not Where.GROUP]
        if rows and rows[0].who is Who.ANYONE:
            return self._call(rows[0], typed.argument)
        memberships = [one for one in self.memberships() if game_id in (None, one.game_id)]
        playing = [one for one in memberships if one.stage != "ended"]
        # Another game may have a private command of the same name.
        if not any(row.ruleset in (None, *(one.ruleset for one in playing)) for row in rows):
            for aloud in [row for row in typed.rows if row not in rows][:1]:
                _point_at_the_group(aloud, playing)
            rows = rows or list(typed.rows)
        fitting = {
            one: row
            for one in memberships
            for row in reversed(rows)
            if row.ruleset in (None, one.ruleset) and may_use(row, one) and (one.stage != "ended" or row.after_end)
            if row.where is not Where.GROUP
        }
        if not fitting:
            if playing:
                raise Refusal(
                    "host.not_yours",
                    command=rows[0].name,
                    who=rows[0].who.value,
                    games=[one.game_name for one in playing],
                    other_rules=not any(row.ruleset in (None, one.ruleset) for row in rows for one in playing),
                    gm_form=any(self._has_gm_form(rows[0], one.seat, one.ruleset) for one in playing),
                )
            raise Refusal("host.no_game", over=[one.game_name for one in memberships[-1:]])
        candidates, argument = list(fitting), typed.argument
        if rows[0].verb == "choose":
            candidates, argument = _by_choice_number(candidates, argument)
        if rows[0].files:
            candidates = [one for one in candidates if one.stage == "lobby"] or candidates[:1]
        member = self._pick_game(candidates)
        return self._call(fitting[member], argument, self.session.game(member.game_id), member)

    def _pick_game(self, fitting: list[Membership]) -> Membership:
        if len(fitting) == 1:
            return fitting[0]
        current = users.load(self.session.db, self.message.user_id).current_game
        live = [one for one in fitting if one.stage != "ended"] or fitting[-1:]
        chosen = [one for one in live if one.game_id == current] or live
        if len(chosen) > 1:
            raise WhichGame(chosen)
        return chosen[0]
