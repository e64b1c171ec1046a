"""`.提醒`. It is the host's own business, so nothing of it reaches a game."""

import math
import re
import secrets

from bot.commands.call import Call
from bot.store import members, nudges
from bot.store.nudges import CODE_DIGITS, Code, Target
from plugins.nudges import quotas
from plugins.nudges.services import EMAIL, MINUTE, SERVICES, Service
from plugins.nudges.status import CODE_MINUTES, has_expired, named, status_of
from rules.core.text.notices import GROUP, FirmRefusal, Refusal, say
from rules.core.text.typed import CANCEL, CLOSING, SEPARATORS, Cursor, fold, squash, whole

MOST_WRONG_TRIES = 5

_BY_NAME = {name: service for service in SERVICES.values() for name in service.names}
_SHOWING = dict.fromkeys(("开", "开启", "打开", "on", "状态", "设置"), True)
_CODE = re.compile(r"\W*(?:验证码是?)?\W*([0-9]+)\W*")
# 提醒一下没交的人 and 提醒你小心 stay sentences.
FOLLOWED_BY = "|".join(
    [
        f"$|[{SEPARATORS}{CLOSING}?]|验证码|[0-9]{{{CODE_DIGITS}}}|({'|'.join(CANCEL | _SHOWING)})\\W*$",
        *map(fold, _BY_NAME),
    ]
)


def set_nudges(call: Call) -> None:
    cursor, typed = Cursor(call.argument), call.argument
    if call.host.nudger is None:
        raise Refusal("nudges.not_here")
    if not squash(typed).strip(CLOSING + "?") or whole(typed, _SHOWING):
        _show(call)
    elif whole(typed, CANCEL):
        nudges.forget(call.db, call.message.user_id)
        call.reply(say("nudges.off"))
    elif digits := _CODE.fullmatch(squash(typed)):
        _prove(call, digits[1])
    elif EMAIL.target_in(typed):
        _ask_for_code(call, EMAIL, typed)
    elif service := cursor.take(_BY_NAME):
        _ask_for_code(call, service, cursor.rest())
    else:
        raise Refusal("nudges.unread", offered=[SERVICES[one].name for one in call.host.nudger.services()])


def _show(call: Call) -> None:
    status = status_of(call.host, call.db, call.message.user_id, call.now)
    ways = [say(f"nudges.how.{service.id}") for service in status.offered]
    call.reply(say("nudges.status", target=status.target, proving=status.proving, troubles=status.troubles, ways=ways))


def _ask_for_code(call: Call, service: Service, typed: str) -> None:
    nudger, user_id, now = call.host.nudger, call.message.user_id, call.now.timestamp()
    assert nudger is not None
    if not any(one.stage != "ended" and one.seat != GROUP for one in members.of_user(call.db, user_id)):
        raise FirmRefusal("nudges.no_game")
    if service.id not in (usable := nudger.services()):
        others = [SERVICES[one].name for one in usable]
        raise FirmRefusal("nudges.not_set_up", service=service.name, key=service.key, offered=others)
    if (target := service.target_in(typed)) is None:
        how = say(f"nudges.how.{service.id}")
        raise FirmRefusal("nudges.bad_target", given=bool(typed), address="/" in fold(typed), how=how)
    if wait := quotas.wait_for_code(call.db, user_id, service, target, now):
        raise FirmRefusal("nudges.too_many_codes", minutes=math.ceil(wait / MINUTE))
    code = str(10 ** (CODE_DIGITS - 1) + secrets.randbelow(9 * 10 ** (CODE_DIGITS - 1)))
    nudges.set_code(call.db, Code(user_id, service.id, target, call.message.account, code, now))
    quotas.spend(call.db, user_id, service, target, None, now)
    nudger.wake()
    call.reply(say("nudges.code_coming", target=named(service.id, target), minutes=CODE_MINUTES))


def _prove(call: Call, typed: str) -> None:
    code = nudges.code_of(call.db, call.message.user_id)
    if code is None or has_expired(code, call.now):
        raise FirmRefusal("nudges.no_code", minutes=CODE_MINUTES)
    if secrets.compare_digest(typed, code.code):
        nudges.drop_code(call.db, code.user_id)
        nudges.set_target(call.db, Target(code.user_id, code.service, code.target))
        call.reply(say("nudges.on", target=named(code.service, code.target), scarce=SERVICES[code.service].scarce))
        return
    if left := MOST_WRONG_TRIES - code.wrong_tries - 1:
        nudges.change_code(call.db, code, wrong_tries=code.wrong_tries + 1)
    else:
        nudges.drop_code(call.db, code.user_id)
    raise FirmRefusal("nudges.wrong_code", left=left)
