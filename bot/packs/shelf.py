"""The packs in the host's folder, and who may use each. Choosing a pack shows its secrets, so it is its owner's.

What lies in `packs` itself is the superusers'. What lies in `packs/@10001,10002` is those accounts', and what lies in
`packs/@所有人` is everybody's. All of this reads the disk, so a command does it as long work.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bot import identity
from bot.packs.faults import PackError
from bot.packs.files import SUFFIXES, printable, suffix, visible
from bot.packs.reading import Games, Read, read_path, ruleset_of
from rules.core.long_work import long_work
from rules.core.ruleset import AnyRuleset
from rules.core.text.notices import Refusal, Text, say
from rules.core.text.typed import excerpt, squash

EVERYBODY = "所有人"
_FOR_ALL = (EVERYBODY, "全体成员", "all")
# The faults whose words hold nothing of what a pack says. Its host may be about to play it.
_QUOTING_NOTHING = (
    *("pack.no_files", "pack.unreadable", "pack.encoding", "pack.newer", "pack.which_game"),
    *("pack.too_large", "pack.too_much", "pack.too_deep", "file.unreadable", "file.too_large", "sheet.too_much"),
)


@dataclass(frozen=True)
class _Shelved:
    path: Path
    # The accounts in its folder's name; None in `packs` itself.
    owners: list[str] | None
    name: str


def _within(folder: Path) -> list[Path]:
    try:
        return [path for path in visible(folder) if path.is_dir() or (path.is_file() and suffix(path.name) in SUFFIXES)]
    except OSError:
        return []


def _named(paths: list[Path], owners: list[str] | None) -> Iterator[_Shelved]:
    """A zip or a sheet keeps its suffix beside another pack of its name, such as the folder unzipped from it."""
    stems = [path.name if path.is_dir() else path.stem for path in paths]
    for path, stem in zip(paths, stems, strict=True):
        short = stems.count(stem) == 1 or suffix(path.name) == ".toml"
        yield _Shelved(path, owners, printable(stem if short else path.name))


def _shelved(home: Path | None) -> Iterator[_Shelved]:
    unshared = []
    for path in _within(home / "packs") if home else ():
        name = unicodedata.normalize("NFKC", path.name)
        if name.startswith("@") and path.is_dir():
            # No folder's name may hold a colon on Windows.
            owners = [one.lstrip("@").replace("=", ":", 1) for one in re.findall(r"[^\s,;、]+", name)]
            yield from _named(_within(path), owners)
        else:
            unshared.append(path)
    yield from _named(unshared, None)


def holds_packs(folder: Path) -> bool:
    """Each file in it is a whole pack, and not a part of one."""
    return folder.name == "packs" or folder.name.startswith(("@", "＠"))


def folder_for(user_id: str) -> str:
    return "@" + identity.short(user_id).replace(":", "=", 1)


def _as_named(name: str) -> str:
    return squash(name).strip("《》")


@dataclass(frozen=True)
class Shelf:
    """As one user sees it: another's pack reads like one that does not exist."""

    home: Path | None
    games: Games
    user_id: str
    superuser: bool

    def _packs(self) -> dict[str, Path]:
        """By name. Of two alike, the user's own is meant."""
        own, common = {}, {}
        for one in _shelved(self.home):
            if self.superuser if one.owners is None else identity.is_listed(self.user_id, one.owners):
                own[one.name] = one.path
            elif any(squash(owner) in _FOR_ALL for owner in one.owners or ()):
                common[one.name] = one.path
        return common | own

    def names(self, ruleset: AnyRuleset) -> list[str]:
        """Those for this game. One too broken to tell is listed too, so that choosing it shows the fault."""

        def fits(path: Path) -> bool:
            try:
                return ruleset_of(path, self.games) is ruleset
            except PackError:
                return True

        return long_work(
            ("pack names", ruleset.id), lambda: [name for name, path in self._packs().items() if fits(path)]
        )

    def load(self, ruleset: AnyRuleset, name: str) -> Read | None:
        """`name` is only compared with the listing, never made into a path. Raises Refusal if the pack is faulty."""

        def work() -> Read | None:
            packs = self._packs()
            alike = [one for one in packs if _as_named(name) in (_as_named(one), _as_named(packs[one].name))]
            found = [name] if name in packs else alike
            if len(found) != 1:
                return None
            path = packs[found[0]]
            try:
                return read_path(path, self.games, ruleset, named_from=path.parent)
            except PackError as error:
                raise Refusal("pack.refused", name=excerpt(name), faults=error.text) from None

        return long_work(("pack", ruleset.id, name), work)

    def how_to_get(self) -> Text:
        openid = identity.shown(self.user_id) != identity.bare(self.user_id)
        return say("pack.how_to_get", folder="" if openid else folder_for(self.user_id))


@dataclass(frozen=True)
class Sound:
    name: str
    ruleset: AnyRuleset
    # None in `packs` itself.
    owners: list[str] | None


@dataclass(frozen=True)
class Survey:
    # Each faulty pack, with its fault if that can be told without quoting it.
    faulty: list[tuple[Path, Text | None]]
    sound: list[Sound]

    @property
    def unshared(self) -> list[str]:
        return [one.name for one in self.sound if one.owners is None]


def survey(home: Path, games: Games) -> Survey:
    found = Survey([], [])
    for one in _shelved(home):
        try:
            read = read_path(one.path, games, named_from=one.path.parent)
        except PackError as error:
            first = error.faults[0]
            found.faulty.append((one.path, first if first.key in _QUOTING_NOTHING else None))
        except Exception:
            # Not even a fault of ours in checking it may keep every game from running.
            found.faulty.append((one.path, None))
        else:
            found.sound.append(Sound(one.name, read.ruleset, one.owners))
    return found
