"""The one brain: the passes over the crowd, and all that they call."""
