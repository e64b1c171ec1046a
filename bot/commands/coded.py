"""A one-time code is heard however it is sent: bare, in the words that it was passed on with, or after `.gm 迁移`."""

import re
from collections.abc import Sequence

from bot.commands.call import Command
from bot.commands.table import CommandTable, Typed
from bot.store import codes
from rules.core.text.typed import fold

_CLAIM = "认领"
# The other commands that a code may follow. Whoever sends one is in no game yet, and could not use the first.
_TAKERS = ("gm 迁移", "配对")
_LIKE_A_CODE = re.compile("zs|[0-9][a-z]|[a-z][0-9]|[a-z]{4}")


def _takes_code(typed: Typed[Command]) -> bool:
    return bool(typed.rows and typed.rows[0].name in _TAKERS and _LIKE_A_CODE.search(fold(typed.argument)))


def _is_bare_code(typed: Typed[Command]) -> bool:
    return not (typed.prefixed and typed.rows) and bool(codes.within(typed.text))


def as_claims(
    table: CommandTable[Command], text: str, commands: Sequence[Typed[Command]], *, private: bool
) -> Sequence[Typed[Command]]:
    def claim(argument: str) -> Typed[Command]:
        return table.look_up(f"{_CLAIM} {argument}")

    if not private and (found := codes.within(text)):
        return [claim(" ".join(found))]
    return [
        claim(typed.argument) if _takes_code(typed) else claim(typed.text) if _is_bare_code(typed) else typed
        for typed in commands
    ]
