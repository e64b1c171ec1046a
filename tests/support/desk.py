"""Running a Grail War from the GM's chair."""

from bot.messages import render
from rules.core.text.notices import Text
from tests.support.grail import GM
from tests.support.said import Like, said, says


def gm(chat, command):
    return chat.private(GM, f".gm {command}")


def field(chat, who, name):
    """As the GM is shown it."""
    reply = chat.ask(GM, f".gm 查 {who} {name}")
    value = said(reply, "grail.field", name=name)[0]["value"]
    return render(value) if isinstance(value, Text) else value


def journal(chat, day):
    return chat.ask(GM, f".gm 日志 {day}")


def body(mail):
    """A private message without its number in the inbox."""
    (numbered,) = said(mail, "host.serial")
    return numbered["text"]


def rolls(chat, day):
    """The facts of each roll in a day's journal: its number, label, sides, value, chance, success and forced."""
    return said(journal(chat, day), "gm.roll")


def roll_number(chat, key, day=1, /, **facts):
    """Of the day's first roll whose label is like this."""
    return said(journal(chat, day), "gm.roll", label=Like(key, **facts))[0]["number"]


def case_number(chat, who):
    """Of the first case in the GM's list that is this character's."""
    cases = said(chat.ask(GM, ".gm 待办"), "grail.case.line")
    return next(case["number"] for case in cases if case["summary"].facts["who"].startswith(who))


def play_day(chat, **orders):
    for player, order in orders.items():
        assert says(chat.ask(player, f".行动 {order}"), "grail.receipt", heading="recorded")
    gm(chat, "截止")
    return finish_day(chat)


def finish_day(chat):
    """Lets every question take its default, and publishes."""
    day = chat.state.day
    if chat.state.period == "resolving":
        gm(chat, "截止")
    heard = gm(chat, "发布")
    assert chat.state.day == day + 1
    return heard
