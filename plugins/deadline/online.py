"""`.在线`: a person's hours, which hold in all their games."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.commands.call import Call, Viewer
from bot.store import hours, members
from rules.core.forms import Field, Form, button
from rules.core.text.notices import GROUP, say
from rules.core.text.typed import Cursor, whole
from rules.core.time.hours import MOST_SPANS, USUAL_HOURS, parse_hours, show_hours
from rules.core.time.words import show_clock

_RESETTING = dict.fromkeys(("默认", "重置", "取消", "无"), True)


def set_hours(call: Call) -> None:
    message, changed = call.message, not Cursor(call.argument).done
    if changed:
        hours.save(call.db, message.user_id, [] if whole(call.argument, _RESETTING) else parse_hours(call.argument))
    spans = hours.of_user(call.db, message.user_id)
    fixed = [
        one.game_name
        for one in members.of_user(call.db, message.user_id)
        if one.stage != "ended" and message.game_id in (None, one.game_id)
        if call.session.game(one.game_id).state.house.reply_limit is not None
    ]
    call.reply(say("time.hours", changed=changed, spans=show_hours(spans or USUAL_HOURS), usual=not spans, fixed=fixed))


def _spell(values: Mapping[str, str]) -> list[str]:
    times = list(values.values())
    return [f"{start}-{end}" for start, end in zip(times[::2], times[1::2], strict=True) if start or end] or ["默认"]


def hours_forms(viewer: Viewer) -> Iterator[Form]:
    """There is always room for one more span. A spectator is never waited for."""
    if viewer.member.seat == GROUP:
        return
    own = hours.of_user(viewer.session.db, viewer.member.user_id)
    spans = [*((show_clock(start), show_clock(end)) for start, end in own or USUAL_HOURS), ("", "")][:MOST_SPANS]
    fields = [
        Field(f"第{number}段{edge}", "time", value=time, required=False)
        for number, span in enumerate(spans, 1)
        for edge, time in zip(("开始", "结束"), span, strict=True)
    ]
    saved = show_hours(own) if own else f"默认 {show_hours(USUAL_HOURS)}"
    form = Form(
        "在线时间", fields, "保存", "folded", say("own.hours"), place=80, saved=saved, spell=_spell, name="hours"
    )
    yield replace(form, section="plans", heading="什么时候找你", lasting=True)
    if own:
        yield replace(button("恢复默认时间", "默认", section="plans"), inside="hours", lasting=True)
