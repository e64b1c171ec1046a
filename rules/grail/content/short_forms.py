"""The one place where 续行 and 回合生命, which are written as modifiers, become the triggers that they stand for."""

from rules.grail.content.abilities import Ability, Modifier, Moment, ShortForm, Trigger


class Shorthand(Trigger):
    """Like the modifiers that they are written as, those on one character add up and act as one, under no name.

    Their conditions are the character's own circumstances, never the other party's or a card's.
    """


# What the uses of every 续行 on one character are counted under. Stored battles hold it.
LAST_STAND = "last stand"


def _expanded(modifier: Modifier) -> Shorthand:
    terms = modifier.model_dump(include={"when", "unless", "on"})
    if modifier.stat is ShortForm.SURVIVAL:
        return Shorthand(event=Moment.FALLING, survive=modifier.value, times=1, **terms)
    return Shorthand(event=Moment.ROUND_END, life=modifier.value, **terms)


def triggers_of(ability: Ability) -> list[Trigger]:
    return [*ability.triggers, *(_expanded(one) for one in ability.modifiers if isinstance(one.stat, ShortForm))]
