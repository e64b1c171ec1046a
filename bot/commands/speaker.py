"""The sender of a private message, as one of their games sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import islice

from bot.commands.call import Command, Registry
from bot.commands.table import Typed
from bot.games.session import Session
from bot.history.journal import as_typed
from bot.messages import render, shown_number
from bot.store import history, inbox
from bot.store.members import Membership
from rules.core.ruleset import AnyTurn, Turn
from rules.core.sentences.common import common_books
from rules.core.sentences.grammar import Phrasebook
from rules.core.sentences.menus import Option, menu_book
from rules.core.sentences.reading import Sentence
from rules.core.syntax import Where
from rules.core.text.names import UnclearArgument
from rules.core.text.notices import GM, Refusal, Unsure, say

FRESH_FOR = timedelta(hours=24)
_MOST_SEARCHED = 50
UNDO = ".gm 撤销"


@dataclass(frozen=True)
class Trial:
    """What would come of some commands."""

    refusal: Refusal | None = None
    only_looks: bool = False
    # They answer the only question that is open.
    answers: bool = False

    @property
    def fails(self) -> bool:
        return self.refusal is not None and not isinstance(self.refusal, Unsure | UnclearArgument)


@dataclass(eq=False)
class Speaker:
    registry: Registry
    session: Session
    member: Membership
    # The commands that they may use in this game.
    rows: Sequence[Command]

    def row_for(self, typed: Typed[Command]) -> Command | None:
        return next((row for row in typed.rows if row in self.rows and row.where is not Where.GROUP), None)

    @cached_property
    def _turn(self) -> AnyTurn:
        game = self.session.game(self.member.game_id)
        return Turn(game.ruleset, game.state, game.pack, self.session.now, self.member.seat).seen

    @cached_property
    def options(self) -> list[Option]:
        return [
            Option(shown_number(choice.number, self.member.lane), choice.label, render(choice.label))
            for prompt in self._turn.state.prompts_for(self.member.seat)
            for choice in prompt.choices
        ]

    @cached_property
    def books(self) -> list[Phrasebook]:
        grammar = self.registry.grammars.get(self.member.ruleset)
        books = [*(grammar(self._turn) if grammar else ()), *common_books(self._turn)]
        return [menu_book(self.options, books), *books]

    def read(self, text: str) -> Sentence:
        return Sentence(text, self.books)

    def replying(self) -> str | None:
        """The command that answers the last thing that they were sent, unless they have answered it."""
        replies = {key: name for book in self.books for key, name in book.replies.items()}
        db, game_id, seat = self.session.db, self.member.game_id, self.member.seat
        latest = inbox.latest(db, game_id, seat, 1) if replies else []
        if not latest or self.session.now.timestamp() - latest[0].created_at > FRESH_FOR.total_seconds():
            return None
        for record in islice(history.records_holding(db, game_id, replies, live_only=True), _MOST_SEARCHED):
            if record.input.actor == seat or record.input.at.timestamp() < latest[0].created_at:
                break
            if keys := [one.text.key for one in record.notices if one.to == seat and one.text.key in replies]:
                return replies[keys[0]]
        return None

    def glosses(self, readings: Sequence[str]) -> dict[str, str]:
        """What an undo would take back."""
        last = history.last_override(self.session.db, self.member.game_id) if UNDO in readings else None
        typed = as_typed(self.session.game(self.member.game_id), last.record) if last else None
        return {UNDO: render(say("reading.undoes", what=typed))} if typed and self.member.seat == GM else {}

    def try_out(self, reading: str) -> Trial:
        """On a copy of the state, without running the game on. A command of the host's is taken to work."""
        game = self.session.game(self.member.game_id)
        state = game.ruleset.state_type.model_validate_json(game.document)
        turn = Turn(game.ruleset, state, game.pack, self.session.now, self.member.seat)
        for typed in self.registry.table.read(reading, private=True):
            if (row := self.row_for(typed)) is None:
                aloud = next((one for one in typed.rows if one in self.rows), None)
                if aloud:
                    return Trial(Refusal("host.group_only", command=aloud.name, example=aloud.example))
                return Trial(Refusal("reading.no_such_command"))
            if row.run:
                return Trial()
            try:
                game.ruleset.verbs[row.verb](turn, typed.argument)
            except Refusal as refusal:
                return Trial(refusal)
        answers = bool(turn.settled) and not state.prompts_for(self.member.seat)
        silent = not turn.journal and all(notice.kind == "reply" for notice in turn.notices)
        return Trial(only_looks=silent and state.model_dump_json() == game.document, answers=answers)
