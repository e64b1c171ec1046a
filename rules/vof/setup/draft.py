"""What the ST's preparation comes to."""

from dataclasses import replace

from rules.core.text.notices import Text, say
from rules.vof.model.house import FateHouse
from rules.vof.model.pack import LEAST_DRAWN, MOST_RIDDLES, Riddle, Scenario, Story
from rules.vof.model.state import FateState, FateTurn
from rules.vof.setup.bank import draw, unmet

# In a shorter melee the target is hardly ever killed, so PCs do best never to guess (docs/fate-balance.md).
MELEE_BITES, DIRECTED_MELEE_BITES = 30, 8
# Below this price for a wrong guess, PCs lose nothing by trying everyone in turn.
GUESS_BITES = 4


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
        wanted = max(LEAST_DRAWN, len(turn.state.nicknames) - 2) - len(draft.riddles)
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
    pcs, penalty = len(turn.state.nicknames), turn.state.house.wrong_guess_penalty
    cheap = penalty < GUESS_BITES and riddles >= pcs - 1 > 0
    return say("vof.script.warning", riddles=riddles, pcs=pcs, cheap=cheap, least=LEAST_DRAWN)


def story_of(turn: FateTurn) -> Story:
    state, bank = turn.state, riddle_bank(turn)
    story = state.script.story if state.started_at else bank.story if bank else Story()
    return story.model_copy(update=state.own_words)


def drawn_riddles(turn: FateTurn, spares: int = 0) -> list[Riddle]:
    bank = riddle_bank(turn)
    return draw(turn, bank, drawn_count(turn) + spares) if bank else []


def written_riddles(state: FateState) -> list[Riddle]:
    return state.draft.riddles if state.stage == "lobby" else state.script.riddles


def open_places(state: FateState, *, removing: bool = False) -> range:
    """Once posed, a riddle stands: otherwise a registered answer could be withdrawn."""
    count = len(written_riddles(state))
    if state.stage == "lobby":
        return range(1, count + 1)
    last_to_pose = removing and state.riddle == count
    return range(state.riddle + (state.phase != "pose" or last_to_pose), count + 1)


def riddle_lines(riddles: list[Riddle]) -> list[Text]:
    return [
        say("vof.script.riddle", number=number, question=one.question, answers=one.answers, clue=one.clue)
        for number, one in enumerate(riddles, 1)
    ]


def describe(turn: FateTurn, *, listing: bool = True) -> Text:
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
        unmet=unmet(draft.met, bank) if bank else 0,
        aimless=not (draft.target or target)
        and any(one.clue for one in [*draft.riddles, *(bank.riddles if bank else ())]),
        riddles=riddle_lines(draft.riddles) if listing else [],
        listing=listing,
        target=state.sheets[draft.target].name if draft.target else target,
        clock=clock_of(turn),
        melee=describe_melee(house),
        harmless=house.melee_rounds < (DIRECTED_MELEE_BITES if house.melee_directed else MELEE_BITES),
        warning=count_warning(turn, drawn_count(turn) + len(draft.riddles)),
    )


def describe_in_full(turn: FateTurn) -> Text:
    """All that the start will seal, and the story around it. The draw is the one that the start will make."""
    state, story = turn.state, story_of(turn)
    unsealed = [] if state.started_at else [*drawn_riddles(replace(turn, journal=[])), *state.draft.riddles]
    return say(
        "vof.script.in_full",
        outline=describe(turn, listing=False),
        riddles=riddle_lines(unsealed),
        scenes=[[number, one.passage] for number, one in enumerate(unsealed or state.script.riddles, 1) if one.passage],
        passages=story.passages[: len(unsealed or state.script.riddles)],
        intro=story.intro,
        pc_ending=story.pc_ending,
        st_ending=story.st_ending,
        failure=state.house.failure_penalty,
        wrong_guess=state.house.wrong_guess_penalty,
    )


def clock_of(turn: FateTurn) -> str:
    clock, bank = turn.state.draft.clock, riddle_bank(turn)
    return clock or (bank.clock if bank else "")


def random_target(turn: FateTurn, key: str) -> str:
    return turn.pick(key, say("vof.roll.target"), turn.state.pcs).seat
