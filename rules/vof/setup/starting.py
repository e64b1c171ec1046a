"""The start, which seals the script."""

from rules.core.dice import seed_hash
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import squash
from rules.vof.model import flow
from rules.vof.model.pack import Story
from rules.vof.model.state import Draft, FateState, FateTurn, Script
from rules.vof.model.voice import narrated_in, voiced
from rules.vof.setup import abilities, guards, seals, sheets
from rules.vof.setup.draft import (
    clock_of,
    count_warning,
    describe,
    describe_melee,
    drawn_count,
    drawn_riddles,
    house_at_start,
    random_target,
    riddle_bank,
    story_of,
)

LEAST_PCS = 2
SPARES = 2


def _choose_target(turn: FateTurn) -> str:
    state, bank = turn.state, riddle_bank(turn)
    if state.draft.target is None and bank and bank.target:
        named = [sheet.seat for sheet in state.pcs if squash(sheet.name) == squash(bank.target)]
        if not named:
            raise Refusal("vof.script.target_absent", name=bank.target)
        return named[0]
    return state.draft.target or random_target(turn, "script/target")


def _require_ready(state: FateState) -> None:
    lacking = [nickname for seat, nickname in state.nicknames.items() if seat not in state.sheets]
    waiting = abilities.pending(state)
    if lacking or waiting or len(state.nicknames) < LEAST_PCS:
        raise Refusal(
            "vof.script.not_ready",
            joined=len(state.nicknames),
            least=LEAST_PCS,
            lacking=lacking,
            requests=abilities.describe_requests(waiting) if waiting else None,
        )


def start(turn: FateTurn) -> None:
    state, bank = turn.state, riddle_bank(turn)
    _require_ready(state)
    numbers, wanted = bank or turn.pack, drawn_count(turn)
    # An ST who chose to play none of the bank wants none of it as a spare either.
    drawn = drawn_riddles(turn, SPARES * bool(wanted))
    state.script = Script(
        title=bank.name if bank else "",
        clock=clock_of(turn),
        target=_choose_target(turn),
        riddles=[*drawn[:wanted], *state.draft.riddles],
        spares=drawn[wanted:],
        story=bank.story if bank else Story(),
        narrated=narrated_in(state, bank, drawn) if bank else [],
        stalemate_rounds=numbers.stalemate_rounds,
        guess_edge=numbers.guess_edge,
        directed_edge=numbers.directed_edge,
    )
    state.house = house_at_start(turn)
    guards.summon(turn)
    for sheet in state.pcs:
        sheet.starting_dt = sheet.dt
    state.stage, state.started_at, state.draft = "running", turn.now, Draft()
    state.suspects = [sheet.seat for sheet in state.pcs]
    count = len(state.script.riddles)
    opening = say(
        "vof.script.opening",
        title=state.script.title,
        intro=voiced(state, story_of(turn).intro),
        called=state.script.story.target_called,
        by_hand=state.judges_by_hand,
        clock=state.script.clock,
        pcs=[sheets.summary(sheet) for sheet in state.pcs],
        riddles=count if state.house.riddle_count_public else None,
        melee=describe_melee(state.house),
        seal=seals.seal(state),
        seed=seed_hash(state.seed),
    )
    flow.chronicle(turn, opening)
    flow.next_riddle(turn)
    guarding = sheets.describe_henchmen(state.side(GM))
    turn.reply(say("vof.script.started", script=describe(turn), henchmen=guarding, warning=count_warning(turn, count)))
