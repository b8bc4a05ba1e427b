"""Turns a stock Ursina scene into level objects, and into triangles where no object fits."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from brodilka.content.level.objects import Box, LevelObject, Prop
from brodilka.content.level.terrain import GRASS
from brodilka.content.meshes import shapes
from brodilka.content.meshes.mesh import STONE, Mesh, painted, rgb, rotation_angles, rotation_matrix, rounded
from brodilka.content.meshes.polygons import MAX_POLYGON_CORNERS, triangulate
from brodilka.content.meshes.surfaces import require_triangle_limit
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.lab.importing.stock_csv import Entity, read_entities

SHEET = 0.02  # metres; the thickness given to a plane or a quad
BLOCKS = {"cube": (1, 1, 1), "cube_uv_top": (1, 1, 1), "plane": (1, 0, 1), "quad": (1, 1, 0)}
TEXTURE_COLORS = {"grass": GRASS, "grass_tintable": GRASS, "brick": "#b98a6e"}
# The model and texture that each of the editor's own classes starts with.
PREFABS = {
    "entity": ("", ""), "whitecube": ("cube", ""), "triplanarcube": ("cube", ""), "slicedcube": ("cube", ""),
    "pyramid": ("pyramid", "brick"), "pokeshape": ("outline", "grass"), "rock": ("rock", ""),
}  # fmt: skip
MARKERS = {
    "errorentity": "ErrorEntity, the mark of something that Ursina's editor failed to load",
    "classspawner": "ClassSpawner, which runs Python code",
}
SQUARE = np.array([(-0.5, 0, -0.5), (0.5, 0, -0.5), (0.5, 0, 0.5), (-0.5, 0, 0.5)])


@dataclass
class StockScene:
    objects: list[LevelObject] = field(default_factory=list)
    meshes: list[Mesh] = field(default_factory=list)  # in world space
    omissions: dict[str, list[int]] = field(default_factory=dict)  # what was left out, and on which lines

    def leave_out(self, what: str, entity: Entity) -> None:
        self.omissions.setdefault(what, []).append(entity.line)

    def meshes_as_obj(self) -> bytes:
        """With the importer's mirroring done in reverse."""
        import trimesh

        corners = np.concatenate([mesh.triangles for mesh in self.meshes])[:, ::-1].reshape(-1, 3)
        colors = np.concatenate([mesh.colors for mesh in self.meshes])[:, ::-1].reshape(-1, 3)
        faces = np.arange(len(corners)).reshape(-1, 3)
        joined = trimesh.Trimesh(corners * (1, 1, -1), faces, vertex_colors=colors, process=False)
        return trimesh.exchange.obj.export_obj(joined, include_normals=False, digits=5, header=None).encode()

    def left_out(self) -> list[str]:
        return [
            f"{what} (line {lines[0]}{f' and {len(lines) - 1} more' if lines[1:] else ''})"
            for what, lines in self.omissions.items()
        ]


def read_stock_scene(path: Path, root: Floats) -> StockScene:
    """`root` is a 3×3 matrix applied to the whole scene."""
    entities, scene, triangles = read_entities(path), StockScene(), 0
    for entity, (matrix, position) in zip(entities, _placements(entities, root, scene, path), strict=True):
        model = _model(entity, scene)
        if not model:
            continue
        color, centre = _color(entity), position - matrix @ entity.origin
        if model == "rock":
            size = float(np.linalg.norm(matrix, axis=0).mean().clip(0.05, 50))
            scene.objects.append(Prop(position=rounded(position), kind="rock", scale=round(size, 4)))
        elif model in BLOCKS and (box := _box(entity.name, matrix, BLOCKS[model], centre, color)):
            scene.objects.append(box)
        elif (shape := _shape(model, entity, path)) is not None:
            shape = shape[:, ::-1] if np.linalg.det(matrix) < 0 else shape
            scene.meshes.append(painted(shape, color, solid=False).transformed(matrix, centre))
            require_triangle_limit(triangles := triangles + len(shape), path)
        else:
            scene.leave_out(f'the model "{model}", which is not in the scene\'s file', entity)
    return scene


