"""The crowd as arrays, one row a creature in the level's order. The dead keep their rows."""

import numpy as np

from brodilka.ai.records.crowd import CANDIDATES, Body, Candidate, Crowd, Mind, Nature
from brodilka.ai.species.compile import Rulebook
from brodilka.ai.species.facts import EMOTIONS, Facts
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.tables import columns, records, table


class Creatures:
    """The arrays are live views: copy one to keep it."""

    def __init__(self, count: int, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.bodies, self.minds, self.traits = table(Body, count), table(Mind, count), table(Nature, count)
        self.facts, self.candidates = table(Facts, count), table(Candidate, count * CANDIDATES)
        flat_facts = np.asarray(self.facts).view(np.float64)
        self.crowd = Crowd(self.bodies, self.minds, self.traits, self.facts, flat_facts, self.candidates)
        self.rows = records(self.crowd)  # for reading and writing one creature at a time

        self.position: Floats = columns(self.bodies, "x", 3)
        self.heading: Floats = self.bodies["heading"]
        self.alive: Mask = self.bodies["alive"]
        self.notices_player: Mask = self.minds["notices_player"]
        self.species_index: Ints = self.bodies["species"]
        self.health: Floats = self.minds["health"]
        self.hurt_at: Ints = self.minds["hurt_at"]
        self.attention: Floats = self.minds["attention"]
        self.parts: Ints = self.traits["parts"]
        self.size: Floats = self.traits["size"]
        self.radius: Floats = self.bodies["radius"]
        self.stride: Floats = self.bodies["stride"]
        self.slope: Floats = columns(self.bodies, "slope_x", 2)
        self.airborne: Mask = self.bodies["airborne"]
        self.gone: Mask = self.bodies["gone"]

    def __len__(self) -> int:
        return len(self.bodies)

    @property
    def species_names(self) -> list[str]:
        return self.rulebook.species_names

    @property
    def species(self) -> np.ndarray:
        return np.array(self.species_names)[self.species_index]

    @property
    def activity(self) -> np.ndarray:
        return np.array([*self.rulebook.activity_names, "dead"])[
            np.where(self.alive, self.minds["activity"], -1)
        ]

    @property
    def state(self) -> np.ndarray:
        """Each one's row in its state table, as "chain.index"."""
        return np.array(self.rulebook.state_table.names)[self.bodies["state"]]

    @property
    def speed(self) -> Floats:
        return np.sqrt(np.square(self.bodies["velocity_x"]) + np.square(self.bodies["velocity_z"]))

    @property
    def attacking(self) -> Mask:
        return self.alive & self.rulebook.rules.options["attacks"][self.minds["activity"]]

    @property
    def pose(self) -> Ints:
        return self.rulebook.rules.states["pose"].take(self.bodies["state"])

    def emotion(self, name: str) -> Floats:
        return self.minds["levels"][:, EMOTIONS.index(name)]

    def near(self, point: tuple[float, float, float], distance: float) -> list[int]:
        """The living whose middles are within a distance of a point, along the ground."""
        rows = np.flatnonzero(np.abs(self.bodies["x"] - point[0]) <= distance)
        offsets = self.position[rows] - point
        return rows[self.alive[rows] & (np.hypot(offsets[:, 0], offsets[:, 2]) <= distance)].tolist()
