"""Rays against the level's triangles, and the player's walker."""
