"""Everything in view that is not a creature: land, sky, shadows, water, grass, beacons and pickups."""

from brodilka.view.scenery.scenery import Scenery

__all__ = ["Scenery"]
