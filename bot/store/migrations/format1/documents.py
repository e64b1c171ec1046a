"""Format 1's states and records as format 2 has them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bot.store.migrations.format1.words import worded

Json = dict[str, Any]

_PASSING = {"core.paused", "core.resumed", "core.house_changed", "grail.rest_day", "vof.script.resealed"}
_PASSING |= {"gm.proclaimed", "gm.whispered", "gm.automated", "gm.you_are_automated", "gm.taken_back", "gm.taken_over"}
_PASSING |= {"gm.lapsed", "gm.receipt_changed", "gm.kept_input_applied"}
_STANDING_VERBS = ("preset", "tactics", "background", "tactic")
# By actor and verb. Fate had these two the other way round from the Grail.
_RENAMED_VERBS = {("gm", "close"): "deadline", ("clock", "deadline"): "close"}
_ST_ORDERS = ("pose", "st_queue", "st_tactic")


@dataclass(eq=False)
class Row:
    """One input. `old` is its document in format 1."""

    id: int
    override: bool
    live: bool
    old: Json

    @property
    def given(self) -> Json:
        given: Json = self.old["input"]
        return given


def dump(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _fate(new: Json) -> None:
    """Format 1 kept only a riddle's wrong replies, and asked for a battle's moves one at a time."""
    posed, battle = new["posed"], new["battle"]
    wrong = posed.pop("wrong")
    posed["attempts"] = [one | {"grade": "doubtful" if one.pop("near") else "wrong", "right": False} for one in wrong]
    battle["quiet_since"], battle["asking"] = battle.pop("last_damage_round"), bool(battle["waiting"])
    battle["plans"] = {"gm": {"rest": "auto"}} if battle.pop("st_hurries") else {}
    purposes = {f"turn/{battle['turns']}": f"move/{battle['round']}/{seat}" for seat in battle["waiting"][:1]}
    if wrong:
        purposes["review"] = f"verdict/{wrong[-1]['number']}"
    new["answers"] = {purposes.get(purpose, purpose): value for purpose, value in new["answers"].items()}
    for prompt in new["prompts"]:
        prompt["purpose"] = purposes.get(prompt["purpose"], prompt["purpose"])


def state(old: Json, game: str, lost_seals: Iterable[str] = ()) -> str:
    new = worded({key: value for key, value in old.items() if key not in ("format", "banked", "backlog", "told")}, game)
    if "script" in new:
        seals = [*new["script"]["seals"], *lost_seals]
        new["posted_seals"] = {hashlib.sha256("".join(one.split()).encode()).hexdigest(): one for one in seals}
        new["clues"] = [clue | {"salt": new["salt"]} for clue in new["clues"]]
        new["given_clues"] = {clue["riddle"]: clue for clue in new["clues"]}
        _fate(new)
    actions = {party["id"]: party["order"]["action"] for party in new.get("parties", ())}
    for case in new.get("cases", ()):
        if case["party"]:
            case |= {"key": case["party"], "action": actions.get(case["party"])}
    return dump(new)


def _notice(old: Json, game: str) -> Json:
    text = old["text"]
    if old["prompts"]:
        text = {"key": "core.lines", "facts": {"lines": text["facts"]["lines"][: -len(old["prompts"])]}}
    kind = "notice" if old["prompts"] else old["kind"]
    return {
        "to": old["to"],
        "text": worded(text, game),
        "kind": kind,
        "day": old["day"],
        "passing": text["key"] in _PASSING,
    }


def _given(old: Json, game: str) -> Json:
    """Its text has never been read as data, so it will be read when it is next played."""
    given: Json = old["input"] | {"halt": old["halted_at"], "vetted": True}
    given["verb"] = _RENAMED_VERBS.get((given["actor"], given["verb"]), given["verb"])
    if given["verb"] == "rewound":
        resumption = worded(json.loads(given["text"]), game)
        del resumption["numbers"]
        given["text"] = dump(resumption | {"attendance": {}})
    if given["verb"] == "choose" and old["answered"]:
        # Its number was one of that release's, which ran on from question to question.
        given["meaning"] = json.dumps(next(iter(old["answered"].items())), ensure_ascii=False, separators=(",", ":"))
    return given


def record(row: Row, game: str) -> Json:
    old, verb = row.old, row.given["verb"]
    lapse = [(one["to"], one["text"]["key"]) for one in old["notices"]] == [(row.given["actor"], "gm.lapsed")]
    return {
        "input": _given(old, game),
        "override": row.override,
        "pace": row.given["actor"] in ("gm", "clock") and not (row.override or verb in _ST_ORDERS),
        "position": old["position"],
        "scenes": [one for one in old["during"] if one.startswith("battle/") and verb == "seal"],
        "settled": dict.fromkeys(old["answered"]) if verb == "expire" else old["answered"],
        "notices": [_notice(one, game) for one in old["notices"]],
        "receipts": worded(old["receipts"], game),
        "lapsed": lapse and old["replayed"] and not old["answered"],
    }


def _facts_of(key: str, document: Any) -> Iterator[Json]:
    if isinstance(document, dict) and document.get("key") == key:
        yield document["facts"]
    elif isinstance(document, dict | list):
        for part in document.values() if isinstance(document, dict) else document:
            yield from _facts_of(key, part)


def verdict(row: Row, present: Json) -> str | None:
    """The meaning of a Fate answer that stands: the verdict that the group heard, by that release's comparison."""
    if not row.live or row.given["verb"] != "answer" or "script" not in present:
        return None
    day = row.old["position"][0]
    for heard in _facts_of("vof.riddle.answered", row.old["notices"]):
        for riddle in present["script"]["riddles"][day - 1 : day]:
            return json.dumps(
                ["right" if heard["right"] else "wrong", heard["text"], riddle["answers"]], ensure_ascii=False
            )
    return None


