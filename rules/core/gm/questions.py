"""`.问`: a player's question to the GM."""

from dataclasses import replace

from rules.core.forms import note_form
from rules.core.ruleset import AnyTurn
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import limited
from rules.core.verbs import verb


@verb(
    "ask_gm",
    for_player("问", usage="<内容>", help="向 GM 提问", example=".问 今天几点截止？", topic="查询"),
    form=lambda turn: [replace(note_form("问 GM", place=99), lasting=True)],
)
def ask_gm(turn: AnyTurn, text: str) -> None:
    if not limited(text):
        syntax = turn.ruleset.verbs["ask_gm"].syntax
        raise Refusal(turn.wording("core.needs_text"), example=syntax.example if syntax else "")
    turn.ruleset.hear_question(turn, text)
    turn.reply(say(turn.wording("core.question_sent")))
