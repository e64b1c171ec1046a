"""A whole third game and its plugin, as small as can be. It shows what a game must supply, and what it gets for free.

Each day everyone names a house. At the close each tries its lock (50%), and whoever gets in picks gold or wine.
A real game keeps its words in data/messages/.
"""

from datetime import datetime, timedelta
from types import SimpleNamespace

from bot.commands.registry import gather, own_plugins
from rules.core import lifecycle, prompts
from rules.core.gm import editing
from rules.core.model.pack import Pack
from rules.core.model.state import Alarm, Choice, GameState, Move
from rules.core.ruleset import Result, Ruleset
from rules.core.syntax import for_player
from rules.core.text.notices import GROUP, Refusal, say
from rules.core.verbs import instead_of, verb
from tests.support.chat import Chat

STAGES = ("open", "locks", "loot")


def words(text):
    return say("core.text", text=text)


class State(GameState):
    names: dict[str, str] = {}
    gold: dict[str, int] = {}
    orders: dict[str, str] = {}
    step: str = "open"
    deadline: datetime | None = None


def open_day(turn):
    state = turn.state
    state.day, state.stage, state.step, state.orders = state.day + 1, "running", "open", {}
    state.deadline = turn.now + timedelta(hours=24)
    turn.checkpoint("open")


@verb(
    "order", for_player("行动", usage="<房子>", help="今晚去哪一家", example=".行动 银行", topic="夜盗"), rewind="dated"
)
def order(turn, house):
    if turn.state.step != "open" or turn.state.gold[turn.actor] < 0:
        raise Refusal("core.text", text="现在不能行动")
    turn.state.orders[turn.actor] = house
    turn.reply(words(f"已记录：第{turn.state.day}天 {house}"))


@verb("close")
def close(turn, text):
    if turn.state.step == "open":
        turn.state.step = "locks"
        turn.checkpoint("close")


@instead_of(editing.edit)
def edit(turn, text):
    name, _, amount = text.partition(" ")
    if name not in turn.state.names or not amount.lstrip("-").isdigit():
        raise Refusal("core.text", text="例：.gm 改 甲 3")
    turn.state.gold[turn.state.names[name]] = int(amount)
    turn.log(words(f"{name} 的金币改为 {amount}"))
    turn.reply(words("已修改"))


class Heist(Ruleset):
    id = title = "heist"
    names = ("夜盗",)
    state_type, pack_type = State, Pack
    package = __name__
    simulated_seats = 2
    competing = False

    def join(self, turn, nickname):
        turn.state.names[nickname] = turn.actor
        turn.state.gold[turn.actor] = 0
        turn.reply(words(f"{nickname} 入伙了"))

    def leave(self, turn):
        turn.state.names = {name: seat for name, seat in turn.state.names.items() if seat != turn.actor}
        del turn.state.gold[turn.actor]

    def start(self, turn):
        open_day(turn)
        turn.reply(words("天黑了"))

    def advance(self, turn):
        state = turn.state
        if state.step == "locks":
            state.step = "loot"
            for name, seat in state.names.items():
                if seat in state.orders and turn.check(f"{state.day}/{name}", words(f"{name} 开锁"), 50):
                    gold, wine = (Choice(value=word, label=words(word)) for word in ("金币", "酒"))
                    prompts.ask(turn, seat, f"{state.day}/{seat}", words("拿什么？"), [gold, wine], wine)
        if state.step == "loot" and not state.prompts:
            for seat in state.gold:
                loot = state.answers.pop(f"{state.day}/{seat}", "空手")
                state.gold[seat] += loot == "金币"
                lines = [
                    f"第{state.day}天 {state.orders.get(seat, '在家')}",
                    f"收获：{loot}",
                    f"金币 {state.gold[seat]}",
                ]
                turn.tell(seat, words("\n".join(lines)), "report")
            turn.tell(GROUP, words(f"第{state.day}天过去了"), "report")
            if max(state.gold.values()) >= 10:
                lifecycle.finish(turn)
            else:
                open_day(turn)

    def alarms(self, state):
        return [Alarm(state.deadline, "close")] if state.step == "open" and state.deadline else []

    def thaw(self, turn, since, cause):
        turn.state.deadline = turn.clock.thawed(turn.state.deadline, since, turn.now)

    def position(self, state):
        return state.day, STAGES.index(state.step)

    def characters(self, state):
        return state.names

    def moves(self, state, pack, seat):
        answers = [Move("choose", str(prompt.choices[0].number)) for prompt in state.prompts_for(seat)]
        ordering = state.stage == "running" and seat in state.gold and seat not in state.orders
        return answers or ([Move("order", "银行")] if state.step == "open" and ordering else [])

    def conclude(self, turn):
        return [words("天亮了")]

    def result(self, state):
        return Result(True, state.day, [])

    # The rest is optional.

    def deadline(self, state):
        return state.deadline

    def move_deadline(self, turn, moment):
        turn.state.deadline = moment
        turn.acknowledge(words(f"截止：{turn.clock.stamp(moment)}"))

    def stop_waiting(self, turn):
        turn.reply(words("不等了"))
        close(turn)

    def gm_competes(self, state):
        return self.competing


def heist_lobby(rules=None, **options):
    """甲 and 乙 have signed up, under a GM called 主持."""
    plugin = SimpleNamespace(RULESET=rules or Heist())
    chat = Chat(registry=gather([*own_plugins(), plugin]), **options)
    chat.group("主持", ".开团 夜盗 夜")
    for player in "甲乙":
        chat.group(player, ".报名")
    return chat


def start_heist(*, competing=False, **options):
    rules = Heist()
    rules.competing = competing
    chat = heist_lobby(rules, **options)
    chat.private("主持", ".gm 开始")
    return chat
