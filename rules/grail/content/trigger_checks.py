"""Triggers that could never do what they say."""

from collections.abc import Iterator

from rules.core.text.notices import Text, say
from rules.grail.content.abilities import IN_BATTLE, Moment, Trigger

_EFFECTS = ("life", "mana", "status", "damage", "recover", "survive", "tell", "sees", "confirm", "ruling")


def faults(trigger: Trigger) -> Iterator[tuple[str, Text]]:
    """Each with the field to blame."""
    if not any(getattr(trigger, effect) for effect in _EFFECTS):
        yield "event", say("grail.trigger_fault.idle", effects=list(_EFFECTS))
    if trigger.to != "自己" and not (trigger.life or trigger.mana or trigger.status):
        yield "to", say("grail.trigger_fault.nothing_given")
    if trigger.survive and (trigger.event is not Moment.FALLING or trigger.survive < 0):
        yield "survive", say("grail.trigger_fault.survive")
    if trigger.survive and not trigger.times and trigger.chance == 100:
        yield "times", say("grail.trigger_fault.immortal")
    if trigger.event is Moment.DAWN and trigger.needs_other:
        yield "event", say("grail.trigger_fault.nobody")
    if trigger.event not in IN_BATTLE and trigger.recover:
        yield "recover", say("grail.trigger_fault.no_hand", event=trigger.event)
    if trigger.event not in IN_BATTLE and trigger.times and trigger.per == "战斗":
        yield "per", say("grail.trigger_fault.no_battle", event=trigger.event)
    if trigger.per != "战斗" and not trigger.times:
        yield "times", say("grail.trigger_fault.no_times")
