"""Creatures in someone else's game. Ursina is imported only once there is an app."""
