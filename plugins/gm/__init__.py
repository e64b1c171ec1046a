"""The GM's commands that every game has."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Command
from plugins.gm import confirming, ending, handover, journal, removing, rewind_forms, rewinding, seat_forms, stand_ins
from plugins.lobby import guide
from rules.core import lifecycle
from rules.core.gm import announcing, editing, house_rules, pausing
from rules.core.syntax import Where, Who
from rules.core.ui import views

__plugin_meta__ = PluginMetadata("子时·主持", "所有游戏通用的 GM 指令", ".gm", type="application")

COMMANDS = [
    Command.of(lifecycle.start),
    Command.of(house_rules.set_house),
    Command.of(views.overview),
    Command(("gm 待办",), Where.PRIVATE, Who.GM, "", "在等什么、等谁、等到何时", ".gm 待办", "主持", verb="todo"),
    Command.of(pausing.pause),
    Command.of(pausing.resume),
    Command(("gm 结束",), Where.PRIVATE, Who.GM, "[确认]", "结束整局游戏，向群里揭晓所有秘密", ".gm 结束", "主持",
            run=ending.end, override=True, grave=True, form=ending.end_forms),
    Command.of(views.inspect),
    Command(("gm 日志",), Where.PRIVATE, Who.GM, "[天]", "一天的每个步骤和带编号的判定", ".gm 日志 1", "查看",
            run=journal.show, after_end=True, listing=True),
    Command.of(editing.edit),
    Command(("gm 改判",), Where.PRIVATE, Who.GM, "<判定编号> 成功|失败|<点数>|原样 [理由]",
            "改掉日志里的一个判定，从那里重新结算", ".gm 改判 12 成功", "改动", run=rewinding.force,
            about={"roll": rewind_forms.force_forms}),
    Command(("gm 撤销", "gm 撤消"), Where.PRIVATE, Who.GM, "[确认]", "收回最近一次改动；之后收到的指令都保留",
            ".gm 撤销", "改动", run=rewinding.undo, form=rewind_forms.undo_forms),
    Command(("gm 回档",), Where.PRIVATE, Who.GM, "<天> [重来]", "回到某一天截止的那一刻；先说明后果，再请你确认",
            ".gm 回档 2", "改动", run=rewinding.roll_back, form=rewind_forms.rollback_forms),
    Command(("gm 确认", "确认", "gm 确定", "确定"), Where.PRIVATE, Who.GM, "[取消]",
            "执行刚才请你确认的改判、撤销或回档；加上「取消」就作罢",
            ".gm 确认", "改动", run=confirming.confirm, about={"pending": confirming.confirmation_forms}),
    Command.of(announcing.proclaim),
    Command.of(announcing.whisper),
    Command(("gm 代",), Where.PRIVATE, Who.GM, "<角色> <指令>", "替一个角色发指令；玩家会收到回执",
            ".gm 代 林秋 行动 码头 侦察", "座位", run=stand_ins.act_for, override=True, listing=True,
            form=seat_forms.acting, about={"person": seat_forms.acting}),
    Command(("gm 换人",), Where.PRIVATE, Who.GM, "<角色> <对方>|邀请码|取消",
            "请别人接手角色，写昵称或账号；对方接受后生效", ".gm 换人 林秋 小王", "座位", run=handover.replace_player,
            form=seat_forms.replacing, about={"person": seat_forms.replacing}),
    Command(("gm 移除",), Where.PRIVATE, Who.GM, "<玩家>", "开始前，把一位报了名的玩家移出本团", ".gm 移除 小王",
            "座位", run=removing.remove_player, grave=True,
            form=seat_forms.removing, about={"person": seat_forms.removing}),
    Command(("gm 托管",), Where.PRIVATE, Who.GM, "<角色> [取消]", "把角色交给模拟玩家，或收回来", ".gm 托管 林秋",
            "座位", run=stand_ins.automate,
            form=seat_forms.automating, about={"person": seat_forms.automating}),
    Command(("gm 协管",), Where.PRIVATE, Who.GM, "[对方|邀请码] [取消]",
            "邀请一位权限相同的 GM，对方接受后生效；什么都不写则列出所有人",
            ".gm 协管 小王", "座位", run=handover.add_gm, form=seat_forms.sharing),
    Command(("gm 移交",), Where.PRIVATE, Who.GM, "<对方>|邀请码|取消", "把 GM 交给别人，自己改为旁观",
            ".gm 移交 小王", "座位", run=handover.hand_over, form=seat_forms.handing_over),
    Command(("gm",), Where.PRIVATE, Who.GM, "[指令]", "列出 GM 的指令", ".gm", "主持", run=guide.show_gm_commands,
            after_end=True, followed_by="(?![a-z])", listing=True,
            chat_only="it lists what may be typed, and a page shows its controls"),
    Command(("接受",), Where.PRIVATE, Who.ANYONE, "[团]", "接受 GM 的邀请，接手一个角色或 GM 的位置", ".接受", "座位",
            run=handover.accept, about={"pending": seat_forms.accepting}),
    Command(("拒绝",), Where.PRIVATE, Who.ANYONE, "[团]", "谢绝 GM 的邀请", ".拒绝", "座位", run=handover.decline,
            about={"pending": seat_forms.declining}),
    Command(("取消托管",), Where.PRIVATE, Who.PLAYER, "", "从模拟玩家手里收回自己的角色", ".取消托管", "座位",
            run=stand_ins.come_back, form=stand_ins.come_back_forms),
]  # fmt: skip