def swept_away(rows: Sequence[Row]) -> dict[Row, list[str]]:
    """The open questions that each cut-off gave their defaults, which format 1 did not note."""
    swept: dict[Row, list[str]] = {}
    unanswered: list[str] = []
    for row in rows:
        given = row.given
        at_once = (
            given["actor"] == "gm" and given["verb"] in ("deadline", "close") and given["text"] in ("", "现在", "立刻")
        )
        closes_orders = given["verb"] == "deadline" and not row.old["position"][1]
        if given["verb"] == "rush" or (at_once and not closes_orders):
            swept[row], unanswered = unanswered, []
        unanswered = [key for key in unanswered if key not in row.old["answered"]]
        unanswered += [key for notice in row.old["notices"] for key in notice["prompts"]]
    return swept


def waiting(old_state: Json, earlier: Sequence[Row]) -> list[Row]:
    """The rows of the orders in a state's backlog and of the answers in its bank, oldest first."""
    wanted, banked = [one["input"] for one in old_state["backlog"]], set(old_state["banked"])
    found = []
    for row in reversed(earlier):
        if row.old["replayed"] and (row.given in wanted or not banked.isdisjoint(row.old["answered"])):
            found.append(row)
            banked -= row.old["answered"].keys()
            wanted = [one for one in wanted if one != row.given]
    return found[::-1]


def overtaking(row: Row, rows: Sequence[Row]) -> list[Row]:
    """What the author of a waiting preset has set since. It is to be played again after it, so that it stands."""
    given = row.given
    newer = [one for one in rows if one.id > row.id and one.live and not one.old["replayed"]]
    same = [one for one in newer if (one.given["actor"], one.given["verb"]) == (given["actor"], given["verb"])]
    if given["verb"] == "order":
        return [one for one in same if one.old["position"] == row.old["position"] and not one.old["answered"]]
    return same if given["verb"] in _STANDING_VERBS else []


def in_played_order(rows: Sequence[Row]) -> list[Row]:
    """Format 1 recorded a kept input where the rewind put it aside. Format 2 has it where it was played."""
    ordered: list[Row] = []
    landing: list[int] | None = None
    early: set[Row] = set()
    for row in reversed(rows):
        if row.live and row.given["verb"] == "rewound" and not row.old["replayed"]:
            landing = row.old["position"]
        elif row.live and row.old["replayed"] and landing and row.old["position"] > landing:
            by_a_player = row.given["actor"] not in ("gm", "clock") and row.given["verb"] not in (
                "take_back",
                "take_over",
            )
            early |= {row} if by_a_player or row.old["answered"] else set()
    aside: list[Row] = []
    for row in rows:
        if row in early:
            aside.append(row)
            continue
        if row.live and not row.old["replayed"] and row.given["verb"] != "rewound":
            ordered += [one for one in aside if one.old["position"] <= row.old["position"]]
            aside = [one for one in aside if one.old["position"] > row.old["position"]]
        ordered.append(row)
    return ordered + aside


def told(old_state: Json, retired: Sequence[Json]) -> list[Json]:
    """`retired` are the notices, in format 2, that the last rewind left behind."""
    entries = []
    for to, day in dict.fromkeys((one["to"], one["day"]) for one in old_state["told"]):
        sent = [one for one in retired if (one["to"], one["day"]) == (to, day)]
        times = Counter(line.strip() for one in sent for line in one["text"]["words"].splitlines())
        lines = [one["line"] for one in old_state["told"] if (one["to"], one["day"], one["stands"]) == (to, day, False)]
        text = {"key": "core.lines", "facts": {"lines": [one["text"] for one in sent]}, "words": "\n".join(lines)}
        kind = "report" if any(one["kind"] == "report" for one in sent) else "notice"
        notice = {"to": to, "day": day, "kind": kind, "text": text}
        entries.append({"notice": notice, "unsaid": [line for line in lines for _ in range(times[line] or 1)]})
    return entries
