"""The game that a player opens: controls, camera, HUD, menus, settings and saves."""

from brodilka.play.session import Session

__all__ = ["Session"]
