"""Variation of Fate. Its verbs declare their own commands."""

from nonebot.plugin import PluginMetadata

from plugins.vof import dice_log, mentions, scenarios
from rules.vof.riddles import guess
from rules.vof.ruleset import VariationOfFate
from rules.vof.sentences.grammar import grammar
from rules.vof.setup import script
from rules.vof.ui import views
from rules.vof.ui.screen import FateScreen

__plugin_meta__ = PluginMetadata("子时·Variation of Fate", "主持 Variation of Fate", ".开团 命运", type="application")

RULESET = VariationOfFate()
SCREEN = FateScreen()
GRAMMAR = grammar
HANDLERS = {
    script.choose_scenario: scenarios.choose_scenario,
    guess.vote: mentions.vote,
    views.dice_log: dice_log.show,
}
