"""What can be read off a creature: its mood, shown over it, and what a look at it tells the player."""
