"""The command table. Routing, `.帮助` and the command reference all come from it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING

from rules.core.text.typed import SEPARATORS, Cursor, fold

if TYPE_CHECKING:
    from bot.commands.call import Call

PREFIXES = ".。/"
_WORD = re.compile(r"\w")


class Where(Enum):
    GROUP = "群里"
    PRIVATE = "私聊"
    ANYWHERE = "群里或私聊"


class Who(Enum):
    # Needs no game.
    ANYONE = "任何人"
    # Anyone in the game's group, or any of its members in private.
    TABLE = "团内所有人"
    PLAYER = "玩家"
    GM = "GM"


@dataclass(frozen=True)
class Command:
    # The first is the standard form. A space in a name is optional when typed.
    names: tuple[str, ...]
    where: Where
    who: Who
    # The arguments, as `.帮助` shows them; empty if it takes none.
    usage: str
    help: str
    example: str
    # The heading that it stands under in `.帮助`.
    topic: str
    # The verb of the rules that carries it out, unless `run` is given.
    verb: str = ""
    run: Callable[[Call], None] | None = None
    # The one rule set that has it.
    ruleset: str | None = None
    # `.gm 撤销` can take it back.
    override: bool = False
    # It still answers once the game is over.
    after_end: bool = False
    # What must follow the name, in folded text, for the name to count.
    followed_by: str = ""

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass
class Typed:
    """One command in a message. No rows means that it is not in the table."""

    rows: Sequence[Command]
    argument: str
    source: str = field(repr=False)


class CommandTable:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = list(commands)
        self._by_name: dict[str, list[Command]] = {}
        for command in self.commands:
            for name in command.names:
                self._by_name.setdefault(name, []).append(command)

    def for_verb(self, verb: str, ruleset: str) -> Command:
        return next(row for row in self.commands if row.verb == verb and row.ruleset in (None, ruleset))

    def look_up(self, text: str, *, prefixed: bool = True) -> Typed:
        """Reads one command whose prefix is already taken off."""
        cursor = Cursor(text)
        rows = cursor.take(self._by_name) or []
        after = cursor.folded[cursor.position :]
        glued = bool(after) and after[0] not in SEPARATORS and not cursor.done

        def fits(row: Command) -> bool:
            if row.followed_by:
                return re.match(row.followed_by, after) is not None
            # "问题是…" is a sentence, not 问 with an argument; "就绪了吗" is not 就绪.
            wordlike = not prefixed and len(row.name) == 1 and not after[:1].isdigit()
            return not (glued and (wordlike or not row.usage))

        rows = [row for row in rows if fits(row)]
        return Typed(rows, cursor.rest() if rows else text.strip(), "." + text)

    def read(self, text: str, *, private: bool) -> list[Typed]:
        """The commands in a message. A later line without a prefix continues the one before."""
        first, *later = text.strip().splitlines() or [""]
        opening = _without_prefix(first)
        if opening is None and not private:
            return []
        blocks = [first if opening is None else opening]
        for line in later:
            if (command := _without_prefix(line)) is None:
                blocks[-1] += "\n" + line
            else:
                blocks.append(command)
        return [
            self.look_up(block, prefixed=index > 0 or opening is not None)
            for index, block in enumerate(blocks)
            if block.strip()
        ]


def _without_prefix(line: str) -> str | None:
    """None unless the line is a prefix and then a word, which "。。。" and "...然后" are not."""
    line = line.lstrip(" \t\u3000\xa0\u2005\u200b\ufeff")
    if line and fold(line[0]) in PREFIXES and _WORD.match(line[1:].lstrip()):
        return line[1:]
    return None
