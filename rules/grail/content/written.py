"""From a servant as people write one, with ranks and the names of skills, to a pack's entry.

What cannot be made sense of is passed on as it is, for the pack's own check to name.
"""

import zlib

from rules.core.model.layers import Tables
from rules.grail.content.classes import class_named
from rules.grail.content.ranks import PARAMETERS, Ranks, plain_rank, worth

NAMELESS_PHANTASM = "无名宝具"
_EFFECTS = ("modifiers", "card", "triggers")


def _sentences(*parts: object) -> str:
    texts = [str(part).strip() for part in parts if part]
    return "".join(text if text[-1] in "。！？.!?…」”" or text is texts[-1] else f"{text}。" for text in texts)


def phantasm_entry(written: Tables, table: Ranks, usual_rank: str) -> Tables:
    """A kind that the table lacks fights as its first, and what is special about it is left to the GM."""
    if any(key in written for key in _EFFECTS):
        return written
    rest = {key: value for key, value in written.items() if key not in ("kind", "ruling")}
    named, rank = str(written.get("kind", "")), plain_rank(str(written.get("rank", ""))) or usual_rank
    kind = table.kind(named) or table.kinds[0]
    unusual = _sentences(named, written.get("text")) if named and not table.kind(named) else ""
    card = kind.card.model_dump() | {
        "share": worth(table.phantasm, rank, kind.card.share),
        "ruling": written.get("ruling") or unusual,
    }
    text = _sentences(named or kind.name, written.get("text"), written.get("ruling"), kind.text)
    return {"name": NAMELESS_PHANTASM, "mana": kind.mana} | rest | {"rank": rank, "text": text, "card": card}


def skill_entry(written: Tables, table: Ranks, phantasm_rank: str) -> Tables:
    if "kind" in written:
        # A second phantasm is a card like the first.
        return phantasm_entry(written, table, phantasm_rank)
    if any(key in written for key in _EFFECTS):
        return written
    name, text = str(written.get("name", "")), written.get("text")
    if common := table.skill(name):
        rank = plain_rank(str(written.get("rank", ""))) or table.usual
        effect = common.at(rank)
        return effect | written | {"rank": rank, "text": _sentences(text, effect.get("text"))}
    return written | {"card": {"destruction": 0, "ruling": text or name}}


def servant_entry(written: Tables, table: Ranks) -> Tables:
    servant_class = class_named(str(written.get("servant_class")))
    defaults, given = table.defaults(servant_class), written["ranks"]
    if not isinstance(given, dict):
        return written
    phantasm, skills = written.get("phantasm", {}), written.get("skills", [])
    ranks = dict(zip(PARAMETERS, defaults.ranks, strict=True))
    if isinstance(phantasm, dict) and (own_rank := plain_rank(str(phantasm.get("rank", "")))):
        ranks["宝具"] = own_rank
    ranks |= {one: rank for one in PARAMETERS if (rank := plain_rank(str(given.get(one, ""))))}
    usual: Tables = {field: number for field, (number, _) in table.numbers(servant_class, ranks).items()}
    look = defaults.looks[zlib.crc32(str(written.get("name")).encode(errors="replace")) % len(defaults.looks)]
    entry = usual | {"upkeep": defaults.upkeep, "appearance": look} | written | {"ranks": ranks | given}
    if isinstance(phantasm, dict):
        entry["phantasm"] = phantasm_entry(phantasm, table, ranks["宝具"])
        entry["phantasm_kind"] = phantasm.get("kind", "")
    if isinstance(skills, list):
        entry["skills"] = [skill_entry(one, table, ranks["宝具"]) if isinstance(one, dict) else one for one in skills]
    return entry


def with_ranked_skills(written: Tables, table: Ranks) -> Tables:
    """For a servant in numbers. A skill of its that has only a name and words does nothing, unless it has a rank."""
    if not isinstance(skills := written.get("skills"), list):
        return written
    ranked = [
        skill_entry(one, table, table.usual) if isinstance(one, dict) and one.get("rank") else one for one in skills
    ]
    return written | {"skills": ranked}
