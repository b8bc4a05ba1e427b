"""A small field in which a species lives while it is edited, with whoever the designer drops in."""

import math

import numpy as np

from brodilka.content.kit import Kit
from brodilka.content.level.light import Light
from brodilka.content.level.objects import Box, Food, Level, Prop, Spawn, Start, Terrain, Zone
from brodilka.content.meshes.mesh import rounded
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats, Vector
from brodilka.nav.paths import Paths
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim.command import THROWABLES, Command, Weapon
from brodilka.sim.edits import AddCreatures, ChangeSpecies
from brodilka.sim.events import Event
from brodilka.sim.world import World

SIDE = 44  # metres
REACH = SIDE / 2 - 1.5  # of what is dropped
SITE_RING = 9  # metres from the middle to the places that species name
ARRIVED = 0.3  # metres
HOURS = {"Day": 12.0, "Dusk": 18.1, "Night": 0.0}
DEEDS = {
    "walk": Command(forward=1),
    "run": Command(forward=1, run=True),
    "creep": Command(forward=1, creep=True),
    "charge": Command(forward=1, run=True, swing=True),
    "call": Command(call=True),
    "send": Command(send=True),
    **{f"throw a {thing}": Command(throw=thing) for thing in THROWABLES},
}
SCENERY = (
    Terrain(position=(0, 0, 0), size=(SIDE, SIDE)),
    Food(position=(0, 0, 0), radius=3.5),
    Food(position=(-10, 0, 8), radius=3),
    Box(position=(10, 0.2, 9), size=(5, 0.4, 5), material="stone"),
    Box(position=(-8, 1, -7), size=(5, 2, 0.6), rotation=(0, 30, 0), material="stone"),
    Prop(position=(7, 0, -8), kind="rock", scale=1.6),
    Prop(position=(-3, 0, 14), kind="tree"),
    Prop(position=(16, 0, 15), kind="pine"),
    Prop(position=(-16, 0, 2), kind="bush"),
)


class Arena:
    """A change to a species reaches the creatures as they stand. `restart` puts all back as dropped."""

    def __init__(self, species: dict[str, Species], first: str | None) -> None:
        self.drops = [] if first is None else [_spawn(first, (0, 0, 0), 5)]
        self.hour = HOURS["Day"]
        self.weapon: Weapon = "none"
        self.player_at: Vector | None = None  # where the player was dropped, if they are here
        self._order: tuple[Vector, Command] | None = None
        self._species = species
        self.world = self._build(None)
        self.paths = Paths(self.world.ground.walk_map)  # for the overlay, so that looking changes nothing

    @property
    def sites(self) -> dict[str, Vector]:
        """An object for each name that a species' places look for."""
        places = (place for one in self._species.values() for place in one.places.values())
        names = sorted({place.at for place in places if place.at} - {"home"})
        turns = (1 + 2.4 * number for number in range(len(names)))
        ring = (rounded(np.array([math.sin(turn), 0, math.cos(turn)]) * SITE_RING) for turn in turns)
        return dict(zip(names, ring, strict=True))

    def take(self, species: dict[str, Species]) -> None:
        before, self._species = (self.sites, self._species.keys()), species
        if before == (self.sites, species.keys()):
            self.world.apply(ChangeSpecies(species))
        else:
            self.restart()

    def restart(self) -> None:
        self._order = None
        self.world = self._build(self.world)

    def clear(self) -> None:
        self.drops, self.player_at = [], None
        self.restart()

    def drop(self, species: str, point: Floats, count: int = 1) -> list[int]:
        """Returns their rows."""
        spawn = _spawn(species, _inside(point), count)
        rows = self.world.apply(AddCreatures(spawn))
        self.drops.append(spawn)
        return list(map(int, rows))

    def send_player(self, point: Floats, deed: str = "walk") -> None:
        """To do one of DEEDS at the point. One who is not here yet is dropped there instead."""
        if self.player_at is None:
            self.player_at, self._order = _inside(point), None
            self.world.return_to_checkpoint()
            self.world.player.place(self.player_at)
        else:
            self._order = _inside(point), DEEDS[deed]

    def step(self) -> list[Event]:
        player = self.world.player
        if self.player_at is None:  # creatures take no notice of the dead
            player.health, player.ticks_dead = 0, 0
            return self.world.step()
        player.checkpoint, player.has_flamethrower, player.berries = self.player_at, True, 1
        return self.world.step(self._command()._replace(weapon=self.weapon))

    def _command(self) -> Command:
        if not self._order:
            return Command()
        point, command = self._order
        east, up, north = np.subtract(point, self.world.player.point).tolist()
        gap = math.hypot(east, north)
        if command.swing and self.weapon == "none":
            self.weapon = "sword"
        if gap < ARRIVED or not command.forward:
            self._order = None
        heading, pitch = np.degrees([math.atan2(east, north), math.atan2(up - EYE_HEIGHT, gap)]).tolist()
        return command._replace(heading=heading, pitch=0 if command.forward else pitch)

    def _build(self, old: World | None) -> World:
        sites = (Zone(name=name, position=point, size=(1, 1, 1)) for name, point in self.sites.items())
        level = Level(
            player=Start(position=self.player_at or (0, 0, -REACH)),
            objects=(*SCENERY, *sites, *(it for it in self.drops if it.species in self._species)),
            light=None if self.hour == HOURS["Day"] else Light(hour=self.hour),
        )
        return World(Kit(level, self._species, {}), seed=1, adapt=False, ground=old.ground if old else None)


def _spawn(species: str, point: Vector, count: int) -> Spawn:
    return Spawn(species=species, position=point, count=count, radius=round(math.sqrt(count), 1))


def _inside(point: Floats) -> Vector:
    return rounded(np.clip(point, -REACH, REACH))
