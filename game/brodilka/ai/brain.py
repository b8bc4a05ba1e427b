"""Runs the crowd's passes for a tick, and does between them what compiled code cannot."""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from brodilka.ai.decision.play_states import MAX_ROWS_A_TICK
from brodilka.ai.movement.cover import take_cover
from brodilka.ai.movement.footing import prepare_map, put_on_the_map
from brodilka.ai.movement.path_requests import Pathfinder, give_up
from brodilka.ai.passes import act, look, think
from brodilka.ai.perception.census import neighbourhood
from brodilka.ai.perception.sight import FIRST_RAY, sight_for
from brodilka.ai.population.birth import Brood, give_birth
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import fit_bodies
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.grass import Grass
from brodilka.ai.records.landmarks import Landmarks
from brodilka.ai.records.outcomes import outcomes_for
from brodilka.ai.records.scene import (
    HAS_ARRIVED,
    IS_LOST,
    MAX_BERRIES,
    MAX_PILES,
    MAX_STIMULI,
    WANTS_COVER,
    WANTS_PATH,
    Actor,
    Berry,
    Flame,
    Moment,
    Pile,
    Request,
    Scene,
    Standing,
    Stimulus,
)
from brodilka.ai.records.turns import thinkers
from brodilka.ai.registered import ask_goals, ask_senses
from brodilka.ai.stimuli import expire_stimuli
from brodilka.core.arrays import Ints
from brodilka.core.tables import columns, records, table
from brodilka.core.threads import CREW, usable_cores
from brodilka.nav.ground import Ground

CREATURES_A_HELPER = 1000  # with fewer, waking a helper costs about what it saves


class Brain:
    def __init__(
        self, creatures: Creatures, ground: Ground, grass: Grass, landmarks: Landmarks, most_fires: int
    ) -> None:
        self.creatures, self.ground, self.grass, self.landmarks = creatures, ground, grass, landmarks
        self.scene = Scene(
            now=table(Moment, 1),
            actors=table(Actor, 1),
            stimuli=table(Stimulus, MAX_STIMULI),
            standings=table(Standing, len(creatures.species_names)),
            fires=table(Flame, most_fires),
            piles=table(Pile, MAX_PILES),
            berries=table(Berry, MAX_BERRIES),
            patches=grass.patches,
            blades=grass.blades,
            routes=landmarks.routes,
            waypoints=landmarks.waypoints,
            requests=table(Request, 0),
            request_count=np.zeros(1, np.int64),
        )
        self.now, self.actor = records(self.scene.now)[0], records(self.scene.actors)[0]
        self.has_thought = False  # in this tick
        self.is_sensing = False  # a registered sense or goal is running, in the middle of a thought
        self.threads: int | None = None  # that share a pass; by default, as many as pay. Results are the same
        self._capacity = 0
        self.make_room()
        self.pathfinder = Pathfinder(creatures, ground)
        CREW.load_kernels()

    def make_room(self) -> None:
        """Size the passes' working tables to the crowd."""
        if (capacity := self.creatures.capacity) != self._capacity:
            self._capacity = capacity
            self._hood = neighbourhood(capacity, len(self.scene.standings))
            self._sight = sight_for(capacity)
            self._lines = columns(self._sight.rays, "start_x", 6)
            self.scene = self.scene._replace(requests=table(Request, capacity * MAX_ROWS_A_TICK))
            self.scene_rows, self._outcomes = records(self.scene), outcomes_for(capacity)
            helpers = capacity // CREATURES_A_HELPER
            self.usual_threads = min(1 + helpers, usable_cores()) if helpers else 1

    def welcome(self, broods: Sequence[Brood], seed: int) -> Ints:
        """Bring them to life and stand them on the walk map. Returns their rows."""
        rows = give_birth(self.creatures, broods, seed, self.now.tick)
        self.make_room()
        put_on_the_map(self.creatures, self.ground.walk_map, rows)
        return rows

    def think(self, world: Any) -> dict[int, list[int]]:
        """A seventh of the crowd senses, feels, chooses and steers. Returns the requests that are left."""
        crowd, tables, sight = self.creatures.crowd, self.creatures.compiled.tables, self._sight
        board = self._board = (
            CREW.muster(self.threads) if self.threads else CREW.muster_if_it_pays(self.usual_threads)
        )
        look(board, crowd, tables, self.ground.walk_map.solid_grid, self.scene, self._hood, sight)
        if (used := sight.used.item()) > FIRST_RAY:
            sight.clear[FIRST_RAY:used] = self.ground.rays.are_clear(self._lines[FIRST_RAY:used].tolist())
        if self.creatures.compiled.sense_users or self.creatures.compiled.goals_used:
            self.is_sensing = True
            try:
                self._ask_registered(world)
            finally:
                self.is_sensing = False
        grid = self.ground.walk_map.grid
        draws = think(board, crowd, tables, grid, self.scene, self._hood, sight, self._outcomes)

        requests = self._take_requests()
        self.has_thought = True
        if not requests and self.pathfinder.budget.waiting == NOBODY:
            return requests
        for row in requests[HAS_ARRIVED]:
            self.creatures.rows.orders[row].has_order = False
        if WANTS_COVER in requests:
            take_cover(self.creatures, self.ground.rays, requests[WANTS_COVER])
            requests[WANTS_PATH] += [
                row for row in requests[WANTS_COVER] if self.creatures.rows.routes[row].is_routed
            ]
        lost = self.pathfinder.find_paths(self.ground, requests[WANTS_PATH], self.now.tick, draws)
        lost += requests[IS_LOST]
        give_up(self.creatures, lost, self.now.tick)
        requests[IS_LOST] = lost
        return requests

    def act(self) -> dict[int, list[int]]:
        """Everyone plays their state rows and walks. Returns the rows that fired each outward action."""
        crowd = self.creatures.crowd
        tables = self.creatures.compiled.tables
        grid = self.ground.walk_map.solid_grid
        act(self._board, crowd, tables, grid, self.scene, self._hood, self._outcomes)
        if self.now.needs_map:
            self.prepare_map()
        return self._take_requests()

    @property
    def next_thought(self) -> int:
        """The tick in which anyone can first notice what happens now."""
        return self.now.tick + self.has_thought

    def end_tick(self) -> None:
        self.now.tick += 1
        self.has_thought = False
        if self.now.stimulus_count:
            expire_stimuli(self.scene_rows)

    def prepare_map(self) -> None:
        prepare_map(self.creatures, self.ground.walk_map)
        self.now.needs_map = False

    def refit(self, rows: Ints) -> None:
        """After loading or a change of traits: each one's body, and its place on the walk map."""
        fit_bodies(self.creatures, rows)
        put_on_the_map(self.creatures, self.ground.walk_map, rows)

    def _take_requests(self) -> dict[int, list[int]]:
        requests = defaultdict(list)
        if count := self.scene_rows.request_count[0]:
            for kind, row in sorted(self.scene.requests[:count].tolist(), key=itemgetter(1)):
                requests[kind].append(row)
            self.scene_rows.request_count[0] = 0
        return requests

    def _ask_registered(self, world: Any) -> None:
        rows = thinkers(len(self.creatures), self.now.tick)
        rows = rows[self.creatures.alive[rows]]
        ask_senses(world, self.creatures, rows)
        ask_goals(world, self.creatures, rows, self._sight.glances)
