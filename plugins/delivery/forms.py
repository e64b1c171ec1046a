"""The controls of `.gm 投递` and `.gm 迁移`."""

from collections.abc import Iterator

from bot import identity
from bot.commands.call import Viewer
from bot.games import moving
from bot.store import outbox
from rules.core.forms import Field, Form, Option, fixed
from rules.core.text.notices import say


def resending(viewer: Viewer) -> Iterator[Form]:
    if any(status == "failed" for status, _ in outbox.undelivered(viewer.session.db, viewer.game.id)):
        yield Form("重发没送到的", [fixed("重发")], shape="button", section="setup", lasting=True)


def moves(viewer: Viewer) -> Iterator[Form]:
    note = say("controls.move_code")
    yield Form("把团迁到另一个机器人", [fixed("取码")], "生成迁移码", "folded", note, section="setup", lasting=True)
    unclaimed = moving.unclaimed(viewer.session.db, viewer.game)
    if unclaimed or identity.is_unclaimed(viewer.game.group_id):
        yield Form("看迁移的进度", shape="button", section="setup", lasting=True)
    if unclaimed:
        offered = [Option("全部", "全部"), *(Option(identity.bare(one.user_id), one.nickname) for one in unclaimed)]
        fields = [fixed("重发"), Field("给谁", "chips", offered)]
        yield Form("重发认领码", fields, "重发", "folded", say("controls.reissue"), section="setup", lasting=True)
