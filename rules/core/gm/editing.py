"""`.gm 改`. A game that has fields to edit handles it, with `instead_of`."""

from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_gm
from rules.core.text.notices import Refusal
from rules.core.verbs import verb


@verb(
    "edit",
    for_gm(
        "改",
        usage="<角色> <字段> <值|+N|-N|无> [理由]",
        help="修改角色的任何一项",
        example=".gm 改 林秋 生命 -20 踩中陷阱",
        topic="改动",
        override=True,
    ),
    form=None,
)
def edit(turn: AnyTurn, text: str) -> None:
    raise Refusal("core.nothing_to_edit")
