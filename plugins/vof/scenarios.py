"""`.gm 剧本`, which may name one of the host's files."""

from bot.commands.call import Call
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import excerpt, squash
from rules.vof.model.pack import Scenario
from rules.vof.setup.script import names_own_scenario, wants_all


def choose_scenario(call: Call) -> None:
    shelf, game, wanted = call.shelf, call.game, squash(call.argument).strip("《》").removesuffix(".toml")
    assert isinstance(game.pack, Scenario)
    if game.state.stage != "lobby" or wants_all(wanted):
        call.apply("scenario")
        return
    if wanted and (read := shelf.load(game.ruleset, call.argument)):
        # The whole script is the input, so a replay does not depend on the file.
        call.apply("load_scenario", read.pack.model_dump_json())
        if read.remarks:
            call.reply(say("core.lines", lines=read.remarks))
    elif wanted in ("", "无") or names_own_scenario(game.pack, wanted):
        call.apply("scenario", wanted)
    elif story := next((one for one in call.host.starters(game.ruleset) if squash(one.name) == wanted), None):
        call.apply("load_scenario", story.model_dump_json())
    else:
        unknown = say("vof.script.unknown", typed=excerpt(call.argument), names=_names(call))
        raise Refusal("core.lines", lines=[unknown, shelf.how_to_get()])
    call.apply("guards", "")
    if not wanted:
        call.reply(say("vof.script.offered", names=_names(call)))


def _names(call: Call) -> list[str]:
    ruleset = call.game.ruleset
    return list(
        dict.fromkeys(
            [call.game.pack.name, *(one.name for one in call.host.starters(ruleset)), *call.shelf.names(ruleset)]
        )
    )
