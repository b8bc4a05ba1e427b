"""How a creature looks, as data: simple shapes, each with a role that says how it moves, or a glTF file."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta

from brodilka.content.models.rig import Rig
from brodilka.content.schema import Color, Schema, about, convert, read_toml, require_version

MODEL_VERSION = 1
MAX_SHAPES = 100
GLTF_SUFFIXES = (".glb", ".gltf")
MAX_REACH = 10  # metres from the feet

Pose = Literal[
    "stand", "walk", "run", "graze", "alert", "creep", "startle", "flee", "rear", "windup", "strike", "aim",
    "fire", "cast", "pain", "fall", "dead", "gib", "rise",
]  # fmt: skip
POSES: tuple[Pose, ...] = get_args(Pose)
Role = Literal["body", "head", "eye", "jaw", "antenna", "shell", "wing", "arm", "tail", "leg"]
Form = Literal["ball", "dome", "half_dome", "box", "cylinder", "cone", "tube"]
Pattern = Literal["plain", "spots", "stripes", "bands", "veins", "eyespots", "diamonds", "plates", "patches"]
Build = Literal["crawler", "four_legs", "upright"]

Offset = Annotated[float, Meta(ge=-MAX_REACH, le=MAX_REACH)]
Extent = Annotated[float, Meta(ge=0.001, le=MAX_REACH)]
Angle = Annotated[float, Meta(ge=-360, le=360)]
Point = tuple[Offset, Offset, Offset]


class Shape(Schema, frozen=True, kw_only=True):
    form: Form = "ball"
    role: Annotated[Role, about("How it moves")] = "body"
    at: Annotated[Point, about("Its centre; a tube's path starts from here", unit="m")] = (0.0, 0.0, 0.0)
    size: Annotated[tuple[Extent, Extent, Extent], about("Along X, Y and Z", unit="m")] = (0.1, 0.1, 0.1)
    rotation: Annotated[tuple[Angle, Angle, Angle], about("As in a level", unit="°")] = (0.0, 0.0, 0.0)
    taper: Annotated[float, about("Its width at the top, against that at the bottom", 0, 4, "×")] = 1
    path: Annotated[tuple[Point, ...], Meta(max_length=12), about("A tube's spine", unit="m")] = ()
    widths: Annotated[
        tuple[Annotated[float, Meta(ge=0, le=MAX_REACH)], ...],
        Meta(min_length=1, max_length=12),
        about("A tube's thickness, spread evenly over its points", unit="m"),
    ] = (0.05,)
    mirror: Annotated[bool, about("Repeat it on the other side")] = False
    joint: Annotated[Point, about("What it turns about", unit="m")] | None = None
    step: Annotated[float, about("When in the stride a leg lifts, or an arm swings", 0, 1)] = 0
    color: Annotated[Color, about("The model's own colour if left out")] | None = None
    pattern: Pattern = "plain"
    marks: Annotated[Color, about("The pattern's colour")] = "#2b2233"
    gloss: Annotated[float, about("How much it shines", 0, 1)] = 0
    glow: Annotated[float, about("How much light of its own it has", 0, 1)] = 0
    fine: Annotated[bool, about("Left out at a distance")] = False

    def __post_init__(self) -> None:
        if self.form == "tube" and len(self.path) < 2:
            raise ValueError("a tube needs a path of two or more points")
        if self.form != "tube" and self.path:
            raise ValueError('only a tube has a path; add form = "tube"')


class Gait(Schema, frozen=True, kw_only=True):
    build: Annotated[Build, about("Picks how it rears, strikes and falls")] = "crawler"
    stride: Annotated[float, about("Ground covered in one cycle of the legs at a walk", 0.05, 10, "m")] = 0.4
    lift: Annotated[float, about("How high a foot rises", 0, 2, "m")] = 0.05
    bob: Annotated[float, about("How high the body bounces at each step", 0, 2, "m")] = 0.01
    sway: Annotated[float, about("How far the body rocks from side to side", 0, 45, "°")] = 2
    swing: Annotated[float, about("How far the arms swing", 0, 90, "°")] = 20
    squash: Annotated[float, about("How much the body squashes at each step", 0, 0.5)] = 0
    lean: Annotated[float, about("How far it leans into a run", -45, 45, "°")] = 0


class Model(Schema, frozen=True, kw_only=True):
    """The shapes and gait of a whole creature, or of one of its parts. It stands at 0 and faces +Z."""

    version: Annotated[int, Meta(ge=1, le=MODEL_VERSION)] = MODEL_VERSION
    color: Annotated[Color, about("Of shapes that have none; a species' colour replaces it")] = "#b9a58c"
    gait: Gait = Gait()
    joints: Annotated[dict[Role, Point], about("What each role turns about", unit="m")] = {}  # noqa: RUF012
    shapes: Annotated[tuple[Shape, ...], Meta(max_length=MAX_SHAPES)] = ()
    file: Annotated[str, about("A glTF or GLB file, in place of shapes")] | None = None
    height: Annotated[float, about("Of the file's model, if not the species'", 0.01, 20, "m")] | None = None
    turn: Annotated[float, about("Turns the file's model to its right", -360, 360, "°")] = 0
    stride: Annotated[float, about("Ground covered by the file's walking clip", 0.01, 100, "m")] | None = None
    clips: Annotated[dict[Pose, str | int], about("The file's clip for a pose")] = {}  # noqa: RUF012
    rig: Annotated[Rig, about("Takes the place of `file` once that is read")] | None = None

    def __post_init__(self) -> None:
        if self.file is None and self.rig is None:
            if given := [name for name in ("height", "turn", "stride", "clips") if getattr(self, name)]:
                raise ValueError(f'{given[0]} is for a glTF model; add file = "NAME.glb"')
        elif self.shapes or self.joints:
            raise ValueError("a model has either a file, or shapes and joints; delete one")
        elif self.file is not None and self.gait.stride != Gait().stride:
            raise ValueError("a glTF model's stride goes beside its file, not in its gait")
        elif self.file is not None and self.color != Model().color:
            raise ValueError("a glTF model has its own colours; the species' color tints them")


def load_model(path: Path) -> Model:
    data = read_toml(path)
    require_version(data, MODEL_VERSION, str(path))
    return convert(data, Model, str(path))
