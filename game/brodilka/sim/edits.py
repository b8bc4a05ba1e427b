"""Changes made to a world from outside its ticks. They are data, so that a recording can repeat them."""

from typing import TYPE_CHECKING

import msgspec
import numpy as np

from brodilka.ai.movement.path_requests import give_order
from brodilka.ai.population.birth import fit_bodies, give_traits
from brodilka.ai.records.crowd import NEVER, PLAYER
from brodilka.ai.species.compile import Rulebook
from brodilka.ai.species.tables import DEATH, GONE, RESUME
from brodilka.content.species.format import Species
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.arrays import Mask, Vector
from brodilka.core.errors import BadInput, suggest
from brodilka.sim.combat.blows import hurt
from brodilka.sim.events import Event

if TYPE_CHECKING:
    from brodilka.sim.world import World


class Change(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Damage(Change, frozen=True):
    row: int
    amount: float

    def apply(self, world: "World") -> None:
        if not 0 <= self.amount < float("inf"):
            raise BadInput(f"damage must be zero or more, not {self.amount}")
        hurt(world, world.checked_row(self.row), self.amount, PLAYER)


class Place(Change, frozen=True):
    position: Vector

    def apply(self, world: "World") -> None:
        world.player.place(self.position)


class MoveTo(Change, frozen=True):
    rows: list[int]
    point: Vector

    def apply(self, world: "World") -> Mask:
        rows = [world.checked_row(row) for row in self.rows]
        if not np.isfinite(self.point).all():
            raise BadInput(f"cannot send creatures to {self.point}")
        can_go = give_order(world.creatures, world.ground, rows, self.point, world.tick)
        world.events += [
            Event("unreachable", self.point, row) for row, can in zip(rows, can_go, strict=True) if not can
        ]
        return can_go


class SetTrait(Change, frozen=True):
    row: int
    name: str
    value: float

    def apply(self, world: "World") -> None:
        if self.name not in TRAIT_RANGES:
            raise BadInput(f'unknown trait "{self.name}"; {suggest(self.name, TRAIT_RANGES)}')
        low, high = TRAIT_RANGES[self.name]
        if not low <= self.value <= high:
            raise BadInput(f"{self.name} must be from {low:g} to {high:g}, not {self.value:g}")
        creatures, row = world.creatures, world.checked_row(self.row)
        if self.name == "health":
            creatures.health[row] *= self.value / creatures.traits["health"][row]
        creatures.traits[self.name][row] = self.value
        fit_bodies(creatures)
        world.brain.look_down(np.array([row]))


class StrikeKill(Change, frozen=True):
    index: int

    def apply(self, world: "World") -> None:
        if not 0 <= self.index < len(world.game_master.kills):
            raise BadInput(f"the history has no kill {self.index}")
        world.game_master.strike_kill(self.index)


class ChangeSpecies(Change, frozen=True):
    """Everyone keeps their place, feelings, share of health and, if it still exists, activity."""

    species: dict[str, Species]

    def apply(self, world: "World") -> None:
        creatures, old = world.creatures, world.creatures.rulebook
        if list(self.species) != old.species_names:
            raise BadInput("species cannot be added or removed in a running world")
        book = Rulebook(self.species, world.kit.sources)
        numbers = {(kind, name): at for at, (kind, name) in enumerate(book.activities)}
        firsts = book.rules.kinds["first_activity"]
        renumbered = np.array([numbers.get(activity, firsts[activity[0]]) for activity in old.activities])
        health_left = creatures.health / creatures.traits["health"]
        world.use_species(self.species, book)
        give_traits(creatures, world.kit.level, world.seed)
        creatures.health[:] = health_left * creatures.traits["health"]
        bodies, minds = creatures.bodies, creatures.minds
        minds["activity"], minds["causes"] = renumbered[minds["activity"]], 0

        corpses = np.array(
            [book.state_table.resting_place(int(state)) for state in book.rules.kinds["entries"][:, DEATH]]
        )
        corpse = corpses[creatures.species_index]
        bodies["gone"] |= ~creatures.alive & (corpse < 0)
        bodies["state"] = np.where(
            creatures.alive | (corpse < 0), book.rules.options["chain"][minds["activity"]], corpse
        )
        bodies["next_state"] = np.where(creatures.alive, RESUME, GONE)
        bodies["state_ends"] = np.where(creatures.alive, world.tick, NEVER)
        bodies["solid"], bodies["busy"], bodies["assaulting"] = creatures.alive, ~creatures.alive, False
        world.brain.look_down(np.arange(len(creatures)))


Edit = Damage | Place | MoveTo | SetTrait | StrikeKill | ChangeSpecies
