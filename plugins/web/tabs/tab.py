"""What a tab is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from plugins.web.reader import Reader
from rules.core.forms import Section

Facts = dict[str, Any]


@dataclass(frozen=True)
class Tab:
    # Also its template's name.
    id: str
    title: str
    # Given the number in the address: a day, or how many pages of mail.
    gather: Callable[[Reader, int | None], Facts]
    # Its template gets their forms as `forms`.
    sections: Sequence[Section] = ()
    # The commands whose answers it shows, and which so need no other control.
    shows: Sequence[str] = ()
    # By kind: the facts of a subject's page, for the template subjects/<kind>.html. Without one, it is a `Profile`.
    subjects: Mapping[str, Callable[[Reader, str], Facts | None]] = field(default_factory=dict)
