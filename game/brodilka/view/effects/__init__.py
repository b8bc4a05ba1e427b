"""What is only for show: the weapon in hand, sparks, dust, flames and missiles."""

from brodilka.view.effects.hands import Hands
from brodilka.view.effects.world_effects import Effects

__all__ = ["Effects", "Hands"]
