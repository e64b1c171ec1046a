"""The controls of `.提醒`."""

from collections.abc import Iterator

from bot.commands.call import Viewer
from plugins.nudges.status import status_of
from rules.core.forms import Field, Form, fixed, options
from rules.core.text.notices import GROUP

# By service: what its target is called, an example, and where to find it.
_TARGETS = {
    "email": ("邮箱地址", "10001@qq.com", "QQ 邮箱可以在微信和 QQ 里弹出通知。"),
    "pushplus": ("token", "32 位的字母和数字", "发到微信。在 pushplus.plus 实名认证后复制 token。"),
    "serverchan": ("SendKey", "SCT…", "发到微信。在 sct.ftqq.com 复制 SendKey；免费的每天 5 条。"),
    "bark": ("Key", "不是整条网址", "发到 iPhone。Key 是 App 里的网址紧跟在域名后的那一段。"),
    "ntfy": ("主题名", "字母、数字、- 和 _", "先在 App 里订阅架设者的服务器上的一个主题，名字要别人猜不到。"),
}


def nudge_forms(viewer: Viewer) -> Iterator[Form]:
    """A spectator is never waited for."""
    if viewer.host.nudger is None or viewer.member.seat == GROUP:
        return
    status = status_of(viewer.host, viewer.session.db, viewer.member.user_id, viewer.session.now)
    if status.target:
        yield Form("关闭", [fixed("关")], shape="button", section="plans", lasting=True, name="off")
    if status.proving:
        code = Field("验证码", "line", prefix="验证码", hint="收到的那串数字")
        yield Form("填验证码", [code], "开启", section="plans", lasting=True, name="code")
    if status.offered and viewer.game.state.stage != "ended":
        names = [service.name for service in status.offered]
        fields = [Field("方式", "chips", options(*names), names[0])]
        for service in status.offered:
            label, example, note = _TARGETS[service.id]
            fields.append(Field(label, "line", hint=example, only_with=[service.name], note=note, secret=True))
        yield Form("提醒方式", fields, "发送验证码", "folded", section="plans", lasting=True, name="way")
