"""What a test does through any simulated chat service."""

from tests.support.process import eventually, holds


class ChatClient:
    """A subclass has `bot`, `arrived` and `say`, and maps its small numbers with `group_id` and `user_of`."""

    def heard(self, chat, since=0):
        return [message.text for message in self.arrived[since:] if message.chat == chat]

    def expect(self, chat, words="", since=0):
        """The first message in a chat that has these words or this `Like`, once it has come."""

        def found():
            return next((message for message in self.heard(chat, since) if holds(message, words)), None)

        return eventually(found, f"「{words}」 in chat {chat}")

    def ask(self, user, words, group=None, expecting="", **changes):
        since = len(self.arrived)
        self.say(user, words, group, **changes)
        return self.expect(group or user, expecting, since)

    def flush(self):
        """Returns once every earlier event has been handled and its reply sent."""
        self.ask(999, ".r 1d1")
        # It may have been let past somebody's slow command.
        self.bot.wait_until("not runtime().jobs.worker.queue.has_commands")
        self.ask(999, ".r 1d1")
