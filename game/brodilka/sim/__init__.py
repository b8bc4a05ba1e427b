"""The world and its tick: the player, combat, events, saves and replays."""
