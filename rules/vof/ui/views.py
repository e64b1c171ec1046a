"""What each person may look up, and the reminders."""

from dataclasses import replace

from rules.core import prompts
from rules.core.forms import Field, Form, Option, note_form
from rules.core.gm.questions import ask_gm as shared_ask_gm
from rules.core.syntax import Where, for_player, for_table
from rules.core.text.notices import GM, GROUP, Refusal, Text, say
from rules.core.ui.views import overview as shared_overview
from rules.core.ui.views import progress as shared_progress
from rules.core.ui.views import todo as shared_todo
from rules.core.verbs import instead_of, verb
from rules.vof.battle import asking
from rules.vof.model import flow
from rules.vof.model.pack import TARGET_SLOT
from rules.vof.model.state import FateState, FateTurn
from rules.vof.model.voice import voiced
from rules.vof.riddles import clues, guess, in_play
from rules.vof.setup import abilities, draft, guards, sheets


def _lacking(state: FateState) -> list[str]:
    return [seat for seat in state.nicknames if seat not in state.sheets]


def verdict(turn: FateTurn) -> Text:
    state, story = turn.state, draft.story_of(turn)
    pcs_won, target = state.ending in flow.PC_ENDINGS, state.sheets[state.script.target].name
    epilogue = story.pc_ending if pcs_won else story.st_ending
    return say(
        "vof.view.verdict",
        ending=state.ending,
        pcs_won=pcs_won,
        target=target,
        epilogue=voiced(state, epilogue, epilogue.replace(TARGET_SLOT, target)) if state.ending else "",
    )


def _situation(turn: FateTurn) -> Text:
    """Public."""
    state = turn.state
    if state.stage == "lobby":
        lacking = [state.nicknames[seat] for seat in _lacking(state)]
        return say("vof.view.lobby", joined=len(state.nicknames), lacking=lacking)
    if state.stage == "ended":
        return verdict(turn) if state.started_at else say("core.over")
    if state.phase == "riddle":
        return in_play.describe(turn)
    if state.phase == "guess":
        return guess.tally(turn)
    prompt = max(state.prompts, key=lambda one: one.due, default=None)
    # Until a prompt is delivered, its due time includes a grace that delivery takes away.
    grace = prompts.DELIVERY_GRACE * bool(prompt and not prompt.delivered)
    return say(
        "vof.view.waiting",
        phase=state.phase,
        siege=state.battle.siege,
        round=state.battle.round,
        names=asking.awaited(state),
        deadline=turn.clock.stamp(prompt.due - grace) if prompt else None,
    )


@instead_of(shared_progress)
def progress(turn: FateTurn, text: str) -> None:
    state = turn.state
    turn.reply(say("vof.view.progress", day=state.day, paused=bool(state.paused_at), situation=_situation(turn)))


@verb(
    "map",
    for_table(
        "地图",
        "局势",
        where=Where.ANYWHERE,
        help="每个人的阵营、行动顺序、DT 和使魔",
        topic="查询",
        place=70,
        after_end=True,
    ),
    form=None,
)
def standing(turn: FateTurn, text: str) -> None:
    """The table as everyone knows it."""
    state = turn.state
    turn.reply(
        say(
            "vof.view.standing",
            clock=state.script.clock,
            pcs=[sheets.summary(sheet) for sheet in state.pcs],
            abilities=[
                [one.name for own in sheet.henchmen for one in own.abilities if not one.request] for sheet in state.pcs
            ],
            st=sheets.describe_henchmen(state.st) if state.in_siege else [],
        )
    )


def _dice_form(turn: FateTurn) -> list[Form]:
    battle = turn.state.battle
    rounds = [Option(str(number), f"第{number}回合") for number in range(battle.round - battle.asking, 0, -1)]
    form = Form("战报", [Field("哪一回合", "menu", rounds)], "看骰子", "folded", place=90, saved="每一击的骰子")
    return [replace(form, section="scene")] * bool(rounds)


