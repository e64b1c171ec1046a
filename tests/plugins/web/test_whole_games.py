"""Games played to their end on pages alone, with every player's every page read for secrets on the way."""

from bot.sandbox.autoplay import commands_for
from tests.support.said import says
from tests.support.site import Site, words

PLAYER_TABS = ("act", "plans", "people", "mail", "sheet", "board", "group", "help")


def play(site, pages, check):
    """Each person types what a simulated player would. `check` gets the game, a seat and all that its pages hold."""
    ((group,),) = site.sql("SELECT group_id FROM games ORDER BY id DESC LIMIT 1")
    people = [(member, pages[member.nickname]) for member in site.members_of(site.game_in(group))]
    for _ in range(500):
        before = site.game_in(group).document
        for member, page in people:
            game = site.game_in(group)
            if game.state.stage == "ended":
                return game
            if member.plays:
                check(game, member.seat, "".join(page.get(tab=tab).text for tab in PLAYER_TABS))
            for command in commands_for(site.host.registry, game, member):
                page.type(command.text)
        site.settle()
        if site.game_in(group).document == before:
            site.pass_time(max(site.next_timer(), site.now.timestamp()))
    raise AssertionError("the game never ends")


def by_nickname(gm, *players):
    return {"老周": gm} | {f"玩家{number}": player for number, player in enumerate(players, 1)}


def test_a_grail_war_shows_no_player_a_secret_of_another_side(site):
    gm, *players = site.start_game(names=("甲子", "乙丑", "丙寅"))
    gm.type(".gm 房规 最终日 4\n.gm 开战 甲子 乙丑 码头")
    for player, name in zip(players, ("甲子", "乙丑", "丙寅"), strict=True):
        player.type(f".背景 身世{name}\n.预设 教堂 部署 密谋{name}\n.问 疑问{name}")
    hidden, guessed = set(), set()

    def check(game, seat, html):
        state = game.state
        # A name that a player has typed is theirs to see, right or wrong.
        side = state.sides[seat]
        guessed.update((seat, name) for _, name in side.guesses)
        guessed.update((seat, name) for known in side.known.values() for name in known.ruled_out)
        assert f"身世{state.units[seat].name}" in html and state.seed not in html
        for unit in state.units.values():
            if seat not in (unit.side, unit.id.partition(":")[0]):
                assert not any(secret + unit.name in html for secret in ("身世", "密谋", "疑问"))
                if not ((known := side.known.get(unit.id)) and known.confirmed):
                    assert unit.name not in html or (seat, unit.name) in guessed
                    hidden.add(unit.kind)

    play(site, by_nickname(gm, *players), check)
    assert hidden >= {"master", "servant"}
    chronicle = gm.get(get="chronicle.html")
    assert "密谋甲子" in words(chronicle)
    assert not any(outside in chronicle.text for outside in ("://", "src=", "<link", "<script", "url("))
    assert players[0].get(get="chronicle.html").status_code == 404


def test_a_game_of_fate_shows_no_player_an_answer_before_its_time(site):
    gm = site.open("vof")
    players = [gm.invite().claim(f"玩家{number}") for number in (1, 2)]
    for player, name in zip(players, ("甲子", "乙丑"), strict=True):
        player.type(f".建卡 {name}")
    gm.type(".gm 谜题 有脚不走路 | 太师椅 | 目标惯用左手\n.gm 使魔 1\n.gm 开始\n.gm 出题 小说")
    assert "太师椅" in gm.read("overview") + gm.read("mail") + gm.type(".gm 剧本")
    seen = "".join(player.get(tab=tab).text for player in players for tab in PLAYER_TABS)
    assert "有脚不走路" in seen and "太师椅" not in seen and "惯用左手" not in seen

    assert "目标惯用左手" in players[0].type("答 太师椅")

    def check(game, seat, html):
        assert game.state.seed not in html

    play(site, by_nickname(gm, *players), check)
    assert says(players[1].read("group"), "vof.script.revealed")


def test_links_and_an_invitation_outlive_a_restart_and_the_day_closes_with_no_chat_account(tmp_path, database_url):
    with Site(tmp_path, database_url) as site:
        site.seed("restart")
        gm, lin, _ = site.start_game()
        gm.type(".gm 房规 审核 关\n.gm 房规 回应时限 0")
        invitation = gm.invite("旁观")
        lin.type(".行动 码头 部署 埋下怀表")
        site.kill()
        site.start()
        site.pass_time("2027-01-04 21:00")
        assert says(gm.read("group"), "grail.reminder_public", day=1)
        site.pass_time("2027-01-04 24:00")
        assert says(lin.read("mail"), "grail.sets_out", spot="港区·码头", action="部署")
        assert says(invitation.claim("路人").read(), "grail.public_report", day=1)
