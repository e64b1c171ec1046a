"""The reference pages, made from the command table and the rulebooks: `python -m bot.commands.reference docs`."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from bot.commands.registry import Registry, load_registry
from bot.commands.table import Command, Who
from bot.packs.rulebook import rulebook
from rules.core.ruleset import AnyRuleset

REGENERATE = "uv run python -m bot.commands.reference docs"

_TYPING = """\
指令以 `.`、`。` 或 `/` 开头，私聊时可以省略。全角、繁体、大小写、多余的空格和逗号都不影响。
一条消息可以写几条指令，每条另起一行并带上前缀。群里的消息要以指令开头才算数，所以聊天时举例不会误触。
`<…>` 是必填的，`[…]` 可以不填，`|` 表示任选其一。
在聊天里发 `.帮助 <指令>` 可以看到同样的说明。"""


# By the house rule's name.
MEANINGS = {
    "时区": "所有时间按哪里的钟算，与机器的时区无关",
    "回应时限": "每个问题等多久，超时按默认处理；0 是不等",
    "静默时段": "这段时间不提问、不提醒，回应的计时也暂停",
    "掉线顺延": "机器人在截止前掉线，是否顺延截止时间",
    "群骰": "群里不 @ 机器人也能掷骰",
    "审核": "报告先等 GM 发布，到时限自动发出；关掉后什么都不问 GM",
    "周期": "现实几天算游戏里的一天",
    "截止时刻": "交行动那天的几点截止",
    "周末": "周末算不算日子；调休的工作日总是算",
    "节假日": "法定假期算不算日子",
    "提前结算": "所有人都 .就绪 就提前截止",
    "确认累计": "确认几率的加成是否一直保留",
    "侦察后续": "侦察时只能对已确认的人出手，还是发现了就可以",
    "最终日": "打到第几天为止",
    "DT": "DT 是每道题的回应次数上限，还是每回应一次就扣掉",
    "失败扣时": "一道题没解出，每人扣多少 DT",
    "猜错扣时": "猜错目标，每人扣多少 DT",
    "谜题时限": "一道题最多等多久",
    "公开谜题数": "是否告诉 PC 一共有几道题",
    "围攻行动": "围攻时 ST 每回合是每名使魔各动一次，还是总共一次",
    "混战回合": "混战打几回合",
    "混战操纵": "混战时 ST 每回合能否指定一名 PC 的攻击",
}


def pages(registry: Registry) -> dict[str, str]:
    """By file name."""
    made = {"commands.md": _commands_page(registry)}
    made |= {f"rules-{ruleset}.md": _rules_page(ruleset) for ruleset in registry.rulesets}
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
    yield from ("# 指令一览", _generated_from("the command table in plugins/"), _TYPING)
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
        (rule.name, MEANINGS.get(rule.name, ""), rule.show(getattr(house, rule.field)), rule.allowed)
        for rule in ruleset.house_rules
    ]
    return _table(("名称", "含义", "默认", "可以设为"), rows)


def _rules_page(ruleset_id: str) -> Iterator[str]:
    book = rulebook(ruleset_id)
    yield from (f"# 《{book.title}》规则", _generated_from(f"data/rules/{ruleset_id}.toml"), _plain(book.credit))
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
