"""What the editor's and the inspector's panels are made with: Dear ImGui, its widgets, and a pen."""
