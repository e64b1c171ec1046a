"""Finds the forms that members can reach by following links, and sends each in a copy of its state."""

import html
import re
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import parse_qsl

from sqlalchemy import select
from starlette.datastructures import FormData

from bot.store import schema
from plugins.web import moves
from plugins.web.tabs import layout
from rules.core.forms import Form
from rules.core.text.notices import Refusal
from tests.support.chat import SHANGHAI
from tests.support.screen import Seated, posted

PROSE = "· 明天，确认；（３）！ 无\n.gm 结束 确认\n。问 还原 | 取消"
_FORM = re.compile(
    r'name="command" value="(.*?)"><input type="hidden" name="form" value="(.*?)">\s*'
    r'(?:<input type="hidden" name="subject" value="(.*?)">)?'
)
_LINK = re.compile(r'href="\?(tab=[^"#&]*(?:&(?:amp;)?of=[^"#]*)?)[#"]')
_SUBJECTS_OF_A_KIND = 3


@dataclass(frozen=True)
class Trial:
    command: str
    form: Form
    # By label.
    given: dict
    accepted: bool
    reply_keys: list[str]
    reply: str
    # The inputs that the game recorded.
    verbs: list[str]
    # All that was said to anyone, and all that the game now holds.
    arrived: list[str]

    def __repr__(self):
        return f"{self.command}「{self.form.title}」{self.given} → {self.reply_keys} {self.reply[:150]!r}"


def _pages(seated):
    waiting, visited = [""], []
    while waiting:
        markup = seated.html(**dict(parse_qsl(waiting.pop())))
        yield markup
        for link in map(html.unescape, _LINK.findall(markup)):
            alike = [one for one in visited if one.partition("/")[0] == link.partition("/")[0]]
            if link not in visited and len(alike) < _SUBJECTS_OF_A_KIND:
                visited.append(link)
                waiting.append(link)


def _kind_of(shown):
    """Forms that differ only in whom they name, or in a number, are one."""
    form = shown.form
    labels = [(field.label, field.kind) for field in form.fields]
    named = re.sub(r"\d+", "", form.title) if len(labels) < 4 and form.shape != "open" else ""
    return shown.command, shown.subject.partition("/")[0], named, *labels


def _strings(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
    elif isinstance(value, str):
        yield value


class Survey:
    """`typed` is what a person would write, by a field's label or by its form's title and its label."""

    def __init__(self, typed):
        self.typed = typed
        self.reached, self.shown_by_tabs, self.trials, self._kinds = set(), set(), [], set()

    def look(self, chat, *users):
        for seated in (Seated(chat, user) for user in users):
            found = {tuple(map(html.unescape, one)) for markup in _pages(seated) for one in _FORM.findall(markup)}
            with seated.reader() as reader:
                self.shown_by_tabs.update(name for tab in layout.tabs_for(reader, practice=False) for name in tab.shows)
                controls = reader.controls
                offered = controls.general + [one for asked in reader.open_prompts() for one in controls.choices(asked)]
                subjects = sorted({subject for _, _, subject in found if subject})
                offered += [one for subject in subjects for one in controls.about(subject)]
            for shown in offered:
                if (shown.command, shown.mark, shown.subject) in found and _kind_of(shown) not in self._kinds:
                    self._kinds.add(_kind_of(shown))
                    self.reached.add(shown.command)
                    self.trials += [self._try(seated, shown, given) for given in self._fillings(shown, chat.now)]

    def glance(self, chat, *users):
        """Far quicker than a look, which it takes only at the pages of someone who is offered something new."""
        for user in users:
            if any(_kind_of(shown) not in self._kinds for shown in Seated(chat, user).forms().values()):
                self.look(chat, user)

    def _fillings(self, shown, now):
        """One plain one, and one for each option that brings out a field."""
        fields = shown.form.fields
        revealing = [
            {label[1:]: value}
            for wanted in dict.fromkeys(tuple(field.only_with) for field in fields if field.only_with)
            for label, field in shown.named_fields
            for value in [option.value for option in field.options if option.value in wanted][:1]
        ]
        fillings = [self._filled(shown, chosen, now) for chosen in [{}, *revealing]]
        return list({repr(one): one for one in fillings}.values())

    def _filled(self, shown, wanted, now):
        given, chosen = {}, set()
        for name, field in shown.named_fields:
            if field.kind == "fixed" or (field.only_with and not chosen & set(field.only_with)):
                continue
            label = name[1:]
            typed = self.typed.get((shown.form.title, label), self.typed.get(label))
            if field.options:
                offered = [one.value for one in field.options if not one.only_with or chosen & set(one.only_with)]
                # Something that changes it, and that no earlier field has.
                fresh = [one for one in offered if one and one != field.value and one not in chosen]
                usual = field.value if len(shown.form.fields) > 3 and (field.value or not field.required) else None
                picks = [wanted.get(label), typed, usual, *fresh, *offered]
                given[label] = next((one for one in picks if one in offered), "")
                chosen.add(given[label])
            else:
                given[label] = self._written(field, now) if typed is None else typed
        return given

    @staticmethod
    def _written(field, now):
        later = (now + timedelta(days=2)).astimezone(SHANGHAI)
        by_kind = {"text": PROSE, "date": f"{later:%Y-%m-%d}", "moment": f"{later:%Y-%m-%d}T21:30", "time": "21:30"}
        if field.kind == "number":
            return str(max(1, int(field.value) - 1)) if field.value else "2" * field.required
        return by_kind.get(field.kind) or field.value or "青灯" * field.required

    def _try(self, seated, shown, given):
        host, now = seated.chat.host, seated.chat.now
        post = moves.Post(FormData(posted(shown, **given)))
        # What a reader's session does is rolled back.
        with seated.reader() as reader:
            session = reader.session
            try:
                message = post.message(reader, now)
            except Refusal as refusal:
                return Trial(shown.command, shown.form, given, False, [refusal.text.key], "", [], [])
            verbs, apply = [], session.apply

            def noting(game, taken, **how):
                verbs.append(taken.verb)
                return apply(game, taken, **how)

            session.apply = noting
            result = host.carry_out(session, message, host.read(message))
            session.flush()
            state = session.game(seated.game_id).state.model_dump(mode="json")
            arrived = [*result.words, *session.db.scalars(select(schema.outbox.c.text)), *_strings(state)]
        keys = [reply.text.key for reply in result.replies]
        return Trial(shown.command, shown.form, given, result.accepted, keys, "\n".join(result.words), verbs, arrived)
