"""The chronicle as a text file, and checking such a file.

The words that `check` reads are part of the file format, so they stand here and not among the messages. Users' text
never starts a line, so it cannot pass for a roll, a seed or a digest.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from bot.chronicle.model import Chronicle, Day, Event, Order
from rules.core.dice import seed_hash, throw
from rules.core.long_work import give_way
from rules.core.text.notices import Refusal

_SEED, _HASH, _DIGEST = "种子：", "种子哈希：", "战记摘要："
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ROLL = re.compile(
    r"#[0-9]+ .*：(?P<count>[1-9][0-9]{0,3})?d(?P<sides>[1-9][0-9]{0,8})=(?P<value>[0-9]{1,12})"
    r"(?:/(?P<chance>-?[0-9]{1,9}) (?P<outcome>成功|失败))?(?P<forced>（改判）)? 键=(?P<key>\S*)"
)


def _lines(text: str) -> list[str]:
    """Without control characters, which a terminal would obey."""
    give_way()
    return [_CONTROL.sub(" ", line).rstrip() for line in text.splitlines()]


def _item(text: str) -> str:
    return "- " + "\n  ".join(_lines(text))


def _order(order: Order) -> str:
    return _item(f"{order.at} {order.by}{'（已收回）' if order.withdrawn else ''}：{order.text}")


def _event(event: Event) -> str:
    roll = event.roll
    if roll is None:
        return _item(event.text)
    dice = f"{roll.count if roll.count > 1 else ''}d{roll.sides}={roll.value}"
    outcome = "" if roll.chance is None else f"/{roll.chance} {'成功' if roll.success else '失败'}"
    key = re.sub(r"[\s%\x00-\x1f\x7f-\x9f]", lambda found: quote(found[0], safe=""), roll.key)
    return f"#{event.number} {' '.join(_lines(event.text))}：{dice}{outcome}{'（改判）' * roll.forced} 键={key}"


def _section(title: str, items: Sequence[str]) -> list[str]:
    return ["", f"〔{title}〕", *items] if items else []


def _day(day: Day) -> Iterator[str]:
    yield f"\n===== {f'第{day.number}天' if day.number else '开始之前'} ====="
    yield from _section("指令", [_order(order) for order in day.orders])
    yield from _section("经过", [_event(event) for event in day.events])
    yield from _section("报告", [_item(f"给{report.reader or '群里'}：\n{report.text}") for report in day.reports])


def digest_of(lines: Sequence[str]) -> str:
    """Line endings, blank lines and trailing spaces do not count, since editors and chat apps change them."""
    kept = [line.rstrip() for line in lines if line.strip()]
    return hashlib.sha256("\n".join(kept).encode()).hexdigest()


def write(chronicle: Chronicle) -> tuple[str, str]:
    """The text, and the digest with which it ends."""
    cast = [_item(f"{role.character}：{'、'.join(role.players) or 'NPC'}") for role in chronicle.cast]
    body = "\n".join(
        [
            f"子时战记｜{' '.join(_lines(chronicle.name))}",
            f"规则：{chronicle.rules}",
            *_section("登场", [_item(f"GM：{'、'.join(chronicle.gms)}"), *cast]),
            *(line for one in chronicle.story for line in _section(one.title, [_item(line) for line in one.lines])),
            "\n===== 记录 =====",
            _SEED + chronicle.seed,
            _HASH + seed_hash(chronicle.seed),
            *(line for day in chronicle.days for line in _day(day)),
            *_section("GM 的全部改动", [_order(order) for order in chronicle.overrides]),
        ]
    )
    digest = digest_of(body.splitlines())
    return f"{body}\n\n{_DIGEST}{digest}\n", digest


@dataclass
class Findings:
    # As computed from the file's contents.
    seed_hash: str
    digest: str
    # As the file states them.
    stated_hash: str
    stated_digest: str
    fair: int = 0
    forced: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)


def check(text: str) -> Findings:
    lines = _lines(text)

    def stated(label: str) -> str:
        values = [line.removeprefix(label) for line in lines if line.startswith(label)]
        if len(values) != 1:
            raise Refusal("chronicle.not_a_chronicle", label=label, count=len(values))
        return values[0]

    seed = stated(_SEED)
    digest = digest_of([line for line in lines if not line.startswith(_DIGEST)])
    findings = Findings(seed_hash(seed), digest, stated(_HASH), stated(_DIGEST))
    for line in lines:
        if not line.startswith("#"):
            continue
        found, shown = _ROLL.fullmatch(line), line.rpartition(" 键=")[0] or line
        if found is None:
            findings.wrong.append(shown)
            continue
        chance = int(found["chance"]) if found["chance"] else None
        roll = throw(seed, unquote(found["key"]), int(found["sides"]), chance, None, int(found["count"] or 1))
        if found["forced"]:
            findings.forced.append(f"{shown}，骰子本来是 {roll.value}")
        elif roll.value == int(found["value"]) and bool(roll.success) == (found["outcome"] == "成功"):
            findings.fair += 1
        else:
            findings.wrong.append(f"{shown}，按种子应是 {roll.value}")
    return findings
