"""A riddle on a page, from the wait for it to the guess that follows it."""

from rules.core.text.notices import GM, Text, say
from rules.core.ui.screen import Panel, Scene
from rules.vof.model import flow
from rules.vof.model.state import Attempt, FateState, FateTurn
from rules.vof.model.tables import CAMP_NAMES
from rules.vof.model.voice import voiced
from rules.vof.riddles import clues, guess, in_play, verdicts
from rules.vof.setup import draft


def _terms(state: FateState) -> Text:
    posed = state.posed
    return say(
        "vof.page.terms",
        mode=posed.mode,
        camp=CAMP_NAMES[posed.camp] if posed.camp else None,
        names=state.names(posed.named),
        assister=state.sheets[posed.assister].name if posed.assister else None,
        penalty=state.house.failure_penalty,
        counter=in_play.counter(state),
        gave_up=state.names(posed.gave_up),
    )


def _outcome(state: FateState) -> Text:
    posed = state.posed
    return say(
        "vof.page.outcome",
        solver=state.sheets[posed.solver].name if posed.solver else None,
        voided=posed.failure == "void",
        losses=flow.losses(state, posed.paid) if any(posed.paid.values()) else None,
        scene=voiced(state, state.current.passage) if posed.solver else None,
    )


def _question(state: FateState) -> Panel:
    question = say("vof.page.question", question=voiced(state, state.current.question), hints=state.posed.hints)
    return Panel("", [question, _terms(state) if state.phase == "riddle" else _outcome(state)], "lead")


def _attempt(state: FateState, attempt: Attempt) -> Text:
    name = state.sheets[attempt.seat].name
    return say("vof.page.attempt", number=attempt.number, name=name, text=attempt.text, right=attempt.right)


def _attempts(turn: FateTurn) -> Panel:
    """The ST sees one that is in question only there."""
    state, judging = turn.state, turn.actor == GM
    shown = [one for one in state.posed.attempts if not (judging and verdicts.in_question(state, one))]
    beside = [verdicts.case_name(one) for one in shown if judging]
    return Panel("答过的", [_attempt(state, one) for one in shown], beside=beside)


def _ideas(state: FateState) -> Panel:
    notes = state.posed.notes.items()
    return Panel("大家的想法", [say("vof.page.idea", name=state.sheets[seat].name, text=text) for seat, text in notes])


def _secrets(state: FateState) -> Panel:
    target, riddle = state.sheets[state.script.target].name, state.current
    return Panel("只有你能看", [say("vof.page.secrets", target=target, answers=riddle.answers, clue=riddle.clue)])


def _why_wait(turn: FateTurn) -> Text | None:
    """For someone who has nothing to press."""
    state, posed, sheet = turn.state, turn.state.posed, turn.state.sheets.get(turn.actor)
    if state.phase == "guess" or turn.actor == GM:
        return None
    if state.phase != "riddle":
        return say(f"vof.page.awaiting_{state.phase}")
    if flow.is_closed(state):
        return say("vof.verdict.under_review", number=state.riddle)
    if sheet is None:
        return None
    if posed.offer == sheet.seat:
        return say("vof.page.offered", name=state.names(posed.named)[0])
    if not in_play.has_voice(state, sheet.seat):
        helps = in_play.may_assist(state, sheet.seat)
        return say("vof.page.not_yours", name=state.names(posed.named)[0], may_assist=helps)
    if not in_play.replies_left(state, sheet):
        return say("vof.page.spent")
    return say("vof.page.gave_up") if sheet.seat in posed.gave_up else None


def _story(turn: FateTurn) -> Panel:
    state, story = turn.state, draft.story_of(turn)
    told = filter(None, [story.intro, *story.passages[: state.passages_told]])
    lines = [say("vof.page.question", question=voiced(state, one), hints=[]) for one in told]
    return Panel("故事", lines, "folded" if turn.actor == GM else "long" if state.passages_told else "plain")


def _panels(turn: FateTurn) -> tuple[list[Panel], list[Panel]]:
    """Above and below the forms."""
    state = turn.state
    aim = [say("vof.page.aim")] * (not state.clues and turn.actor != GM)
    found = Panel("线索", [*aim, clues.recap(state)])
    votes = Panel("投票", [guess.tally(turn)] * (state.phase == "guess"))
    if state.phase == "pose":
        return [], [*[_secrets(state)] * (turn.actor == GM), found]
    if turn.actor == GM:
        return [_question(state), _secrets(state), _attempts(turn)], [votes, _ideas(state), found]
    if state.phase == "riddle":
        return [_question(state), _attempts(turn), _ideas(state)], [found]
    return [_question(state), found], [votes, _attempts(turn), _ideas(state)]


def scene(turn: FateTurn) -> Scene:
    state, (above, below) = turn.state, _panels(turn)
    total = f"（共 {len(state.script.riddles)} 题）" if state.house.riddle_count_public else ""
    stage = {"riddle": f" · {state.posed.mode}", "pose": ""}.get(state.phase, " · 猜目标")
    return Scene(
        f"第{state.riddle}题{total}{stage}",
        above=above,
        below=[*below, _story(turn)],
        asks=[prompt.purpose for prompt in state.prompts_for(turn.actor)],
        waiting=_why_wait(turn),
    )
