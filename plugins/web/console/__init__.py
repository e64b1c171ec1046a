"""The host's console. The host may be a player, so no tab shows what a game's group may not know."""