@verb(
    "dice_log",
    for_table(
        "战报",
        where=Where.ANYWHERE,
        usage="[回合]",
        help="一个回合里的每次掷骰；不写就是最近的一回合",
        example=".战报 2",
        topic="里世界",
        place=205,
        after_end=True,
    ),
    form=_dice_form,
)
def dice_log(turn: FateTurn, text: str) -> None:
    """The plugin reads the journal once there is a battle."""
    raise Refusal("vof.battle.no_dice_yet")


@verb(
    "clues",
    for_table("线索", where=Where.ANYWHERE, help="已得到的线索和猜错过的人", topic="解谜", place=80, after_end=True),
    form=None,
)
def show_clues(turn: FateTurn, text: str) -> None:
    turn.reply(clues.recap(turn.state))


def _against_the_clock(state: FateState) -> list[str]:
    if state.deadline and state.phase == "riddle":
        return in_play.still_trying(state)
    return [sheet.seat for sheet in state.pcs if state.deadline and sheet.seat not in state.votes]


def yet_to_reply(state: FateState) -> list[str]:
    """Someone who has tried a riddle once has seen it."""
    tried = {attempt.seat for attempt in state.posed.attempts if state.phase == "riddle"}
    return [seat for seat in _against_the_clock(state) if seat not in tried]


def _awaited(state: FateState) -> list[str]:
    if state.stage == "lobby":
        return _lacking(state)
    # That the ST has been asked about a reply would tell the table that it is close.
    seats = [prompt.seat for prompt in state.prompts if not prompt.aside]
    return list(dict.fromkeys(seats + _against_the_clock(state)))


def _task(turn: FateTurn, seat: str) -> list[Text]:
    state = turn.state
    if state.stage == "lobby":
        if seat == GM:
            waiting = abilities.pending(state)
            listed = abilities.describe_requests(waiting)
            return [
                _situation(turn),
                *([say("vof.view.requests", count=len(waiting), listed=listed)] if waiting else []),
                say("vof.view.prep"),
            ]
        return [say("vof.view.ready" if seat in state.sheets else "vof.sheet.missing")]
    asked = prompts.repeat(turn, seat)
    if asked:
        return asked
    return [say("vof.view.task", yours=seat in _awaited(state), phase=state.phase), _situation(turn)]


@instead_of(shared_todo)
def todo(turn: FateTurn, text: str) -> None:
    lines = [_situation(turn)] if turn.actor == GROUP else _task(turn, turn.actor)
    turn.reply(say("core.lines", lines=lines))


@instead_of(shared_overview)
def overview(turn: FateTurn, text: str) -> None:
    state = turn.state
    lines = [_situation(turn), *(sheets.summary(sheet) for sheet in state.pcs), draft.describe(turn)]
    if state.started_at:
        lines += [clues.recap(state), say("vof.guards.own", henchmen=sheets.describe_henchmen(state.st))]
    elif state.stage == "lobby":
        lines.append(guards.describe_plan(turn))
    turn.reply(say("core.lines", lines=lines))


def reminders(turn: FateTurn) -> list[tuple[str, Text]]:
    seats = [seat for seat in _awaited(turn.state) if seat != GM and seat not in turn.state.automated]
    return [(seat, say("vof.view.nudge", lines=_task(turn, seat))) for seat in seats]


@verb("remind")
def remind(turn: FateTurn, text: str) -> None:
    state = turn.state
    state.remind_at = None
    if state.deadline and state.deadline > turn.now:
        reminder = say(
            "vof.view.reminder",
            phase=state.phase,
            names=state.names(_awaited(state)),
            deadline=turn.clock.stamp(state.deadline),
        )
        turn.tell(GROUP, reminder, "reminder")


ask_gm = replace(
    shared_ask_gm,
    syntax=for_player(
        "问", usage="<内容>", help="私下问 ST 一个问题", example=".问 能力可以对同伴用吗？", topic="查询", place=60
    ),
    form=lambda turn: [note_form("问 ST", "只有 ST 看得到", place=99)],
)
