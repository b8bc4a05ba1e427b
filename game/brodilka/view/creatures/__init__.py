"""How creatures look and move."""

from brodilka.view.creatures.renderer import CreatureRenderer
from brodilka.view.creatures.showcase import Showcase

__all__ = ["CreatureRenderer", "Showcase"]
