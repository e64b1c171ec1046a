"""Sentences that send someone after a person: to tail them, to go with an ally, or to betray one."""

from rules.core.sentences.grammar import Clause, Match, Phrasebook
from rules.core.sentences.words import Token
from rules.grail.content.board import Action
from rules.grail.orders.pursuit_words import TAIL
from rules.grail.sentences.errands import reaction
from rules.grail.sentences.order_draft import Draft
from rules.grail.sentences.order_words import GLUE
from rules.grail.sentences.people import SOMEBODY, People, is_led_in, object_of

PURSUITS = Phrasebook(
    {
        "tails": f"{' '.join(TAIL)} 尾行 盯梢 盯着 盯住 盯紧 盯 盯上 监视 追着 缀着 跟梢",
        "betrays": "背叛 背刺 反水 出卖 捅刀 捅刀子 倒戈",
        "bides": "找机会 伺机 趁机 半路 路上 背后 从背后",
    }
)
_FOR_LATER = frozenset(("when", "day", "days", "standing", "absent"))


def _going_with(clause: Clause) -> Token | None:
    """The verb of 和苏白一起行动 or 跟苏白走, where no place is named."""
    named = clause.all("other", "ally")[:1]
    if not (named and is_led_in(clause, named[0])) or "spot" in clause.kinds:
        return None
    verbs = (token for token in clause.tokens if token.has("together") or clause.typed([token]) in ("走", "行动"))
    return next(verbs, None)


def read_pursuit(people: People, asked: bool, clause: Clause) -> Match | None:
    """With a question open, 盯着他 and 背刺他 answer that, unless they are said of another day."""
    if clause.kinds.isdisjoint(SOMEBODY) or (asked and clause.kinds.isdisjoint(_FOR_LATER)):
        return None
    strikes = [token for token in clause.tokens if token.has("betrays") or token.tags.get("choice") == "ambush"]
    verb = next(iter(clause.all("tails", "follows")), None) or _going_with(clause) or next(iter(strikes), None)
    if verb is None or (word := object_of(clause, verb)) is None:
        return None
    tails = verb.has("tails")
    whom, guessed = people.meant(clause, word, people.sighted if tails else people.allies or people.sighted)
    allied = set(whom) <= set(people.allies)
    if not whom or not (allied or verb.has("tails", "follows", "betrays")):
        return None
    # Of a stranger, 跟踪他，遇到就背刺 gives an 应对.
    betrays = verb.has("betrays") or (allied and bool(strikes) and not tails)
    draft = Draft(people.turn, clause, [verb, word], guessed)
    head = [token for token in clause.tokens if token.start < max(verb.start, word.start)]
    rest = clause.tokens[len(head) + 1 :]
    command = draft.command([*head, *(token for token in rest if token.has("when", "day", "days"))])
    # In 让从者和苏白一起 the servant's company is not its master.
    sent = [token for token in head if token.has("own")] if "me" not in clause.kinds else []
    subject = draft.subject(head) or next((one.tags["own"] for one in sent if one.tags["own"] == "从者"), "")
    if betrays or (allied and not tails):
        draft.used += [
            *strikes,
            *clause.all("follows", "bides"),
            *(token for token in rest if token.has("them") and betrays),
        ]
        # A betrayal can be changed as any order can, but nobody should give one by a slip.
        draft.guessed |= betrays
        pursuit, ending = "跟随", "背叛" * betrays
    else:
        # 跟着 is as often said of a friend.
        draft.guessed |= not tails
        draft.take("tails")
        spots = draft.take("spot", among=head)[:1]
        pursuit = " ".join([*(one.tags["spot"] for one in spots), "跟踪"])
        ending = reaction(draft, rest, Action.SCOUT)
    draft.take(*GLUE)
    readings = [" ".join(f"{command} {subject} {pursuit} {one} {ending}".split()) for one in whom]
    return Match(readings, draft.used, guessed=draft.guessed, even=True, decides=f"{command} {subject}")
