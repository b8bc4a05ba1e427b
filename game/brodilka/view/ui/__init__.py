"""What the HUD and the menus are drawn with."""
