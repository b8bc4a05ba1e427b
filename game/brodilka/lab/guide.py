"""The moves that scripted players are made of: walking somewhere, and hunting."""

import math
from collections.abc import Generator, Iterator, Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components

from brodilka.core.arrays import Floats, Mask
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab.pointing import look_at
from brodilka.lab.wayfinding.blocks import Blocks
from brodilka.lab.wayfinding.follower import NoWay, RouteFollower
from brodilka.lab.wayfinding.goals import Goal, fires_of
from brodilka.lab.wayfinding.keys import is_brink_ahead
from brodilka.lab.wayfinding.player_graph import PlayerGraph
from brodilka.lab.wayfinding.search import RouteSearch, SearchTooLong
from brodilka.physics.walker import EYE_HEIGHT, RUN_SPEED, WALK_SPEED
from brodilka.sim.combat.melee import SWORD_REACH
from brodilka.sim.command import STAND_STILL, Command
from brodilka.sim.world import World

STRIKE_FROM = SWORD_REACH - 0.3  # metres from the player to a creature's side
CLOSE_IN_FROM = 5.0  # metres; nearer than this, over open ground, a hunter needs no route
OUT_OF_REACH_FOR = 20 * TICKS_PER_SECOND
REPLAN_AFTER = 0.3  # of the distance to the target, moved by the target


class Guide:
    """Each move is a generator of commands; step the world between them."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._search = RouteSearch(PlayerGraph(world.ground, Blocks(world.ground, fires_of(world.kit.level))))
        self._follower = RouteFollower(self._search)
        self._chased: Goal | None = None
        self._ignored_until: dict[int, int] = {}  # by id

    def walk_to(
        self, point: Sequence[float] | Floats, within: float = 1.0, *, run: bool = False
    ) -> Generator[Command, None, bool]:
        """Ends on arriving, and returns False if there is no way."""
        return self.reach(Goal((point[0], point[1], point[2]), within, rise=EYE_HEIGHT / 2), run=run)

    def reach(self, goal: Goal, *, run: bool = False) -> Generator[Command, None, bool]:
        while self.world.player.dead or not goal.holds(self.world.player.position):
            if (command := self._step_toward(goal, run)) is None:
                return False
            yield command
        return True

    def hunt(
        self, species: str | None = None, *, within: float = math.inf, attackers_only: bool = False
    ) -> Iterator[Command]:
        """Chases and strikes the nearest creature, until none is left that it can get at."""
        creatures = self.world.creatures

        def wanted() -> Mask:
            of_kind = np.array([species in (None, name) for name in creatures.species_names])
            return of_kind[creatures.species_index] & (creatures.attacking if attackers_only else True)

        while (row := self.nearest(wanted(), within)) is not None:
            yield self.chase(row)

    def chase(self, row: int) -> Command:
        """One tick of running at a creature. One that cannot be got at is not `nearest` for a while."""
        target, distance, goal = self.world.creatures.position[row], self.gap_to(row), self._chased
        if distance < CLOSE_IN_FROM and (direct := self._close_in(row)):
            return direct
        if goal is None or math.dist(goal.point, target) > max(REPLAN_AFTER * distance, 0.5):
            goal = self._chased = Goal(tuple(target.tolist()), STRIKE_FROM)
        command = self._step_toward(goal, run=True)
        if not command or (goal.holds(self.world.player.position) and command.forward < 0.05):
            self._ignored_until[int(self.world.creatures.id[row])] = self.world.tick + OUT_OF_REACH_FOR
            self._chased = None
        return command or STAND_STILL

    def nearest(self, wanted: Mask, within: float = math.inf) -> int | None:
        creatures = self.world.creatures
        distances = np.linalg.norm(creatures.position - self.world.player.position, axis=1)
        ignored = [id for id, until in self._ignored_until.items() if until > self.world.tick]
        wanted = wanted & creatures.alive & (distances <= within)
        wanted[creatures.rows_of(ignored)] = False
        return int(np.where(wanted, distances, np.inf).argmin()) if wanted.any() else None

    def gap_to(self, row: int) -> float:
        """Metres from the player to a creature's side."""
        creatures = self.world.creatures
        return math.dist(creatures.position[row], self.world.player.position) - creatures.radius[row]

    def aim_at(self, row: int) -> Command:
        creatures = self.world.creatures
        return look_at(self.world, creatures.position[row] + (0, creatures.traits["height"][row] / 2, 0))

    def _close_in(self, row: int) -> Command | None:
        """Straight at a creature, striking when near; None if something is in the way."""
        rays, feet = self.world.ground.rays, self.world.player.position
        target, gap = self.world.creatures.position[row], self.gap_to(row)
        x, _, z = (target - feet) / max(math.dist(target[::2], feet[::2]), 1e-9)
        height = 0.3 if gap > STRIKE_FROM else EYE_HEIGHT
        if rays.hit((feet[0], feet[1] + height, feet[2]), (target[0], target[1] + 0.3, target[2]))[0] < 1:
            return None
        is_clear = not is_brink_ahead(rays, self.world.player.body, x, z, 0.8)
        if gap > STRIKE_FROM and not (is_clear and abs(target[1] - feet[1]) < gap / 2):
            return None
        closes = is_clear and gap > STRIKE_FROM / 2
        return self.aim_at(row)._replace(forward=float(closes), run=True, swing=gap < STRIKE_FROM + closes)

    def places_around(self, within: float) -> Floats:
        """Open ground nearby that the player can walk to and back from."""
        graph, feet = self._search.graph, self.world.player.position
        graph.add(graph.missing_blocks(feet[None], within))
        distances = np.linalg.norm(graph.points - feet, axis=1)
        if not len(distances):
            return graph.points
        pieces = connected_components(graph.links, connection="strong")[1]
        return graph.points[(pieces == pieces[distances.argmin()]) & (distances < within) & ~graph.is_border]

    def _step_toward(self, goal: Goal, run: bool) -> Command | None:
        if self.world.player.dead:
            return STAND_STILL
        try:
            keys = self._follower.keys(self.world.player.body, goal)
        except (NoWay, SearchTooLong):
            return None
        run = run or keys.must_run
        forward = min(keys.speed / (RUN_SPEED if run else WALK_SPEED), 1)
        return Command(forward=forward, heading=keys.heading, run=run, jump=keys.jump, pitch=0)
