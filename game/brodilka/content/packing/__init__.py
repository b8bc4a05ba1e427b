"""Writes a pack: a level, those that follow it, and all that they name, with no path of the sender's."""
