"""The reports that the GM has yet to publish."""

from collections.abc import Sequence

from plugins.web.controls import ShownForm
from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab
from rules.core.ui.screen import Draft


def _draft(reader: Reader, draft: Draft, forms: Sequence[ShownForm]) -> Facts:
    whole, body = reader.as_sent(draft.whole), reader.as_sent(draft.body)
    # The heading can repeat a short body, so the search is from the end.
    before, found, after = whole.rpartition(body) if body else ("", "", "")
    return {
        "to": draft.to,
        "sent": [reader.as_sent(line) for line in draft.sent],
        "before": before.strip() if found else whole,
        "body": body,
        "after": after.strip() if found else "",
        "rewritten": draft.rewritten,
        "added": draft.added,
        "forms": [one for one in forms if one.form.fields[0].value == draft.audience],
    }


def _drafts(reader: Reader, _: int | None = None) -> Facts:
    forms = reader.controls.about("reports")
    return {
        "drafts": [_draft(reader, draft, forms) for draft in reader.viewer.drafts],
        "undoing": reader.controls.of("gm 撤销"),
    }


TAB = Tab("drafts", "报告", _drafts, ["drafts"], shows=["gm 预览"])
