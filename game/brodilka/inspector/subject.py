"""All that is shown of the picked creature, worked out when first asked for. None of it touches the world."""

from functools import cached_property

from brodilka.core.arrays import Vector
from brodilka.inspector.sightlines import Cone, Sightline, cone_of, sightlines_of
from brodilka.inspector.walk_probes import Candidate, candidates_of, path_of
from brodilka.nav.paths import Paths
from brodilka.sim.world import World


class Subject:
    """One creature at one tick."""

    def __init__(self, world: World, row: int, paths: Paths) -> None:
        self.world, self.row, self._paths = world, row, paths
        self.id = int(world.creatures.id[row])
        self.explanation = world.explain(row)
        self.is_alive = bool(world.creatures.alive[row])
        self._stamp = _stamp(world, row)

    def is_current(self, world: World, row: int) -> bool:
        return world is self.world and self._stamp == _stamp(world, row)

    @property
    def name(self) -> str:
        return f"{self.explanation.species} #{self.id}"

    @property
    def runners(self) -> list[int]:
        """Its panic chain, ending with the first to run even where the links between are forgotten."""
        chain, first = self.explanation.panic_chain, self.world.creatures.rows.frights[self.row].first_runner
        return [*chain, first] if chain and first >= 0 and first not in chain else chain

    @cached_property
    def tellers(self) -> list[int]:
        """The rows of those in its rumour chain who are not yet gone."""
        creatures = self.world.creatures
        return [row for row in creatures.rows_of(self.explanation.rumour_chain) if not creatures.gone[row]]

    @cached_property
    def cone(self) -> Cone:
        return cone_of(self.world, self.row)

    @cached_property
    def sightlines(self) -> list[Sightline]:
        return sightlines_of(self.world, self.row)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return candidates_of(self.world, self.row, self.explanation)

    @cached_property
    def path(self) -> list[Vector]:
        return path_of(self.world, self.row, self._paths)


def _stamp(world: World, row: int) -> object:
    """Edits change a creature between ticks."""
    creatures = world.creatures
    return row, world.tick, creatures.compiled, *(rows[row].tobytes() for rows in creatures.tables.values())
