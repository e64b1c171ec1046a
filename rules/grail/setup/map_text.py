"""Reading a map from one line: 新都：冬木大桥、冬木教会（禁止战斗）；深山町：柳洞寺."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.text.notices import Refusal
from rules.core.text.typed import excerpt, fold
from rules.grail.content.board import Region

LONGEST_NAME = 16

_NUMBERING = r"(?:[0-9]{1,2}[.)、](?![0-9])\s*|[0-9]{0,2}[a-z][.\s](?=[^\x00-\x7f]))?"
# A blank separates names, except between Latin words.
_NAME = r"(?:[^\s:;,、/|。()\[\]【】]|(?<=[a-z]) (?=[a-z]))+"
_PIECE = re.compile(
    rf"(?P<break>[;\n。|])|[^\S\n]+|[,、/]|[-*•·](?=\s)"
    rf"|{_NUMBERING}(?:[【\[](?P<boxed>{_NAME})[】\]][^\S\n]*:?|(?P<name>{_NAME})[^\S\n]*(?:\((?P<note>[^()]*)\))?(?P<colon>[^\S\n]*:)?)"
)
# A line with no region on it, above one that has.
_TITLED = re.compile(r"[^:;【\[\n]+:?\s*\n[^:\n]+:")


class Sketch(NamedTuple):
    regions: list[Region]
    # By place: what stood in brackets after it.
    notes: dict[str, str]
    # A first line that was no part of it.
    title: str


class _Piece(NamedTuple):
    name: str
    note: str
    is_region: bool
    # What set it off from the piece before: a semicolon, a line break or neither.
    after: str


def _fault(cause: str, typed: str = "") -> Refusal:
    return Refusal("grail.world.bad_map", cause=cause, typed=excerpt(typed), longest=LONGEST_NAME)


def _pieces(text: str) -> Iterator[_Piece]:
    folded, position, after = fold(text), 0, ";"
    while position < len(text):
        if (found := _PIECE.match(folded, position)) is None:
            raise _fault("stray", text[position:])
        position = found.end()
        if found["break"]:
            after = found["break"] if after in ("", "\n") else after
        elif found["boxed"] or found["name"]:
            name, note = (
                text[slice(*found.span("boxed" if found["boxed"] else "name"))],
                text[slice(*found.span("note"))],
            )
            is_region = bool(found["boxed"] or found["colon"])
            if len(name) > LONGEST_NAME or (note and is_region):
                raise _fault("region_note" if note and is_region else "long", name)
            yield _Piece(name, note.strip(), is_region, after)
            after = ""


def read_map(text: str) -> Sketch:
    """A name that stands alone is a region with one place."""
    groups: list[tuple[str, list[str]]] = []
    notes, listing_below = dict[str, str](), False
    first, _, rest = "\n".join(text.splitlines()).partition("\n")
    title = first if _TITLED.match(fold(f"{first}\n{rest}")) else ""
    for piece in _pieces(rest if title else f"{first}\n{rest}"):
        if piece.is_region:
            groups.append((piece.name, []))
            listing_below = False
            continue
        listing_below |= piece.after == "\n" and bool(groups) and not groups[-1][1]
        if piece.after and not (piece.after == "\n" and listing_below):
            groups.append(("", []))
        groups[-1][1].append(piece.name)
        notes |= {piece.name: piece.note} if piece.note else {}
    for name, places in groups or [("", [])]:
        if not places or (not name and len(places) > 1):
            raise _fault("no_places" if name else "no_region", name or "、".join(places))
    return Sketch([Region(name=name or places[0], places=places) for name, places in groups], notes, title)
