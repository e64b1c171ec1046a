"""The reference pages, made from the command table and the rulebooks: `python -m bot.commands.reference docs`."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from bot.commands.call import Command, Registry
from bot.commands.registry import load_registry
from bot.packs.rulebook import rulebook
from rules.core.ruleset import AnyRuleset
from rules.core.syntax import Who

REGENERATE = "python -m bot.commands.reference docs"

_TYPING = """\
指令以 `.`、`。` 或 `/` 开头，私聊时可以省略。全角、繁体、大小写、多余的空格和逗号都不影响。
一条消息可以写几条指令，每条另起一行并带上前缀。群里的消息要以指令开头才算数，所以聊天时举例不会误触。
`<…>` 是必填的，`[…]` 可以不填，`|` 表示任选其一。
在聊天里发 `.帮助 <指令>` 可以看到同样的说明。"""


def pages(registry: Registry) -> dict[str, str]:
    """By file name."""
    made = {"commands.md": _commands_page(registry)}
    made |= {f"rules-{ruleset.id}.md": _rules_page(ruleset) for ruleset in registry.rulesets.values()}
    return {name: "\n\n".join(blocks) + "\n" for name, blocks in made.items()}


def _generated_from(source: str) -> str:
    return f"<!-- Generated from {source}. To update: {REGENERATE} -->"


def _plain(text: str) -> str:
    return re.sub(r"([*_<\[`~])", r"\\\1", text)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|").replace("\n", " ") for cell in row) + " |" for row in lines
    )


def _commands_page(registry: Registry) -> Iterator[str]:
    yield from ("# 指令一览", _generated_from("the commands' declarations"), _TYPING)
    games = {None: "通用"} | {ruleset.id: ruleset.title for ruleset in registry.rulesets.values()}
    for for_gm in (False, True):
        for ruleset, title in games.items():
            rows = [row for row in registry.table.commands if row.ruleset == ruleset and (row.who is Who.GM) == for_gm]
            if rows:
                yield f"## {title}：{'GM' if for_gm else '玩家'}"
                yield from _topics(rows)
    yield from ("## 房规", "GM 私聊发 `.gm 房规 <名> <值>` 修改，所有人都可以用 `.房规` 查看。")
    for one in registry.rulesets.values():
        yield from (f"### {one.title}", _house_rules(one))


def _topics(rows: Sequence[Command]) -> Iterator[str]:
    # Plugins are found in alphabetical order, which would open the page with the dice.
    order = sorted(dict.fromkeys(row.topic for row in rows), key=lambda topic: topic == "骰子")
    for topic, members in groupby(sorted(rows, key=lambda row: order.index(row.topic)), lambda row: row.topic):
        yield f"### {topic}"
        yield "\n".join(map(_command, members))


def _command(row: Command) -> str:
    """A list rather than a table, which a phone would squeeze."""
    aliases = "、".join(f"`.{name}`" for name in row.names[1:])
    heading = f"`.{row.name} {row.usage}".rstrip() + f"`（{row.who.value}，{row.where.value}）"
    lines = [heading, *_plain(row.help).splitlines()]
    if row.example != f".{row.name}":
        lines.append("例：" + " ".join(f"`{line}`" for line in row.example.splitlines()))
    if aliases:
        lines.append(f"也可以写作 {aliases}")
    return "- " + "<br>\n  ".join(lines)


def _house_rules(ruleset: AnyRuleset) -> str:
    house = ruleset.state_type(seed="").house
    rows = [
        (rule.name, rule.meaning, rule.show(getattr(house, rule.field)), rule.allowed) for rule in ruleset.house_rules
    ]
    return _table(("名称", "含义", "默认", "可以设为"), rows)


def _rules_page(ruleset: AnyRuleset) -> Iterator[str]:
    book = rulebook(ruleset)
    yield from (f"# 《{book.title}》规则", _generated_from(f"data/rules/{ruleset.id}.toml"), _plain(book.credit))
    yield "「原规则」是对原作的转述；「子时的补充」是原作没有写明、由子时定下的做法。"
    yield "在聊天里发 `.规则 <词条>`，查到的是同样的内容。"
    yield " · ".join(f"[{topic.name}](#{topic.name.lower().replace(' ', '-')})" for topic in book.topics)
    for topic in book.topics:
        yield f"## {topic.name}"
        for label, text in (("原规则", topic.book), ("子时的补充", topic.ours)):
            if text:
                yield "<br>\n".join(
                    [f"**{label}**", *(re.sub(r"^(\d+)\.", r"\1\\.", line) for line in _plain(text).splitlines())]
                )


if __name__ == "__main__":
    for name, page in pages(load_registry()).items():
        (Path(sys.argv[1]) / name).write_text(page, "utf-8", newline="\n")
