"""`zishi pack new` and `zishi pack check`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import fail, ruleset_named
from bot.commands.registry import load_registry
from bot.messages import render
from bot.packs.faults import PackError
from bot.packs.files import suffix
from bot.packs.loading import starter_path
from bot.packs.reading import read_path
from bot.packs.shelf import holds_packs
from bot.settings import as_argument
from rules.core.text.notices import say


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="新卡池的文件夹，须为空或不存在")],
    game: Annotated[str, typer.Option(help="grail（圣杯卡池）或 vof（命运剧本）")] = "grail",
) -> None:
    """复制一份自带的卡池或剧本，作为自己编写的起点。"""
    starter = starter_path(ruleset_named(game))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            fail(f"{folder} 已经存在且不是空文件夹，没有覆盖。请换一个名字。")
        folder.mkdir(parents=True, exist_ok=True)
        for file in starter.glob("*.toml"):
            # Contents only: an installed package's files may be read-only.
            shutil.copyfile(file, folder / file.name)
    except OSError as error:
        fail(f"写不了 {folder}（{error.strerror}）。")
    typer.echo(f"已复制到 {folder}。改完后检查：zishi pack check {as_argument(folder)}")


def check(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="文件夹，或一个 .toml、.xlsx、.csv、.txt、.zip 文件")],
) -> None:
    """检查一份卡池或剧本，指出有问题的文件、条目和字段。"""
    part = path.is_file() and suffix(path.name) == ".toml"
    beside = part and not holds_packs(path.resolve().parent) and len(list(path.parent.glob("*.toml"))) > 1
    hint = render(say("pack.one_of_several", folder=as_argument(path.parent)))
    try:
        read = read_path(path, load_registry())
    except PackError as error:
        fail(f"{error}\n{hint}" if beside else str(error))
    typer.echo(f"「{read.pack.name}」没有问题，可用于《{read.ruleset.title}》。")
    sections = read.pack.model_dump(mode="json")
    lists = {name: entries for name, entries in sections.items() if entries and isinstance(entries, list)}
    typer.echo("，".join(f"{name} {len(entries)} 条" for name, entries in lists.items()))
    for remark in read.remarks:
        typer.echo(render(remark))
    if beside:
        # One file of several passes by itself, as a layer on the starter.
        typer.echo(hint)


def register(app: typer.Typer) -> None:
    pack = typer.Typer(help="编写自己的卡池或剧本。", no_args_is_help=True)
    pack.command()(new)
    pack.command()(check)
    app.add_typer(pack, name="pack")
