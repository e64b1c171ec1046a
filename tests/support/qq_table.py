"""A group that plays against the real process."""

from bot.sandbox.autoplay import commands_for
from rules.core.text.notices import GROUP
from tests.support.said import said, says

NAMES = ("林秋", "沈夜", "白鹭", "苏晚", "江临", "顾南", "陆离")


def recorded(text, **facts):
    """It holds the receipt for an order."""
    return says(text, "grail.receipt", heading="recorded", **facts)


def totals(*messages):
    """What each `.r` in them came to."""
    return [total for text in messages for result in said(text, "dice.result") for _, total in result["rolls"]]


class Table:
    """The group's number gives its people theirs: the GM has the next, and the players those after."""

    def __init__(self, qq, group=1000, seats=2, players=None):
        self.qq = qq
        self.group = group
        self.gm = group + 1
        self.players = players or [group + 2 + seat for seat in range(seats)]
        # Can be replaced, to send with faults.
        self.type = self.type_and_wait

    @property
    def game(self):
        return self.qq.bot.game_in(self.qq.group_id(self.group))

    @property
    def over(self):
        return self.game.state.stage == "ended"

    def type_and_wait(self, user, words, group=None):
        self.qq.say(user, words, group)
        self.qq.flush()

    def open(self, ruleset="圣杯", name="冬木"):
        self.type_and_wait(self.gm, f".开团 {ruleset} {name}", self.group)
        for player in self.players:
            self.type_and_wait(player, ".报名", self.group)
        return self

    def start_grail(self, name="冬木", **house):
        """By hand, with nothing to hold a day up: the first deadline is the coming midnight."""
        self.open("圣杯", name)
        for player, character in zip(self.players, NAMES, strict=False):
            self.type_and_wait(player, f".建卡 {character}\n.预设 图书馆 侦察")
        rules = {"审核": "关", "回应时限": 0} | house
        self.type_and_wait(self.gm, "".join(f".gm 房规 {rule} {value}\n" for rule, value in rules.items()) + ".gm 开始")
        assert self.game.state.stage == "running", self.qq.heard(self.gm)
        self.qq.bot.settle()
        return self

    def read_mail(self, game, member):
        """The game, once this member has seen what they are asked. Here that is taken for granted."""
        return game

    def play_round(self):
        """Each member types what a simulated player would. False if that changed nothing."""
        bot = self.qq.bot
        game = self.game
        before = game.document
        for member in bot.members_of(game):
            if game.state.stage == "ended" or member.seat in (GROUP, *game.state.automated):
                continue
            game = self.read_mail(game, member)
            if commands := commands_for(bot.host.registry, game, member):
                for command in commands:
                    user = self.qq.user_of(member.user_id)
                    self.type(user, command.text, self.group if command.in_group else None)
                game = self.game
        if game.state.stage == "lobby" and game.document == before:
            self.type(self.gm, ".gm 开始", None)
            game = self.game
        return game.document != before


def play_out(bot, tables, between=lambda: None, wait=None):
    """Plays every table to its end. `between` runs after each round."""
    for _ in range(5000):
        if not (live := [table for table in tables if not table.over]):
            return
        moved = [table.play_round() for table in live]
        between()
        if not any(moved):
            (wait or bot.pass_time)(max(bot.next_timer(), bot.now.timestamp()))
    raise AssertionError("the games never end")


def closes_per_day(bot):
    """How often each day of each game was closed."""
    closes = bot.sql("SELECT count(*) FROM checkpoints WHERE kind = 'close' GROUP BY game_id, day")
    return [count for (count,) in closes]
