"""Where the sky and each lamp reach, in a grid of cubes. Creatures and shaders read the same one."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brodilka.content.kit import Kit
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Door, Fire, Lamp, LevelObject, MeshFile, Solid, Terrain
from brodilka.content.meshes.mesh import Mesh, normals, rgb
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.physics.rays import NUDGE, Rays

FINEST = 0.5  # metres along a cube's side
MOST_CUBES, MOST_ACROSS, MOST_LAMP_RAYS = 2_000_000, 1024, 600_000  # beyond these the cubes grow
SPILL = 3.0  # metres under a roof at which a third of the sky's light is left
OVERHANG = 0.3  # the least downward part of a roof's normal
FIRELIGHT, FIRE_REACH = "#ff9a48", 6.0  # metres beyond the flames
STEPS = np.array(
    [(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (1, 0, 1), (-1, 0, 1), (1, 0, -1), (-1, 0, -1)]
)

Bytes = NDArray[np.uint8]


class Glow(NamedTuple):
    """One lamp's or fire's light, in a block of cubes."""

    block: tuple[slice, ...]
    strength: NDArray[np.float32]
    color: Floats


class LightMap:
    """It covers the roofs and the lamps' reach. Its outer cubes, like all beyond, have sky and no lamp."""

    def __init__(self, meshes: list[Mesh], roofs: list[Mesh], lamps: tuple[Lamp, ...]) -> None:
        rays = Rays(meshes)
        boxes = [np.add(_flame_of(it), [[-it.radius] * 3, [it.radius] * 3]) for it in lamps]
        for roof in roofs:
            boxes += [roof.triangles.reshape(-1, 3), roof.triangles[0, :1] * (1, 0, 1) + rays.low * (0, 1, 0)]
        corners = np.concatenate(boxes or [np.zeros((1, 3))])
        low, high = corners.min(axis=0), corners.max(axis=0)
        low[1] = min(max(low[1], rays.low[1]), high[1])
        self.side = FINEST
        while (
            np.prod((high - low) / self.side + 4) > MOST_CUBES
            or (high - low).max() / self.side > MOST_ACROSS
            or sum(3 * (it.radius / self.side) ** 3 for it in lamps) > MOST_LAMP_RAYS
        ):
            self.side *= 1.1
        self.low: Floats = (np.floor(low / self.side) - 1) * self.side
        self.shape: Ints = np.ceil((high - self.low) / self.side).astype(int) + 1
        self.sky = self._sky_under(Rays(roofs), rays) if roofs else np.full(self.shape, 255, np.uint8)
        self._glows = {lamp: self._glow_of(lamp, rays) for lamp in lamps}

    def lamplight(self, burning: list[Lamp]) -> Bytes:
        """The grid's red, green and blue."""
        total = np.zeros((*self.shape, 3), np.float32)
        for glow in map(self._glows.__getitem__, burning):
            total[glow.block] += glow.strength[..., None] * glow.color
        total *= 255 / np.maximum(np.maximum(total[..., :1], total[..., 1:2]), total[..., 2:]).clip(1, None)
        return total.astype(np.uint8)

    def _centres(self, cubes: Ints) -> Floats:
        return self.low + (cubes + 0.5) * self.side + NUDGE

    def _sky_under(self, roofs: Rays, rays: Rays) -> Bytes:
        """Light comes in sideways, a cube at a time, wherever no wall is in its way."""
        width, height, depth = self.shape
        tops = self._centres(np.argwhere(np.ones((width, 1, depth), bool)))
        tops[:, 1] = roofs.high[1] + 1
        fall = float(roofs.high[1] - roofs.low[1] + 2)
        shares = roofs.cast(tops, tops - (0, fall, 0))
        ceilings = np.where(shares < 1, tops[:, 1] - shares * fall, -np.inf).reshape(width, 1, depth)
        is_dark = (self.low[1] + (np.arange(height) + 0.5) * self.side)[:, None] < ceilings
        sky = np.where(is_dark, 0, 255).astype(np.uint8)
        fresh = ~is_dark
        for count in range(1, int(2.2 * SPILL / self.side) + 1):
            reached: Mask = np.zeros_like(fresh)
            for step in STEPS[: 4 if count % 2 else 8]:  # by turns, so that it spreads nearly in a circle
                cubes = np.argwhere(is_dark & np.roll(fresh, step, (0, 1, 2)))
                cubes = cubes[rays.cast(self._centres(cubes - step), self._centres(cubes)) == 1]
                reached[tuple(cubes.T)], is_dark[tuple(cubes.T)] = True, False
            sky[reached], fresh = 255 * np.exp(-((count * self.side / SPILL) ** 2)), reached
        return sky

    def _glow_of(self, lamp: Lamp, rays: Rays) -> Glow:
        flame = _flame_of(lamp)
        first = np.clip((flame - lamp.radius - self.low) // self.side, 0, self.shape).astype(int)
        end = np.clip((flame + lamp.radius - self.low) // self.side + 1, first, self.shape).astype(int)
        centres = self._centres(np.moveaxis(np.indices(tuple(end - first)), 0, -1) + first)
        strength = np.maximum(1 - ((centres - flame) ** 2).sum(axis=-1) / lamp.radius**2, 0) ** 2
        ends = centres[strength > 0]
        strength[strength > 0] *= rays.cast(np.broadcast_to(flame, ends.shape), ends) == 1
        block = tuple(map(slice, first, end))
        return Glow(block, (1.2 * strength).astype(np.float32), rgb(lamp.color).astype(np.float32))


def lamp_of(thing: Lamp | Fire) -> Lamp:
    """Only what decides its light, so that renaming a lamp bakes nothing again."""
    if isinstance(thing, Fire):
        return Lamp(position=thing.position, height=1, radius=thing.radius + FIRE_REACH, color=FIRELIGHT)
    return Lamp(position=thing.position, height=thing.height, radius=thing.radius, color=thing.color)


def light_map_of(kit: Kit, dark_indoors: bool) -> LightMap:
    """Doors and props neither roof a place nor shade a lamp."""
    objects = kit.level.objects
    solids = (it for it in objects if isinstance(it, Solid | Terrain | MeshFile) and not isinstance(it, Door))
    lamps = dict.fromkeys(lamp_of(it) for it in objects if isinstance(it, Lamp | Fire))
    return _baked(tuple(solids), tuple(kit.meshes.items()), tuple(lamps), dark_indoors)


@lru_cache(maxsize=3)
def _baked(
    solids: tuple[LevelObject, ...],
    files: tuple[tuple[str, tuple[Mesh, ...]], ...],
    lamps: tuple[Lamp, ...],
    dark_indoors: bool,
) -> LightMap:
    by_name = dict(files)
    owned = [(it, mesh) for it in solids for mesh in object_meshes(it, by_name) if len(mesh.triangles)]
    bottom = min((mesh.triangles[..., 1].min() for _, mesh in owned), default=0.0)
    roofs = (_undersides(mesh, bottom) for it, mesh in owned if dark_indoors and not isinstance(it, Terrain))
    return LightMap([mesh for _, mesh in owned], [roof for roof in roofs if len(roof.triangles)], lamps)


def _undersides(mesh: Mesh, bottom: float) -> Mesh:
    """An open surface has no outside, so either face of it may be one."""
    upward = normals(mesh.triangles)[:, 1]
    is_roof = np.where(mesh.solids < 0, np.abs(upward), -upward) > OVERHANG
    is_roof &= mesh.triangles[..., 1].max(axis=1) > bottom + FINEST
    return replace(mesh, triangles=mesh.triangles[is_roof], solids=mesh.solids[is_roof])


def _flame_of(lamp: Lamp) -> Floats:
    return np.add(lamp.position, (0, lamp.height, 0))
