"""All that is seen and heard of a world, and the window that it is seen in."""
