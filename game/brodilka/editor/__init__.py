"""The level editor: pure edits and history, then tools and panels."""
