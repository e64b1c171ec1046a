"""Verbs that every game shares: house rules, pausing, outages and the end."""

from datetime import datetime
from typing import NamedTuple

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from rules.core import prompts
from rules.core.notices import GROUP, Refusal, Text, say
from rules.core.prompts import AnyTurn
from rules.core.typed import Cursor, excerpt
from rules.core.verbs import reads


def require_running(turn: AnyTurn) -> None:
    if turn.state.stage != "running":
        raise Refusal("core.not_started" if turn.state.stage == "lobby" else "core.over")


def require_lobby(turn: AnyTurn) -> None:
    if turn.state.stage != "lobby":
        raise Refusal("core.already_started")


def show_house(turn: AnyTurn, text: str) -> None:
    rules = [[rule.name, rule.show(getattr(turn.state.house, rule.field))] for rule in turn.ruleset.house_rules]
    turn.reply(say("core.house", rules=rules, remark=turn.ruleset.house_remark(turn.state)))


class HouseChange(NamedTuple):
    field: str
    # As the house rules store it.
    value: JsonValue


def _read_house_change(turn: AnyTurn, text: str) -> HouseChange | None:
    cursor = Cursor(text)
    if cursor.done:
        return None
    by_name = {rule.name: rule for rule in turn.ruleset.house_rules}
    rule = cursor.take(by_name)
    if rule is None:
        raise Refusal("core.no_such_house_rule", typed=cursor.peek(), names=list(by_name))
    try:
        value = rule.parse(cursor.rest())
    except (ValueError, Refusal):
        typed = excerpt(cursor.rest())
        raise Refusal(
            "core.bad_house_value", name=rule.name, typed=typed, allowed=rule.allowed, example=rule.example
        ) from None
    return HouseChange(rule.field, to_jsonable_python(value))


@reads(_read_house_change)
def set_house(turn: AnyTurn, change: HouseChange | None) -> None:
    if change is None:
        show_house(turn, "")
        return
    house = turn.state.house
    rule = next(rule for rule in turn.ruleset.house_rules if rule.field == change.field)
    value = getattr(house.model_validate({rule.field: change.value}), rule.field)
    setattr(house, rule.field, value)
    changed = say("core.house_changed", name=rule.name, value=rule.show(value))
    turn.reply(changed)
    turn.log(changed)
    if turn.state.stage == "running":
        turn.tell(GROUP, changed)
    turn.ruleset.house_changed(turn, rule)


def publish_to_all(turn: AnyTurn, text: Text) -> None:
    """Something the GM did that the whole table should know."""
    turn.reply(text)
    turn.tell(GROUP, text)
    turn.log(text)


def pause(turn: AnyTurn, text: str) -> None:
    require_running(turn)
    if turn.state.paused_at:
        raise Refusal("core.already_paused")
    turn.state.paused_at = turn.now
    publish_to_all(turn, say("core.paused"))


def resume(turn: AnyTurn, text: str) -> None:
    since = turn.state.paused_at
    if since is None:
        raise Refusal("core.not_paused")
    turn.state.paused_at = None
    publish_to_all(turn, say("core.resumed"))
    prompts.thaw(turn, since)
    turn.ruleset.thaw(turn, since, "pause")


def outage(turn: AnyTurn, since: str) -> None:
    """The bot could not hear this game's players from `since` until now."""
    if turn.state.stage == "running" and not turn.state.paused_at:
        prompts.thaw(turn, datetime.fromisoformat(since))
        turn.ruleset.thaw(turn, datetime.fromisoformat(since), "outage")


def finish(turn: AnyTurn) -> None:
    """Ends the game and tells the group everything."""
    started = turn.state.stage == "running"
    turn.state.stage = "ended"
    turn.state.paused_at = None
    turn.state.prompts.clear()
    if started:
        reveal = say("core.reveal", lines=turn.ruleset.conclude(turn), seed=turn.state.seed)
        turn.tell(GROUP, reveal, "report")
    else:
        turn.tell(GROUP, say("core.disbanded"))


def end(turn: AnyTurn, text: str) -> None:
    turn.reply(say("core.ended"))
    turn.log(say("core.ended"))
    finish(turn)
