"""Where to walk, and walking there."""
