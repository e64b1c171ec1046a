"""What the ST's preparation comes to."""

from rules.core.text.notices import Text, say
from rules.vof.model.house import FateHouse
from rules.vof.model.pack import MOST_RIDDLES, Riddle, Scenario
from rules.vof.model.state import FateTurn

# In a shorter melee the target is hardly ever killed, so PCs do best never to guess (docs/fate-balance.md).
MELEE_BITES, DIRECTED_MELEE_BITES = 20, 8


def riddle_bank(turn: FateTurn) -> Scenario | None:
    """An ST who has written no riddle and chosen no scenario plays the game's own."""
    draft = turn.state.draft
    return draft.scenario or (None if draft.riddles else turn.pack)


def drawn_count(turn: FateTurn) -> int:
    draft, bank = turn.state.draft, riddle_bank(turn)
    if bank is None:
        return 0
    wanted = bank.draw if draft.draw is None else draft.draw
    if wanted == "auto":
        wanted = max(1, len(turn.state.nicknames) - 2) - len(draft.riddles)
    most = min(len(bank.riddles), MOST_RIDDLES - len(draft.riddles))
    return most if wanted == "all" else max(0, min(wanted, most))


def house_at_start(turn: FateTurn) -> FateHouse:
    state, bank = turn.state, riddle_bank(turn)
    wished = {"melee_rounds": bank.melee_rounds, "melee_directed": bank.melee_directed} if bank else {}
    taken = {field: value for field, value in wished.items() if value is not None}
    return state.house.model_copy(update={field: taken[field] for field in taken.keys() - state.draft.house_set})


def describe_melee(house: FateHouse) -> Text:
    return say("vof.script.melee", rounds=house.melee_rounds, directed=house.melee_directed)


def count_warning(turn: FateTurn, riddles: int) -> Text:
    return say("vof.script.warning", riddles=riddles, pcs=len(turn.state.nicknames))


def riddle_lines(riddles: list[Riddle]) -> list[Text]:
    return [
        say("vof.script.riddle", number=number, question=one.question, answers=one.answers, clue=one.clue)
        for number, one in enumerate(riddles, 1)
    ]


def describe(turn: FateTurn) -> Text:
    """For the ST alone."""
    state, draft, bank = turn.state, turn.state.draft, riddle_bank(turn)
    if state.started_at:
        target = state.sheets[state.script.target].name
        return say("vof.script.sealed", target=target, riddles=riddle_lines(state.script.riddles), at=state.riddle)
    target, house = bank.target if bank and draft.target is None else "", house_at_start(turn)
    return say(
        "vof.script.draft",
        scenario=bank.name if bank else None,
        bank=len(bank.riddles) if bank else 0,
        drawn=drawn_count(turn),
        riddles=riddle_lines(draft.riddles),
        target=state.sheets[draft.target].name if draft.target else target,
        clock=clock_of(turn),
        melee=describe_melee(house),
        harmless=house.melee_rounds < (DIRECTED_MELEE_BITES if house.melee_directed else MELEE_BITES),
        warning=count_warning(turn, drawn_count(turn) + len(draft.riddles)),
    )


def clock_of(turn: FateTurn) -> str:
    clock, bank = turn.state.draft.clock, riddle_bank(turn)
    return clock or (bank.clock if bank else "")


def random_target(turn: FateTurn, key: str) -> str:
    return turn.pick(key, say("vof.roll.target"), turn.state.pcs).seat
