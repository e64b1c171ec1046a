"""Many seven-master wars, quickly: a few are played up to their deadline, and copied with new seeds."""

import json
from datetime import timedelta

from sqlalchemy import insert, select

from bot.sandbox.autoplay import Autoplay
from bot.sandbox.chat import Sandbox
from bot.store import games, members, schema
from bot.store.database import open_database
from tests.support.chat import shanghai
from tests.support.napcat import ACCOUNT

MIDNIGHT = shanghai("2027-01-08 24:00")
EVE = MIDNIGHT - timedelta(minutes=1)


def in_battle(state):
    """A blow has been struck, and someone is being asked for the next."""
    return bool(state.prompts) and any(battle.round > 1 for battle in state.battles)


def simulated_war(seed, start, *house_rules):
    sandbox = Sandbox(start, seed)
    table = Autoplay(sandbox, sandbox.host.registry.rulesets["grail"])
    table.open("冬木")
    for rule in house_rules:
        sandbox.say(table.gm, f".gm 房规 {rule}")
    table.start()
    return table


def war_on_the_eve(seed, day):
    """A minute before MIDNIGHT ends its day, with every order in. No house rule puts off the work of that day."""
    start = MIDNIGHT - timedelta(days=2 * (day - 1), hours=14)
    table = simulated_war(seed, start, "审核 关", "静默时段 无")
    table.settle()
    while table.sandbox.next_wake() < EVE:
        table.wait()
        table.settle()
    assert table.sandbox.next_wake() == MIDNIGHT and table.game.state.day == day
    return table


def quiet_war(day):
    """Seven masters who keep scouting one another and never fight, with orders open for `day` at EVE."""
    start = EVE - timedelta(days=2 * (day - 1), hours=1)
    table = simulated_war("quiet", start, "审核 关", "回应时限 0")
    for player in table.simulated - {table.gm}:
        table.sandbox.say(player, ".预设 图书馆 侦察\n.撤回")
    table.sandbox.run_until(EVE)
    assert table.game.state.day == day, table.game.state.day
    return table


def copy_wars(url, tables, accounts=(ACCOUNT,)):
    """Each table becomes one game. Returns each game's players."""
    engine, players = open_database(url), []
    originals = {}
    with engine.begin() as db:
        for number, table in enumerate(tables, 1):
            if id(table) not in originals:
                game = table.game
                games.keep_pack(db, game.pack)
                with table.sandbox.host.engine.connect() as source:
                    row = source.execute(select(schema.games)).mappings().one()
                originals[id(table)] = dict(row), table.sandbox.members_of(game)
            row, seated = originals[id(table)]
            group = 100 * (1000 + number)
            state = json.dumps(json.loads(row["state"]) | {"seed": f"war-{number}"}, ensure_ascii=False)
            account = f"qq:{accounts[number % len(accounts)]}"
            copy = row | {"account": account, "group_id": f"qq:{group}", "live_group": f"qq:{group}", "state": state}
            del copy["id"]
            game_id = db.execute(insert(schema.games).returning(schema.games.c.id), copy).scalar_one()
            users = dict(enumerate(seated, group + 1))
            for user, member in users.items():
                members.add(db, game_id, f"qq:{user}", member.seat, member.nickname)
            players.append([user for user, member in users.items() if member.plays])
    engine.dispose()
    return players
