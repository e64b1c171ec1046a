"""Which messages the official QQ gateway takes from a bot, by Tencent's pages for api-v2."""

import binascii
import html
import re
from base64 import b64decode
from dataclasses import dataclass, field
from itertools import count

MINUTE, HOUR, DAY = 60, 3600, 86400
# By whether the chat is private: for how many seconds, and how often, one message can be answered.
REPLIES = {True: (HOUR, 4), False: (5 * MINUTE, 5)}
LONGEST_TEXT = 5000
LONGEST_LABEL = 10
MOST_ROWS = LONGEST_ROW = 5
LARGEST_UPLOAD = 5 * 2**20
UPLOAD_KEPT = 300
PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
TEXT, MARKDOWN, MEDIA = 0, 2, 7

BAD_TOKEN = 11243
BANNED = 11265
BAD_REQUEST = 12002
WRONG_TYPE = 22006
EMPTY = 50006
NO_KEYBOARDS = 304037
BAD_FILE_INFO = 304080
BAD_KEYBOARD = 305007
BAD_FILE = 850019
NOT_DOWNLOADED = 850026
FILE_TOO_LARGE = 850031
WINDOW_CLOSED = 40034005
CONTENT_REFUSED = 40034006
BAD_MSG_ID = 40034024
BAD_EVENT_ID = 40034025
EVENT_EXPIRED = 40034026
TOO_MANY_BUTTONS = 40034029
TOO_FAST = 40034100
NO_PUSHES = 40034105
NO_MARKDOWN = 40034127
REPLIES_SPENT = 40034128
MUTED = 40054002
NOT_IN_GROUP = 40054003
NOT_A_FRIEND = 40054004
DUPLICATE = 40054005
TOO_LONG = 40054007
URL_REFUSED = 40054010
USER_REFUSES = 40054013
TRY_LATER = 50055001

_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w+;")
_TAG = re.compile(r"<(?:qqbot-[^<>]*|@[^<>]*)>")
_URL = re.compile(r"https?://", re.IGNORECASE)


class Refused(Exception):
    def __init__(self, code, status=400):
        self.code, self.status = code, status
        self.message = None


def require(condition, code):
    if not condition:
        raise Refused(code)


@dataclass(frozen=True)
class Button:
    label: str
    data: str
    # 0 opens a link, 1 calls the bot back, and 2 types `data`, which `enter` then sends.
    type: int
    enter: bool
    id: str


@dataclass(frozen=True)
class Message:
    private: bool
    # None for an openid that QQ never gave out for such a chat.
    chat: int | None
    # As a person sees it.
    text: str
    # As the bot sent it.
    content: str
    # "text", "markdown" or "image", and "tag" if QQ would make a mention or a command of some of it.
    kinds: tuple
    # "reply" or "push".
    how: str
    # The msg_id or event_id that it answers, and its msg_seq.
    answers: str | None
    seq: int
    at: float
    buttons: tuple = ()
    pictures: tuple = ()


@dataclass
class Opening:
    """A message or an event that can be answered."""

    private: bool
    chat: int
    at: float
    is_event: bool
    seqs: set = field(default_factory=set)


def shown(markdown):
    """Without escapes, the spaces that mark a line break, and characters of no width."""
    plain = _ESCAPE.sub(lambda found: found[1] or html.unescape(found[0]), markdown.replace("  \n", "\n"))
    return plain.replace("\u200b", "")


def read_buttons(keyboard):
    try:
        rows = [row["buttons"] for row in keyboard["content"]["rows"]]
        require(len(rows) <= MOST_ROWS and all(len(row) <= LONGEST_ROW for row in rows), TOO_MANY_BUTTONS)
        buttons = []
        for button in (button for row in rows for button in row):
            label, action = button["render_data"]["label"], button["action"]
            require(0 < len(label) <= LONGEST_LABEL and action["data"], BAD_KEYBOARD)
            require(action["type"] in (0, 1, 2) and action["permission"]["type"] in (0, 1, 2), BAD_KEYBOARD)
            buttons.append(Button(label, action["data"], action["type"], bool(action.get("enter")), button.get("id")))
    except (KeyError, TypeError):
        raise Refused(BAD_KEYBOARD) from None
    ids = [button.id for button in buttons if button.id]
    require(rows and all(rows) and len(ids) == len(set(ids)), BAD_KEYBOARD)
    return tuple(buttons)