def _placements(
    entities: list[Entity], root: Floats, scene: StockScene, path: Path
) -> list[tuple[Floats, Floats]]:
    """Each entity's matrix and position in the world. A parent is given by name, on any row."""
    named = {entity.name.casefold(): entity for entity in reversed(entities)}
    placed: dict[int, tuple[Floats, Floats]] = {}
    for entity in entities:
        lineage: dict[int, Entity] = {}
        member: Entity | None = entity
        while member and member.line not in placed:
            if member.line in lineage:
                raise BadInput(f"{path}: line {member.line}: parent: it is its own ancestor")
            lineage[member.line] = member
            if member.parent not in named and member.parent not in ("", "scene"):
                scene.leave_out(f'the parent "{member.parent}", which no row is named', member)
            member = named.get(member.parent) if member.parent else None
        matrix, position = placed[member.line] if member else (root, np.zeros(3))
        for heir in reversed(lineage.values()):
            position = position + matrix @ heir.position
            matrix = matrix @ (rotation_matrix(heir.rotation.tolist()) * heir.scale)
            placed[heir.line] = matrix, position
    return [placed[entity.line] for entity in entities]


def _model(entity: Entity, scene: StockScene) -> str:
    """The name of what to build, if anything."""
    kind = entity.kind.casefold()
    if kind in MARKERS or not entity.enabled:
        scene.leave_out(MARKERS.get(kind, "disabled entities"), entity)
        return ""
    model = "outline" if kind == "pokeshape" else entity.model or PREFABS.get(kind, ("", ""))[0]
    if kind not in PREFABS:
        scene.leave_out(f"{'the code of ' * bool(model)}the class {entity.kind}", entity)
    if model and entity.texture:
        scene.leave_out(f'the texture "{entity.texture}"; a plain colour stands in', entity)
    if model and entity.shader not in ("", "lit_with_shadows_shader"):
        scene.leave_out(f"the shader {entity.shader}", entity)
    return model


def _color(entity: Entity) -> str:
    texture = entity.texture or PREFABS.get(entity.kind.casefold(), ("", ""))[1]
    color = rgb(TEXTURE_COLORS.get(texture, STONE)) if entity.color is None else entity.color
    return "#" + np.rint(color.clip(0, 1) * 255).astype(np.uint8).tobytes().hex()


def _box(name: str, matrix: Floats, extent: tuple[int, int, int], centre: Floats, color: str) -> Box | None:
    """None where a stretched parent shears it."""
    size = np.linalg.norm(matrix, axis=0)
    axes = matrix / np.maximum(size, 1e-12)
    if np.abs(axes.T @ axes - np.eye(3)).max() > 1e-6:
        return None
    axes[:, 0] *= np.sign(np.linalg.det(axes))  # a mirrored box is the same box
    return Box(
        name=name[:200],
        position=rounded(centre),
        size=rounded(np.where(extent, size.clip(0.0001), SHEET)),
        rotation=rounded(rotation_angles(axes)),
        color=color,
    )


def _shape(model: str, entity: Entity, path: Path) -> Floats | None:
    if model in BLOCKS:
        return shapes.box() * np.where(BLOCKS[model], 1, SHEET)
    import trimesh  # slow to import, and a scene of cubes does without it

    if model in ("sphere", "icosphere"):
        return trimesh.creation.icosphere(subdivisions=2 if model == "sphere" else 1, radius=0.5).triangles
    if model in ("diamond", "pyramid"):
        profile = [(0, -0.5), (0.5, 0 if model == "diamond" else -0.5), (0, 0.5)]
        return trimesh.creation.revolve(profile, sections=4).triangles[:, :, [1, 2, 0]]
    if model == "circle":
        return shapes.cylinder(32)[:, :, [2, 0, 1]] * (1, 1, SHEET)
    return _plateau(entity, path) if model == "outline" else None


def _plateau(entity: Entity, path: Path) -> Floats:
    """A PokeShape: a smoothed outline, with walls hanging from it."""
    top = (SQUARE if entity.points is None else entity.points) * (1, 0, 1)
    rounds = int(np.clip(entity.subdivisions, 0, 32))
    if len(top) < 3 or len(top) * 2**rounds > MAX_POLYGON_CORNERS:
        raise BadInput(
            f"{path}: line {entity.line}: points: an outline needs 3 to {MAX_POLYGON_CORNERS} corners"
        )
    for _ in range(rounds):
        neighbours = np.stack([np.roll(top, 1, axis=0), np.roll(top, -1, axis=0)], axis=1)
        top = (top[:, None] + (neighbours - top[:, None]) * entity.smoothing_distance).reshape(-1, 3)
    if np.cross(top, np.roll(top, -1, axis=0)).sum(axis=0)[1] < 0:
        top = top[::-1]
    bottom = top - (0, max(entity.wall_height, SHEET), 0)
    cap = triangulate(top)
    next_top, next_bottom = np.roll(top, -1, axis=0), np.roll(bottom, -1, axis=0)
    walls = [np.stack([top, bottom, next_top], axis=1), np.stack([next_top, bottom, next_bottom], axis=1)]
    return np.concatenate([top[cap], bottom[cap[:, ::-1]], *walls])
