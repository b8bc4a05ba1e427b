"""What a creature sees, hears and feels, turned into facts."""
