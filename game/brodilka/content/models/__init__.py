"""The format of creatures' looks, and the triangles that it stands for."""
