"""What must be true after the fault run."""

import json
import re
from collections import Counter, defaultdict

from bot.delivery.parts import Worded, split_parts
from bot.messages import render
from rules.core.text.notices import CLOCK, say
from tests.support.gateway_table import folded
from tests.support.openings import opening

MARK = re.compile(r"暗号\d+号")
NAME = "冬木"


def check(run):
    bot = run.bot
    run.finish()
    assert "ERROR" not in bot.log
    closes = bot.sql("SELECT count(*) FROM checkpoints WHERE kind = 'close' AND live GROUP BY game_id, day")
    assert set(closes) == {(1,)}
    return {"games": len(run.tables), **check_outages(run), **check_orders(run), **check_mail(run), **run.check_wire()}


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


def _lapsed(bot):
    """The marks of orders whose authors were told that a rewind left them no place, or ended the game before them."""
    lapsing, ending = opening("gm.lapsed"), opening("gm.never_played")
    letters = bot.sql("SELECT game_id, audience, text FROM mail WHERE audience <> 'gm'")
    marks = {mark for _, _, words in letters for mark in MARK.findall(words.partition(lapsing)[2])}
    cut_short = {(game, seat) for game, seat, words in letters if ending in words}
    for game, document in bot.sql("SELECT game_id, document FROM kept"):
        if any(game == told and f'"{seat}"' in document for told, seat in cut_short):
            marks.update(MARK.findall(document))
    return marks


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
        stands = record["input"]["verb"] == "order" and not record.get("lapsed")
        for mark in MARK.findall(record["input"]["text"]) if stands else ():
            applied[mark] += 1
            latest[game, record["position"][0], record["input"]["actor"]] = mark
    lapsed = _lapsed(bot) - set(applied)
    lost = acknowledged - set(applied) - lapsed
    assert not lost, f"{lost} are lost"
    assert max(applied.values()) == 1
    assert [mark for (game, day, _), mark in latest.items() if mark not in closed_on.get((game, day), mark)] == []
    return {
        "acknowledged orders": len(acknowledged),
        "of them, lapsed in a rewind and said so": len(lapsed),
        "Grail days": len(closes),
    }


def check_mail(run):
    """Each letter reached each of its readers or is flagged, and no group saw what was not its own."""
    in_group, reveal, inbox_mark = {}, opening("core.reveal"), opening("host.serial", text="")
    for table in run.tables:
        in_group[table.group] = "\n".join(run.qq.heard(table.group)).partition(reveal)[0]
        leaked = set(MARK.findall(in_group[table.group])) - run.rumour_marks
        assert not leaked, [line for line in in_group[table.group].splitlines() if leaked & set(MARK.findall(line))]
        assert inbox_mark not in in_group[table.group]
    assert all(message.private == (message.chat not in in_group) for message in run.qq.arrived)

    # Several letters may come in one message, each on lines of its own.
    arrived = defaultdict(lambda: "\n")
    for message in run.qq.arrived:
        arrived[message.chat] += f"{folded(message.text)}\n"
    failed = {mail_id for (mail_id,) in run.bot.sql("SELECT mail_id FROM outbox WHERE status = 'failed'")}
    told = set(run.bot.sql("SELECT game_id, recipient FROM outbox WHERE flagged_at IS NOT NULL"))
    letters = run.bot.sql(
        "SELECT mail.id, mail.game_id, coalesce(user_id, group_id), user_id, serial, kind, text FROM mail"
        " JOIN games ON games.id = mail.game_id"
        " LEFT JOIN members ON members.game_id = mail.game_id AND seat = audience"
    )
    groups = {run.qq.group_id(group): group for group in in_group}
    flagged, readers = set(), defaultdict(set)
    for mail_id, game, address, user, serial, kind, words in letters:
        chat = run.qq.user_of(user) if user else groups[address]
        sent = render(say("host.serial", text=words, serial=serial)) if user else words
        parts = [folded(part) for part in split_parts(Worded(sent, re.findall("^▶.*", sent, re.MULTILINE)))]
        if user:
            readers[f"\n{parts[-1]}\n"].add(chat)
        for part in parts:
            # A reminder or a question that waited until it was over is rightly left out.
            lasting = "" if kind == "reminder" else part.partition("▶")[0]
            heard = arrived[chat]
            if f"\n{part}\n" in heard or lasting in ("", f"【{NAME}】") or (lasting != part and lasting in heard):
                continue
            assert mail_id in failed and (game, address) in told, f"letter {mail_id} is lost: {part}"
            flagged.add(mail_id)
    strays = [(chat, end) for end in readers for chat in arrived.keys() - readers[end] if end in arrived[chat]]
    assert not strays, strays
    twice = sum(arrived[chat].count(end) > 1 for end, chats in readers.items() for chat in chats)
    return {"letters": len(letters), "flagged": len(flagged), "private letters that came twice": twice}
