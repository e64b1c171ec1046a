"""The Holy Grail War's commands."""

from plugins.grail import gm, player
from rules.grail.ruleset import GrailWar
from rules.grail.ui.screen import GrailScreen

RULESET = GrailWar()
SCREEN = GrailScreen()
COMMANDS = [*player.COMMANDS, *gm.COMMANDS]
