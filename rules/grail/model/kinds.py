"""Which kind a custom action is of."""

import re

from rules.core.text.notices import Text, say
from rules.grail.content.board import Action
from rules.grail.content.intrigue import Kind, KindWords
from rules.grail.content.pack import GrailPack
from rules.grail.model.scenes import Party
from rules.grail.model.units import Order

CUSTOM_ACTIONS = (Action.DEPLOY, Action.INTERFERE)
LONGEST_HEARSAY = 80
_LEADING_IN = re.compile(r"(?:谣言|流言|传闻|消息|风声)?[\s,，:：、]*(?:就?说|声称|宣称|称)?[\s,，:：]*")


def is_custom(order: Order | None) -> bool:
    return order is not None and order.action in CUSTOM_ACTIONS and not (order.craft or order.pursuit)


def hearsay(pack: GrailPack, order: Order) -> str:
    """What follows the word that made it a rumour."""
    found = KindWords(kind for kind in pack.kinds if kind.hearsay).first_in(order.text)
    rest = order.text[found[1] :] if found else order.text
    opening = _LEADING_IN.match(rest)
    words = " ".join(rest[opening.end() if opening else 0 :].split())
    return words if len(words) <= LONGEST_HEARSAY else words[:LONGEST_HEARSAY] + "…"


def of_order(pack: GrailPack, order: Order) -> Kind | None:
    found = pack.kind_words[order.action].first_in(order.text) if is_custom(order) else None
    return found[0] if found else None


def of_party(pack: GrailPack, party: Party) -> Kind | None:
    named = party.ruling.kind if party.ruling else None
    return of_order(pack, party.order) if named is None else next((x for x in pack.kinds if x.name == named), None)


def promise(pack: GrailPack, order: Order) -> Text | None:
    """For a receipt: what it was taken for, and what that will do."""
    kinds = pack.kinds_of(order.action)
    if not (kinds and is_custom(order)):
        return None
    if kind := of_order(pack, order):
        words = hearsay(pack, order) if kind.hearsay else None
        return say("grail.kind.promise", name=kind.name, text=kind.text, hearsay=words, spot=order.spot)
    other = next(filter(None, (words.first_in(order.text) for words in pack.kind_words.values())), None)
    instead = [other[0].action, other[0].name] if other else None
    return say("grail.kind.plain", names=[kind.name for kind in kinds], instead=instead)
