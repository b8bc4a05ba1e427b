"""The level format: its objects and its limits."""

import math
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from brodilka.content.level.light import Light
from brodilka.content.level.rules import MAX_RULES, Rule, Words
from brodilka.content.schema import Color, Name, Schema, about
from brodilka.content.species.traits import Traits

LEVEL_VERSION = 2
MAX_OBJECTS = 50_000
MAX_CREATURES = 200_000
MAX_DOORS = 5_000
MAX_COORDINATE = 10_000  # metres from the origin; Bullet's floats keep millimetres out to here
MAX_OPENINGS = 100  # in one wall or room
MAX_FENCE_LENGTH = 5_000  # metres
MAX_TERRAIN_POINTS = 513  # along one side

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
Degrees = Annotated[float, Meta(ge=-3600, le=3600)]
Point = tuple[Coordinate, Coordinate, Coordinate]
Size = Annotated[tuple[Length, Length, Length], about("Full extent along X, Y and Z", unit="m")]
Rotation = Annotated[tuple[Degrees, Degrees, Degrees], about("About X, Y and Z, as in Ursina", unit="°")]
Heading = Annotated[float, about("0 faces +Z and 90 faces +X", -3600, 3600, "°")]
Label = Annotated[str, Meta(max_length=200)]


class Placed(Schema, frozen=True, kw_only=True, tag=str.lower):
    """What every object has."""

    name: Annotated[Label, about("Shown in the outliner and in messages")] = ""
    position: Annotated[Point, about("The centre of a solid, the foot of anything else", unit="m")]
    hidden: Annotated[bool, about("Hidden in the editor; it is still in the game")] = False
    locked: Annotated[bool, about("Cannot be picked or changed in the editor")] = False
    group: Annotated[Label, about("The editor picks the objects of one group together")] = ""


class Solid(Placed, frozen=True, kw_only=True):
    size: Size
    rotation: Rotation = (0.0, 0.0, 0.0)
    color: Color | None = None


Material = Literal["stone", "brick", "planks", "plaster", "tiles"]


class Fixed(Solid, frozen=True, kw_only=True):
    """A solid that never moves."""

    material: Annotated[Material, about("A pattern, which its colour tints")] | None = None


class Box(Fixed, frozen=True, kw_only=True):
    """A block."""


class Ramp(Fixed, frozen=True, kw_only=True):
    """A wedge that rises toward its own +Z."""


class Stairs(Fixed, frozen=True, kw_only=True):
    """Steps that rise toward their own +Z."""

    steps: Annotated[int, about("0 makes each about 0.2 m high", 0, 500)] = 0


class Cylinder(Fixed, frozen=True, kw_only=True):
    """An upright column."""

    sides: Annotated[int, about("Flat faces round it", 3, 128)] = 16


Side = Literal["front", "back", "left", "right"]


class Opening(Schema, frozen=True, kw_only=True):
    """A doorway or a window."""

    along: Annotated[Coordinate, about("From the wall's middle to its own", unit="m")] = 0
    sill: Annotated[float, about("Above the wall's foot", 0, MAX_COORDINATE, "m")] = 0
    width: Annotated[Length, about("Along the wall", unit="m")] = 1.5
    height: Annotated[Length, about("From its sill", unit="m")] = 2.25


class RoomOpening(Opening, frozen=True, kw_only=True):
    side: Annotated[Side, about("The front is toward the room's own -Z, and the left toward -X")] = "front"


class Wall(Fixed, frozen=True, kw_only=True):
    """A wall along its own X, in which doorways and windows can be cut."""

    openings: Annotated[tuple[Opening, ...], Meta(max_length=MAX_OPENINGS)] = ()


class Room(Fixed, frozen=True, kw_only=True):
    """Four walls, a floor and a roof, in which doorways and windows can be cut."""

    thickness: Annotated[float, about("Of its walls", 0.05, 10, "m")] = 0.25
    roof: Annotated[Literal["gabled", "flat", "none"], about("It lies on top of the walls")] = "gabled"
    floor: Annotated[bool, about("It has a floor of planks")] = True
    openings: Annotated[tuple[RoomOpening, ...], Meta(max_length=MAX_OPENINGS)] = ()


class Fence(Placed, frozen=True, kw_only=True):
    """Posts and rails along a line."""

    points: Annotated[
        tuple[Point, ...], Meta(min_length=2, max_length=500), about("In the level's coordinates", unit="m")
    ]
    height: Annotated[float, about("Of its posts", 0.3, 5, "m")] = 1.3
    color: Color | None = None

    def __post_init__(self) -> None:
        if sum(math.dist(*pair) for pair in pairwise(self.points)) > MAX_FENCE_LENGTH:
            raise ValueError(f"a fence is at most {MAX_FENCE_LENGTH:,} m long")


DoorKind = Literal["portcullis", "gate", "slide", "drawbridge"]


