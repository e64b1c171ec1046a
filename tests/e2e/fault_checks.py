"""What must be true after the fault run."""

import json
import re
from collections import Counter

from bot import identity
from bot.delivery.parts import Worded, split_parts
from bot.messages import render
from rules.core.text.notices import CLOCK, say
from tests.support.openings import opening

MARK = re.compile(r"暗号\d+号")
NAME = "冬木"


def check(run):
    bot = run.bot
    run.qq.fate = lambda message: "ok"
    # A send that is still under way may yet fail, and only then is its retry a timer.
    bot.settle()
    while timer := bot.next_timer():
        bot.pass_time(max(timer, bot.now.timestamp()))
    assert "ERROR" not in bot.log
    closes = bot.sql("SELECT count(*) FROM checkpoints WHERE kind = 'close' AND live GROUP BY game_id, day")
    assert set(closes) == {(1,)}
    return {"games": len(run.tables), **check_outages(run), **check_orders(run), **check_mail(run)}


def check_outages(run):
    """No timer rang while the account was dead, and a deadline that an outage took from the players has moved."""
    inputs = {
        row_id: json.loads(document)["input"] for row_id, document in run.bot.sql("SELECT id, document FROM inputs")
    }
    for outage in run.outages:
        rung = {inputs[one]["verb"] for one in outage.inputs if one in inputs and inputs[one]["actor"] == CLOCK}
        assert rung <= {"delivered"}, f"{rung} rang in an outage"
        assert outage.owed <= outage.open_after, f"{outage.owed} closed as soon as the account was back"
    return {"outages over a timer": len(run.outages), "deadlines moved": sum(len(one.owed) for one in run.outages)}


def check_orders(run):
    """Each acknowledged order stands once, and the day closed on it unless its player replaced it.

    One that a rewind has left no place is no loss if its author was told.
    """
    bot = run.bot
    closes = bot.sql(
        "SELECT game_id, day, checkpoints.state FROM checkpoints JOIN games ON games.id = game_id"
        " WHERE kind = 'close' AND ruleset = 'grail' AND live"
    )
    [(last_day,)] = bot.sql("SELECT max(day) FROM checkpoints")
    headings = [opening("grail.receipt", heading="recorded", game=NAME, day=day) for day in range(1, last_day + 2)]
    private = [message.text for message in run.qq.arrived if message.private]
    receipts = [words for words in private if any(heading in words for heading in headings)]
    acknowledged = {mark for receipt in receipts for mark in MARK.findall(receipt)}
    assert acknowledged, "no receipt was recognised"
    acknowledged |= run.late_marks
    closed_on = {
        (game, day): str([side["orders"] for side in json.loads(state)["sides"].values()])
        for game, day, state in closes
    }
    applied, latest = Counter(), {}
    for game, document in bot.sql("SELECT game_id, document FROM inputs WHERE live ORDER BY id"):
        record = json.loads(document)
        for mark in [] if record.get("lapsed") else MARK.findall(record["input"]["text"]):
            applied[mark] += 1
            latest[game, record["position"][0], record["input"]["actor"]] = mark
    lapsing = opening("gm.lapsed")
    letters = [words for (words,) in bot.sql("SELECT text FROM mail WHERE audience <> 'gm'")]
    lapsed = {mark for words in letters for mark in MARK.findall(words.partition(lapsing)[2])} - set(applied)
    lost = acknowledged - set(applied) - lapsed
    assert not lost, f"{lost} are lost"
    assert max(applied.values()) == 1
    assert [mark for (game, day, _), mark in latest.items() if mark not in closed_on.get((game, day), mark)] == []
    return {
        "acknowledged orders": len(acknowledged),
        "of them, late after a kick": len(run.late_marks),
        "of them, lapsed in a rewind and said so": len(lapsed),
        "Grail days": len(closes),
    }


def check_mail(run):
    """Each letter reached each of its readers or is flagged, and no group saw what was not its own."""
    in_group, reveal, inbox_mark = {}, opening("core.reveal"), opening("host.serial", text="")
    for table in run.tables:
        in_group[table.group] = "\n".join(run.qq.heard(table.group)).partition(reveal)[0]
        assert not MARK.search(in_group[table.group]) and inbox_mark not in in_group[table.group]
    assert all(message.private == (message.chat not in in_group) for message in run.qq.arrived)
    assert all("group_id" not in call for call in run.qq.called("send_private_msg"))

    arrived = {(message.chat, message.text) for message in run.qq.arrived}
    failed = set(run.bot.sql("SELECT mail_id, text FROM outbox WHERE status = 'failed'"))
    told = set(run.bot.sql("SELECT game_id, recipient FROM outbox WHERE flagged_at IS NOT NULL"))
    letters = run.bot.sql(
        "SELECT mail.id, mail.game_id, coalesce(user_id, group_id), user_id, serial, text FROM mail"
        " JOIN games ON games.id = mail.game_id"
        " LEFT JOIN members ON members.game_id = mail.game_id AND seat = audience"
    )
    flagged = set()
    for mail_id, game, chat, user, serial, words in letters:
        sent = render(say("host.serial", text=words, serial=serial)) if user else words
        for part in split_parts(Worded(sent, re.findall("^▶.*", sent, re.MULTILINE))):
            if (int(identity.bare(chat)), part) not in arrived:
                assert (mail_id, part) in failed and (game, chat) in told, f"letter {mail_id} is lost"
                flagged.add(mail_id)
    return {"letters": len(letters), "flagged": len(flagged)}
