"""Puts the palette's choice on the surface under the pointer."""

import numpy as np
from msgspec.structs import replace

from brodilka.content.level.objects import (
    Box,
    Door,
    Item,
    LevelObject,
    Lever,
    MeshFile,
    Plate,
    Prop,
    Room,
    Solid,
    Terrain,
    Wall,
    Water,
    Zone,
)
from brodilka.content.meshes.mesh import rounded
from brodilka.core.arrays import Floats
from brodilka.editor import edits, openings
from brodilka.editor.catalogue import THINNEST, dragged_out, stood_at
from brodilka.editor.picking import DOWN, Hit, Shape
from brodilka.editor.rule_edits import unused_name
from brodilka.editor.scattering import PROP_VARIANTS
from brodilka.editor.tools.markers import Markers
from brodilka.editor.tools.tool import DRAG_THRESHOLD, READOUT_OFFSET, PaletteTool, PointerState, spot_at
from brodilka.editor.transforms import moved, snapped
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import TEXT

TALLEST_WALL = 8.0  # metres; over a deeper gap, a thin box is a beam
DEEPEST_FOOTING = 2.0  # metres


class PlaceTool(PaletteTool):
    name = "Place"
    help = "Click to place it, or drag out its size. Hold Shift to place more. Esc stops."
    template: LevelObject

    def __init__(self, bench: Workbench, view: Viewpoint, markers: Markers, template: LevelObject) -> None:
        super().__init__(bench, view, template)
        self._markers = markers
        self._press: tuple[Floats, Hit] | None = None
        self._carried: bool | None = None  # it is being dragged out of the palette
        self._shape = Shape(template, bench.assets.kit(edits.add(bench.level, [template])[0]).meshes)

    def update(self, pointer: PointerState, pen: Pen) -> None:
        grid = self.bench.snap.steps(pointer.ctrl)[0]
        is_aiming = pointer.over_view and not self._press
        hit = spot_at(self.bench, self.view, pointer.pixel, grid) if is_aiming else None
        if self._carried is None:
            self._carried = pointer.down and not pointer.over_view
        dropped, self._carried = self._carried and not pointer.down, self._carried and pointer.down
        if hit and (pointer.pressed or dropped):
            self._press = pointer.pixel, hit
        if self._press:
            pressed_at, hit = self._press
        if not hit:
            return
        level, (thing, corners) = self.bench.level, self._stood(hit)
        if isinstance(thing, Door) and (face := self._wall_at(hit)):
            doorway = openings.doorway_at(face, self.bench.shapes, hit.point, grid)
            thing, corners = openings.hung(thing, face, doorway), face.outline(doorway)
            level = edits.put(level, {hit.index: openings.cut(face, doorway)})
            level = edits.grouped(level, [hit.index], face.building.group)  # so that the door moves with it
            thing = replace(thing, group=level.objects[hit.index].group)
        elif self._press and np.linalg.norm(pointer.pixel - pressed_at) >= DRAG_THRESHOLD:
            end = self.view.on_plane(pointer.pixel, hit.point)
            if end is not None and not isinstance(thing, MeshFile):
                end[[0, 2]] = snapped(end[[0, 2]], grid or 0.01)
                thing = self._lowered_if_wall(dragged_out(self.template, hit.point, end), hit.point)
                corners = Shape(replace(thing, hills=0) if isinstance(thing, Terrain) else thing, {}).corners
        self._markers.outline(pen, thing, corners, TEXT)
        pen.label_at(pointer.pixel + READOUT_OFFSET, _summary(thing))
        if self._press and not pointer.down:
            if isinstance(thing, Prop):
                thing = replace(thing, seed=len(self.bench.level.objects) % PROP_VARIANTS)
            elif isinstance(thing, Door | Zone | Lever | Plate | Item):  # rules will want to name it
                thing = replace(thing, name=unused_name(level, thing))
            if isinstance(thing, Wall | Room | Zone):
                thing = self._founded(thing)
            self.bench.edit(f"Place {edits.title(thing)}", *edits.add(level, [thing]))
            self._press, self.finished = None, not pointer.shift

    def _wall_at(self, hit: Hit) -> openings.Face | None:
        """A drag from the top of a wall's end is a door beside it."""
        shapes = self.bench.shapes
        is_wall = abs(hit.normal[1]) < 0.5 and hit.index < len(self.bench.level.objects)
        return openings.face_at(shapes, hit) if is_wall and shapes.can_pick(hit.index) else None

    def _founded(self, thing: Wall | Room | Zone) -> Wall | Room | Zone:
        """On a slope it reaches down to the lowest ground under its corners."""
        feet = Shape(thing, {}).corners[[0, 1, 4, 5]]
        grounds = [self.bench.shapes.surface(np.add(foot, (0, 0.01, 0)), DOWN) for foot in feet]
        drops = [feet[0, 1] - hit.point[1] for hit in grounds if hit]
        drop = max((it for it in drops if it < DEEPEST_FOOTING), default=0)
        return replace(moved(thing, (0, -drop / 2, 0)), size=rounded(np.add(thing.size, (0, drop, 0))))

    def _lowered_if_wall(self, thing: LevelObject, start: Floats) -> LevelObject:
        """A room's next wall is begun on the end of the last one, and must not hang in the air."""
        if isinstance(thing, Wall | Door) or (isinstance(thing, Box) and min(thing.size[::2]) <= THINNEST):
            middle = np.array([thing.position[0], start[1] + 0.01, thing.position[2]])
            floor = self.bench.shapes.surface(middle, DOWN)
            if floor and start[1] - floor.point[1] < TALLEST_WALL:
                return moved(thing, (0, floor.point[1] - start[1], 0))
        return thing

    def _stood(self, hit: Hit) -> tuple[LevelObject, Floats]:
        thing = stood_at(self.template, hit.point, hit.normal)
        if isinstance(thing, MeshFile):  # its origin may be anywhere, so stand its base on the spot
            x, _, z = self._shape.bounds.mean(axis=0)
            thing = moved(thing, (-x, -self._shape.foot, -z))
        return thing, self._shape.corners + thing.position


def _summary(thing: LevelObject) -> str:
    if isinstance(thing, Solid | Zone | Terrain | Water):
        return f"{edits.title(thing)}  {' × '.join(f'{side:g}' for side in thing.size)} m"
    return edits.title(thing) + (f"  radius {thing.radius:g} m" if hasattr(thing, "radius") else "")
