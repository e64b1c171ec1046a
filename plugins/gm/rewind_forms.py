"""The controls of `.gm 改判`, `.gm 撤销` and `.gm 回档`."""

from collections.abc import Iterator, Mapping

from sqlalchemy import Connection

from bot.commands.call import Viewer
from bot.messages import render
from bot.store import history
from bot.store.history import Line
from plugins.gm.rewinding import described
from rules.core.forms import Field, Form, Option
from rules.core.text.notices import say
from rules.core.text.pictures import shown
from rules.core.text.typed import excerpt

_OUTCOMES = {"success": "成功", "failure": "失败"}


def roll_numbered(db: Connection, game_id: int, key: str) -> Line | None:
    known = key.isascii() and key.isdigit() and len(key) < 10
    return history.numbered_roll(db, game_id, int(key)) if known else None


def force_forms(viewer: Viewer, key: str) -> Iterator[Form]:
    if (line := roll_numbered(viewer.session.db, viewer.game.id, key)) is None or (roll := line.entry.roll) is None:
        return
    forced = viewer.game.state.forced.get(roll.key)
    offered = [Option(word, word) for one, word in _OUTCOMES.items() if roll.chance is not None and one != forced]
    offered += [Option("点数", "指定点数"), *[Option("原样", "恢复原样")] * (forced is not None)]
    span = f"{roll.count}–{roll.count * roll.sides}"
    note = span if roll.chance is None else f"{span}，不大于 {roll.chance} 就是成功"
    fields = [
        Field("改成", "chips", offered, value="点数" if len(offered) == 1 else ""),
        Field("点数", "number", only_with=["点数"], note=note),
        Field("理由", "text", hint="可以不写", required=False),
    ]

    def spell(values: Mapping[str, str]) -> list[str]:
        return [key, values["点数"] if values["改成"] == "点数" else values["改成"]]

    yield Form("改判", fields, "改判", note=say("controls.force"), acts_on=roll.key, lasting=True, spell=spell)


def undo_forms(viewer: Viewer) -> Iterator[Form]:
    if last := history.last_override(viewer.session.db, viewer.game.id):
        what = " ".join(shown(render(described(viewer.game, last), medium="page")).split())
        confirm = f"收回你最近的这次改动？\n{what[:200]}"
        yield Form(f"撤销「{excerpt(what)}」", shape="button", confirm=confirm, place=95, acts_on=str(last.id))


def rollback_forms(viewer: Viewer) -> Iterator[Form]:
    game = viewer.game
    if days := sorted(history.closes(viewer.session.db, game.id), reverse=True):
        afterwards = [Option("", "保留", "到时自动沿用"), Option("重来", "重来", "玩家重新提交")]
        fields = [
            Field("回到", "menu", [Option(str(day), f"第{day}天截止时") for day in days]),
            Field("之后的行动和回答", "chips", afterwards, required=False),
        ]
        yield Form("回档", fields, "看看后果", "folded", say("controls.roll_back"), section="journal")
