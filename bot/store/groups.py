"""What is kept of a group apart from its games: why the bot cannot speak there, and whether it was told to be quiet."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, insert, select, union

from bot.store.schema import games, members, offers, outbox, quiet_groups, silences


@dataclass(frozen=True)
class Silence:
    """What keeps one bot account from speaking in one group."""

    # The end of a mute of its own.
    muted_until: float = 0
    # The whole group is muted, and the account is no admin there.
    all_muted: bool = False
    removed: bool = False

    def reason(self, now: float) -> str | None:
        if self.removed:
            return "removed"
        return "muted" if self.muted_until > now else "all_muted" if self.all_muted else None


def all_silences(db: Connection) -> dict[tuple[str, str], Silence]:
    return {(account, group_id): Silence(*rest) for account, group_id, *rest in db.execute(select(silences))}


def save_silence(db: Connection, account: str, group_id: str, silence: Silence | None) -> None:
    db.execute(delete(silences).filter_by(account=account, group_id=group_id))
    if silence:
        db.execute(insert(silences), {"account": account, "group_id": group_id} | vars(silence))


def awaiting_mail(db: Connection, account: str) -> set[str]:
    waiting = select(outbox.c.recipient).filter_by(status="pending", account=account, private=False)
    return set(db.scalars(waiting.distinct()))


def live_game(db: Connection, account: str, group_id: str) -> int | None:
    return db.execute(select(games.c.id).filter_by(live_group=group_id, account=account)).scalar()


def with_games(db: Connection, account: str, most: int) -> list[str]:
    """An account's groups with a live game, those where people are signing up first."""
    live = select(games.c.live_group).where(games.c.account == account, games.c.live_group.is_not(None))
    return list(db.scalars(live.order_by(games.c.stage != "lobby", games.c.tended_at.desc()).limit(most)))


def readers(db: Connection, account: str, offered_since: float) -> set[str]:
    """Everyone in an account's live games, or lately offered a seat in one."""
    live = (games.c.account == account, games.c.live_group.is_not(None))
    seated, invited = (select(table.c.user_id).join(games).where(*live) for table in (members, offers))
    return set(db.scalars(union(seated, invited.where(offers.c.created_at > offered_since))))


def is_quiet(db: Connection, account: str, group_id: str) -> bool:
    return bool(db.scalar(select(exists(select(quiet_groups).filter_by(account=account, group_id=group_id)))))


def set_quiet(db: Connection, account: str, group_id: str, quiet: bool) -> None:
    db.execute(delete(quiet_groups).filter_by(account=account, group_id=group_id))
    if quiet:
        db.execute(insert(quiet_groups), {"account": account, "group_id": group_id})
