"""What becomes of pictures and files in a game. tests/e2e/test_files.py has how they are fetched and sent."""

from concurrent.futures import Future
from pathlib import Path

import pytest

from bot.chat import Attachment, Fetched, Incoming
from bot.chronicle import sealing
from bot.commands.attachments import MOST_ANSWERED
from bot.delivery.parts import PART_LENGTH, Worded, split_parts
from bot.games import pictures
from bot.sandbox.chat import ACCOUNT, qualified
from bot.store import pictures as stored
from rules.core.text.pictures import MARK, reference, shown, tokens_in
from rules.vof.setup.seals import seal_hash
from tests.sentences import scenes
from tests.support import plain_war
from tests.support.chat import GROUP, Chat, Heard
from tests.support.fate import ST, Table
from tests.support.files import SCRIPT, picture
from tests.support.said import says

RED, BLUE = picture("red"), picture("blue")


def send(chat, user, *parts, group=None):
    """Each part is words, a picture's bytes, a file's name and bytes, or an attachment."""
    held, text, attachments = vars(chat).setdefault("held", {}), "", []

    def fetcher(account, wanted, most):
        done = Future()
        done.set_result([held[one.token] for one in wanted])
        return done

    for part in parts:
        if isinstance(part, str):
            text += part
        elif isinstance(part, Attachment):
            attachments.append(part)
        else:
            kind, (name, content) = ("picture", ("", part)) if isinstance(part, bytes) else ("file", part)
            attachments.append(Attachment(kind, name, len(content), place=len(text)))
            held[attachments[-1].token] = Fetched(name, content)
    chat.host.fetcher = fetcher
    message = Incoming(ACCOUNT, qualified(user), group and qualified(group), text, chat.now, attachments=attachments)
    chat.host.receive(message)
    return Heard(chat.deliver())


def seen(chat, words):
    with chat.host.engine.connect() as db:
        return [one.content for token in tokens_in(words) if (one := stored.load(db, token, None))]


@pytest.fixture
def war():
    return scenes.SCENES["letter"].build()


@pytest.mark.parametrize("command", [".传信 1号 看", ".回信 看", ".回信", "传信 1号 看"])
def test_a_letter_brings_its_picture_to_its_reader(war, command):
    heard = send(war, scenes.LIN, command, RED)
    assert heard.chats == {scenes.LIN, scenes.LEI} and seen(war, heard[scenes.LEI]) == [RED]
    assert seen(war, war.ask(scenes.LEI, ".收件箱")) == [RED]


def test_a_picture_waits_for_a_read_back_and_does_not_follow_a_line_that_turns_out_to_be_an_order(war):
    assert send(war, scenes.LIN, "传信 1号 看", RED, "\n行动 码头 侦察", BLUE).chats == {scenes.LIN}
    heard = war.private(scenes.LIN, "是")
    assert seen(war, heard[scenes.LEI]) == [RED]
    assert says(heard[scenes.LIN], "grail.receipt") and says(heard[scenes.LIN], "files.only_words")


def test_a_picture_sent_alone_goes_only_where_its_own_sender_asks_and_not_for_long(war):
    send(war, scenes.LIN, BLUE)
    war.wait(minutes=1)
    assert says(send(war, scenes.LIN, RED)[scenes.LIN], "files.picture_left", commands=["传信", "回信"])
    assert not seen(war, war.private(scenes.LIN, ".传信 1号 详见附图")[scenes.LEI])
    assert says(war.ask(scenes.LEI, ".传信 1号 看 附图"), "files.no_picture_waits")
    assert seen(war, war.private(scenes.LIN, ".传信 1号 看，附图")[scenes.LEI]) == [RED]
    war.wait(minutes=31)
    assert says(war.ask(scenes.LIN, ".传信 1号 看 附图"), "files.no_picture_waits")


def test_a_reference_cannot_be_typed(war):
    [token] = tokens_in(send(war, scenes.GM, ".gm 私信 雷豹 信物", RED)[scenes.LEI])
    for forged in (reference(token), f"{MARK}{token}", MARK):
        heard = war.private(scenes.LEI, f".传信 1号 {forged}")[scenes.LIN]
        assert MARK in heard and not tokens_in(heard)


def test_pictures_survive_a_rollback_and_are_marks_in_the_chronicle(war):
    send(war, scenes.LIN, ".传信 1号 看", RED)
    war.ask(scenes.GM, ".gm 改 林秋 生命 -1")
    send(war, scenes.GM, ".gm 公告 地图", BLUE)
    war.host.fetcher = None
    for command in (".gm 回档 2", ".gm 确认", ".gm 撤销", ".gm 确认"):
        war.ask(scenes.GM, command)
    assert seen(war, war.ask(scenes.GM, ".gm 日志 2")) == [RED, BLUE]
    war.ask(scenes.GM, ".gm 结束 确认")
    game = war.game_in(GROUP)
    with war.host.engine.connect() as db:
        sealed = sealing.load(db, game.id)
    assert f"地图{MARK}" in sealed.text and not tokens_in(sealed.text + sealed.chronicle.model_dump_json())


