"""Draws all of a world's creatures."""

import numpy as np
from panda3d.core import NodePath

from brodilka.sim.world import World
from brodilka.view.creatures.batches import Batches
from brodilka.view.creatures.detail import BUDGETS, choose_detail
from brodilka.view.creatures.motion import Motion
from brodilka.view.creatures.pieces import PieceLibrary
from brodilka.view.engine import Quality, to_clip


class CreatureRenderer:
    def __init__(self, parent: NodePath, world: World, quality: Quality) -> None:
        self._parent, self._world, self._budget = parent, world, BUDGETS[quality]
        self._assemble()

    @property
    def node(self) -> NodePath:
        return self._batches.root

    def tick(self) -> None:
        """Call after each step of the world."""
        if self._world.kit is not self._kit:
            self.destroy()
            self._assemble()
        elif self._world.tick != self._tick + 1:
            self._start_afresh()
        else:
            self._follow()

    def draw(self, blend: float, seconds: float) -> None:
        """Show the creatures `blend` of the way from the tick before last to the last."""
        matrix = to_clip(self.node).astype(np.float32)
        position, triangles = self._motion.position, self._assembled.triangles
        chosen = choose_detail(position, self._bulk, triangles, self._present, matrix, self._budget)
        self._batches.show(chosen, self._tick, blend, seconds)

    def destroy(self) -> None:
        self.node.remove_node()

    def _assemble(self) -> None:
        creatures, self._kit = self._world.creatures, self._world.kit
        spawned, species_index = np.unique(creatures.species_index, return_inverse=True)
        library = PieceLibrary([self._kit.species[creatures.species_names[index]] for index in spawned])
        self._assembled = library.assemble(species_index, creatures.parts)
        self._batches = Batches(self._parent, library, self._assembled)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._motion = Motion(self._world.creatures, self._assembled)
        self._follow()
        self._batches.upload(self._motion)  # there is no earlier tick to blend from

    def _follow(self) -> None:
        self._tick = self._world.tick
        self._motion.follow(self._world.creatures, self._tick)
        self._batches.upload(self._motion)
        self._bulk, self._present = self._assembled.bulk * self._motion.size, ~self._world.creatures.gone
