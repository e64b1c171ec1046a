"""The battle as it stands: what is legal, and how a move is stored and shown."""

import json

from rules.core.text.notices import GM, Fact, Text, say
from rules.vof.battle.combat import Arena, ability_named
from rules.vof.model.naming import tag
from rules.vof.model.state import Action, FateState, Henchman, Side
from rules.vof.model.tables import KIND_NAMES, KIND_WORDS


def encode(action: Action) -> str:
    return json.dumps(action, ensure_ascii=False)


def decode(value: str) -> Action:
    return Action(*json.loads(value))


def _no_dice(occasion: str, purpose: str, side: Side, henchman: Henchman) -> int:
    raise RuntimeError("a view of the battle rolls nothing")


def _no_words(key: str, /, **facts: Fact) -> None:
    raise RuntimeError("a view of the battle changes nothing")


def view(state: FateState) -> Arena:
    """The battle, for asking what is legal."""
    battle = state.battle
    sides: dict[str, Side] = {sheet.seat: sheet for sheet in state.pcs}
    if battle.siege:
        sides[GM] = state.st
    limit = state.script.stalemate_rounds if battle.siege else state.house.melee_rounds
    return Arena(battle, sides, _no_dice, _no_words, state.house.st_acts_once, limit, state.script.directed_edge)


def board(arena: Arena) -> Text:
    rows: list[Fact] = [[side.name, [tag(one) for one in side.standing]] for side in arena.sides.values()]
    return say("vof.battle.board", rows=rows, lifted=arena.battle.triangle_lifted)


def label(state: FateState, side: Side, action: Action) -> Text:
    other = state.side(action.seat or side.seat)
    own, target = side.henchman(action.own), other.henchman(action.target)
    ability = ability_named(own, action.ability) if own else None
    shifts = ability is not None and ability.effect == "shift"
    return say(
        "vof.battle.action",
        own=tag(own) if own else "？",
        ability=action.ability,
        owner=other.name,
        target=tag(target) if target else None,
        detail=KIND_NAMES[KIND_WORDS[action.detail]] if shifts else action.detail,
    )
