"""`zishi demo`."""

import secrets
from collections.abc import Iterator
from typing import Annotated

import typer

from bot.cli.terminal import ruleset_named
from bot.packs.loading import demo_packs
from bot.sandbox.autoplay import Autoplay
from bot.sandbox.chat import Line, Sandbox
from bot.sandbox.simulation import MOST_DAYS, OPENING
from rules.core.time.clock import WallClock

BOT_NAME = "子时"


def demo(
    game: Annotated[str, typer.Argument(help="grail 或 vof")] = "grail",
    seed: Annotated[int | None, typer.Option(help="同一个种子打出同一局；默认随机")] = None,
    only: Annotated[str | None, typer.Option(help="只看群聊和这个人的私聊，如 GM、阿青；写 群 则只看群聊")] = None,
) -> None:
    """让模拟玩家在虚拟时钟上打完一整局，并印出聊天记录。不需要 QQ，也不写任何文件。"""
    ruleset = ruleset_named(game)
    seed = secrets.randbelow(10_000) if seed is None else seed
    table = Autoplay(Sandbox(OPENING, f"demo-{seed}"), ruleset)
    table.sandbox.host.starters = demo_packs
    table.open("演示")
    chats = [table.group, *sorted(table.simulated)]
    if only is not None and only not in chats:
        raise typer.BadParameter(f"没有「{only}」，可选：{'、'.join(chats)}", param_hint="--only")
    table.start()
    clock = table.game.state.house.clock
    for line in _whole_chat(table):
        if only is None or line.chat in (table.group, only):
            _show(line, clock)
    typer.echo(f"演示结束。重看这一局：zishi demo {ruleset.id} --seed {seed}")


def _whole_chat(table: Autoplay) -> Iterator[Line]:
    yield from table.play(MOST_DAYS)
    if table.game.state.stage != "ended":
        yield from table.sandbox.say(table.gm, ".散团 确认", table.group)


def _show(line: Line, clock: WallClock) -> None:
    speaker = line.speaker or BOT_NAME
    listener = "群" if not line.private else BOT_NAME if line.speaker else line.chat
    colour = "green" if not line.private else "yellow" if line.speaker else "cyan"
    heading = typer.style(f"[{line.at.astimezone(clock.zone):%m-%d %H:%M}] {speaker} → {listener}", fg=colour)
    body = "".join(f"\n    {row}".rstrip(" ") for row in line.text.split("\n"))
    typer.echo(f"{heading}  {line.text}" if line.speaker else f"{heading}{body}\n")


def register(app: typer.Typer) -> None:
    app.command()(demo)
