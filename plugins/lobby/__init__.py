"""Opening and joining games, and the commands that every game has."""

from nonebot.plugin import PluginMetadata

from bot.commands import paging
from bot.commands.call import Command
from plugins.lobby import choosing, forms, guide, rereading, seating, switching
from rules.core import prompts
from rules.core.gm import house_rules
from rules.core.syntax import Where, Who
from rules.core.ui import views

__plugin_meta__ = PluginMetadata("子时·开团", "开团、报名、帮助和收件箱", ".帮助", type="application")

_LOBBY, _LOOK = "开团", "查询"

COMMANDS = [
    Command(("开团",), Where.GROUP, Who.ANYONE, "圣杯|命运 [团名]", "在本群开一个团，你就是 GM",
            ".开团 圣杯 冬木", _LOBBY, run=seating.open_game, when_off=True,
            chat_only="a game with no chat is opened in the console"),
    Command(("报名", "加入"), Where.GROUP, Who.TABLE, "", "参加本群的团", ".报名", _LOBBY, run=seating.join,
            opposite="退出", form=forms.joining),
    Command(("退出",), Where.GROUP, Who.TABLE, "", "开始前退出，或停止旁观", ".退出", _LOBBY, run=seating.leave,
            form=forms.leaving),
    Command(("旁观", "观战"), Where.GROUP, Who.TABLE, "[取消]", "旁观：私聊收到公开的日报，看不到任何秘密",
            ".旁观", _LOBBY, run=seating.watch, chat_only="a spectator's page comes from watching, or an invitation"),
    Command(("散团",), Where.GROUP, Who.TABLE, "[确认]", "解散本群的团（GM；未开始或无人打理的团，群管理也可以）",
            ".散团", _LOBBY, run=seating.disband, form=seating.disband_forms),
    Command(("切换",), Where.PRIVATE, Who.ANYONE, "[团]", "同时在几个团里时，选择指令发给哪一个",
            ".切换 冬木", _LOBBY, run=seating.switch, chat_only="a page opens one game"),
    Command(("bot",), Where.GROUP, Who.ANYONE, "[on|off]",
            "群管理 @我 再发：关掉后，我在本群不回应骰子和帮助，团里的指令照常", ".bot off", _LOBBY,
            run=switching.switch_bot, followed_by="(on|off)?(?![a-z])", when_off=True,
            chat_only="it is about a group's other bots"),
    Command.of(views.progress),
    Command(("日报",), Where.ANYWHERE, Who.TABLE, "[天]", "重看公开的日报", ".日报 1", _LOOK,
            run=rereading.public_report, after_end=True, listing=True),
    Command.of(house_rules.show_house),
    Command(("收件箱",), Where.PRIVATE, Who.TABLE, "[编号]", "列出或重看发给你的消息", ".收件箱 3", _LOOK,
            run=rereading.show_inbox, after_end=True, listing=True),
    Command(("下一页", "下页", "翻页"), Where.ANYWHERE, Who.ANYONE, "", "接着看上一条没发完的内容", ".下一页", _LOOK,
            run=paging.turn_page, when_off=True, chat_only="a page shows a listing whole"),
    Command.of(views.todo),
    Command.of(prompts.choose, run=choosing.choose),
    Command(("帮助", "help", "指令"), Where.ANYWHERE, Who.ANYONE, "[指令]", "指令一览，或某条指令的用法",
            ".帮助 行动", _LOOK, run=guide.show_help, listing=True, form=forms.helping),
    Command(("规则",), Where.ANYWHERE, Who.ANYONE, "[词条|问题]", "查规则，或你见过的状态、牌、物品",
            ".规则 侦察", _LOOK, run=guide.show_rule, listing=True, form=forms.rules),
    Command(("查", "查询", "查看"), Where.ANYWHERE, Who.ANYONE, "<名称>", "同 .规则", ".查 缠足", _LOOK,
            run=guide.look_up, listing=True, form=forms.terms),
]  # fmt: skip
