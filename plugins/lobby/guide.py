"""`.帮助` and `.规则`."""

from collections.abc import Sequence

from bot.commands.call import Call, Command
from bot.commands.table import PREFIXES
from bot.packs.rulebook import rulebook
from bot.store import members
from rules.core.syntax import Who
from rules.core.text.notices import GM, Refusal, Text, say
from rules.core.text.typed import CLOSING, excerpt, squash

# The rest keep the order of the command table.
_TOPIC_RANKS = {"开团": -2, "建卡": -1, "角色": -1, "主持": -1, "查询": 1, "座位": 2, "骰子": 3, "故障": 3}


def _own_games(call: Call) -> list[members.Membership]:
    return [one for one in members.of_user(call.db, call.message.user_id) if one.stage != "ended"]


def _rulesets_in_play(call: Call) -> list[str]:
    """In a group, only that group's: which games someone plays elsewhere is their own business."""
    if call.message.private:
        playing = [one.ruleset for one in _own_games(call)]
    else:
        playing = [call.found_game.ruleset.id] if call.found_game else []
    return list(dict.fromkeys(playing or call.host.registry.rulesets))


def _detail(command: Command) -> Text:
    return say(
        "lobby.help_detail",
        name=command.name,
        usage=command.usage,
        help=command.help,
        where=command.where.value,
        who=command.who.value,
        example=command.example,
    )


def command_list(offered: Sequence[Command], *, gm: bool) -> Text:
    topics: dict[str, list[str]] = {}
    for row in sorted(offered, key=lambda row: _TOPIC_RANKS.get(row.topic, 0)):
        if (row.who is Who.GM) == gm and row.name != GM and row.name not in topics.setdefault(row.topic, []):
            topics[row.topic].append(row.name)
    return say("lobby.help", topics=[[topic, names] for topic, names in topics.items()], gm=gm)


def show_help(call: Call) -> None:
    table = call.host.registry.table
    rulesets = [None, *_rulesets_in_play(call)]
    offered = [row for row in table.commands if row.ruleset in rulesets]
    wanted = squash(call.argument).lstrip(PREFIXES).rstrip(CLOSING)
    spellings = set() if wanted in ("", GM) else {wanted, f"gm{wanted}"}
    named = [row for row in table.commands if spellings & set(map(squash, row.names))]
    if named:
        details = [_detail(row) for row in [row for row in named if row in offered] or named]
        call.reply(say("core.lines", lines=details))
    elif under_topic := [row for row in offered if squash(row.topic) == wanted]:
        call.reply(say("lobby.help_topic", rows=[[row.name, row.usage, row.help] for row in under_topic]))
    elif wanted in ("", GM):
        call.reply(command_list(offered, gm=wanted == GM))
    else:
        raise Refusal("lobby.no_such_help", typed=excerpt(call.argument))


def show_gm_commands(call: Call) -> None:
    """`.gm` alone, or with a word that is no command."""
    offered = call.host.registry.commands_of(call.game.ruleset.id)
    if squash(call.argument).rstrip(CLOSING) not in ("", "帮助", "help", "?"):
        call.reply(say("gm.no_such_command", typed=excerpt(call.argument)))
    call.reply(command_list(offered, gm=True))


def show_rule(call: Call) -> None:
    books = [rulebook(call.host.registry.rulesets[ruleset]) for ruleset in _rulesets_in_play(call)]
    wanted = squash(call.argument).rstrip(CLOSING)
    topics = [topic for book in books for topic in book.topics]
    found = [topic for topic in topics if wanted in map(squash, [topic.name, *topic.aliases])]
    if found:
        lines = [say("lobby.rule", name=topic.name, book=topic.book, ours=topic.ours) for topic in found]
        call.reply(say("core.lines", lines=lines))
        return
    near = [topic.name for topic in topics if wanted and wanted in squash(topic.name + topic.book + topic.ours)]
    contents = [[book.title, book.credit, [topic.name for topic in book.topics]] for book in books]
    call.reply(
        say(
            "lobby.rule_index",
            typed=excerpt(call.argument),
            near=near,
            books=contents,
            first=topics[0].name if topics else None,
        )
    )
