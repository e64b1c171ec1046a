"""`.gm 剧本`, which may name one of the host's files."""

from bot.commands.call import Call
from bot.packs.loading import host_pack_names, load_host_pack
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import excerpt, squash
from rules.vof.model.pack import Scenario
from rules.vof.setup.script import names_own_scenario


def choose_scenario(call: Call) -> None:
    host, game, wanted = call.host, call.game, squash(call.argument).strip("《》").removesuffix(".toml")
    assert isinstance(game.pack, Scenario)
    if game.state.stage != "lobby":
        call.apply("scenario")
        return
    names = host_pack_names(host.home, game.ruleset, host.registry.rulesets.values())
    if found := [name for name in names if squash(name) == wanted]:
        # The whole script is the input, so a replay does not depend on the file.
        call.apply(
            "load_scenario",
            load_host_pack(host.home, game.ruleset, found[0], host.registry.rulesets.values()).model_dump_json(),
        )
    elif wanted in ("", "无") or names_own_scenario(game.pack, wanted):
        call.apply("scenario", wanted)
    else:
        raise Refusal("vof.script.unknown", typed=excerpt(call.argument), names=[game.pack.name, *names])
    call.apply("guards", "")
    if not wanted:
        call.reply(say("vof.script.offered", names=[game.pack.name, *names]))