def test_limits_refuse_the_command_and_count_each_seat_apart(war, monkeypatch):
    many = send(war, scenes.LIN, ".传信 1号 看", *[RED] * (pictures.MOST_IN_A_MESSAGE + 1))
    assert says(many[scenes.LIN], "files.too_many") and many.chats == {scenes.LIN}
    monkeypatch.setattr(pictures, "MOST_PIXELS", 100)
    for bad in (picture(size=(11, 10)), RED[:45], picture(kind="TIFF")):
        reply = send(war, scenes.LIN, ".传信 1号 看", bad)[scenes.LIN]
        assert says(reply, "files.not_a_picture") and not says(reply, "reading.offer")
    monkeypatch.setattr(pictures, "PLAYERS_SHARE", len(RED))
    monkeypatch.setattr(pictures, "A_DAY", len(RED))
    for user, command, today in ((scenes.LIN, ".传信 1号 看", False), (scenes.GM, ".gm 公告 看", True)):
        assert len(send(war, user, command, RED).chats) == 2
        assert says(send(war, user, command, RED)[user], "files.no_room", today=today)
    assert seen(war, send(war, scenes.LEI, ".传信 1号 看", RED)[scenes.LIN]) == [RED]


def test_what_comes_alone_is_answered_until_it_looks_like_another_bot(war):
    answered = [bool(send(war, scenes.LIN, Attachment("video")).chats) for _ in range(MOST_ANSWERED + 2)]
    assert answered == [True] * MOST_ANSWERED + [False] * 2
    assert says(send(war, scenes.LIN, ".行动 码头 侦察", Attachment("forward"))[scenes.LIN], "files.left_out")


@pytest.mark.parametrize(
    ("parts", "question", "clue"),
    [
        (["这是哪里", RED, " | 钟楼 | 怕黑"], [RED], []),
        (["这是哪里 | 钟楼", RED], [RED], []),
        (["这是哪里 | 钟楼 | 怕黑", RED], [RED], []),
        ([RED, " | 钟楼"], [RED], []),
        (["这是哪里 | 钟楼 | ", RED], [], [RED]),
        (["这是哪里 | 钟楼 | 像", RED, "这样"], [], [RED]),
        (["这是哪里", RED, " | 钟楼 | 看图", BLUE], [RED], [BLUE]),
    ],
)
def test_a_riddles_picture_comes_with_its_question_and_a_clues_with_the_clue(parts, question, clue):
    table = Table()
    send(table, ST, ".gm 谜题 ", *parts)
    table.start(riddles=[], pose="小说")
    assert seen(table, table.heard[GROUP]) == question
    assert seen(table, table.aloud("林秋", ".答 钟楼")) == clue
    [(digest, document)] = table.state.posted_seals.items()
    assert seal_hash(shown(document)) == digest


def test_in_a_group_only_a_move_that_was_kept_hears_of_its_picture():
    table = Table().start(pose="小说")
    assert not says(send(table, "林秋", ".进度", RED, group=GROUP)[GROUP], "files.only_words")
    assert says(send(table, "林秋", ".议 像这个", RED, group=GROUP)[GROUP], "files.only_words")


def test_a_cut_between_parts_keeps_a_picture():
    token = "0123456789abcdef01"
    for length in range(PART_LENGTH - 12, PART_LENGTH):
        assert tokens_in("\n".join(split_parts(Worded("字" * length + reference(token) + "字" * 50)))) == [token]


def test_a_file_goes_to_the_senders_lobby_and_with_several_they_are_asked(war):
    script = ("雨夜.toml", SCRIPT)
    war.group(scenes.GM, ".开团 命运 一", "一群")
    war.ask(scenes.GM, ".切换 冬木")
    send(war, scenes.GM, script)
    assert war.game_in("一群").state.draft.scenario.name == "雨夜"
    war.group(scenes.GM, ".开团 命运 二", "二群")
    war.ask(scenes.GM, ".切换 冬木")
    assert says(send(war, scenes.GM, script)[scenes.GM], "host.which_game", games=[[2, "一"], [3, "二"]])
    assert war.game_in("二群").state.draft.scenario is None
    war.ask(scenes.GM, ".切换 二")
    assert war.game_in("二群").state.draft.scenario.name == "雨夜"


def test_a_grail_takes_a_pack_and_is_unchanged_by_another_games_script():
    chat = Chat()
    chat.group("GM", ".开团 圣杯 冬木")
    before = chat.game_in(GROUP).pack
    assert says(send(chat, "GM", ("雨夜.toml", SCRIPT))["GM"], "web.upload.refused")
    assert says(chat.ask("GM", ".gm 导入"), "files.how_to_import") and chat.game_in(GROUP).pack == before
    own = Path(plain_war.__file__).with_name("plain_pack.toml").read_bytes()
    assert says(send(chat, "GM", ("卡池.TOML", own))["GM"], "pack.chosen")
    assert chat.game_in(GROUP).pack.servants == plain_war.PACK.servants
