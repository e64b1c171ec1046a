"""A member's pages in a sandbox game, with no server and no browser."""

from contextlib import contextmanager
from functools import partial

from starlette.datastructures import FormData

from bot.sandbox.chat import qualified
from plugins.web import moves, pages
from plugins.web.reader import reading
from plugins.web.tabs import layout
from rules.core.text.notices import Refusal
from tests.support.chat import GROUP
from tests.support.site import words_in


class Seated:
    def __init__(self, chat, user, group=GROUP):
        self.chat, self.user, self.game_id = chat, user, chat.game_in(group).id

    @contextmanager
    def reader(self):
        host = self.chat.host
        with host.session(self.chat.now) as session, reading(host, session, self.game_id, qualified(self.user)) as own:
            yield own

    def html(self, tab="", **query):
        with self.reader() as reader:
            facts = layout.gather(reader, {"tab": tab, **query})
        served = {"base": "/table/", "published": True, "token": "", "pictures": False, "fresh": False, "view": ""}
        return pages.page("seat", facts | served).body.decode()

    def read(self, tab="", **query):
        return words_in(self.html(tab, **query))

    def forms(self, subject=""):
        """By title. With no subject, those of every tab and question."""
        with self.reader() as reader:
            controls = reader.controls
            choices = [one for prompt in reader.open_prompts() for one in controls.choices(prompt)]
            return {one.form.title: one for one in (controls.about(subject) if subject else choices + controls.general)}

    def submit(self, form, subject="", /, **changed):
        """A title, or a form kept from earlier, with these fields changed by label. Returns the reply."""
        shown = self.forms(subject)[form] if isinstance(form, str) else form
        post = moves.Post(FormData(posted(shown, **changed)))
        host, now = self.chat.host, self.chat.now
        try:
            with self.reader() as reader:
                message = post.message(reader, now)
        except Refusal as refusal:
            self.accepted = False
            return pages.refused(refusal.text).replies[0]
        with host.session(now) as session:
            carry_out = partial(host.carry_out, message=message, commands=host.read(message))
            result = post.guard(host, message, carry_out, session)
        self.accepted = result.accepted
        self.chat.deliver()
        self.chat.run_until(now)
        return "\n".join(result.words)


def posted(shown, **changed):
    """What a browser would send: hidden fields and options are left out, and a menu rests on its first option."""
    sent, chosen = [("command", shown.command), ("subject", shown.subject), ("form", shown.mark)], set()
    for name, field in shown.named_fields:
        if field.kind == "fixed" or (field.only_with and not chosen & set(field.only_with)):
            continue
        offered = [one.value for one in field.options if not one.only_with or chosen & set(one.only_with)]
        usual = [one for one in field.ticked or [field.value] if one in offered or not field.options]
        value = changed.pop(name[1:], usual or offered[: field.kind == "menu"])
        values = [value] if isinstance(value, str) else value
        sent += [(name, one) for one in values]
        chosen.update(values if field.options else ())
    assert not changed, f"{shown.form.title} shows no {list(changed)}"
    return sent
