"""Draws all of a world's creatures."""

import numpy as np
from panda3d.core import NodePath

from brodilka.core.arrays import Ints, resized
from brodilka.sim.world import World
from brodilka.view.creatures.batches import Batches
from brodilka.view.creatures.detail import BUDGETS, Budget, choose_detail
from brodilka.view.creatures.motion import Motion
from brodilka.view.creatures.pieces import CreaturePieces, PieceLibrary
from brodilka.view.engine import Quality, to_clip


def build_pieces(world: World, budget: Budget) -> tuple[Ints, PieceLibrary]:
    """The species that the world has, and their pieces. Any thread may call it; the pieces are cached."""
    spawned = np.flatnonzero(np.bincount(world.creatures.species_index))
    species = [world.creatures.compiled.species[index] for index in spawned]
    return spawned, PieceLibrary(species, budget.rig_levels)


class CreatureRenderer:
    def __init__(self, parent: NodePath, world: World, quality: Quality) -> None:
        self._parent, self._world, self._budget = parent, world, BUDGETS[quality]
        self._assemble()

    @property
    def node(self) -> NodePath:
        return self._batches.root

    def tick(self) -> None:
        """Call after each step of the world."""
        creatures = self._world.creatures
        has_changed = creatures.revision != self._revision
        if self._world.kit.species is not self._species or (
            has_changed and (self._drawn_as[creatures.species_index] < 0).any()
        ):
            self.destroy()
            self._assemble()
            return
        newborn = self._assemble_newborn() if has_changed else None
        if self._world.tick != self._tick + 1:
            self._start_afresh()
        else:
            self._follow(newborn)

    def draw(self, blend: float, seconds: float, hidden: Ints | None = None) -> None:
        """Show the creatures `blend` of the way from the tick before last to the last."""
        matrix = to_clip(self.node).astype(np.float32)
        position, triangles = self._motion.position, self._assembled.triangles
        drawn = self._present
        if hidden is not None:
            drawn = drawn.copy()
            drawn[hidden] = False
        chosen = choose_detail(position, self._bulk, triangles, drawn, matrix, self._budget)
        self._batches.show(chosen, self._tick, blend, seconds)

    def destroy(self) -> None:
        self.node.remove_node()

    def _assemble(self) -> None:
        creatures, self._species = self._world.creatures, self._world.kit.species
        spawned, self._library = build_pieces(self._world, self._budget)
        self._drawn_as = np.full(len(creatures.species_names), -1)  # each species' number in the library
        self._drawn_as[spawned] = np.arange(len(spawned))
        self._assembled = self._library.assemble(self._drawn_as[creatures.species_index], creatures.parts)
        self._batches = Batches(self._parent, self._library, self._assembled)
        self._revision, self._ids = creatures.revision, creatures.id.copy()
        self._start_afresh()

    def _assemble_newborn(self) -> Ints:
        """Returns the rows that have changed hands. The others keep their stride and their pose."""
        creatures = self._world.creatures
        is_new = resized(self._ids, len(creatures), -1) != creatures.id
        # A what-if can give the same id to another creature.
        rows = np.flatnonzero(is_new | (self._world.tick != self._tick + 1))
        fresh = self._library.assemble(self._drawn_as[creatures.species_index[rows]], creatures.parts[rows])
        self._assembled = CreaturePieces._make(resized(column, len(creatures)) for column in self._assembled)
        for column, values in zip(self._assembled, fresh, strict=True):
            np.asarray(column)[rows] = values
        self._batches.fit(self._assembled)
        self._revision, self._ids = creatures.revision, creatures.id.copy()
        return rows

    def _start_afresh(self) -> None:
        self._motion = Motion(self._world.creatures, self._assembled, self._library.clip_strides)
        self._follow()
        self._batches.upload(self._motion)  # there is no earlier tick to blend from

    def _follow(self, newborn: Ints | None = None) -> None:
        creatures, self._tick = self._world.creatures, self._world.tick
        if newborn is not None:
            self._motion.begin(creatures, self._assembled, newborn)
            self._batches.upload(self._motion)  # so that the newborn do not glide in from elsewhere
        self._motion.follow(creatures, self._tick)
        self._batches.upload(self._motion)
        self._bulk, self._present = self._assembled.bulk * self._motion.size, ~creatures.gone
