"""Triangles as arrays, and the mesh files that they are read from."""
