"""A third game, as small as can be, for trying the host's own GM commands apart from any real rules.

Each day everyone names a house. At the close each tries its lock (50%), and whoever gets in picks gold or wine.
"""

from datetime import datetime, timedelta

from bot.commands.call import Command, Registry
from bot.commands.registry import load_registry
from bot.commands.table import CommandTable
from rules.core import lifecycle, prompts
from rules.core.model.house import COMMON_HOUSE_RULES
from rules.core.model.pack import Pack
from rules.core.model.state import Alarm, Choice, GameState, Move
from rules.core.ruleset import Result, Ruleset
from rules.core.syntax import Where, Who
from rules.core.text.notices import GROUP, Refusal, say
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


def join(turn, nickname):
    turn.state.names[nickname] = turn.actor
    turn.state.gold[turn.actor] = 0


def open_day(turn):
    state = turn.state
    state.day, state.stage, state.step, state.orders = state.day + 1, "running", "open", {}
    state.deadline = turn.now + timedelta(hours=24)
    turn.checkpoint("open")


def order(turn, house):
    if turn.state.step != "open" or turn.state.gold[turn.actor] < 0:
        raise Refusal("core.text", text="现在不能行动")
    turn.state.orders[turn.actor] = house
    turn.reply(words(f"已记录：第{turn.state.day}天 {house}"))


def close(turn, text):
    if turn.state.step == "open":
        turn.state.step = "locks"
        turn.checkpoint("close")


def edit(turn, text):
    name, amount = text.split()
    turn.state.gold[turn.state.names[name]] = int(amount)
    turn.log(words(f"{name} 的金币改为 {amount}"))
    turn.reply(words("已修改"))


class Heist(Ruleset):
    id = title = "heist"
    names = ("夜盗",)
    state_type, pack_type = State, Pack
    house_rules = COMMON_HOUSE_RULES
    dated_verbs = ("order",)
    verbs = {"join": join, "start": lambda turn, text: open_day(turn), "order": order, "close": close, "edit": edit}
    competing = False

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
        return answers or ([Move("order", "银行")] if state.step == "open" and seat not in state.orders else [])

    def conclude(self, turn):
        return [words("天亮了")]

    def result(self, state):
        return Result(True, state.day, [])

    def gm_competes(self, state):
        return self.competing


def start_heist(monkeypatch, *, competing=False, **options):
    """甲 and 乙 on day 1, under a GM called 主持."""
    rules = Heist()
    rules.competing = competing
    rows = [
        Command(("行动",), Where.PRIVATE, Who.PLAYER, "<房子>", "", "", "", verb="order"),
        Command(("gm 截止",), Where.PRIVATE, Who.GM, "", "", "", "", verb="close"),
        *(row for row in load_registry().table.commands if row.ruleset is None),
    ]
    monkeypatch.setattr("plugins.lobby.seating.starter_pack", lambda ruleset: Pack(name="heist"))
    chat = Chat(**options)
    chat.host.registry = Registry(CommandTable(rows), {"heist": rules})
    chat.group("主持", ".开团 夜盗 夜")
    for player in "甲乙":
        chat.group(player, ".报名")
    chat.private("主持", ".gm 开始")
    return chat
