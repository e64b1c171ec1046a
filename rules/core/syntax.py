"""How a command is typed: its names, who may use it and where, and its help."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Any, Required, TypedDict, Unpack


class Where(Enum):
    GROUP = "群里"
    PRIVATE = "私聊"
    ANYWHERE = "群里或私聊"


class Who(Enum):
    # Needs no game.
    ANYONE = "任何人"
    # Anyone in the game's group, or any of its members in private.
    TABLE = "团内所有人"
    PLAYER = "玩家"
    GM = "GM"


# Whatever is given no place comes after all that has one.
LAST = 1000


@dataclass(frozen=True)
class Syntax:
    # The first is the standard form. A space in a name is optional when typed.
    names: tuple[str, ...]
    where: Where
    who: Who
    # The arguments, as `.帮助` shows them; empty if it takes none.
    usage: str
    help: str
    example: str
    # The heading that it stands under in `.帮助`.
    topic: str
    _: KW_ONLY
    # Among its game's commands, in `.帮助` and the reference.
    place: int = LAST
    # `.gm 撤销` can take it back.
    override: bool = False
    # It still answers once the game is over.
    after_end: bool = False
    # What must follow the name, in folded text, for the name to count.
    followed_by: str = ""
    # For a move whose result goes to the group: the message that acknowledges one typed in private.
    receipt: str = ""
    # The command that it stands for when 取消 follows it.
    opposite: str = ""
    # Dice bots have one of this name, so in a group it is theirs and brings no warning.
    borrowed: bool = False
    # Read back, it takes a plain 是: a 好 said in passing must not cost this much.
    grave: bool = False
    # All that it does is write to others, so it is refused while its game has much still to send.
    broadcast: bool = False
    # Its words may hold pictures, and this is an example of that.
    pictures: str = ""

    @property
    def name(self) -> str:
        return self.names[0]


class _Options(TypedDict, total=False):
    where: Where
    usage: str
    help: Required[str]
    example: str
    topic: Required[str]
    place: int
    override: bool
    after_end: bool
    followed_by: str
    receipt: str
    opposite: str
    grave: bool
    broadcast: bool
    pictures: str


def _syntax(who: Who, names: tuple[str, ...], options: _Options) -> Syntax:
    """Unless it says otherwise, a command is typed in private and takes no arguments."""
    usual: dict[str, Any] = {"where": Where.PRIVATE, "usage": "", "example": f".{names[0]}"}
    usual.update(options)
    return Syntax(names, who=who, **usual)


def for_player(*names: str, **options: Unpack[_Options]) -> Syntax:
    return _syntax(Who.PLAYER, names, options)


def for_table(*names: str, **options: Unpack[_Options]) -> Syntax:
    return _syntax(Who.TABLE, names, options)


def for_gm(*names: str, **options: Unpack[_Options]) -> Syntax:
    return _syntax(Who.GM, tuple(f"gm {name}" for name in names), options)
