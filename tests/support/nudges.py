"""Servers on loopback that nudges arrive at, and the sweep without a process around it."""

import json
import os
import re
import threading
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller

from bot.sandbox.chat import qualified
from plugins.nudges import letters
from plugins.nudges.services import SERVICES
from plugins.nudges.sweep import Sweeper
from tests.support.chat import SHANGHAI
from tests.support.ports import free_port
from tests.support.process import eventually
from tests.support.said import said, says

NTFY = os.environ.get("ZISHI_TEST_NTFY")
needs_ntfy = pytest.mark.skipif(not NTFY, reason="no ntfy: set ZISHI_TEST_NTFY to the URL of a server on loopback")

PUSHPLUS_TOKEN = "0123456789abcdef0123456789ABCDEF"
SEND_KEY = "SCT123456TAbCdEfGhIjKlMnOpQrStUvWx"


def code_in(text):
    return re.search(r"\d{6}", text)[0]


def nudged_for(text):
    """Each game's name and time."""
    return [tuple(game) for body in said(text, "nudges.nudge.body") for game in body["games"]]


@dataclass
class Mail:
    sender: str
    to: list
    subject: str
    text: str
    kind: str
    login: tuple | None


class MailServer:
    """aiosmtpd. It relays nothing."""

    def __init__(self, **options):
        self.arrived, self.refused, self.port = [], set(), free_port()
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="test", **options)
        self.url = f"smtp://127.0.0.1:{self.port}?from=bot@example.com"

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):
        if self.refused.intersection(envelope.rcpt_tos):
            return "550 no such mailbox"
        message = message_from_bytes(envelope.content, policy=policy.default)
        words = message["subject"], message.get_content(), message.get_content_type()
        self.arrived.append(Mail(envelope.mail_from, envelope.rcpt_tos, *words, session.auth_data))
        return "250 OK"

    def to(self, address):
        return [mail.text for mail in self.arrived if mail.to == [address]]

    def expect(self, address, count):
        """The last of so many."""
        eventually(lambda: len(self.to(address)) >= count, f"mail {count} to {address}")
        assert len(self.to(address)) == count, self.to(address)
        return self.to(address)[-1]


class HttpStub:
    """Takes JSON, as Bark does. While `open` is clear, it hangs."""

    def __init__(self):
        self.posts, self.status, self.open = [], 200, threading.Event()
        self.open.set()
        stub = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, body = stub.status, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                stub.posts.append(body | {"path": self.path, "login": self.headers["Authorization"]})
                stub.open.wait()
                self.send_response(status)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self._server.shutdown()
        self._server.server_close()

    def expect(self, count):
        eventually(lambda: len(self.posts) >= count, f"post {count}")
        assert len(self.posts) == count, self.posts
        return self.posts[-1]


def sweep_nudges(bot):
    """Waits until a sweep that began after now has been made, and all that it sent has been noted."""
    before = int(bot.inject("print(runtime().host.nudger.sweeps)").split()[-1])
    bot.wait_until(f"runtime().host.nudger.sweeps > {before + 1} and not runtime().host.nudger.under_way")


def hurry(bot):
    bot.inject("from plugins.nudges import service as nudging; nudging.SWEEP_EVERY = 0.02")
    return bot


class Post:
    """Stands in for the server's nudger beside a `Chat`. Its letters go nowhere."""

    def __init__(self, chat, usable=tuple(SERVICES)):
        self.chat, self.usable, self.working = chat, usable, True
        self.restart()
        chat.host.nudger = self

    def services(self):
        return self.usable

    def wake(self):
        pass

    def restart(self):
        self.sweeper = Sweeper(self.chat.host.library)

    def sweep(self):
        with self.chat.host.session(self.chat.now) as session:
            claimed = self.sweeper.sweep(session, self.usable, [])
            for letter in claimed:
                letters.note_result(session, letter, self.working)
        return claimed

    def turn_on(self, user, how="邮箱 a@example.com"):
        assert says(self.chat.ask(user, f".提醒 {how}"), "nudges.code_coming")
        [code] = [letter for letter in self.sweep() if letter.code and letter.user_id == qualified(user)]
        assert says(self.chat.ask(user, f".提醒 {code_in(code.body)}"), "nudges.on")
        return self

    def times(self, until, step=10):
        """Lets time pass up to a moment, and gives the time of day of each letter."""
        found = []
        while True:
            now = self.chat.now.astimezone(SHANGHAI)
            found += [f"{now:%H:%M}" for _ in self.sweep()]
            if f"{now:%m-%d %H:%M}" >= until:
                return found
            self.chat.wait(minutes=step)
