"""Simulated players who type real commands into a sandbox: for the demo, practice and end-to-end tests."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from bot.commands.call import Command, Registry
from bot.messages import shown_number
from bot.sandbox.chat import Line, Sandbox
from bot.store.games import Game
from bot.store.members import Member
from rules.core.model.state import Move
from rules.core.ruleset import AnyRuleset
from rules.core.syntax import Where, Who
from rules.core.text.notices import GROUP

NICKNAMES = ("阿青", "小满", "老白", "团子", "阿柚", "橙子", "木木", "小舟", "阿岚", "年糕", "星野", "豆包")
TYPING_TIME = timedelta(minutes=1)
# Far above any real game; reaching it is a bug in the simulated players.
MOST_STEPS = 20_000


class Stuck(Exception):
    """The game is not over, yet nobody has a move and no timer is set."""


@dataclass(frozen=True)
class ChatCommand:
    text: str
    in_group: bool


def _is_for_the_group(row: Command) -> bool:
    """A player's move that may be typed anywhere is a public one."""
    return row.where is Where.GROUP or (row.where is Where.ANYWHERE and row.who is Who.PLAYER)


def commands_for(
    registry: Registry, game: Game, member: Member, moves: Sequence[Move] | None = None
) -> list[ChatCommand]:
    """What a simulated player in this member's seat would type now. It answers no question before it is sent."""
    if not all(prompt.announced for prompt in game.state.prompts_for(member.seat)):
        return []
    commands = []
    for verb, text in game.ruleset.moves(game.state, game.pack, member.seat) if moves is None else moves:
        row = registry.command_for(verb, game.ruleset.id)
        argument = shown_number(int(text), member.lane) if verb == "choose" else text
        commands.append(ChatCommand(f".{row.name} {argument}".rstrip(), _is_for_the_group(row)))
    return commands


@dataclass
class Autoplay:
    """One game in a sandbox. Members who are not in `simulated` are left to whoever else types for them."""

    sandbox: Sandbox
    ruleset: AnyRuleset
    group: str = "群"
    gm: str = "GM"
    simulated: set[str] = field(default_factory=set)
    # While this holds, nobody simulated types anything.
    held: Callable[[Game], bool] = lambda game: False
    # Moves for a seat in place of its own, or None.
    staged: Callable[[Game, str], Sequence[Move] | None] = lambda game, seat: None

    @property
    def game(self) -> Game:
        return self.sandbox.game_in(self.group)

    def open(self, name: str = "", players: Sequence[str] | None = None) -> None:
        """Opens the game and signs up simulated players, by default a full table."""
        players = NICKNAMES[: self.ruleset.simulated_seats] if players is None else players
        self.simulated |= {self.gm, *players}
        self.sandbox.say(self.gm, f".开团 {self.ruleset.names[0]} {name}".rstrip(), self.group)
        for player in players:
            self.sandbox.say(player, ".报名", self.group)

    def start(self) -> None:
        """Lets everyone get ready, then starts."""
        self.settle()
        self.sandbox.say(self.gm, ".gm 开始")

    def play_round(self) -> bool:
        """Each simulated member types its moves once. False if that changed nothing."""
        game, changed = self.game, False
        for member in self.sandbox.members_of(game):
            if self.held(game):
                break
            if member.user_id not in self.simulated or member.seat in (GROUP, *game.state.automated):
                continue
            if game.state.stage == "ended":
                break
            if commands := commands_for(self.sandbox.host.registry, game, member, self.staged(game, member.seat)):
                for command in commands:
                    self.sandbox.say(member.user_id, command.text, self.group if command.in_group else None)
                self.sandbox.run_until(self.sandbox.now + TYPING_TIME)
                before, game = game, self.game
                changed |= game.document != before.document
        return changed

    def settle(self) -> None:
        """Plays until only a timer, or someone who is not simulated, can move the game on."""
        for _ in range(MOST_STEPS):
            if not self.play_round():
                return
        raise Stuck

    def wait(self) -> None:
        """Lets time pass until the next timer."""
        wake = self.sandbox.next_wake()
        if wake is None:
            raise Stuck
        self.sandbox.run_until(wake)

    def play(self, last_day: int) -> Iterator[Line]:
        """Plays to the end, or until `last_day` is over, and yields the whole chat as it happens."""
        told = 0
        for _ in range(MOST_STEPS):
            yield from self.sandbox.transcript[told:]
            told = len(self.sandbox.transcript)
            state = self.game.state
            if state.stage == "ended" or state.day > last_day:
                return
            if not self.play_round():
                self.wait()
        raise Stuck
