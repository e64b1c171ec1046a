"""A verb, declared once: what it does, how it is typed, what a rewind makes of it, and its form on a page.

    @verb("bid", for_player("出价", usage="<数目>", help="…", example=".出价 3", topic="拍卖"), rewind="dated")
    @reads(_read_bid, needs=require_running)
    def bid(turn: AuctionTurn, amount: int) -> None: ...

A game's verbs are found in the modules of its package, so nothing else lists them.
"""

import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from typing import Any, Generic, Literal, Protocol, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter

from rules.core.forms import Field, Form, plain_form
from rules.core.syntax import Syntax


class Seeing(Protocol):
    @property
    def seen(self) -> Any: ...


T = TypeVar("T", bound=Seeing)
M = TypeVar("M")

# A reader returns None for a command that only asks to see something.
NOTHING_MEANT = "null"

RewindPolicy = Literal[
    # It is played again where it stood.
    "in_place",
    # It is meant for one day, as that day's orders are, and is never applied to another.
    "dated",
    # Dated, and decides nothing once its day has closed. A rollback to that close has the GM see it at once.
    "late",
    # It sets something until further notice, as a preset does. The newest stands through any rewind.
    "standing",
    # If used during a scene, it is meant for that scene alone. See `Ruleset.scenes`.
    "scene",
    # It is about the table and not the story, as a day off is. No rewind takes it back or holds it up.
    "timeless",
]
DATED = ("dated", "late")


class DeclarationError(Exception):
    """A mistake in declaring a verb or a command. It stops the program as it loads."""


class Reading(Generic[T, M]):
    """A handler in two halves: reading what was typed, and doing what was meant.

    The meaning is stored with the input, and a replay runs the second half alone. So a parser may change at any time,
    and "2号" or "明天" still stand for the person and the date that they stood for when typed.
    """

    def __init__(
        self, read: Callable[[T, str], M], do: Callable[[T, M], None], needs: Callable[[T], object] | None = None
    ) -> None:
        self._read, self._do, self._needs = read, do, needs
        if "return" not in read.__annotations__:
            raise DeclarationError(f"{read.__qualname__} needs a return annotation, which is the stored form")

    @cached_property
    def _stored(self) -> TypeAdapter[Any]:
        return TypeAdapter(get_type_hints(self._read)["return"])

    def __call__(self, turn: T, text: str, meaning: str | None = None) -> str:
        """Returns the meaning as JSON. Given one, it leaves the text unread."""
        if self._needs:
            self._needs(turn)
        if meaning is None:
            meaning = self._stored.dump_json(self._read(turn.seen, text)).decode()
        self._do(turn, self.meant(meaning))
        return meaning

    def meant(self, meaning: str) -> Any:
        return self._stored.validate_json(meaning)


def reads(
    read: Callable[[T, str], M], *, needs: Callable[[T], object] | None = None
) -> Callable[[Callable[[T, M], None]], Reading[T, M]]:
    """`read` turns names into ids, and changes and rolls nothing. `needs` refuses a verb that is out of place.

    `read` is given `turn.seen`, and a rewind may change the game since, so the handler checks whatever must hold.
    A verb that takes nothing, or its whole text as it stands, needs no reader.
    """
    return lambda do: Reading(read, do, needs)


class _Looking(Reading[T, None]):
    pass


def looks(show: Callable[[T, str], None]) -> Reading[T, None]:
    """For a verb that only replies, which leaves a replay nothing to do."""
    return _Looking(show, lambda turn, meaning: None)


@dataclass(frozen=True, eq=False)
class Verb(Generic[T]):
    # Inputs are stored under it, so renaming it takes a migration.
    name: str
    # It either raises Refusal, or is carried out whole.
    handler: Callable[[T, str], object]
    # None for a verb that only the clock or the host gives.
    syntax: Syntax | None
    rewind: RewindPolicy
    # A GM who competes may not use it for a player, since even a refusal would tell a secret.
    guarded: bool
    # The fields of a plain form, or a function that gives the forms to offer now. None offers no form.
    form: Sequence[Field] | Callable[[T], Iterable[Form]] | None
    # For a dated verb that can be meant for days to come: the last of them, given its meaning.
    reaches: Callable[[Any], int] | None = None
    # By kind of subject, such as "person": the forms on the page of one, given its key, which may be anything.
    about: Mapping[str, Callable[[T, str], Iterable[Form]]] = field(default_factory=dict)
    # A game's own version of a shared verb keeps this, which tells it from a clash of names.
    lineage: object = field(default_factory=object)

    def __call__(self, turn: T, text: str = "", meaning: str | None = None) -> str | None:
        """Returns the meaning, if the verb has one apart from its text."""
        if isinstance(self.handler, Reading):
            return self.handler(turn, text, meaning)
        self.handler(turn, text)
        return None

    @property
    def only_looks(self) -> bool:
        return isinstance(self.handler, _Looking)

    def last_day(self, meaning: str | None) -> int:
        """0 if it is meant only for the day on which it was given."""
        if self.reaches and meaning not in (None, NOTHING_MEANT) and isinstance(self.handler, Reading):
            return self.reaches(self.handler.meant(str(meaning)))
        return 0

    def forms(self, turn: T) -> Iterable[Form]:
        if self.syntax is None or self.form is None:
            return ()
        return self.form(turn) if callable(self.form) else [plain_form(self.syntax, self.form, looks=self.only_looks)]


def verb(
    name: str,
    syntax: Syntax | None = None,
    *,
    rewind: RewindPolicy = "in_place",
    guarded: bool = False,
    form: Sequence[Field] | Callable[[Any], Iterable[Form]] | None = (),
    reaches: Callable[[Any], int] | None = None,
    about: Mapping[str, Callable[[Any, str], Iterable[Form]]] | None = None,
) -> Callable[[Callable[[T, str], object]], Verb[T]]:
    if rewind not in get_args(RewindPolicy):
        raise DeclarationError(f"{name}: no rewind policy is called {rewind!r}")
    return lambda handler: Verb(name, handler, syntax, rewind, guarded, form, reaches, about or {})


def instead_of(shared: Verb[Any]) -> Callable[[Callable[[T, str], object]], Verb[T]]:
    """A game's own handler for a verb that every game has.

    `dataclasses.replace` changes its form, and its syntax too unless a plugin lists it among the common `COMMANDS`.
    """
    return lambda handler: replace(shared, handler=handler)


def _declared_in(package: str) -> Iterator[Verb[Any]]:
    modules = pkgutil.walk_packages(getattr(import_module(package), "__path__", []), f"{package}.")
    for name in (package, *(module.name for module in modules)):
        yield from (value for value in vars(import_module(name)).values() if isinstance(value, Verb))


def collect(*packages: str) -> dict[str, Verb[Any]]:
    """By name. A later package may hold its own version of an earlier one's verb."""
    verbs: dict[str, Verb[Any]] = {}
    for package in packages:
        inherited = dict(verbs)
        for found in dict.fromkeys(_declared_in(package)):
            shared = inherited.get(found.name)
            if found is shared:
                continue
            if verbs.get(found.name) is not shared or (shared and shared.lineage is not found.lineage):
                raise DeclarationError(f"{package}: there is another verb called {found.name!r}")
            verbs[found.name] = found
    return verbs
