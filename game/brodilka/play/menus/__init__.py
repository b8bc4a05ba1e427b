"""The title screen, the pause menu and the settings."""
