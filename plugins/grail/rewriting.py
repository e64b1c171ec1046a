"""The forms of `.gm 改稿`. They hold the reports' words, which only the host can render."""

import hashlib
from collections.abc import Iterator

from bot.commands.call import Viewer
from bot.messages import render
from rules.core.forms import Field, Form
from rules.core.text.pictures import numbered
from rules.grail.gm.drafts import ORIGINAL, report_form


def forms(viewer: Viewer, _: str) -> Iterator[Form]:
    game, turn = viewer.game, viewer.turn
    for draft in viewer.drafts:
        if draft.body is None:
            continue
        body = render(draft.body, game.name, medium=game.medium)
        note = "[图片1] 这样的记号代表图片，留着它，图片就还在。" if numbered(body) != body else ""
        prose = Field(f"给 {draft.to} 的正文", "text", value=numbered(body), note=note)
        # An edit of other words than these is shown apart, and never takes their place in the box.
        name = f"{draft.audience}/{hashlib.sha256(body.encode()).hexdigest()[:12]}"
        original = Field(ORIGINAL, "fixed", value=body)
        yield report_form(turn, draft.audience, f"给 {draft.to} 的报告", [original, prose], button="保存", name=name)
        if draft.rewritten or draft.added:
            restoring = [Field("还原", "fixed", value="还原")]
            confirm = "你对这份报告的改写和追加都会去掉。还原？"
            title = f"还原给 {draft.to} 的报告"
            yield report_form(turn, draft.audience, title, restoring, shape="button", confirm=confirm, acts_on=name)
