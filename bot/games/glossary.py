"""Looking things up for one reader. What they have not been shown is left out before anything is matched."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import Connection

from bot.chat import Incoming
from bot.games.session import Session
from bot.messages import texts_among
from bot.packs.loading import starter_pack
from bot.packs.rulebook import rulebook
from bot.store import games, history, members
from bot.store.games import Game
from rules.core.ruleset import AnyRuleset, Turn
from rules.core.text.notices import GROUP, Text, say
from rules.core.text.terms import Term, named_in
from rules.core.text.typed import CLOSING, squash

# Of a longer text, only the beginning is searched.
LONGEST_QUESTION = 200
MOST_OFFERED = 5


@dataclass(frozen=True)
class Glossary:
    """The terms that a text names or resembles, among those that its sender may know."""

    rulesets: Sequence[AnyRuleset]
    plain: str
    terms: Sequence[Term]

    @property
    def exact(self) -> bool:
        return any(self.plain in map(squash, term.names) for term in self.terms)

    @property
    def entry(self) -> Text | None:
        if not (named := named_in(self.plain, self.terms)):
            return None
        best, *others = named
        # Two games, or two henchmen, may have the very same thing.
        entries = {entry.gist: entry for entry in (term.entry() for term in best)}
        also = dict.fromkeys(term.names[0] for terms in others for term in terms)
        return say("glossary.found", entries=list(entries.values()), also=list(also)[:MOST_OFFERED])

    @property
    def near(self) -> list[str]:
        close = sorted(self.terms, key=lambda term: -term.nearness(self.plain))
        return list(dict.fromkeys(term.names[0] for term in close if term.nearness(self.plain)))[:MOST_OFFERED]


@cache
def _rules(ruleset: AnyRuleset) -> list[Term]:
    topics = [
        Term(
            [topic.name, *topic.aliases],
            partial(
                say, "lobby.rule", name=topic.name, book=topic.book, ours=topic.ours, on_a_page=topic.ours_on_a_page
            ),
            weight=-1 if topic.general else 0,
        )
        for topic in rulebook(ruleset).topics
    ]
    taken = {name for term in topics for name in term.names}
    return topics + [
        Term([rule.name], partial(say, "glossary.house_rule", name=rule.name, meaning=rule.meaning))
        for rule in ruleset.house_rules
        if rule.name not in taken
    ]


def _shown(session: Session, game: Game, seat: str, names: set[str]) -> set[str]:
    """By the facts of what the seat was sent. The words would not do: anyone can have a name echoed to them."""

    def look_back(db: Connection, _: Game) -> set[str]:
        records = history.records_holding(db, game.id, names)
        sent = (notice.text for record in records for notice in record.notices if notice.to == seat)
        return {name for text in texts_among(sent) for name in game.ruleset.terms_named(text)}

    return session.study(game, (seat, frozenset(names)), look_back) if names else set()


def _seats(session: Session, message: Incoming) -> list[tuple[Game, str]]:
    """A group hears only of its own game, and only what is public."""
    if message.private:
        held = [one for one in members.of_user(session.db, message.user_id) if message.game_id in (None, one.game_id)]
        return [(session.game(one.game_id), one.seat) for one in held if one.stage != "ended" or message.game_id]
    game_id = games.latest_in_group(session.db, str(message.group_id))
    game = None if game_id is None else session.game(game_id)
    return [(game, GROUP)] if game and game.stage != "ended" else []


def search(session: Session, rulesets: Mapping[str, AnyRuleset], message: Incoming, text: str) -> Glossary:
    plain, seats = squash(text[:LONGEST_QUESTION]).rstrip(CLOSING + "?").strip("「」"), _seats(session, message)
    in_play = list(dict.fromkeys(game.ruleset for game, _ in seats)) or list(rulesets.values())

    def relevant(terms: Iterable[Term]) -> list[Term]:
        return [term for term in terms if term.span_in(plain) or term.nearness(plain)]

    found = relevant(term for ruleset in in_play for term in _rules(ruleset))
    for game, seat in seats:
        terms = relevant(game.ruleset.terms(Turn(game.ruleset, game.state, game.pack, session.now, seat).seen))
        shown = _shown(session, game, seat, {name for term in terms for name in term.once_shown or ()})
        known = [term for term in terms if term.once_shown is None or shown.intersection(term.once_shown)]
        # Of a game's terms with one name, the last is the best informed.
        found += {term.names[0]: term for term in known}.values()
    for ruleset in () if seats else in_play:
        outsider = Turn(ruleset, ruleset.state_type(seed=""), starter_pack(ruleset), session.now, GROUP)
        found += [term for term in relevant(ruleset.terms(outsider)) if term.once_shown is None]
    return Glossary(in_play, plain, found)


def explain(session: Session, rulesets: Mapping[str, AnyRuleset], message: Incoming, text: str) -> Text | None:
    """The entry for what a question is about, if it names anything that its sender may know."""
    return search(session, rulesets, message, text).entry
