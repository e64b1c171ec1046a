"""What turns a game's row into a game: the rule sets, and the packs that have been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection

from bot.store import games
from rules.core.model.pack import Pack
from rules.core.ruleset import AnyRuleset


@dataclass
class Library:
    rulesets: Mapping[str, AnyRuleset]
    _packs: dict[str, Pack] = field(default_factory=dict)

    def pack(self, db: Connection, ruleset: AnyRuleset, digest: str) -> Pack:
        if digest not in self._packs:
            self._packs[digest] = ruleset.pack_type.model_validate_json(games.pack_document(db, digest))
        return self._packs[digest]
