"""The hashes that bind the ST to a script, and the texts behind them."""

import hashlib
import hmac
import re

from rules.core.text.notices import Text, say
from rules.core.text.pictures import shown
from rules.vof.model import flow
from rules.vof.model.state import FateState, FateTurn


def seal_hash(document: str) -> str:
    """White space does not count, since chat programs change it. A picture counts as its mark."""
    return hashlib.sha256("".join(shown(document).split()).encode()).hexdigest()


def seal(state: FateState) -> str:
    script, house = state.script, state.house
    salt = hmac.digest(state.seed.encode(), f"seal/{len(script.seals)}".encode(), "sha256").hex()[:32]
    lines = [f"目标：{state.sheets[script.target].name}"]
    for number, riddle in enumerate(script.riddles, 1):
        lines += [f"第{number}题：{riddle.question}", f"答案：{'/'.join(riddle.answers)}"]
        lines += [f"线索：{riddle.clue or '自动'}"]
    lines += [f"失败扣时：{house.failure_penalty}", f"猜错扣时：{house.wrong_guess_penalty}", f"盐：{salt}"]
    script.seals.append("\n".join(lines))
    state.posted_seals[digest := seal_hash(script.seals[-1])] = script.seals[-1]
    return digest


def questions(state: FateState) -> list[str]:
    """In every version that was posted."""
    documents = state.posted_seals.values()
    return [question for one in documents for question in re.findall(r"(?s)\n第\d+题：(.*?)\n答案：", one)]


def reseal(turn: FateTurn, change: Text) -> None:
    notice = say("vof.script.resealed", change=change, seal=seal(turn.state))
    flow.publish(turn, notice)
    turn.log(notice)


def reveal(state: FateState) -> list[Text]:
    seals = state.posted_seals
    return [
        say("vof.script.revealed", number=number, versions=len(seals), seal=digest, document=document)
        for number, (digest, document) in enumerate(seals.items(), 1)
    ]
