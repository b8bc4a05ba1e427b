"""Sends one body of any size across a site that is turned and shifted off the map's axes."""

import math
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.lab.testing import arena, block, spawn, ticks
from tests.ai.cast import PLACID

_FOLDER = tempfile.TemporaryDirectory()
GRAZER = Path(__file__).parents[1] / "species" / "grazer.toml"
PERCH = (0, 300, 0)  # for the player, out of everybody's mind


class Trip(NamedTuple):
    is_accepted: bool
    has_arrived: bool
    track: np.ndarray  # (ticks, 3), in the site's own frame
    jumps: int

    @property
    def length(self):
        return np.linalg.norm(np.diff(self.track[:, ::2], axis=0), axis=1).sum()


@cache
def species_file(radius, height):
    path = Path(_FOLDER.name, f"walker_{len(list(Path(_FOLDER.name).iterdir()))}.toml")
    path.write_text(f'base = "{GRAZER.as_posix()}"\nradius = {radius}\nheight = {height}\n')
    return path


class Site:
    def __init__(self, objects, dice):
        self.angle, self.offset = dice.uniform(0, 360), dice.uniform(-20, 20, 3)
        self.turn = rotation_matrix((0, self.angle, 0))
        self.objects, self._ground = list(map(self._placed, objects)), None

    def point(self, point):
        return tuple((self.turn @ point + self.offset).tolist())

    def own(self, points):
        return (points - self.offset) @ self.turn

    def world(self, start, radius=0.3, height=0.4, **options):
        size = min(max(radius, 1), round(radius / 0.05, 6))
        file = species_file(min(max(radius / size, 0.05), 1), max(height / size, 0.05))
        traits = PLACID | {"max_jump": 0.5, "max_drop": 1, "max_leap": 0, "run_speed": 4, "size": size}
        walker = spawn(self.point(start), file.stem, **traits | options)
        perch = block(np.subtract(PERCH, (0, 0.5, 0)), (2, 1, 2))
        world = arena(
            *self.objects, perch, walker, floor=0, player=PERCH, species=[file], ground=self._ground
        )
        self._ground = world.ground
        return world

    def trip(self, start, goal, *body, **traits):
        world = self.world(start, *body, **traits)
        return send(world, self.point(goal), self.own)

    def _placed(self, thing):
        thing = replace(thing, position=self.point(thing.position))
        if not hasattr(thing, "rotation"):
            return thing
        return replace(thing, rotation=(thing.rotation[0], (thing.rotation[1] + self.angle) % 360, 0))


def send(world, goal, frame=np.asarray, seconds=600):
    creatures = world.creatures
    is_accepted, track, ending, airborne = (
        world.move_to([0], goal)[0],
        [creatures.position[0].copy()],
        set(),
        [0],
    )
    for events in ticks(world, seconds * is_accepted):
        track.append(creatures.position[0].copy())
        airborne.append(int(creatures.airborne[0]))
        if ending := {event.kind for event in events} & {"arrived", "unreachable"}:
            break
    jumps = int((np.diff(airborne) > 0).sum())
    return Trip(bool(is_accepted), "arrived" in ending, frame(np.array(track)), jumps)


def slab(west, east, south, north, top=0.0, bottom=-0.5):
    """A box, by its faces."""
    middle = (west + east) / 2, (top + bottom) / 2, (south + north) / 2
    return block(middle, (east - west, top - bottom, north - south))


def any_radius(dice):
    """Each of the map's layers gets its share."""
    low, high = [(0.01, 0.1), (0.1, 0.4), (0.25, 1), (1, 4)][dice.integers(4)]
    return round(math.exp(dice.uniform(math.log(low), math.log(high))), 3)
