"""The GameMaster: its judgement of the player, its pacing and its verdict."""
