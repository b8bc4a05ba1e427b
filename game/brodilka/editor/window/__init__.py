"""The editor's window: its frame, camera, menus, files and overlays."""