class Door(Solid, frozen=True, kw_only=True):
    """A solid that rules open and close. It is placed as it stands when shut."""

    kind: Annotated[
        DoorKind, about("It lifts, swings toward its own +Z, slides toward its own -X, or falls toward +Z")
    ] = "portcullis"
    open: Annotated[bool, about("It starts open")] = False
    mirrored: Annotated[bool, about("A gate hangs on its +X side, and a slide goes that way")] = False
    seconds: Annotated[float, about("To open or to close", 0.1, 60, "s")] = 1


class Terrain(Placed, frozen=True, kw_only=True):
    """Rolling ground. Holes and paint are discs, placed relative to its centre."""

    size: Annotated[tuple[Length, Length], about("Full extent along X and Z", unit="m")]
    hills: Annotated[float, about("Of generated hills, if there are no heights", 0, 500, "m")] = 0
    seed: Annotated[int, about("Picks the generated hills", 0, 2**31)] = 0
    heights: Annotated[
        tuple[Annotated[tuple[Coordinate, ...], Meta(max_length=MAX_TERRAIN_POINTS)], ...],
        Meta(max_length=MAX_TERRAIN_POINTS),
        about("Rows from -Z to +Z, each from -X to +X", unit="m"),
    ] = ()
    holes: Annotated[tuple[tuple[Coordinate, Coordinate, Length], ...], about("Each is x, z, radius")] = ()
    paint: Annotated[
        tuple[tuple[Coordinate, Coordinate, Length, Color], ...], about("Each is x, z, radius, colour")
    ] = ()
    color: Color | None = None

    def __post_init__(self) -> None:
        widths = {len(row) for row in self.heights}
        if self.heights and (len(self.heights) < 2 or len(widths) > 1 or min(widths) < 2):
            raise ValueError("heights needs two or more rows of equal length, each of two or more numbers")


class MeshFile(Placed, frozen=True, kw_only=True, tag="mesh"):
    """An OBJ, glTF or GLB file."""

    position: Annotated[Point, about("Where the file's origin goes", unit="m")] = (0.0, 0.0, 0.0)
    file: Annotated[str, Meta(min_length=1, max_length=1000), about("Relative to the level")]
    scale: Annotated[tuple[Length, Length, Length], about("Along X, Y and Z", unit="×")] = (1.0, 1.0, 1.0)
    rotation: Rotation = (0.0, 0.0, 0.0)
    up: Annotated[Literal["y", "z"], about("The file's up axis")] = "y"
    color: Color | None = None


PropKind = Literal[
    "tree", "pine", "birch", "dead_tree", "bush", "rock", "boulder", "flowers", "reeds", "toadstool",
    "giant_toadstool", "log", "stump", "crystal", "pillar", "broken_pillar", "arch", "gear", "fence",
    "signpost",
]  # fmt: skip


class Prop(Placed, frozen=True, kw_only=True):
    """A tree, a rock or other scenery."""

    kind: Annotated[PropKind, about("Which model")]
    heading: Heading = 0
    scale: Annotated[float, about("Scales the model", 0.05, 50, "×")] = 1
    seed: Annotated[int, about("Picks a variant", 0, 2**31)] = 0
    color: Color | None = None


class Water(Placed, frozen=True, kw_only=True):
    """A level surface. Creatures keep out of it, and a player who sinks returns to dry ground."""

    size: Annotated[tuple[Length, Length], about("Full extent along X and Z", unit="m")]
    depth: Annotated[float, about("How far down it reaches", 0.1, 1000, "m")] = 10


class Food(Placed, frozen=True, kw_only=True):
    """A patch of grass that is eaten and regrows."""

    radius: Annotated[float, about("Of the patch", 0.5, 100, "m")] = 3
    regrow: Annotated[float, about("From bare to full", 1, 3600, "s")] = 60


class Fire(Placed, frozen=True, kw_only=True):
    """A fire that never goes out."""

    radius: Annotated[float, about("Of the flames", 0.2, 20, "m")] = 1


class Spawn(Placed, frozen=True, kw_only=True):
    """Creatures, scattered over free ground."""

    species: Annotated[Name, about("A bundled species, or one that the level brings")]
    heading: Heading | None = None
    count: Annotated[int, about("How many", 0, MAX_CREATURES)] = 1
    radius: Annotated[float, about("0 puts them exactly here", 0, MAX_COORDINATE, "m")] = 0
    traits: Annotated[Traits, about("Pinned over the species, its parts and variation")] = Traits()
    head: Annotated[Name, about("Pins the head")] | None = None
    body: Annotated[Name, about("Pins the body")] | None = None
    shell: Annotated[Name, about("Pins the shell")] | None = None
    ambush: Annotated[bool, about("Noise wakes it only along a clear line")] = False
    route: Annotated[Name, about("The name of the route that they patrol")] | None = None
    waits: Annotated[bool, about("Its creatures come only when a rule spawns them")] = False
    own_traits: Annotated[
        tuple[tuple[Name, Coordinate], ...], about("Each is a trait that the species declares, and its value")
    ] = ()


