"""All that one reader can tell of a game: each message with its time, and whatever they could look up.

A secrecy test plays two games that differ only in secrets, and asks that their witnesses agree.
"""

from dataclasses import replace

from bot.commands.destination import may_use
from bot.commands.router import route
from bot.sandbox.chat import qualified
from plugins.web.reader import reading
from plugins.web.tabs import layout, people
from rules.core.syntax import Where
from tests.support.chat import GROUP

# Their answers are random.
_RANDOM = ("r", "rh", "链接")


def _commands(reader, *, aloud):
    """Every command of the table, bare and as its example, so that a new one is tried without being listed."""
    rows = [row for row in reader.host.registry.commands_of(reader.game.ruleset.id) if row.name not in _RANDOM]
    barred = Where.PRIVATE if aloud else Where.GROUP
    usable = [row for row in rows if row.where is not barred and may_use(row, reader.member)]
    return dict.fromkeys(text for row in usable for text in (f".{row.name}", row.example) if text)


def _answer(reader, text, *, aloud):
    """The reply or the refusal. Nothing is kept."""
    game, document = reader.game, reader.game.document
    message = reader.message(text, reader.session.now, aloud=aloud)
    result = route(reader.host, reader.session, message, reader.host.read(message))
    if game.document != document:
        game.restore(document)
    return result.accepted, [reader.words(reply.text) for reply in result.replies]


def _page(reader):
    """The facts behind each tab and each person's page, which are also those of the map's picture."""
    tabs = layout.tabs_for(reader, practice=True)
    facts = {tab.id: layout.contents(reader, tabs, tab, {}) for tab in tabs}
    for subject in [f"person/{one.key}" for one in facts.get("people", {}).get("people", ())]:
        facts[subject] = layout.contents(reader, tabs, people.TAB, {"of": subject})
    return layout.heading(reader) | facts


class Witness:
    """`guesses` are further commands to try, such as those that name someone. `masked` may differ, as a seal does."""

    def __init__(self, chat, user, *, aloud=False, guesses=(), masked=()):
        self.chat, self.user, self.aloud, self.guesses, self.masked = chat, user, aloud, guesses, masked
        self.looks = []

    def _mask(self, value):
        text = repr(value)
        for word in self.masked:
            text = text.replace(word, "")
        return text

    def look(self):
        chat = self.chat
        game_id = chat.game_in(GROUP).id
        with chat.host.session(chat.now) as session, reading(chat.host, session, game_id, qualified(self.user)) as own:
            seen = {} if self.aloud else _page(own)
            for text in (*_commands(own, aloud=self.aloud), *self.guesses):
                seen[text] = _answer(own, text, aloud=self.aloud)
        self.looks += [(chat.now, asked, self._mask(answer)) for asked, answer in seen.items()]

    @property
    def mail(self):
        """With its time, kind, serial and mentions."""
        mine = GROUP if self.aloud else self.user
        return [replace(line, text=self._mask(line.text)) for line in self.chat.transcript if line.chat == mine]


def assert_alike(first, second, *, before=None):
    """Names the first difference."""
    assert any(witness.mail for witness in first) and any(witness.looks for witness in first)
    for one, other in zip(first, second, strict=True):
        mail = [[line for line in witness.mail if before is None or line.at < before] for witness in (one, other)]
        looks = [[look for look in witness.looks if before is None or look[0] < before] for witness in (one, other)]
        for left, right in (mail, looks):
            for pair in zip([*left, None], [*right, None], strict=False):
                assert pair[0] == pair[1], f"{'the group' if one.aloud else one.user}:\n{pair[0]}\n{pair[1]}"
