"""Badges for the things that have no shape of their own, and outlines for the selection."""

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.doors import leaf_of
from brodilka.content.level.objects import Door, Fence, Route, Spawn, Start, Zone, type_name
from brodilka.content.level.references import folded
from brodilka.core.arrays import Floats, Ints
from brodilka.editor.edits import Thing
from brodilka.editor.gizmo import circle
from brodilka.editor.lines import pauses_of
from brodilka.editor.picking import CORNERS, Shapes
from brodilka.editor.transforms import orientation
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import ACCENT, SHADE, TEXT, ink

BADGE_RADIUS, DOT_RADIUS = 11, 4  # pixels
DOT_SIDES = 8
DOT_SPACING = 8  # pixels, among those of a large selection
DOT_BEYOND = 0.17  # metres a pixel; from farther off, badges would hide the level
BADGE_LIFT = np.array([0, -22])  # pixels from the thing's foot, clear of the gizmo's middle
MAX_BADGES = 120  # the nearest ones
MAX_OUTLINES = 150  # a larger selection is shown as dots
MAX_CONES = 8
CONE, SIXTH_SENSE, OPENED = "#ffe066", "#c79bff", "#d9f5e5"
LOOKS = {
    "box": (icons.ICON_FA_CUBE, TEXT),
    "ramp": (icons.ICON_FA_ARROW_TREND_UP, TEXT),
    "stairs": (icons.ICON_FA_STAIRS, TEXT),
    "cylinder": (icons.ICON_FA_DATABASE, TEXT),
    "terrain": (icons.ICON_FA_MOUNTAIN, TEXT),
    "mesh": (icons.ICON_FA_SHAPES, TEXT),
    "prop": (icons.ICON_FA_TREE, TEXT),
    "water": (icons.ICON_FA_WATER, "#7cc4f0"),
    "food": (icons.ICON_FA_SEEDLING, "#b5e878"),
    "fire": (icons.ICON_FA_FIRE, "#ff9052"),
    "spawn": (icons.ICON_FA_BUG, "#ff9db8"),
    "lamp": (icons.ICON_FA_LIGHTBULB, "#ffd98a"),
    "beacon": (icons.ICON_FA_FLAG, "#ffe066"),
    "pickup": (icons.ICON_FA_GIFT, "#8ff0d8"),
    "hint": (icons.ICON_FA_COMMENT, "#c7b8ff"),
    "wall": (icons.ICON_FA_TROWEL_BRICKS, TEXT),
    "room": (icons.ICON_FA_HOUSE, TEXT),
    "fence": (icons.ICON_FA_XMARKS_LINES, TEXT),
    "route": (icons.ICON_FA_ROUTE, "#ff9db8"),
    "door": (icons.ICON_FA_DOOR_CLOSED, TEXT),
    "zone": (icons.ICON_FA_VECTOR_SQUARE, "#9fd0ff"),
    "lever": (icons.ICON_FA_TOGGLE_ON, "#f0b840"),
    "plate": (icons.ICON_FA_WEIGHT_HANGING, "#f0b840"),
    "item": (icons.ICON_FA_KEY, "#8ff0d8"),
    "start": (icons.ICON_FA_PERSON_WALKING, "#7cc4f0"),
}


def look(thing: Thing) -> tuple[str, str]:
    """Its icon and colour."""
    return LOOKS.get("start" if isinstance(thing, Start) else type_name(thing), (icons.ICON_FA_CIRCLE, TEXT))


def _draw_route(pen: Pen, route: Route, color: str) -> None:
    points = np.array([*route.points, route.points[0]], float)
    pen.trail(points, color, 2.5)
    for at, pause in enumerate(pauses_of(route)[:MAX_OUTLINES]):
        pen.arrow(points[at], points[at] * 0.65 + points[at + 1] * 0.35, color, 2.5)
        pen.label(points[at], f"{at + 1}" + f": waits {pause:g} s" * bool(pause), TEXT)