class Rules:
    """A test may change any public attribute. People and groups are their small numbers."""

    def __init__(self):
        self.pushes_allowed = True
        self.users_refusing = set()
        self.groups_refusing = set()
        self.friends = set()
        self.groups = set()
        self.muted = set()
        self.forbidden_words = set()
        self.urls_allowed = True
        self.markdown_allowed = True
        self.keyboards_allowed = True
        # At most so many pushes in so many seconds.
        self.reader_quotas = [(20, MINUTE), (1000, DAY)]
        self.bot_quotas = [(30, MINUTE)]
        self._pushes = []
        self._openings = {}
        self._uploads = {}
        self._serials = count(1)

    def open(self, id_, private, chat, at, is_event=False):
        self._openings[id_] = Opening(private, chat, at, is_event)

    def upload(self, private, chat, body, now):
        """The file's `file_info`. Nothing is ever fetched from a URL."""
        self._check_chat(private, chat)
        require(not body.get("url"), NOT_DOWNLOADED)
        require(body.get("file_data") and body.get("file_name") and not body.get("srv_send_msg"), BAD_REQUEST)
        try:
            data = b64decode(body["file_data"], validate=True)
        except binascii.Error:
            raise Refused(BAD_FILE) from None
        require(len(data) <= LARGEST_UPLOAD, FILE_TOO_LARGE)
        require(body.get("file_type") == 1 and data.startswith(PICTURE_STARTS), BAD_FILE)
        info = f"FILE{next(self._serials):030X}"
        self._uploads[info] = private, data, now + UPLOAD_KEPT
        return info

    def read(self, private, chat, body, now):
        """What a request would show, if it is well formed."""
        kind, content = body.get("msg_type", TEXT), body.get("content") or ""
        markdown, keyboard, media = body.get("markdown"), body.get("keyboard"), body.get("media")
        require(kind in (TEXT, MARKDOWN, MEDIA), WRONG_TYPE)
        require(bool(markdown) == (kind == MARKDOWN) and bool(media) == (kind == MEDIA), WRONG_TYPE)
        require(not content if markdown else not keyboard, WRONG_TYPE)
        require(not (body.get("msg_id") and body.get("event_id")), BAD_REQUEST)
        if markdown:
            content = markdown.get("content") or ""
        require(content.strip() or media, EMPTY)
        kinds = ("markdown" if markdown else "text",) * bool(content.strip()) + ("image",) * bool(media)
        kinds += ("tag",) * bool(_TAG.search(_ESCAPE.sub("_", content) if markdown else content))
        answers = body.get("msg_id") or body.get("event_id") or None
        if answers:
            is_event, opening = not body.get("msg_id"), self._openings.get(answers)
            known = opening and (opening.private, opening.chat, opening.is_event) == (private, chat, is_event)
            require(known, BAD_EVENT_ID if is_event else BAD_MSG_ID)
        return Message(
            private,
            chat,
            shown(content) if markdown else content,
            content,
            kinds,
            "reply" if answers else "push",
            answers,
            body.get("msg_seq") or 1,
            now,
            read_buttons(keyboard) if keyboard else (),
            (self._uploaded(private, media.get("file_info"), now),) if media else (),
        )

    def check(self, message):
        self._check_chat(message.private, message.chat)
        if message.answers:
            self._check_reply(message)
        else:
            self._check_push(message)
        require(self.markdown_allowed or "markdown" not in message.kinds, NO_MARKDOWN)
        require(self.keyboards_allowed or not message.buttons, NO_KEYBOARDS)
        require(len(message.content) <= LONGEST_TEXT, TOO_LONG)
        words = "\n".join([message.text, *(f"{button.label} {button.data}" for button in message.buttons)])
        require(not any(word in words for word in self.forbidden_words), CONTENT_REFUSED)
        require(self.urls_allowed or not _URL.search(words), URL_REFUSED)

    def count(self, message):
        """Only a message that arrives uses anything up."""
        if message.answers:
            self._openings[message.answers].seqs.add(message.seq)
        else:
            self._pushes = [push for push in self._pushes if message.at - push.at < DAY] + [message]

    def _uploaded(self, private, info, now):
        for_private, data, until = self._uploads.get(info, (None, None, now))
        require(for_private == private and now < until, BAD_FILE_INFO)
        return data

    def _check_chat(self, private, chat):
        if private:
            require(chat in self.friends, NOT_A_FRIEND)
        else:
            require(chat in self.groups, NOT_IN_GROUP)
            require(chat not in self.muted, MUTED)

    def _check_reply(self, message):
        opening = self._openings[message.answers]
        window, most = REPLIES[message.private]
        require(message.at - opening.at < window, EVENT_EXPIRED if opening.is_event else WINDOW_CLOSED)
        require(message.seq not in opening.seqs, DUPLICATE)
        require(len(opening.seqs) < most, REPLIES_SPENT)

    def _check_push(self, message):
        require(self.pushes_allowed, NO_PUSHES)
        if message.private:
            require(message.chat not in self.users_refusing, USER_REFUSES)
        else:
            require(message.chat not in self.groups_refusing, NO_PUSHES)
        theirs = [push for push in self._pushes if (push.private, push.chat) == (message.private, message.chat)]
        for pushes, quotas in ((theirs, self.reader_quotas), (self._pushes, self.bot_quotas)):
            for most, seconds in quotas:
                require(sum(message.at - push.at < seconds for push in pushes) < most, TOO_FAST)
