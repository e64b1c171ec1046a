"""Writes a database with games in mid-play, for later versions to open: `python -m tests.store.make_fixture FILE`."""

import lzma
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.autoplay import Autoplay
from bot.chat import Incoming
from bot.sandbox import ACCOUNT, Sandbox, qualified
from bot.store import backup
from tests.chat import shanghai
from tests.wars import in_battle

# By group: the rule set, and the moment at which its game is left.
MOMENTS = {
    "报名中": ("grail", lambda state: any(side.presets for side in state.sides.values())),
    "待提交": ("grail", lambda state: state.day == 2),
    "待回答": ("grail", lambda state: state.prompts and not state.battles),
    "战斗中": ("grail", in_battle),
    "已结束": ("vof", lambda state: state.stage == "ended"),
    "解谜中": ("vof", lambda state: state.stage == "running" and state.riddle),
    "对战中": ("vof", lambda state: state.phase == "battle" and state.prompts),
}


class Reached(Exception):
    pass


class StoppingSandbox(Sandbox):
    """Stops at the first message after which a game is as wanted."""

    wanted = None

    def say(self, *arguments, **options):
        lines = super().say(*arguments, **options)
        if self.wanted and self.wanted():
            raise Reached
        return lines


def main(target):
    with TemporaryDirectory() as scratch:
        sandbox = StoppingSandbox(shanghai("2027-01-04 10:00"), "fixture", f"sqlite:///{scratch}/zishi.db")
        for group, (ruleset, reached) in MOMENTS.items():
            sandbox.wanted = None
            table = Autoplay(sandbox, sandbox.host.registry.rulesets[ruleset], group, f"{group}GM")
            table.open(group, [f"{group}{seat}" for seat in range(4)])
            sandbox.wanted = lambda table=table, reached=reached: reached(table.game.state)
            try:
                table.start()
                list(table.play(30))
            except Reached:
                # Out of the sweep's reach, so that it stays as it is while the others are played.
                with sandbox.host.engine.begin() as db:
                    db.exec_driver_sql("CREATE TEMP TABLE IF NOT EXISTS parked (id, wake_at)")
                    db.exec_driver_sql("INSERT INTO parked SELECT id, wake_at FROM games WHERE wake_at IS NOT NULL")
                    db.exec_driver_sql("UPDATE games SET wake_at = NULL")
            else:
                raise SystemExit(f"{group} never came about")
        with sandbox.host.engine.begin() as db:
            db.exec_driver_sql("UPDATE games SET wake_at = (SELECT wake_at FROM parked WHERE parked.id = games.id)")
        # A receipt that is still in the outbox.
        sandbox.host.receive(Incoming(ACCOUNT, qualified("待提交0"), None, ".进度", sandbox.now, "an event"))
        backup.take(sandbox.host.engine, Path(scratch, "copy.db"))
        with target.open("xb") as file:
            file.write(lzma.compress(Path(scratch, "copy.db").read_bytes()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
