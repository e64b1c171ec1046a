"""The tables. Times are seconds since the epoch, which every database stores alike.

Users, groups and bot accounts are qualified by their platform (see `bot/identity.py`).
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

packs = Table(
    "packs",
    metadata,
    Column("digest", String, primary_key=True),
    Column("document", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("ruleset", String, nullable=False),
    Column("name", String, nullable=False),
    # The bot account that carries this game's messages.
    Column("account", String, nullable=False),
    Column("group_id", String, nullable=False, index=True),
    # The group again while the game is live, which holds each group to one.
    Column("live_group", String, unique=True),
    Column("stage", String, nullable=False),
    Column("pack_digest", String, ForeignKey("packs.digest"), nullable=False),
    Column("wake_at", Double, index=True),
    # When the outage began that this game has not yet been told of, and when it ended.
    Column("deaf_since", Double),
    Column("deaf_until", Double),
    Column("roll_count", Integer, nullable=False, default=0),
    Column("created_at", Double, nullable=False),
    # The last time that its GM typed a command.
    Column("tended_at", Double, nullable=False),
    Column("state", Text, nullable=False),
    # A rewind has left it rows in `kept` or `told`. It spares every other game two queries an input.
    Column("catching_up", Boolean, nullable=False, server_default=false()),
    # A summary of the state, which spares most messages from reading it. See `rules.core.presence`.
    Column("presence", Text, nullable=False, server_default="{}"),
    # The first input of a rewind that is still being written, and whose it is. See `bot.store.staging`.
    Column("staged_from", Integer),
    Column("staged_by", String),
)

members = Table(
    "members",
    metadata,
    Column("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    Column("user_id", String, primary_key=True, index=True),
    # A seat, "gm", or "group" for a spectator.
    Column("seat", String, nullable=False),
    Column("nickname", String, nullable=False),
    # The hundred of its choice numbers, which no other game of the user's has while both are asking.
    Column("lane", Integer, nullable=False),
    # What `.切换` calls the game.
    Column("number", Integer, nullable=False, server_default="0"),
    # The keys of the open questions that are numbered in its lane, one a line.
    Column("asked", Text, nullable=False, server_default=""),
)

# Every seat that an account has ever held in a game, since what it saw there cannot be unseen.
tenures = Table(
    "tenures",
    metadata,
    Column("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    Column("user_id", String, primary_key=True),
    Column("seat", String, primary_key=True),
    Column("nickname", String, nullable=False),
)

# A seat, or the GM's place, waiting for an account to accept it.
offers = Table(
    "offers",
    metadata,
    Column("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    Column("user_id", String, primary_key=True, index=True),
    Column("seat", String, nullable=False),
    Column("offered_by", String, nullable=False),
    Column("created_at", Double, nullable=False),
    # The GM's place beside whoever offers it, and not instead of them.
    Column("shared", Boolean, nullable=False, server_default=false()),
)

# The accounts that a game has lately invited and that have not accepted. Withdrawing an offer leaves its row.
approaches = Table(
    "approaches",
    metadata,
    Column("game_id", Integer, primary_key=True, autoincrement=False),
    Column("user_id", String, primary_key=True),
    Column("account", String, nullable=False),
    Column("made_by", String, nullable=False),
    Column("at", Double, nullable=False),
    # How often the bot wrote to them for it.
    Column("times", Integer, nullable=False),
)

# Who has lately used a command in each group, under each nickname that they had then.
speakers = Table(
    "speakers",
    metadata,
    Column("group_id", String, primary_key=True),
    Column("user_id", String, primary_key=True, index=True),
    Column("nickname", String, primary_key=True),
    Column("at", Double, nullable=False),
)

# The id under which somebody writes in private, where a group may know them by another. See `bot.store.aliases`.
aliases = Table(
    "aliases",
    metadata,
    Column("alias", String, primary_key=True),
    Column("user_id", String, nullable=False, index=True),
)

# One-time codes. See `bot.store.codes.Code`.
codes = Table(
    "codes",
    metadata,
    Column("digest", String, primary_key=True),
    Column("purpose", String, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("game_id", Integer, index=True),
    Column("user_id", String, nullable=False),
    Column("seat", String, nullable=False),
    Column("typed_by", String, nullable=False),
)

# The games that a move to another platform has paused, and from when.
move_pauses = Table(
    "move_pauses",
    metadata,
    Column("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    Column("since", Double, nullable=False),
)

# Written once, when a game ends, so that its posted digest holds in every later release.
chronicles = Table(
    "chronicles",
    metadata,
    Column("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    Column("document", Text, nullable=False),
    Column("text", Text, nullable=False),
)

users = Table(
    "users",
    metadata,
    Column("id", String, primary_key=True),
    Column("current_game", Integer),
    # Commands waiting for the user to say which game they are for.
    Column("held", Text),
    Column("held_at", Double),
)

online_hours = Table(
    "online_hours",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("spans", Text, nullable=False),
)

inputs = Table(
    "inputs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False, index=True),
    # `.gm 撤销` can take it back. A replay's copy of it is not marked.
    Column("override", Boolean, nullable=False),
    # False once a rewind has left it behind. Nothing is deleted.
    Column("live", Boolean, nullable=False, default=True),
    Column("document", Text, nullable=False),
    # It stays in the record, and a later input has put the old value back.
    Column("undone", Boolean, nullable=False, server_default=false()),
)

journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False),
    Column("input_id", Integer, ForeignKey("inputs.id"), nullable=False, index=True),
    Column("day", Integer, nullable=False),
    Column("roll_number", Integer),
    Column("live", Boolean, nullable=False, default=True),
    Column("document", Text, nullable=False),
    Index("ix_journal_game_day", "game_id", "day"),
)

# Each audience's reports as they stand after any corrections: the source of `.日报`.
reports = Table(
    "reports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False),
    Column("input_id", Integer, ForeignKey("inputs.id"), nullable=False, index=True),
    Column("audience", String, nullable=False),
    Column("day", Integer, nullable=False),
    Column("live", Boolean, nullable=False, default=True),
    Column("text", Text, nullable=False),
    Index("ix_reports_reader", "game_id", "audience", "day"),
)

# One seat's copy of something that it sent or was sent, for its conversations.
remarks = Table(
    "remarks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False),
    Column("input_id", Integer, ForeignKey("inputs.id"), nullable=False, index=True),
    Column("seat", String, nullable=False),
    # The seat's own name for the other party.
    Column("thread", String, nullable=False),
    Column("day", Integer, nullable=False),
    Column("live", Boolean, nullable=False, default=True),
    # When it was first sent.
    Column("at", Double, nullable=False),
    Column("text", Text, nullable=False),
    # The text is its author's own, and not the bot's account.
    Column("verbatim", Boolean, nullable=False),
    # The words in the seat's mail that brought it. Empty for what the seat itself sent.
    Column("notice", Text, nullable=False),
    Index("ix_remarks_thread", "game_id", "seat", "thread"),
)

# Inputs that wait for a point of the game which a rewind has put back in the future.
kept = Table(
    "kept",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False),
    Column("day", Integer, nullable=False),
    # False once it has been played or has lapsed. Undoing a rewind can bring it back.
    Column("live", Boolean, nullable=False, default=True),
    Column("document", Text, nullable=False),
    Index("ix_kept_game_day", "game_id", "live", "day"),
)

# Messages sent before a rewind, until the game has played their day again and it is known which lines still hold.
told = Table(
    "told",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False, index=True),
    Column("document", Text, nullable=False),
)

# The rewind that a GM was last shown and has yet to confirm.
confirmations = Table(
    "confirmations",
    metadata,
    Column("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    Column("user_id", String, primary_key=True),
    Column("command", String, nullable=False),
    Column("argument", Text, nullable=False),
    # What they were told that it would do.
    Column("shown", Text, nullable=False),
    Column("asked_at", Double, nullable=False),
    # What a form gave after the argument, word for word.
    Column("prose", Text, nullable=False, server_default=""),
)

# What a user's last message may have meant, until they say which.
read_backs = Table(
    "read_backs",
    metadata,
    Column("user_id", String, primary_key=True),
    # 0 if it belongs to no game.
    Column("game_id", Integer, primary_key=True, autoincrement=False),
    Column("on_page", Boolean, nullable=False),
    Column("readings", Text, nullable=False),
    Column("leading", Boolean, nullable=False),
    Column("situation", Text, nullable=False),
    Column("asked_at", Double, nullable=False),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False, index=True),
    # The input during which ("open", "close") or before which ("override") it was taken.
    Column("input_id", Integer, ForeignKey("inputs.id"), nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("day", Integer, nullable=False),
    Column("live", Boolean, nullable=False, default=True),
    Column("state", Text, nullable=False),
)

# What a game told each audience: the source of `.收件箱`. It belongs to a seat, not an account.
mail = Table(
    "mail",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False),
    Column("audience", String, nullable=False),
    Column("serial", Integer, nullable=False),
    Column("kind", String, nullable=False),
    Column("day", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("text", Text, nullable=False),
    # Its lines that a correction has since withdrawn.
    Column("struck", Text, nullable=False, server_default=""),
    Index("ix_mail_serial", "game_id", "audience", "serial", unique=True),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("account", String, nullable=False),
    Column("private", Boolean, nullable=False),
    # A user if private, else a group.
    Column("recipient", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("game_id", Integer),
    Column("mail_id", Integer),
    # The keys of the prompts whose timers start on delivery, one a line.
    Column("prompts", Text, nullable=False, default=""),
    Column("status", String, nullable=False, default="pending"),
    Column("attempts", Integer, nullable=False, default=0),
    Column("next_try", Double, nullable=False, default=0),
    Column("created_at", Double, nullable=False),
    # When its GM was told that it had failed.
    Column("flagged_at", Double),
    Column("last", Boolean, nullable=False, default=True),
    Column("text", Text, nullable=False),
    Column("picture", LargeBinary),
    # The user in whose turn it is sent: who asked for it, or its game's GM.
    Column("turn", String, nullable=False, server_default=""),
    # Which of its words can go out of date. See `bot/delivery/perishable.py`.
    Column("perishable", Text, nullable=False, server_default=""),
    # It is pending, and the platform will not take it until its reader or group next writes.
    Column("held", Boolean, nullable=False, server_default=false()),
    # The choices that it offers. See `bot/delivery/buttons.py`.
    Column("buttons", Text, nullable=False, server_default=""),
    Index("ix_outbox_status", "status", "account"),
    # Sent rows are deleted, and their ids must not come round again.
    sqlite_autoincrement=True,
)

# What users have lately sent in private besides words. See `bot.store.arrivals`.
arrivals = Table(
    "arrivals",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("token", String, nullable=False),
    Column("user_id", String, nullable=False),
    Column("account", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("document", Text, nullable=False),
)

# The pictures that a game's words refer to. See `rules.core.text.pictures`.
pictures = Table(
    "pictures",
    metadata,
    Column("token", String, primary_key=True),
    Column("game_id", Integer, ForeignKey("games.id"), primary_key=True),
    # Whose it is, for their limits.
    Column("seat", String, nullable=False),
    Column("user_id", String, nullable=False),
    Column("media_type", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("size", Integer, nullable=False),
    # Last, so that SQLite reads the others without it.
    Column("content", LargeBinary, nullable=False),
)

# What was left out of the answers to a user in one chat: the source of `.下一页`.
unread = Table(
    "unread",
    metadata,
    Column("account", String, primary_key=True),
    Column("private", Boolean, primary_key=True),
    Column("recipient", String, primary_key=True),
    Column("user_id", String, primary_key=True),
    Column("told", Boolean, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("document", Text, nullable=False),
)

seen_events = Table(
    "seen_events",
    metadata,
    Column("key", String, primary_key=True),
    Column("at", Double, nullable=False),
    sqlite_with_rowid=False,
)

# When each bot account was last known to hear its players.
links = Table(
    "links",
    metadata,
    Column("account", String, primary_key=True),
    Column("heard_at", Double, nullable=False),
    # False for an account that no chat platform stands behind.
    Column("chat", Boolean, nullable=False),
)

# The groups in which a bot account cannot speak. See `bot.store.groups.Silence`.
silences = Table(
    "silences",
    metadata,
    Column("account", String, primary_key=True),
    Column("group_id", String, primary_key=True),
    Column("muted_until", Double, nullable=False),
    Column("all_muted", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
)

# The groups that have told a bot account `.bot off`.
quiet_groups = Table(
    "quiet_groups",
    metadata,
    Column("account", String, primary_key=True),
    Column("group_id", String, primary_key=True),
)

# Private messages that lately came to nothing, by their digests. See `bot.commands.automatic`.
idle_texts = Table(
    "idle_texts",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("digest", String, primary_key=True),
    Column("at", Double, nullable=False),
    Column("times", Integer, nullable=False),
    Column("unreadable", Boolean, nullable=False),
)

# Accounts whose platform a migration had to guess, until each connects.
guessed_accounts = Table(
    "guessed_accounts",
    metadata,
    Column("bare_id", String, primary_key=True),
    Column("platform", String, nullable=False),
)

# Where each person has proved that they get nudges.
nudge_targets = Table(
    "nudge_targets",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("service", String, nullable=False),
    # An address or a token.
    Column("target", String, nullable=False),
    # Sends that have failed since the last that did not.
    Column("failures", Integer, nullable=False),
    # When they last answered a question.
    Column("answered_at", Double, nullable=False),
)

# Targets that wait for their proof.
nudge_codes = Table(
    "nudge_codes",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("service", String, nullable=False),
    Column("target", String, nullable=False),
    # The bot account that was asked, through which its asker hears of a failure.
    Column("account", String, nullable=False),
    Column("code", String, nullable=False),
    Column("made_at", Double, nullable=False),
    # "new", "sent" or "failed".
    Column("status", String, nullable=False),
    Column("wrong_tries", Integer, nullable=False),
)

# What waits for those people, and whether they have been nudged for it.
nudge_occasions = Table(
    "nudge_occasions",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("game_id", Integer, primary_key=True, autoincrement=False),
    Column("key", String, primary_key=True),
    Column("since", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("next_try", Double, nullable=False),
    Column("sent_at", Double),
)

# The last day's nudges and codes, for quotas. The target and the words are digests.
nudge_sends = Table(
    "nudge_sends",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("target", String, nullable=False, index=True),
    Column("user_id", String, nullable=False),
    Column("is_code", Boolean, nullable=False),
    Column("words", String, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

# Personal links, and the invitations that become them.
# How far a member has got in an inbox, on the pages.
bookmarks = Table(
    "bookmarks",
    metadata,
    Column("game_id", Integer, primary_key=True),
    Column("user_id", String, primary_key=True),
    Column("audience", String, primary_key=True),
    # The last serial that has been on their screen, and the last before this visit.
    Column("seen", Integer, nullable=False),
    Column("earlier", Integer, nullable=False),
    Column("at", Double, nullable=False),
)

web_links = Table(
    "web_links",
    metadata,
    Column("id", Integer, primary_key=True),
    # The token's SHA-256.
    Column("digest", String, nullable=False, unique=True),
    Column("game_id", Integer, ForeignKey("games.id"), nullable=False, index=True),
    # Whose link it is, or the GM who made the invitation.
    Column("user_id", String, nullable=False),
    # Only for an invitation: the place that it offers, and its token, which the GM may copy again.
    Column("place", String),
    Column("invitation", String),
)
