"""What a pack's files come to, on top of the starter or of the pack that a game has."""

from collections.abc import Collection
from contextlib import suppress

from pydantic import ValidationError

from rules.core.model.layers import Tables, layered, name_of
from rules.core.text.typed import squash
from rules.grail.content.pack import GrailPack, Numbers
from rules.grail.content.places import ANYWHERE
from rules.grail.content.ranks import Ranks
from rules.grail.content.written import servant_entry, with_ranked_skills

_SECTIONS = {name for name, field in GrailPack.model_fields.items() if field.is_required()}


def _with_numbers(tables: Tables, layer: Tables) -> Tables:
    """Only the layer's own servants, which come first, can still be in ranks."""
    # A faulty table is reported with the rest of the pack.
    with suppress(ValidationError):
        table, written = Ranks.model_validate(tables["ranks"]), layer.get("servants")
        for index, entry in enumerate(written if isinstance(written, list) else ()):
            if isinstance(entry, dict):
                tables["servants"][index] = (servant_entry if "ranks" in entry else with_ranked_skills)(
                    tables["servants"][index], table
                )
    return tables


def _intrigue(starter: GrailPack, layer: Tables) -> Tables:
    """The optional sections and numbers that a whole pack leaves out, less the rumours of things that it lacks."""
    lent = starter.model_dump(mode="json", include={"kinds", "rumours", "course", "tags"} - layer.keys())
    entries = [layer[section] for section in ("items", "statuses") if isinstance(layer.get(section), list)]
    names = {name_of(one) for section in entries for one in section}
    if "rumours" in lent:
        lent["rumours"] = [
            one
            for one in lent["rumours"]
            if all(squash(one[field]) in names for field in ("item", "status", "servant_status") if one[field])
        ]
    optional = {name for name, field in Numbers.model_fields.items() if not field.is_required()}
    return lent | {"numbers": starter.numbers.model_dump(include=optional)}


def _as_laid(entry: object, new: Collection[str | None]) -> object:
    """A servant's one look stands in for all that it had."""
    if not isinstance(entry, dict):
        return entry
    if name_of(entry) in new:
        return {"own": True} | entry
    return {"looks": []} | entry if "appearance" in entry else entry


def completed(layer: Tables, base: GrailPack, starter: GrailPack) -> Tables:
    """A pack that has every section stands alone, and is only lent the means to add to it."""
    lent = starter.model_dump(mode="json", include={"ranks", "places"})
    lent["places"] = [place for place in lent["places"] if place["name"] == ANYWHERE]
    if layer.keys() >= _SECTIONS:
        return _with_numbers(layered(lent | _intrigue(starter, layer), layer), layer)
    under = layered(lent, base.model_dump(mode="json", exclude_none=True))
    if isinstance(servants := layer.get("servants"), list):
        # With a class or ranks it is a servant of the author's own, and inherits nothing from a namesake.
        new = {name_of(one) for one in servants if isinstance(one, dict) and one.keys() & {"servant_class", "ranks"}}
        under["servants"] = [one for one in under["servants"] if name_of(one) not in new]
        layer = layer | {"servants": [_as_laid(one, new) for one in servants]}
    return _with_numbers(layered(under, layer, whole=["regions"]), layer)