class Route(Placed, frozen=True, kw_only=True):
    """A loop that creatures patrol."""

    points: Annotated[
        tuple[Point, ...], Meta(min_length=1, max_length=500), about("In the level's coordinates", unit="m")
    ]
    pauses: Annotated[
        tuple[Annotated[float, Meta(ge=0, le=3600)], ...],
        about("How long they stand at each point", unit="s"),
    ] = ()

    def __post_init__(self) -> None:
        if len(self.pauses) > len(self.points):
            raise ValueError("there are more pauses than points")


class Zone(Placed, frozen=True, kw_only=True):
    """An unseen box, in which rules count creatures or the player."""

    position: Annotated[Point, about("Its centre", unit="m")]
    size: Size
    rotation: Rotation = (0.0, 0.0, 0.0)


class Lever(Placed, frozen=True, kw_only=True):
    """The player throws it by walking up to it."""

    heading: Heading = 0
    pulled: Annotated[bool, about("It starts pulled")] = False
    returns: Annotated[bool, about("Walking up to it again throws it back")] = False


class Plate(Placed, frozen=True, kw_only=True):
    """It is down while enough weight stands on it."""

    radius: Annotated[float, about("Of the plate", 0.2, 50, "m")] = 1
    weight: Annotated[float, about("The mass that presses it; the player has 100", 0.01, 1_000_000)] = 10


class Item(Placed, frozen=True, kw_only=True):
    """Something to carry. The player picks it up by walking up to it."""

    kind: Annotated[Literal["crate", "key", "gem"], about("How it looks")] = "crate"
    mass: Annotated[float, about("On a plate; the player has 100", 0, 1_000_000)] = 50
    carriers: Annotated[Name, about("A spawn whose creatures take it too, and drop it if hurt")] | None = None
    waits: Annotated[bool, about("It is here only if the player brings it from the level before")] = False


class Lamp(Placed, frozen=True, kw_only=True):
    """A light, which walls stop. Whoever stands in it is seen as by day."""

    kind: Annotated[Literal["post", "lantern", "unseen"], about("How it looks")] = "post"
    height: Annotated[float, about("Of its flame", 0.1, 50, "m")] = 2.4
    radius: Annotated[float, about("At which its light ends", 1, 40, "m")] = 8
    color: Color = "#ffc880"
    lit: Annotated[bool, about("It starts lit")] = True


class Beacon(Placed, frozen=True, kw_only=True):
    """A goal and a checkpoint. Lighting them all ends the level."""


PickupKind = Literal["flamethrower", "health", "berries", "fuel"]


class Pickup(Placed, frozen=True, kw_only=True):
    """Something to find."""

    item: Annotated[PickupKind, about("What it gives")] = "flamethrower"
    regrow: Annotated[float, about("Until it is there again; 0 is never", 0, 100_000, "s")] = 0


class Hint(Placed, frozen=True, kw_only=True):
    """Words shown to a player who comes near."""

    text: Annotated[str, Meta(max_length=500), about("What it says")]
    radius: Annotated[float, about("How near", 0.5, 200, "m")] = 5
    after: Annotated[float, about("Only to one who has spent this long near it", 0, 3600, "s")] = 0
    since: Annotated[Name, about("Only once this flag is set")] | None = None
    until: Annotated[Name, about("Never while this flag is set")] | None = None


LevelObject = (
    Box | Ramp | Stairs | Cylinder | Wall | Room | Fence | Terrain | MeshFile | Prop | Water
    | Food | Fire | Spawn | Route | Beacon | Pickup | Hint | Door | Zone | Lever | Plate | Item | Lamp
)  # fmt: skip


Music = Literal["meadow", "night", "heights", "none"]


class Start(Schema, frozen=True, kw_only=True):
    position: Annotated[Point, about("At the feet", unit="m")]
    heading: Heading = 0


class LevelFile(Schema, frozen=True, kw_only=True):
    """All that is stored."""

    version: Annotated[int, Meta(ge=1)]
    name: Annotated[Label, about("Shown in the level list")] = ""
    species: Annotated[
        tuple[str, ...], Meta(max_length=64), about("Species files, relative to the level")
    ] = ()
    life_cycle: Annotated[bool, about("Creatures are born, age and starve")] = False
    objective: Annotated[Words, about("What the player is to do, until a rule changes it")] = ""
    ending: Annotated[Words, about("Shown when the level is won")] = ""
    next: Annotated[str, Meta(max_length=1000), about("The level that follows, relative to this one")] = ""
    places: Annotated[
        tuple[tuple[Name, Name], ...],
        about("Each is a name that a species' places use, and the object meant"),
    ] = ()
    music: Annotated[Music, about("Its tune")] = "meadow"
    light: Annotated[Light, about("Without it, and without lamps, it is always a clear day")] | None = None
    player: Start
    objects: Annotated[tuple[LevelObject, ...], Meta(max_length=MAX_OBJECTS)]
    rules: Annotated[tuple[Rule, ...], Meta(max_length=MAX_RULES)] = ()


class Level(LevelFile, frozen=True, kw_only=True):
    """A level, and the file that its references are relative to."""

    version: int = LEVEL_VERSION
    path: Path = Path("untitled.json")


def type_name(thing: LevelObject | type[LevelObject]) -> str:
    return str(thing.__struct_config__.tag)
