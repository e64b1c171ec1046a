"""Playing one input and making its record. Live play, replays and kept inputs all go through here."""

import json
from collections.abc import Collection

from bot.history.wording import Wording
from bot.store.games import Game
from bot.store.history import Record, Step
from rules.core import engine, rewinds
from rules.core.long_work import give_way
from rules.core.model.state import Checkpoint, Input
from rules.core.text.notices import CLOCK, GM, SENDER, Notice, Refusal, say
from rules.core.verbs import DATED, NOTHING_MEANT


def take(game: Game, given: Input, *, override: bool = False) -> Step:
    """Changes `game.state` but not yet its document. Raises Refusal, with the state as it was."""
    give_way()
    ruleset, state, position = game.ruleset, game.state, game.position
    scenes = list(ruleset.scenes(state, given.actor)) if ruleset.rewind_policy(given.verb) == "scene" else []
    dated = ruleset.rewind_policy(given.verb) in DATED and state.stage == "running"
    punctual = not dated or all(alarm.at > given.at for alarm in ruleset.alarms(state))
    was_missed = given.actor in state.attendance and state.attendance[given.actor].misses > 0
    try:
        turn = engine.apply(ruleset, state, game.pack, given)
    except Refusal:
        game.restore(game.document)
        raise
    replies = [notice.text for notice in turn.notices if notice.to == SENDER]
    an_order = dated or ruleset.rewind_policy(given.verb) == "standing"
    record = Record(
        input=given.model_copy(update={"meaning": turn.meaning}),
        override=override,
        pace=given.actor in (GM, CLOCK) and not (override or an_order),
        position=position,
        scenes=scenes,
        punctual=punctual,
        settled=turn.settled,
        receipts=replies if given.verb == "choose" or (turn.rolled and given.actor != GM and not turn.settled) else [],
        outcome=replies[0].key if replies and dated else "",
        reversal=turn.reversal,
    )
    # Sheets are rolled before any day opens, and those rolls can be forced too.
    if override or (turn.rolled and not position[0]):
        turn.checkpoints.append(Checkpoint("override", position[0]))
    pushes = [notice for notice in turn.notices if notice.to != SENDER]
    # An order counts even if it changes nothing now: what made it so, such as the GM's, may be taken back.
    ordered = an_order or (turn.meaning is not None and given.actor != GM)
    acted = bool(pushes or turn.journal) or (ordered and turn.meaning != NOTHING_MEANT)
    if was_missed and not acted and _only_shows_presence(game, given.actor):
        record = Record(input=Input(verb="look", actor=given.actor, at=given.at), position=position)
    return Step(record, game.document, turn.journal, turn.checkpoints, replies, pushes, acted, turn.remarks)


def keep(game: Game, step: Step, wording: Wording) -> bool:
    """Words all that is to be stored, and brings the document up to date. False if there is nothing to record."""
    record, before = step.record, game.document
    wording.fill_in(game.state)
    game.document = game.state.model_dump_json()
    for entry in step.journal:
        entry.text = wording.of(entry.text)
    record.receipts = [wording.of(text) for text in record.receipts]
    step.remarks = [
        one._replace(
            content=one.content if isinstance(one.content, str) else wording.of(one.content),
            notice=one.notice and wording.of(one.notice),
        )
        for one in step.remarks
    ]
    for notice in step.pushes:
        lead_up = without_questions(notice, notice.prompts)
        record.notices.append(lead_up.model_copy(update={"text": wording.of(lead_up.text)}))
    if record.input.verb == "edit":
        record.changes = list(rewinds.changes(json.loads(before), json.loads(game.document)))
    if not step.checkpoints:
        # A long replay holds every step until it is stored.
        step.state_before = ""
    return step.acted or game.document != before


def _only_shows_presence(game: Game, seat: str) -> bool:
    """A look resets its author's count of missed questions. It is no order, and no rewind should call it lost."""
    changed = rewinds.changes(json.loads(game.document), game.state.model_dump(mode="json"))
    return [change.path for change in changed] == [["attendance", seat, "misses"]]


def without_questions(notice: Notice, keys: Collection[str]) -> Notice:
    """A prompt's message, less these of its questions. What led up to them stays."""
    if not any(key in keys for key in notice.prompts):
        return notice
    lines = notice.text.facts["lines"]
    assert isinstance(lines, list)
    start = len(lines) - len(notice.prompts)
    left = {key: question for key, question in zip(notice.prompts, lines[start:], strict=True) if key not in keys}
    text = say("core.lines", lines=[*lines[:start], *left.values()])
    return notice.model_copy(update={"text": text, "kind": "prompt" if left else "notice", "prompts": list(left)})
