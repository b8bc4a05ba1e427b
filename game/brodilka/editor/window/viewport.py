"""The 3D view: the level, the grid and the footing, seen from the editor's viewpoint."""

import numpy as np
from panda3d.core import NodePath, OrthographicLens, PerspectiveLens, TransparencyAttrib
from ursina import camera, scene

from brodilka.content.kit import Kit
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Fence, Fixed, MeshFile, Prop, Route, Spawn, Terrain, Zone
from brodilka.content.meshes.mesh import Mesh, rgb
from brodilka.core.arrays import Floats
from brodilka.editor.edits import differing
from brodilka.editor.footing import Footing
from brodilka.editor.picking import CORNERS
from brodilka.editor.viewpoint import FIELD_OF_VIEW, SPREAD, TOP_VIEW_HEIGHT, Viewpoint
from brodilka.editor.window.carried import Carried
from brodilka.editor.window.footing_marks import SQUARE, footing_marks
from brodilka.editor.window.frame_cache import FrameCache
from brodilka.view.display import size_in_points
from brodilka.view.engine import Quality, is_software_renderer, running_app
from brodilka.view.nodes import triangle_node
from brodilka.view.scenery import Scenery
from brodilka.view.scenery.sky import ZENITH
from brodilka.view.shaders import load_shader

FAR = 12_000.0  # metres
GRID_REACH = 2.0  # times the distance to the focus
GRID_LIFT = 0.015  # metres, so that it shows on a floor at height 0
CLOSEST_LINES = 3  # pixels; closer than this, only every tenth line is drawn
FOOTING_DRIFT = 10.0  # metres that the focus moves before the footing's tiles follow
SWAY = 0.5  # metres by which the wind may move a leaf
SURFACES_ONLY = Fixed | Prop | Terrain | MeshFile | Fence | Spawn | Zone | Route  # or nothing at all
CACHE_AFTER = 3  # frames without a change


