"""The panels round the 3D view, and the dialogs over it."""
