"""The Ursina app."""
