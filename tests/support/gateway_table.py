"""A group that plays through the official bot, where a question may be waiting unseen."""

import math
from unicodedata import normalize

from bot.delivery.send_queue import BACKOFF
from bot.messages import render
from tests.support.gateway_rules import MINUTE
from tests.support.process import Bot
from tests.support.qq_table import Table

# It asks, so it changes nothing; and unlike `.待办` it does not have the question repeated.
GREETING = "在吗"
MOST_TRIES = 5
OWED = "SELECT status, attempts, next_try, held, prompts FROM outbox WHERE recipient = :recipient"


def folded(text):
    """The bot keeps a sign from becoming markup by sending its full-width form."""
    return normalize("NFKC", text)


class UnhurriedBot(Bot):
    """Its clock never jumps over a send, which would close a reply's window under it."""

    def settle(self, muted=None):
        super().settle(muted)
        self.wait_until("not is_sending()")

    def pass_time(self, moment, muted=None):
        self.settle(muted)
        super().pass_time(moment, muted)


class GatewayTable(Table):
    """Nobody answers a question before it is in their chat. Only those whose mail is held go and ask."""

    def __init__(self, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        # How many messages had arrived at the last look at the game, and for each open question before it was asked.
        self._looked_at, self._asked_after = 0, {}
        self.questions_shown = self.greetings = 0

    def has_held_mail(self, chat):
        """Also where pushes are allowed again and nothing has told the bot."""
        return any(row.held for row in self.qq.bot.sql(OWED, recipient=self.address_of(chat)))

    def greet(self, chat):
        self.greetings += 1
        self.type_and_wait(*((self.gm, GREETING, chat) if chat == self.group else (chat, GREETING)))

    def address_of(self, chat):
        return self.qq.group_id(chat) if chat == self.group else self.qq.user_id(chat)

    def read_mail(self, game, member):
        bot, user = self.qq.bot, self.qq.user_of(member.user_id)
        for tries in range(MOST_TRIES):
            game, unseen = self._unseen(member, user)
            if not unseen:
                return game
            chat = self.group if unseen[0].public else user
            owed = bot.sql(OWED, recipient=self.address_of(chat))
            if tries and any(row.status == "failed" and unseen[0].key in row.prompts for row in owed):
                # Its GM has been told, and passes the word on.
                self.type_and_wait(user, ".待办")
            elif tries and self.has_held_mail(chat):
                self.greet(chat)
            elif tries:
                bot.pass_time(bot.now.timestamp() + MINUTE + 1)
            self._wait_for_retries(chat)
        raise AssertionError(f"{user} is never shown {unseen[0].key}: {owed}, {self.qq.heard(chat)[-5:]}")

    def _wait_for_retries(self, chat):
        bot = self.qq.bot
        for _ in range(MOST_TRIES):
            bot.settle()
            owed = bot.sql(OWED, recipient=self.address_of(chat))
            now = bot.now.timestamp()
            retry = min((row.next_try for row in owed if row.status == "pending" and row.attempts), default=math.inf)
            # A later one is no retry: the message has since been held.
            if retry > now + max(BACKOFF):
                return
            bot.pass_time(max(now, retry))

    def _unseen(self, member, user):
        arrived, game = len(self.qq.arrived), self.game
        known, self._asked_after = self._asked_after, {}
        for prompt in game.state.prompts:
            self._asked_after[prompt.key] = known.get(prompt.key, self._looked_at)
        self._looked_at = arrived
        unseen = []
        for prompt in game.state.prompts_for(member.seat):
            if prompt.announced and (since := self._asked_after[prompt.key]) is not None:
                words = folded(render(prompt.question, game.name, member.lane))
                if any(words in folded(text) for text in self.qq.heard(self.group if prompt.public else user, since)):
                    self._asked_after[prompt.key] = None
                    self.questions_shown += 1
                else:
                    unseen.append(prompt)
        return game, unseen
