"""The plain war, with skills written for the case. Each is a table, as in a pack's file."""

from rules.grail.content.pack import GrailPack
from tests.support.plain_war import PACK, War


def pack_with(**skills):
    tables = PACK.model_dump()
    blank = tables["servants"][-1]
    tables["servants"] += [blank | {"name": name, "skills": own} for name, own in skills.items()]
    return GrailPack.model_validate(tables)


def war_with(**skills):
    """By servant, from 青龙 on: one player for each."""
    war = War(len(skills))
    war.pack = pack_with(**skills)
    for name, own in skills.items():
        war.set(name, skills=[skill["name"] for skill in own])
    return war
