"""A creature as a host holds it: by who it is, since its row passes to another once it has gone."""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike
from panda3d.core import NodePath

from brodilka.ai.explain import Explanation
from brodilka.core.arrays import Vector
from brodilka.core.errors import BadInput
from brodilka.sim.world import World


class Creature:
    """There is one for each creature, so a host may keep its own attributes on it."""

    def __init__(
        self, world: World, row: int, followers: dict["Creature", Any], catch_up: Callable[[], None]
    ) -> None:
        self._world, self._row, self._followers, self._catch_up = world, row, followers, catch_up
        self.id = int(world.creatures.id[row])
        self.species = world.creatures.species_names[world.creatures.species_index[row]]

    def __repr__(self) -> str:
        return f"{self.species} #{self.id}"

    @property
    def row(self) -> int:
        if self.gone:
            raise BadInput(f"{self} has gone from the world; ask `gone` first")
        return self._row

    @property
    def gone(self) -> bool:
        """Not even a body is left."""
        creatures, row = self._world.creatures, self._row
        return bool(row >= len(creatures) or creatures.id[row] != self.id or creatures.gone[row])

    @property
    def alive(self) -> bool:
        return not self.gone and bool(self._world.creatures.alive[self._row])

    @property
    def position(self) -> Vector:
        x, y, z = self._world.creatures.position[self.row].tolist()
        return x, y, z

    @property
    def heading(self) -> float:
        return float(self._world.creatures.heading[self.row])

    @property
    def speed(self) -> float:
        body = self._world.creatures.rows.bodies[self.row]
        return float((body.velocity_x**2 + body.velocity_z**2) ** 0.5)

    @property
    def health(self) -> float:
        return 0.0 if self.gone else float(self._world.creatures.health[self._row])

    @property
    def activity(self) -> str:
        if not self.alive:
            return "dead"
        creatures = self._world.creatures
        return creatures.compiled.activity_names[creatures.column("activity")[self._row]]

    @property
    def entity(self) -> Any:
        """The host's own, which follows it in place of our model and is destroyed with it."""
        return self._followers.get(self)

    @entity.setter
    def entity(self, entity: Any) -> None:
        if entity is None:
            self._followers.pop(self, None)
        elif isinstance(entity, NodePath):
            entity.set_pos(entity.get_top(), *self.position)
            self._followers[self] = entity
        else:
            raise BadInput(f"entity: expected an Entity or None, not {entity!r}")

    def explain(self) -> Explanation:
        return self._world.explain(self.row)

    def move_to(self, point: ArrayLike) -> bool:
        """Send it there, round obstacles. Returns whether it has a way."""
        self._catch_up()
        return self.alive and bool(self._world.move_to(self._row, point)[0])

    @property
    def companion(self) -> bool:
        return self.alive and self._world.creatures.rows.facts[self._row].companion > 0

    def call(self) -> None:
        """Ask it to go with the player. It does if it likes them."""
        if self.alive:
            self._world.call(self._row)

    def send(self, to: "ArrayLike | Creature") -> None:
        """Ask a companion to go to a point, or at another creature. Unlike `move_to`, it may refuse."""
        if self.alive and not (isinstance(to, Creature) and to.gone):
            self._world.send(self._row, to.row if isinstance(to, Creature) else to)


MakeEntity = Callable[[Creature], Any]


class Roster:
    """Hands out the one Creature of each row."""

    def __init__(self, world: World, catch_up: Callable[[], None]) -> None:
        """`catch_up` tells the world of changes to the host's scenery and doors."""
        self.followers: dict[Creature, Any] = {}
        self._world, self._catch_up = world, catch_up
        self._by_row: dict[int, Creature] = {}

    def __getitem__(self, row: int) -> Creature:
        if not (known := self._by_row.get(row)) or known.id != self._world.creatures.id[row]:
            known = self._by_row[row] = Creature(self._world, row, self.followers, self._catch_up)
        return known
