"""A world's state as bytes: snapshots, saves and their checks."""
