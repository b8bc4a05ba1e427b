"""Makes a folder that plays a level with no Python installed."""
