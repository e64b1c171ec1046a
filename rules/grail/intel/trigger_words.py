"""A trigger in words, made from its terms."""

from collections.abc import Collection, Iterable

from rules.core.text.notices import Text, say
from rules.grail.content.abilities import Ability


def describe_tags(names: Iterable[str], secret: Collection[str] = ()) -> list[Text]:
    """`secret` are the names of cards that the reader has not been shown."""
    return [say("glossary.grail.tag", tag="" if name in secret else name) for name in names]


def describe_triggers(ability: Ability, secret: Collection[str] = ()) -> list[Text]:
    """Without a trigger's own prose, which may tell whose it is."""
    return [
        say(
            "grail.trigger.terms",
            **one.model_dump(exclude={"when", "unless", "tell", "ruling", "recover"}),
            when=describe_tags(one.when, secret),
            unless=describe_tags(one.unless, secret),
            recover="某张牌" if one.recover in secret else one.recover,
            tells=bool(one.tell),
            ruled=bool(one.ruling),
        )
        for one in ability.triggers
    ]
