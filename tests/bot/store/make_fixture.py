"""Writes a database with games left at every kind of moment, for later versions to open, and what each had said.

Run it with a release's own code, from a checkout of that release: `PYTHONPATH=. python <this file> <folder>/<commit>`.
"""

import json
import lzma
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.messages import render
from bot.sandbox.autoplay import Autoplay
from bot.sandbox.chat import Sandbox
from bot.store import backup, history
from bot.store.database import open_database
from rules.core.text.notices import say
from tests.support.chat import shanghai
from tests.support.many_wars import in_battle

START = shanghai("2027-01-04 10:00")


def gm(table, *commands):
    for command in commands:
        Sandbox.say(table.sandbox, table.gm, f".gm {command}")


def roll_back(table):
    gm(table, "回档 1 确认")


def roll_back_and_go_on(table):
    """A preset from day 3 waits behind a newer one, and the war stands on day 2 again."""
    player = f"{table.group}0"
    Sandbox.say(table.sandbox, player, ".预设 机场 侦察")
    gm(table, "回档 1 确认", "继续")
    while table.game.state.day == 1:
        gm(table, "发布" if table.game.state.period == "review" else "截止")
    Sandbox.say(table.sandbox, player, ".预设 教堂 侦察")


def retarget_and_roll_back(table):
    state = table.game.state
    gm(table, f"目标 {next(one.name for one in state.pcs if one.seat != state.script.target)}")
    assert len(table.game.state.script.seals) == 2
    roll_back(table)


def miss_narrowly(table):
    """An answer one character off uses up the last reply, which puts it to the ST."""
    state = table.game.state
    gm(table, "出题 小说", *(f"改 {sheet.name} DT 1" for sheet in state.pcs))
    Sandbox.say(table.sandbox, f"{table.group}0", f".答 {max(state.current.answers, key=len)}子", table.group)
    assert [prompt.purpose for prompt in table.game.state.prompts] == ["review"]


def leave_a_tactic(table):
    """It plays the turn at once, so format 1 stores its receipt."""
    seat = table.game.state.prompts[0].seat
    user = next(one.user_id for one in table.sandbox.members_of(table.game) if one.seat == seat)
    Sandbox.say(table.sandbox, user, ".战术 强攻")


def pc_on_turn(state):
    return state.phase == "battle" and state.prompts and state.prompts[0].seat != "gm" and state.battle.turns > 2


# By group: the rule set, the moment at which its game is stopped, and what is done to it there.
MOMENTS = {
    "圣杯报名": ("grail", lambda state: any(side.presets for side in state.sides.values()), None),
    "圣杯提问": ("grail", lambda state: state.day > 1 and state.prompts and not state.battles, None),
    "圣杯战斗": ("grail", in_battle, None),
    "圣杯审核": ("grail", lambda state: state.day == 2 and state.period == "review", None),
    "圣杯回档": ("grail", lambda state: state.day == 3 and state.period == "resolving", roll_back),
    "圣杯重算": ("grail", lambda state: state.day == 3 and state.period == "resolving", roll_back_and_go_on),
    "圣杯结束": ("grail", lambda state: state.stage == "ended", None),
    "命运报名": ("vof", lambda state: state.sheets, None),
    "命运提问": ("vof", lambda state: state.day == 2 and state.prompts, None),
    "命运审核": ("vof", lambda state: state.day == 1, miss_narrowly),
    "命运回档": ("vof", lambda state: state.day == 2 and state.phase == "pose", retarget_and_roll_back),
    "命运战斗": ("vof", pc_on_turn, leave_a_tactic),
    "命运结束": ("vof", lambda state: state.stage == "ended", None),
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


def as_it_reads(table):
    sandbox, game = table.sandbox, table.game
    with sandbox.host.engine.connect() as db:
        journal = [[line.entry.day, render(line.entry.text, game.name)] for line in history.lines_from(db, game.id)]
        chronicle = db.exec_driver_sql("SELECT text FROM chronicles WHERE game_id = ?", (game.id,)).scalar()
    reports, again = {}, render(say("lobby.report_again", text=""), game.name)
    for day in range(game.state.day + 1):
        heading, _, report = sandbox.say(table.gm, f".日报 {day}")[0].text.partition("\n")
        reports |= {day: report} if heading == again else {}
    return {"left_at": sandbox.now.timestamp(), "journal": journal, "reports": reports, "chronicle": chronicle}


def main(target):
    with TemporaryDirectory() as scratch:
        sandbox, read, parked = (
            StoppingSandbox(START, "fixture", open_database(f"sqlite:///{scratch}/zishi.db")),
            {},
            [],
        )
        for group, (ruleset, reached, then) in MOMENTS.items():
            sandbox.now = START
            table = Autoplay(sandbox, sandbox.host.registry.rulesets[ruleset], group, f"{group}GM")
            table.open(group, [f"{group}{seat}" for seat in range(4)])
            sandbox.wanted = lambda table=table, reached=reached: reached(table.game.state)
            try:
                table.start()
                list(table.play(30))
            except Reached:
                sandbox.wanted = None
            else:
                raise SystemExit(f"{group} never came about")
            if then:
                then(table)
            read[group] = as_it_reads(table)
            # Out of the sweep's reach, so that it stays as it is while the others are played.
            with sandbox.host.engine.begin() as db:
                parked += db.exec_driver_sql("SELECT wake_at, id FROM games WHERE wake_at IS NOT NULL").all()
                db.exec_driver_sql("UPDATE games SET wake_at = NULL")
        with sandbox.host.engine.begin() as db:
            db.exec_driver_sql("UPDATE games SET wake_at = ? WHERE id = ?", list(map(tuple, parked)))
        backup.take(sandbox.host.engine, Path(scratch, "copy.db"))
        Path(f"{target}.db.xz").write_bytes(lzma.compress(Path(scratch, "copy.db").read_bytes()))
        Path(f"{target}.json.xz").write_bytes(lzma.compress(json.dumps(read, ensure_ascii=False).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
