"""All that is known about each creature and what surrounds it, as tables."""
