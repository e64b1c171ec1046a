"""The official QQ bot beside a `Chat`, at the host's level: openids, and no nickname in private."""

import hashlib
import re
from datetime import timedelta

from sqlalchemy import delete

from bot import identity
from bot.chat import Incoming
from bot.host import note_delivery
from bot.sandbox.chat import Line
from bot.store import members
from bot.store.schema import outbox
from tests.support.chat import GROUP, Chat, Heard


def codes_in(text):
    return re.findall("ZS(?:-[0-9A-Z]{4}){3}", text)


class Official:
    """People are known to the test by name. With `split`, a group knows them by other openids than a private chat."""

    def __init__(self, chat=None, app="1020", split=False):
        self.chat, self.split = chat or Chat(), split
        self.host, self.account = self.chat.host, f"qqbot:{app}"
        self.transcript, self._names = [], {}

    def id_of(self, name, in_group=False):
        """Mail to the id that only a group knows somebody by shows as sent to `name?`."""
        name += "?" * (in_group and self.split)
        user_id = f"qqbot:{hashlib.md5((self.account + name).encode()).hexdigest().upper()}"
        self._names[user_id] = name
        return user_id

    def tag(self, name):
        return identity.shown(self.id_of(name))

    def _say(self, user_id, group_id, text, **how):
        self.host.receive(Incoming(self.account, user_id, group_id, text, self.chat.now, **how))
        return Heard(self._deliver() + self.wait().lines)

    def private(self, name, text):
        return self._say(self.id_of(name), None, text)

    def ask(self, name, text):
        return self.private(name, text)[name]

    def group(self, name, text, group=GROUP, nickname=None):
        return self._say(self.id_of(name, True), self.id_of(group), text, nickname=nickname or name, mentioned=True)

    def _deliver(self):
        """Mail for anybody whom this bot does not know is an error."""
        own = delete(outbox).filter_by(status="pending", account=self.account).returning(outbox)
        with self.host.session(self.chat.now) as session:
            rows = sorted(session.db.execute(own))
            for row in filter(lambda row: row.prompts, rows):
                note_delivery(session, row.game_id, row.prompts)
        lines = [Line(self.chat.now, row.private, self._names[row.recipient], None, row.text) for row in rows]
        self.transcript += lines
        return lines

    def wait(self, **span):
        chat, until, lines = self.chat, self.chat.now + timedelta(**span), []
        while self.host.due_games(until, [self.account]):
            chat.now = max(chat.now, chat.next_wake())
            self.host.sweep(chat.now, [self.account])
            lines += self._deliver()
        chat.now = until
        return Heard(lines)

    @property
    def heard(self):
        return Heard(self.transcript)

    def game(self, game_id=1):
        with self.host.session(self.chat.now) as session:
            return session.game(game_id)

    def seat_of(self, name, game_id=1):
        with self.host.engine.connect() as db:
            return next((one.seat for one in members.of_game(db, game_id) if one.user_id == self.id_of(name)), None)

    def lobby(self, players=(("甲", "林秋"), ("乙", "苏白"))):
        self.group("主持", ".开团 圣杯 冬木")
        for player, character in players:
            self.group(player, ".报名")
            self.ask(player, f".建卡 {character}\n.预设 图书馆 侦察")
        return self
