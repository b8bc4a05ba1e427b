"""The level format, and the triangles that its objects stand for."""
