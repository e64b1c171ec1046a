"""Mail that the release had yet to deliver goes out of date like any other."""

from sqlalchemy import insert

from bot.delivery.perishable import Perishable
from bot.store import outbox
from bot.store.database import open_database
from tests.bot.store.test_fixtures import in_format_1

QUESTION = "▶ 怎么办？\n1. 打\n2. 跑\n（收件箱 #3）"
MAIL = [
    ("reminder", "", "【冬木】快截止了"),
    ("prompt", "k", f"【冬木】{QUESTION}"),
    ("prompt", "k", f"【冬木】夜深了\n{QUESTION}"),
]


def test_old_reminders_and_closed_questions_are_dropped_and_the_story_is_kept(database_url, tmp_path):
    engine, tables = in_format_1(database_url, tmp_path)
    common = {"account": "10000", "private": True, "recipient": "1", "game_id": 999, "status": "failed", "last": True}
    common |= {"attempts": 5, "next_try": 0, "created_at": 0}
    with engine.begin() as db:
        rows = [common | {"kind": kind, "prompts": keys, "text": text} for kind, keys, text in MAIL]
        db.execute(insert(tables.tables["outbox"]), rows)
    engine.dispose()
    engine = open_database(database_url)
    with engine.connect() as db:
        mail = [message for _, message in outbox.undelivered(db, 999)]
    engine.dispose()

    def left(*standing):
        return [Perishable.load(one.perishable).left_of(one.text, standing.__contains__) for one in mail]

    assert left("k") == [None, MAIL[1][2], MAIL[2][2]]
    reminder, question, story = left()
    assert reminder is question is None and "夜深了" in story and "怎么办" not in story and story.endswith("#3）")