class Viewport:
    def __init__(self, view: Viewpoint, quality: Quality) -> None:
        self.scenery = Scenery(scene, quality)
        self.grid_shown, self.see_inside = True, False
        self.cutaway: float | None = None
        self._view = view
        self._kit: Kit | None = None
        self._lenses = {False: PerspectiveLens(), True: OrthographicLens()}
        self._overlays = scene.attach_new_node("editor overlays")
        self._overlays.set_transparency(TransparencyAttrib.M_alpha)
        self._overlays.set_depth_write(False)
        self._overlays.set_depth_offset(1)
        self._overlays.set_two_sided(True)
        self._grid = triangle_node({"vertex": np.insert(SQUARE, 1, 0, axis=2)})
        self._grid.set_shader(load_shader("grid"))
        self._grid.reparent_to(self._overlays)
        self._marks = NodePath("footing")
        self._marked: tuple[Footing | None, np.ndarray, bool] = (None, view.focus, False)
        self._region = running_app().cam.node().get_display_region(0)
        self._region.set_clear_color((*rgb(ZENITH), 1))  # the window's own is the panels' background
        self.frame_cache = FrameCache()
        self._may_cache = is_software_renderer()  # a graphics card can afford the drifting clouds
        self._seen: tuple[object, ...] = ()
        self._unchanged = 0  # frames
        self._carried = Carried(self.scenery.root)
        self._touched: Floats | None = None  # the boxes within which this frame's edit shows
        self._is_patched = False  # the cached picture lacks the shadows and the grass of an edit

    def draw(self, kit: Kit, grid_spacing: float, footing: Footing | None, *, settled: bool) -> None:
        """`settled` says that the last edit is over."""
        self._aim(self._view)
        self._overlays.show()
        self._touched = None
        if kit is not self._kit or (settled and not self._carried.is_empty):
            self._show(kit, may_carry=not settled and self.cutaway is None)
        self.scenery.cut_away(self.cutaway)
        self.scenery.draw_mesh_backs(not self.see_inside)
        view = self._view
        (self._grid.show if self.grid_shown and not footing else self._grid.hide)()
        self._grid.set_pos(view.focus[0], GRID_LIFT, view.focus[2])
        self._grid.set_scale(max(view.distance, abs(view.focus[1]), 10) * GRID_REACH)
        crowding = CLOSEST_LINES * view.metres_per_pixel(view.focus) / grid_spacing
        self._grid.set_shader_input("spacing", grid_spacing * 10 ** np.ceil(np.log10(crowding)).clip(0))
        self._grid.set_depth_test(not view.top)  # a plan shows it over everything
        marked, focus, inside = self._marked
        drifted = np.linalg.norm(view.focus - focus) > FOOTING_DRIFT
        if footing is not marked or inside != self.see_inside or drifted:
            self._mark(footing)

    def rest_if_unchanged(self, grid_spacing: float, preview: bool) -> None:
        """Call it after `draw`, and after the scenery's update."""
        view = self._view
        eye = view.focus.tolist(), view.distance, view.angles, view.area, tuple(running_app().win.size)
        seen = eye, self.grid_shown, self.see_inside, self.cutaway, grid_spacing
        cache, settled = self.frame_cache, self.scenery.settled
        is_still, self._seen = seen == self._seen and self._may_cache and not preview, seen
        if is_still and self._touched is not None:
            if cache.held:
                cache.redraw(self._shares_of(self._touched))
            cache.hold()
            self._is_patched, self._unchanged = not settled, CACHE_AFTER
        elif is_still and self._is_patched:
            if settled:
                cache.redraw()
            self._is_patched = not settled
        else:
            self._is_patched, self._unchanged = False, self._unchanged + 1 if is_still and settled else 0
            (cache.hold if self._unchanged >= CACHE_AFTER else cache.release)()

    def scenery_was_borrowed(self) -> None:
        """A stage shows its own world's level in it, hidden objects too."""
        self._kit = None
        self._carried.put_down()

    def aim(self, view: Viewpoint) -> None:
        """Show whatever is in the scene from another viewpoint, until the next `draw`."""
        self._bare()
        self._aim(view)

    def give_way(self) -> None:
        """Hand the whole window and Ursina's lens to the game, until the next `draw`."""
        app = running_app()
        self._bare()
        self._region.set_clear_color_active(True)
        app.cam.node().set_lens(camera.lens)
        self._region.set_dimensions(0, 1, 0, 1)

    def _show(self, kit: Kit, may_carry: bool) -> None:
        before, self._kit, was_carrying = self._kit, kit, not self._carried.is_empty
        if not may_carry:
            self._carried.put_down()
        shown = self._carried.follow(before, kit) if may_carry else kit
        rebuilt = self.scenery.show(shown, respect_hidden=True)
        if before and self._carried.is_empty and not was_carrying:
            self._touched = _where_seen(before, kit, rebuilt)
        if self._touched is None:
            self._seen = ()

    def _shares_of(self, boxes: Floats) -> Floats:
        """The part of the view that they cover."""
        view, low, high = self._view, boxes[:, :1] - SWAY, boxes[:, 1:] + SWAY
        corners = (low + CORNERS * (high - low)).reshape(-1, 3)
        if not len(corners) or (view.depth(corners) < view.near).any():
            return np.array([(0, 0), (1, 1)]) * bool(len(corners))
        shares = (view.project(corners) - view.middle) * (1, -1) / view.area[2:] + 0.5
        return np.array([shares.min(axis=0), shares.max(axis=0)])

    def _bare(self) -> None:
        self._overlays.hide()
        if not self._carried.is_empty:
            self.scenery_was_borrowed()
        self.scenery.draw_mesh_backs(True)
        self.scenery.cut_away(None)
        self.frame_cache.release()

    def _aim(self, view: Viewpoint) -> None:
        app = running_app()
        (x, y, width, height), (across, down) = view.area, size_in_points()
        shares = np.clip([x / across, (x + width) / across, 1 - (y + height) / down, 1 - y / down], 0, 1)
        self._region.set_dimensions(*shares)
        self._region.set_clear_color_active(view.angles[0] < FIELD_OF_VIEW / 2)  # when the sky is in view
        lens = self._lenses[view.flat]
        if view.flat:
            lens.set_film_size(view.distance * SPREAD * width / height, view.distance * SPREAD)
            lens.set_near_far(view.distance - TOP_VIEW_HEIGHT, FAR)
        else:
            lens.set_film_size(SPREAD * width / height, SPREAD)
            lens.set_focal_length(1)
            lens.set_near_far(view.near, FAR)
        app.cam.node().set_lens(lens)
        # Not `view.eye`, which is far above in the top view: detail goes by the camera's distance.
        camera.position = tuple(view.focus - view.axes[2] * view.distance)
        camera.rotation = view.angles

    def _mark(self, footing: Footing | None) -> None:
        self._marks.remove_node()
        self._marked, self._seen = (footing, self._view.focus, self.see_inside), ()
        if footing:
            # A roof's own marks would hide what is under it.
            corners, colors = footing_marks(footing, self._view.focus, reachable_only=self.see_inside)
            self._marks = triangle_node({"vertex": corners, "color": colors})
            self._marks.set_shader(load_shader("unlit", "solid"))
            self._marks.reparent_to(self._overlays)


def _where_seen(before: Kit, kit: Kit, rebuilt: Floats) -> Floats | None:
    """The boxes in which an edit shows, from those that the scenery rebuilt; None if it may be anywhere."""
    old, new = differing(before.level.objects, kit.level.objects)
    # Lamps, doors, water and the like are drawn beyond any bounds that the scenery knows.
    if before.level.light != kit.level.light or not all(isinstance(it, SURFACES_ONLY) for it in old + new):
        return None
    match old, new:
        case [Terrain(hidden=False) as was], [Terrain(hidden=False) as now] if before.meshes is kit.meshes:
            return _brushed(object_meshes(was, {})[0], object_meshes(now, {})[0], rebuilt)
    return rebuilt


def _brushed(was: Mesh, now: Mesh, rebuilt: Floats) -> Floats:
    """A brush changes far less of a terrain than the squares that are rebuilt."""
    if was.triangles.shape != now.triangles.shape:
        return rebuilt
    changed = ((was.triangles != now.triangles) | (was.colors != now.colors)).reshape(-1, 9).any(axis=1)
    points = np.concatenate([was.triangles[changed], now.triangles[changed]]).reshape(-1, 3)
    return np.array([[points.min(axis=0), points.max(axis=0)]]) if len(points) else rebuilt
