"""Whole games over the real WebSocket."""

from tests.support.many_wars import in_battle
from tests.support.qq_table import Table, closes_per_day, play_out


def test_a_war_is_played_to_its_end_with_a_kill_in_mid_battle(bot, qq):
    table = Table(qq, seats=7).open()
    restarts = []

    def kill_in_the_first_battle():
        if not restarts and in_battle((game := table.game).state):
            bot.kill()
            bot.start().inject("distrust_kept_states()")
            qq.connect()
            restarts.append(table.game.state.prompts == game.state.prompts)

    play_out(bot, [table], kill_in_the_first_battle)
    game = table.game
    assert restarts == [True]
    assert game.ruleset.result(game.state).by_the_rules
    qq.expect(table.group, f"骰子种子：{game.state.seed}")
    assert set(closes_per_day(bot)) == {1}
    assert "ERROR" not in bot.log


def test_one_process_runs_both_games_with_a_player_in_both(bot, qq):
    both = 42
    war = Table(qq, 1000, players=[both, 1002, 1003]).open("圣杯", "冬木")
    fate = Table(qq, 2000, players=[both, 2002, 2003]).open("命运", "钟楼")
    assert "哪个团" in qq.ask(both, ".建卡 林秋")
    qq.ask(both, ".切换 冬木", expecting="林秋")

    def typing_for(table, name):
        def type_(user, words, group):
            table.type_and_wait(user, f".切换 {name}\n{words}" if user == both and not group else words, group)

        return type_

    war.type, fate.type = typing_for(war, "冬木"), typing_for(fate, "钟楼")
    play_out(bot, [war, fate])
    for table in (war, fate):
        game = table.game
        assert game.ruleset.result(game.state).by_the_rules
        qq.expect(table.group, f"骰子种子：{game.state.seed}")
    for name, elsewhere in (("冬木", fate), ("钟楼", war)):
        assert any(name in message and "收件箱 #" in message for message in qq.heard(both))
        assert not any(name in message for message in qq.heard(elsewhere.group))
