"""SUPERUSERS as other people's plugins see it."""

import re
from collections.abc import Iterable
from contextvars import ContextVar

from bot import identity

# The bot account whose event a plugin is handling.
current_account: ContextVar[str | None] = ContextVar("account", default=None)


class Superusers(set[str]):
    """Bare ids, as plugins expect. NoneBot knows no platforms, and would take telegram:1002 for QQ's 1002."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._entries = frozenset(entries)
        super().__init__(re.sub(r"^[A-Za-z][\w.-]*:", "", entry) for entry in self._entries)

    def __contains__(self, bare_id: object) -> bool:
        if (account := current_account.get()) is None:
            return super().__contains__(bare_id)
        return identity.is_listed(identity.beside(account, str(bare_id)), self._entries)
