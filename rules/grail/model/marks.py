"""Telling a player of each decision that was taken for them: 按战术 if they wrote the instruction, else 按默认."""

from itertools import permutations

from rules.core.dice import derive
from rules.core.model.state import Prompt
from rules.core.text.notices import GM, Text, say
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.model.standing import ENTRIES
from rules.grail.model.state import GrailTurn


def _battle_entry(turn: GrailTurn, prompt: Prompt) -> tuple[str, str]:
    """The field of the tactics that decides this 回合, and a line that sets it."""
    state = turn.state
    servant = state.servant_of(prompt.seat)
    battle = state.battle_of(servant.id) if servant else None
    if battle is None or f"/{battle.scene}/" not in prompt.purpose:
        return "master", ".战术 御主 防御"
    # Each player is shown their own order, since one that all are shown could be answered.
    orders = list(permutations(BASIC_CARDS))
    return "cards", f".战术 出牌 {' '.join(orders[derive(state.seed, f'advice/{prompt.seat}', len(orders)) - 1])}"


def instructed(turn: GrailTurn, seat: str, topic: str, label: Text | None) -> None:
    turn.state.sides[seat].report.append(say("grail.instructed", topic=topic, label=label))


def lapsed(turn: GrailTurn, prompt: Prompt) -> None:
    """A question that no entry is listed for is a battle's 回合, whose account tells what was played."""
    if prompt.seat == GM or turn.state.period == "wish":
        return
    side, entry = turn.state.sides[prompt.seat], ENTRIES.get(prompt.question.key)
    topic, label = (entry.name, prompt.default.label) if entry else ("出招", None)
    field, line = (entry.field, entry.line) if entry else _battle_entry(turn, prompt)
    if side.tactics.wrote(field):
        instructed(turn, side.seat, topic, label)
        return
    side.report.append(say("grail.defaulted", topic=topic, label=label))
    others = [word for word in entry.words if word != entry.example] if entry else []
    advice = say("grail.decide_ahead", line=line, others=others)
    if side.first_time("advice", field):
        side.report.append(advice)
