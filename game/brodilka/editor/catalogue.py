"""What the palette offers, and how each thing is stood on the ground or dragged out."""

from typing import Any, get_args

import numpy as np
from msgspec.structs import replace

from brodilka.content.level.objects import (
    Beacon,
    Box,
    Cylinder,
    Door,
    Fence,
    Fire,
    Food,
    Hint,
    Item,
    LevelObject,
    Lever,
    MeshFile,
    Pickup,
    Plate,
    Prop,
    PropKind,
    Ramp,
    Room,
    Route,
    Solid,
    Spawn,
    Stairs,
    Terrain,
    Wall,
    Water,
    Zone,
    type_name,
)
from brodilka.content.meshes.mesh import rounded
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats
from brodilka.editor.form_fields import clamped, fields_of
from brodilka.editor.transforms import moved
from brodilka.editor.viewpoint import UP

ORIGIN = (0.0, 0.0, 0.0)
THINNEST = 0.25  # metres; dragging a box along a line makes a wall
NARROWEST_FLIGHT = 1.0  # metres; stairs or a ramp dragged along a line keep their usual width
WATER_LIFT = 0.3  # metres above the ground that was clicked
HERD, PACK = 12, 2  # how many harmless and hostile creatures a new spawn has
# What a type needs beyond its defaults. A type that needs nothing is offered without a line here.
STARTING_FIELDS: dict[type, dict[str, Any]] = {
    Box: {"size": (2.0, 2.0, 2.0)},
    Ramp: {"size": (2.0, 2.0, 4.0)},
    Stairs: {"size": (2.0, 2.0, 4.0)},
    Cylinder: {"size": (2.0, 3.0, 2.0)},
    Terrain: {"size": (48.0, 48.0), "hills": 1.5},
    Water: {"size": (10.0, 10.0)},
    Route: {"points": (ORIGIN, (4.0, 0.0, 0.0), (4.0, 0.0, 4.0), (0.0, 0.0, 4.0))},
    Door: {"size": (3.0, 2.0, 0.2)},
    Wall: {"size": (4.0, 2.5, 0.4), "material": "stone"},
    Room: {"size": (6.0, 3.0, 5.0), "material": "plaster"},
    Fence: {"points": (ORIGIN, (4.0, 0.0, 0.0))},
    Zone: {"size": (6.0, 3.0, 6.0)},
    Hint: {"text": "A word to the player"},
}
VARIETIES: dict[type, str] = {Door: "kind", Item: "kind", Pickup: "item"}  # each choice has its own tile
SHELVES: dict[str, tuple[type, ...]] = {
    "Build": (Room, Wall, Fence),
    "Logic": (Door, Zone, Lever, Plate, Item, Beacon, Hint, Pickup),
    "Life": (Route, Food, Fire),
}


def objects() -> dict[str, LevelObject]:
    """One of each type that needs no file, species or kind to be chosen."""
    kinds = [kind for kind in get_args(LevelObject) if kind not in (MeshFile, Prop, Spawn)]
    plain = {type_name(kind): kind(position=ORIGIN, **STARTING_FIELDS.get(kind, {})) for kind in kinds}
    offered: dict[str, LevelObject] = {}
    for name, thing in plain.items():
        kind: type = type(thing)
        if field := VARIETIES.get(kind):
            offered |= {it: replace(thing, **{field: it}) for it in fields_of(kind)[field].choices}
        else:
            offered[name] = thing
    return offered


def shelves() -> dict[str, dict[str, LevelObject]]:
    """The objects and props, as the palette sorts them. What has no shelf of its own is for building."""
    left = objects()
    sorted_out = {
        shelf: {name: left.pop(name) for kind in kinds for name in [*left] if type(left[name]) is kind}
        for shelf, kinds in SHELVES.items()
    }
    return sorted_out | {"Build": sorted_out["Build"] | left, "Props": props()}


def spawns(species: dict[str, Species]) -> dict[str, LevelObject]:
    return {
        name: Spawn(position=ORIGIN, species=name, count=HERD if kind.harmless else PACK, radius=3.0)
        for name, kind in species.items()
    }


def props() -> dict[str, LevelObject]:
    return {kind.replace("_", " "): Prop(position=ORIGIN, kind=kind) for kind in get_args(PropKind)}


def stood_at(template: LevelObject, point: Floats, normal: Floats) -> LevelObject:
    """On a floor or, for a solid, also against a wall or under a ceiling."""
    offset = np.zeros(3)
    if isinstance(template, Solid | Zone):
        axis = int(np.abs(normal).argmax())
        offset[1] = template.size[1] / 2
        offset[axis] = np.sign(normal[axis]) * template.size[axis] / 2
    elif isinstance(template, Water):
        offset[1] = WATER_LIFT
    return moved(template, point + offset)


def dragged_out(template: Any, start: Floats, end: Floats) -> LevelObject:
    """Sized by a drag across the ground: from corner to corner, or from the middle to the rim."""
    span = end - start
    heading = round(float(np.degrees(np.arctan2(span[0], span[2]))) % 360)
    if isinstance(template, Wall | Door):  # from end to end, at any angle
        size = rounded((max(np.hypot(span[0], span[2]), THINNEST), *template.size[1:]))
        rotation = rounded((0, np.degrees(np.arctan2(-span[2], span[0])) % 360, 0))
        return stood_at(replace(template, size=size, rotation=rotation), (start + end) / 2, UP)
    if hasattr(template, "size"):
        width, depth = np.maximum(np.abs(span[[0, 2]]), THINNEST)
        if isinstance(template, Ramp | Stairs):  # it climbs the way that it was dragged
            quarters = round(heading / 90) % 4
            width, depth = (depth, width) if quarters % 2 else (width, depth)
            width = width if width >= NARROWEST_FLIGHT else template.size[0]
            template = replace(template, rotation=(0.0, quarters * 90.0, 0.0))
        size = rounded((width, *template.size[1:-1], depth))
        return stood_at(replace(template, size=size), (start + end) / 2, UP)
    if hasattr(template, "radius"):
        radius = clamped(type(template), "radius", round(float(np.linalg.norm(span)), 1))
        return stood_at(replace(template, radius=radius), start, UP)
    return stood_at(
        replace(template, heading=heading) if isinstance(template, Prop | Lever) else template, start, UP
    )
