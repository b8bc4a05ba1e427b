"""What the editor's and the inspector's panels are made with: Dear ImGui, its widgets, and a pen.

Here and in those panels a pixel is one at an interface scale of 1. Only the host knows the real ones.
"""
