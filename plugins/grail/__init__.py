"""The Holy Grail War. Its verbs declare their own commands."""

from nonebot.plugin import PluginMetadata

from bot.commands.call import Command
from plugins.grail import amending, replying, rewriting, sheets
from rules.core.syntax import Where, Who
from rules.grail.gm import amendments, drafts, rulings
from rules.grail.ruleset import GrailWar
from rules.grail.sentences.grammar import grammar
from rules.grail.setup import creation
from rules.grail.ui.screen import GrailScreen

__plugin_meta__ = PluginMetadata("子时·圣杯小游戏", "主持圣杯小游戏 0.4", ".开团 圣杯", type="application")

RULESET = GrailWar()
SCREEN = GrailScreen()
GRAMMAR = grammar
HANDLERS = {amendments.reorder: amending.reorder, rulings.rule: amending.rule, creation.create: sheets.create}
ABOUT = {drafts.rewrite: {"reports": rewriting.forms}}
COMMANDS = [
    Command(("st",), Where.PRIVATE, Who.PLAYER, "力量N敏捷N…", "同 .分配", ".st 力量3敏捷5", "建卡", place=35,
            verb=creation.assign.name, ruleset=RULESET.id, followed_by="(?![a-z])", borrowed=True),
    Command(("gm 补交",), Where.PRIVATE, Who.GM, "<角色> [行动]",
            "采纳截止后才交的行动，或替他写一条，再从截止处重新结算", ".gm 补交 林秋", "改动",
            place=370, run=amending.admit, ruleset=RULESET.id,
            form=lambda viewer: amendments.late_order_forms(viewer.turn),
            about={"person": lambda viewer, key: amendments.admission_form(viewer.turn, key)}),
    Command(("回信",), Where.PRIVATE, Who.PLAYER, "<内容>", "给最近来信的人写信", ".回信 好啊", "情报往来",
            place=175, run=replying.reply, ruleset=RULESET.id, pictures=".回信 你看这个 附图",
            chat_only="a letter on a page leads to its conversation, whose reply box is 传信's"),
]  # fmt: skip
