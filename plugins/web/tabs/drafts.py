"""The reports that the GM has yet to publish."""

from plugins.web.reader import Reader
from plugins.web.tabs.tab import Facts, Tab
from rules.core.ui.screen import Draft


def _draft(reader: Reader, draft: Draft) -> Facts:
    whole, body = reader.as_sent(draft.whole), reader.as_sent(draft.body)
    # The heading can repeat a short body, so the search is from the end.
    before, found, after = whole.rpartition(body) if body else ("", "", "")
    return {
        "to": draft.to,
        "sent": [reader.as_sent(line) for line in draft.sent],
        "before": before.strip() if found else whole,
        "body": body if draft.body else None,
        "after": after.strip() if found else "",
        "edited": draft.edited,
    }


def _drafts(reader: Reader, _: int | None = None) -> Facts:
    return {"drafts": [_draft(reader, draft) for draft in reader.screen.drafts(reader.turn)]}


TAB = Tab("drafts", "报告", _drafts, ["drafts"], shows=["gm 预览"])
