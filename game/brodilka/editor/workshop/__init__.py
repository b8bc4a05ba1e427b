"""The workshop, where a species is made: its files as a draft, the edits to it, an arena, and `panels`."""
