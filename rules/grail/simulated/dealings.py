"""A simulated player among the others: guessing names, making and leaving alliances, and giving."""

from rules.core.model.state import Move
from rules.grail.simulated.view import Stranger, View

# With fewer servants left, nobody who still has one looks for a friend.
_FEWEST_FOR_ALLIANCES = 4


def _guesses(view: View) -> list[Move]:
    """It has read the pack, and picks among those whom the look and the class fit."""
    moves = []
    for stranger in view.strangers:
        whim = view.whim(f"guess/{stranger.word}")
        if stranger.guesses and not view.side.guesses and whim.random() < 0.6:
            names = [
                one.name
                for one in view.pack.servants
                if stranger.look in (one.appearance, *one.looks) and stranger.servant_class in ("", one.servant_class)
                if one.name not in (*stranger.notes.ruled_out, view.servant and view.servant.name)
            ]
            moves += [Move("guess", f"{stranger.word} {whim.choice(names)}")] if names else []
    return moves


def wants_ally(view: View) -> bool:
    return not view.side.allies and (view.servant is None or view.servants_left >= _FEWEST_FOR_ALLIANCES)


def ally(view: View) -> Stranger | None:
    return next((one for one in view.strangers if one.ally and not one.notes.gone), None)


def is_armed(view: View, person: Stranger) -> bool:
    """They were last seen with a servant that is not known to have fallen."""
    where = person.notes.seen_day, person.notes.seen_at
    return any(
        one.servant and not one.notes.gone and (one.notes.seen_day, one.notes.seen_at) == where
        for one in view.strangers
    )


def would_betray(view: View) -> Stranger | None:
    friend = ally(view)
    ripe = view.treacherous and view.health > 0.7 and view.servants_left < _FEWEST_FOR_ALLIANCES + 1
    return friend if friend and ripe and is_armed(view, friend) else None


def before_orders(view: View) -> list[Move]:
    moves, whim, friend = _guesses(view), view.whim("dealings"), ally(view)
    people = [one for one in view.strangers if not (one.servant or one.harmless)]
    recent = [one for one in people if one.notes.in_touch and one.notes.met_day >= view.day - 1]
    if wants_ally(view) and recent and not view.side.offers:
        other = whim.choice(recent)
        moves += [Move("ally", other.word)] * (whim.random() < (0.6 if other.notes.contact else 0.15))
    if friend and view.servant is None and view.master.seals and not view.strays and whim.random() < 0.5:
        moves.append(Move("give", f"{friend.word} 令咒 {view.master.seals}"))
    last_two = view.servant and view.servants_left <= 2 + (view.day > 12)
    if friend and last_two and is_armed(view, friend) and not view.side.parting:
        moves.append(Move("part", friend.word))
    return moves
