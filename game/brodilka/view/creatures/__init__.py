"""How creatures look and move."""

from brodilka.view.creatures.crowd import Crowd
from brodilka.view.creatures.showcase import Showcase

__all__ = ["Crowd", "Showcase"]