def _thinned(pixels: Floats) -> Floats:
    """One in each small square of the window, where more would only lie on each other."""
    return pixels[np.unique(pixels // DOT_SPACING @ (1, 2**16), return_index=True)[1]]


class Markers:
    def __init__(self, bench: Workbench, view: Viewpoint) -> None:
        self.shown = True
        self._bench, self._view = bench, view
        self._shapes: Shapes | None = None
        self._indices: Ints = np.empty(0, int)
        self._unseen: list[int] = []
        self._feet: Floats = np.empty((0, 3))

    def badge_at(self, pixel: Floats) -> int | None:
        indices, pixels, radii = self._badges()
        distances = np.linalg.norm(pixels - pixel, axis=1) - radii
        return int(indices[distances.argmin()]) if (distances <= 2).any() else None

    def thing_at(self, pixel: Floats, *, locked_too: bool = False) -> tuple[int, Floats] | None:
        """Its index and the point that was hit. A locked thing hides what is behind it."""
        shapes, index = self._bench.shapes, self.badge_at(pixel)
        if index is not None and (locked_too or shapes.can_pick(index)):
            return index, np.array(shapes[index].thing.position, float)
        hit = shapes.pick(*self._view.ray(pixel))
        return (hit.index, hit.point) if hit and (locked_too or shapes.can_pick(hit.index)) else None

    def draw(self, pen: Pen) -> None:
        self._draw_unseen(pen)
        self._draw_selection(pen)
        canvas, selected = pen.draw_list, set(self._bench.selection)
        farthest_first = (part[::-1].round().tolist() for part in self._badges())
        for index, (x, y), radius in zip(*farthest_first, strict=True):
            thing = self._bench.shapes[index].thing
            icon, color = look(thing)
            chosen = index in selected
            if radius == DOT_RADIUS:
                canvas.add_circle_filled((x, y), radius + 1, ink(SHADE, 0.78), DOT_SIDES)
                canvas.add_circle_filled((x, y), radius - 0.5, ink(ACCENT if chosen else color), DOT_SIDES)
                continue
            canvas.add_line((x, y + BADGE_RADIUS), (x, y - BADGE_LIFT[1]), ink(SHADE, 0.7), 1.5)
            canvas.add_circle_filled((x, y), BADGE_RADIUS, ink(ACCENT) if chosen else ink(SHADE, 0.78))
            width, height = imgui.calc_text_size(icon)
            canvas.add_text((x - width / 2, y - height / 2), ink(SHADE if chosen else color), icon)

    def outline(self, pen: Pen, thing: Thing, corners: Floats, color: str) -> None:
        """Its box or its circle, and the way that it faces."""
        foot = np.array(thing.position, float)
        if radius := getattr(thing, "radius", 0):
            pen.trail(circle(foot, radius), color)
        elif isinstance(thing, Route):
            _draw_route(pen, thing, color)
        elif isinstance(thing, Fence):
            pen.trail(thing.points, color)
        else:
            pen.box(corners, color, 1.5)
        if isinstance(thing, Door):  # where it goes
            leaf = leaf_of(thing, 1.0)
            pen.box(leaf.centre + (2 * CORNERS - 1) * leaf.halves @ leaf.axes.T, OPENED, 1)
            pen.trail([leaf_of(thing, step / 8).centre for step in range(9)], OPENED, 1.5)
        if isinstance(thing, Start | Spawn) and thing.heading is not None:
            arrow = np.array([[0, 0, 0], [0, 0, 2], [-0.4, 0, 1.4], [0.4, 0, 1.4], [0, 0, 2]])
            pen.trail(foot + arrow @ orientation(thing).T, color)

    def _draw_unseen(self, pen: Pen) -> None:
        """Zones and routes, which have nothing to show in the game."""
        self._follow_shapes()
        for index in self._unseen if self.shown else ():
            shape = self._bench.shapes[index]
            color = look(shape.thing)[1]
            if isinstance(shape.thing, Route):
                pen.trail([*shape.thing.points, shape.thing.points[0]], color, 2, 0.8)
            else:
                pen.fill(shape.corners[[0, 1, 5, 4, 0]], color, 0.16)
                pen.trail(shape.corners[[0, 1, 5, 4, 0]], color, 1.5, 0.9)

    def _draw_selection(self, pen: Pen) -> None:
        selection, shapes = self._bench.selection, self._bench.shapes
        if len(selection) > MAX_OUTLINES:
            middles = shapes.bounds[list(selection)].mean(axis=1)
            canvas, tone = pen.draw_list, ink(ACCENT)
            pixels = self._view.project(middles[self._view.depth(middles) > 0])
            for x, y in _thinned(pixels[self._view.contains(pixels)]).tolist():
                canvas.add_rect_filled((x - 2, y - 2), (x + 2, y + 2), tone)
            return
        spawns = [thing for index in selection if isinstance(thing := shapes[index].thing, Spawn)]
        for spawn in spawns[:MAX_CONES]:
            self._draw_senses(pen, spawn, labelled=len(spawns) == 1)
        patrolled = {spawn.route for spawn in spawns}
        for thing in (shapes[index].thing for index in self._unseen):
            if isinstance(thing, Route) and folded(thing.name) in patrolled:
                _draw_route(pen, thing, look(thing)[1])
        for index in selection:
            self.outline(pen, shapes[index].thing, shapes[index].corners, ACCENT)

    def _draw_senses(self, pen: Pen, spawn: Spawn, labelled: bool) -> None:
        """What a typical creature of this spawn sees, and the circle in which it may sense the unseen."""
        if not (traits := self._bench.assets.typical_traits(spawn)):
            return
        foot, reach, sense = np.array(spawn.position, float), traits["view_distance"], traits["sixth_sense"]
        rim = circle(foot, reach)
        pen.fill(rim, SIXTH_SENSE, 0.3 * sense)
        pen.trail(rim, SIXTH_SENSE, 2, 0.9)
        angles = np.radians((spawn.heading or 0) + np.linspace(-0.5, 0.5, 33) * traits["view_angle"])
        arc = foot + reach * np.column_stack([np.sin(angles), np.zeros(len(angles)), np.cos(angles)])
        for half in (arc[:17], arc[16:]):  # each is convex, however wide the cone
            pen.fill(np.vstack([foot, half, foot]), CONE, 0.25)
        pen.trail(np.vstack([foot, arc, foot]), CONE)
        notes = f"sees {traits['view_angle']:.0f}°, {reach:.3g} m", f"sixth sense {sense:.2f}"
        for point, note in zip((arc[16], 2 * foot - arc[16]), notes, strict=True):
            if labelled:
                pen.label(point, note, TEXT, above=True)

    def _follow_shapes(self) -> None:
        shapes = self._bench.shapes
        if shapes is not self._shapes:
            self._shapes = shapes
            badged = shapes.indices[shapes.bare].tolist()
            self._indices = np.array(badged, int)
            self._feet = np.array([shapes[index].thing.position for index in badged], float).reshape(-1, 3)
            self._unseen = [at for at in badged if isinstance(shapes[at].thing, Zone | Route)][:MAX_OUTLINES]

    def _badges(self) -> tuple[Ints, Floats, Ints]:
        """The badges in view, nearest first, with their pixels and radii."""
        self._follow_shapes()
        cutaway = self._bench.shapes.cutaway
        is_below = self._feet[:, 1] <= (np.inf if cutaway is None else cutaway)
        pixels, depths = self._view.project(self._feet), self._view.depth(self._feet)
        radii = np.where(self._view.metres_per_pixel(self._feet) > DOT_BEYOND, DOT_RADIUS, BADGE_RADIUS)
        pixels[radii == BADGE_RADIUS] += BADGE_LIFT
        seen = np.flatnonzero(
            (depths > self._view.near) & self._view.contains(pixels) & is_below & self.shown
        )
        nearest = seen[np.argsort(np.linalg.norm(self._feet[seen] - self._view.focus, axis=1))][:MAX_BADGES]
        return self._indices[nearest], pixels[nearest], radii[nearest]
