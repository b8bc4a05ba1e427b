"""Creatures in someone else's game. Only `window` and `inspecting` import Ursina."""
