"""`.gm 导入`: a pack or a script that the GM has sent as a file, or uploaded on their page."""

from functools import partial
from pathlib import PurePosixPath

from pydantic import ValidationError
from sqlalchemy.exc import NoResultFound

from bot.chat import Attachment
from bot.commands import fetching
from bot.commands.call import Call
from bot.packs.loading import MOST_BYTES, PackError
from bot.store import arrivals, games
from plugins.web.uploads import read_pack
from rules.core.long_work import long_work
from rules.core.model.pack import Pack
from rules.core.text.notices import Refusal, say

SUFFIXES = (".xlsx", ".csv", ".txt", ".toml", ".zip")


def adopt_pack(call: Call, pack: Pack) -> None:
    """Makes a pack that has been read the game's own."""
    game = call.game
    if verb := call.host.registry.screens[game.ruleset.id].pack_verb:
        call.apply(verb, pack.model_dump_json())
    else:
        game.pack, game.pack_digest, game.changed = pack, games.keep_pack(call.db, pack), True
        call.reply(say("pack.chosen", name=pack.name))


def _require_readable(name: str) -> None:
    if PurePosixPath(name).suffix.lower() not in SUFFIXES:
        raise Refusal("files.unsupported", name=name[-40:], suffixes=list(SUFFIXES))


def _sent_in_chat(call: Call, sent: list[Attachment]) -> Pack:
    # Some platforms tell a file's name only with its content.
    for name in filter(None, (one.name for one in sent)):
        _require_readable(name)
    files = fetching.fetch(call.host.fetcher, call.message.account, sent, MOST_BYTES)
    for file in files:
        _require_readable(file.name)
    ruleset = call.game.ruleset
    try:
        return long_work(("pack", ruleset.id, call.argument), partial(read_pack, call.host.registry, ruleset, files))
    except PackError as error:
        raise Refusal("web.upload.refused", faults=error.text) from None


def _uploaded(call: Call) -> Pack:
    try:
        pack: Pack = call.game.ruleset.pack_type.model_validate_json(games.pack_document(call.db, call.argument))
    except (NoResultFound, ValidationError):
        raise Refusal("files.how_to_import") from None
    return pack


def import_pack(call: Call) -> None:
    """Its argument is the tokens of its sender's files, or an upload's digest, which only who has the pack knows."""
    if call.game.state.stage != "lobby":
        raise Refusal("web.upload.too_late")
    sent = arrivals.find(call.db, call.message, call.argument.split())
    adopt_pack(call, _sent_in_chat(call, sent) if sent else _uploaded(call))
