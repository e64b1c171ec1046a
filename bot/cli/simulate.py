"""`zishi simulate`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.cli.terminal import fail, ruleset_named
from bot.commands.registry import load_registry
from bot.messages import render
from bot.packs.faults import PackError
from bot.packs.loading import starter_pack
from bot.packs.reading import read_path
from bot.sandbox.pace import Pace, PacedFigures, PacedGame, kinds_at, summarise_paced
from bot.sandbox.simulation import MOST_DAYS, Figures, play_out, started_game, summarise
from rules.core.text.notices import Refusal

BAR_WIDTH = 50


def simulate(
    game: Annotated[str, typer.Argument(help="grail 或 vof")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="模拟多少局")] = 100,
    seed: Annotated[int, typer.Option(help="同一个种子得到同样的结果")] = 0,
    pack: Annotated[Path | None, typer.Option(help="改用自己的卡池或剧本")] = None,
    players: Annotated[int | None, typer.Option(min=1, max=50, help="玩家人数；默认是标准人数")] = None,
    max_days: Annotated[int, typer.Option(min=1, max=365, help="超过这么多游戏日就算没打完")] = MOST_DAYS,
    pace: Annotated[Pace | None, typer.Option(help="让模拟玩家按真人的作息回答，统计多少决定落给了默认")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="输出 JSON")] = False,
) -> None:
    """让模拟玩家打许多局，统计时长和胜率。"""
    ruleset = ruleset_named(game)
    try:
        read = read_path(pack, load_registry(), ruleset) if pack else None
        content = read.pack if read else starter_pack(ruleset)
    except PackError as error:
        fail(str(error))
    for remark in read.remarks if read else ():
        typer.echo(render(remark), err=True)
    seats = players or ruleset.simulated_seats
    playthroughs, paced = [], []
    for number in track(range(games), "模拟中", console=Console(stderr=True)):
        try:
            state = started_game(ruleset, content, f"{seed}-{number}", seats, automated=pace is None)
        except Refusal as refusal:
            fail(f"开不了局：{render(refusal.text)}")
        if pace:
            paced.append(PacedGame(ruleset, content, state, kinds_at(pace, list(ruleset.players(state)))))
        playthroughs.append(paced[-1].play(max_days) if pace else play_out(ruleset, content, state, max_days))
    figures = summarise_paced(paced, playthroughs) if pace else summarise(playthroughs)
    typer.echo(figures.model_dump_json() if as_json else f"《{ruleset.title}》{content.name}\n{_in_words(figures)}")


def _in_words(figures: Figures) -> str:
    lines = [
        f"{figures.games} 局：打完 {figures.finished}（其中无人获胜 {figures.draws}），"
        f"到上限未完 {figures.capped}，卡住 {figures.stuck}"
    ]
    if figures.median_days is not None:
        lines.append(
            f"时长：中位数 {figures.median_days:g} 天，最短 {min(figures.days)} 天，最长 {max(figures.days)} 天"
        )
    if isinstance(figures, PacedFigures):
        shares = "，".join(f"{kind} {share:.1%}" for kind, share in figures.defaulted.items())
        lines += [
            f"落给默认的决定：{shares}，GM {figures.gm_defaulted:.1%}",
            f"战斗中倒下的角色里，玩家没能出招的：{figures.fell_unplayed:.1%}",
            f"截止时间没有推迟的游戏日：{figures.on_time:.1%}；一局的中位数是现实的 {figures.real_days:g} 天",
        ]
        if figures.battle_days is not None:
            lines.append(f"最后一战的中位数是现实的 {figures.battle_days:g} 天")
    for winner, wins in figures.wins.items():
        share = wins / figures.games
        lines.append(f"{winner:<12}{wins:>7} {share:>7.1%} {'#' * round(share * BAR_WIDTH)}")
    return "\n".join(lines)


def register(app: typer.Typer) -> None:
    app.command()(simulate)
