"""For the scripts that run outside pytest, where `says` hears nothing."""

from functools import cache

from jinja2 import meta

from bot import messages
from rules.core.text.notices import say

# One character, to stand for a list too; a visible one, or the renderer drops it. A line that it opens is marked.
_UNKNOWN, _MARGIN = "龘", "│ \n"


@cache
def opening(key, /, **facts):
    """How a message begins in its present wording, up to the first fact that is not given."""
    used = meta.find_undeclared_variables(messages.environment.parse(messages.sources()[key]))
    words = (
        messages.render(say(key, **dict.fromkeys(used, _UNKNOWN) | facts))
        .partition(_UNKNOWN)[0]
        .rstrip(_MARGIN)
        .strip()
    )
    assert words, f"{key} opens with a fact that is not given"
    return words
