"""`.gm 导入`: a pack or a script that the GM has sent as a file, or uploaded on their page."""

from functools import partial
from pathlib import PurePosixPath

from pydantic import ValidationError
from sqlalchemy.exc import NoResultFound

from bot.chat import Attachment
from bot.commands import fetching
from bot.commands.call import Call
from bot.packs.faults import PackError
from bot.packs.files import MOST_BYTES, SUFFIXES
from bot.packs.reading import Read, read_files
from bot.store import arrivals, games
from rules.core.long_work import long_work
from rules.core.model.pack import Pack
from rules.core.text.notices import Refusal, Text, say


def adopt_pack(call: Call, read: Read) -> None:
    """Makes a pack that has been read the game's own."""
    game, pack = call.game, read.pack
    if verb := call.host.registry.screens[game.ruleset.id].pack_verb:
        call.apply(verb, pack.model_dump_json())
        consequences = []
    else:
        consequences = _replace_pack(call, pack)
        call.reply(say("pack.chosen", name=pack.name))
    if read.remarks or consequences:
        call.reply(say("core.lines", lines=[*read.remarks, *consequences]))


def _replace_pack(call: Call, pack: Pack) -> list[Text]:
    game, replies = call.game, []
    before, game.pack = game.pack, pack
    try:
        if follow_up := game.ruleset.after_new_pack(before, pack):
            replies = call.session.apply(game, call.input(*follow_up))
    except BaseException:
        # A refusal, or long work for which the command will run again.
        game.pack = before
        raise
    game.pack_digest, game.changed = games.keep_pack(call.db, pack), True
    return replies


def _require_readable(name: str) -> None:
    if PurePosixPath(name).suffix.lower() not in SUFFIXES:
        raise Refusal("files.unsupported", name=name[-40:], suffixes=list(SUFFIXES))


def _sent_in_chat(call: Call, sent: list[Attachment]) -> Read:
    # Some platforms tell a file's name only with its content.
    for name in filter(None, (one.name for one in sent)):
        _require_readable(name)
    files = fetching.fetch(call.host.fetcher, call.message.account, sent, MOST_BYTES)
    for file in files:
        _require_readable(file.name)
    game = call.game
    reading = partial(read_files, files, call.host.registry, game.ruleset, game.pack)
    try:
        return long_work(("pack", game.pack_digest, call.argument), reading)
    except PackError as error:
        raise Refusal("web.upload.refused", faults=error.text) from None


def _uploaded(call: Call) -> Read:
    try:
        pack: Pack = call.game.ruleset.pack_type.model_validate_json(games.pack_document(call.db, call.argument))
    except (NoResultFound, ValidationError):
        raise Refusal("files.how_to_import") from None
    return Read(call.game.ruleset, pack, [])


def import_pack(call: Call) -> None:
    """Its argument is the tokens of its sender's files, or an upload's digest, which only who has the pack knows."""
    if call.game.state.stage != "lobby":
        raise Refusal("web.upload.too_late")
    sent = arrivals.find(call.db, call.message, call.argument.split())
    adopt_pack(call, _sent_in_chat(call, sent) if sent else _uploaded(call))
