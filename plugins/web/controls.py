"""The forms that a member is offered, from the commands' declarations, and finding the one that a page has sent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot import identity
from bot.commands.call import Command, Viewer
from bot.commands.destination import may_use
from bot.messages import render, shown_number
from rules.core.dice import derive
from rules.core.forms import Field, Form, fixed
from rules.core.model.state import Prompt
from rules.core.text.notices import GM, GROUP

_LASTING = ("standing", "timeless")


@dataclass(frozen=True)
class ShownForm:
    form: Form
    command: str
    # As "person/3", for one on a subject's own page.
    subject: str
    # Stands for all that it acts on.
    mark: str
    # Keeps what is typed into it apart from other forms.
    key: str

    @property
    def named_fields(self) -> list[tuple[str, Field]]:
        """Named by label, so that what is typed finds its field again when another field comes or goes."""
        seen, named = Counter[str](), []
        for field in self.form.fields:
            named.append((f"_{field.label}{seen[field.label] or ''}", field))
            seen[field.label] += 1
        return named


class Controls:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer

    @cached_property
    def rows(self) -> list[Command]:
        """The commands that this member may use now, one for each verb."""
        game, member = self._viewer.game, self._viewer.member
        over = game.state.stage == "ended"
        rows = self._viewer.host.registry.commands_of(game.ruleset.id)
        usable = [row for row in rows if may_use(row, member) and (row.after_end or not over) and not row.borrowed]
        return list({row.verb or row.name: row for row in usable}.values())

    def _declared(self, row: Command, subject: str) -> Iterator[Form]:
        viewer, (kind, _, key) = self._viewer, subject.partition("/")
        ruleset = viewer.game.ruleset
        # A rewind may have taken a member's character away.
        if row.verb and viewer.member.seat in (GM, GROUP, *ruleset.players(viewer.game.state)):
            verb = ruleset.verbs[row.verb]
            if not subject:
                yield from verb.forms(viewer.turn)
            elif kind in verb.about:
                yield from verb.about[kind](viewer.turn, key)
        if row.form and not subject:
            yield from row.form(viewer)
        elif kind in row.about:
            yield from row.about[kind](viewer, key)

    def _opaque(self, *parts: object) -> str:
        """A prompt's key would tell who is in the scene."""
        return str(derive(self._viewer.game.state.seed, f"page/{parts}", 2**48))

    def _shown(self, form: Form, row: Command, subject: str = "") -> ShownForm:
        game, member = self._viewer.game, self._viewer.member
        asked = [one.key for one in game.state.prompts_for(member.seat) if one.purpose == form.answers]
        lasting = form.lasting or (row.verb and game.ruleset.verbs[row.verb].rewind in _LASTING)
        given = [field.value for field in form.fields if field.kind == "fixed"]
        day = None if lasting else game.state.day
        mark = self._opaque(row.name, subject, form.title, given, form.acts_on, asked, day)
        parts = (identity.bare(member.user_id), row.name, subject, form.name or form.title, self._opaque(asked))
        return ShownForm(form, row.name, subject, mark, "/".join(parts))

    def _offered_by(self, rows: Sequence[Command], subject: str) -> list[ShownForm]:
        offered = [self._shown(form, row, subject) for row in rows for form in self._declared(row, subject)]
        return sorted(offered, key=lambda shown: shown.form.place)

    @cached_property
    def general(self) -> list[ShownForm]:
        return self._offered_by(self.rows, "")

    def of(self, *commands: str) -> list[ShownForm]:
        """For a tab that repeats the controls of another."""
        return [one for one in self.general if one.command in commands]

    def about(self, subject: str) -> list[ShownForm]:
        return self._offered_by(self.rows, subject)

    def choices(self, prompt: Prompt) -> list[ShownForm]:
        game, lane = self._viewer.game, self._viewer.member.lane
        row = next(row for row in self.rows if row.verb == "choose")
        labels = {str(shown_number(one.number, lane)): render(one.label, game.name, lane) for one in prompt.choices}
        forms = [Form(label, [fixed(typed)], shape="button", answers=prompt.purpose) for typed, label in labels.items()]
        return [self._shown(form, row) for form in forms]

    def find(self, command: str, subject: str, mark: str) -> ShownForm | None:
        """None if it is no longer offered."""
        rows = [row for row in self.rows if row.name == command]
        offered = self._offered_by(rows, subject)
        if any(row.verb == "choose" for row in rows):
            asked = self._viewer.game.state.prompts_for(self._viewer.member.seat)
            offered += [choice for prompt in asked for choice in self.choices(prompt)]
        return next((shown for shown in offered if shown.mark == mark), None)
