"""What the command line's game commands share."""

from typing import NoReturn

import typer

from bot.commands.registry import load_registry
from rules.core.ruleset import AnyRuleset
from rules.core.text.typed import whole


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def ruleset_named(name: str) -> AnyRuleset:
    rulesets = load_registry().rulesets
    ruleset = whole(name, {word: one for one in rulesets.values() for word in (one.id, *one.names)})
    if ruleset is None:
        raise typer.BadParameter(f"没有「{name}」这个游戏，可选：{'、'.join(rulesets)}")
    return ruleset
