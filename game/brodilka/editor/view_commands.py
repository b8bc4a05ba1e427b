"""Commands that need both the selection and the viewpoint: framing, nudging and the cutaway."""

import numpy as np

from brodilka.content.level.objects import Spawn
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.editor.edits import START
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench

HEAD_HEIGHT = 1.8  # metres


def frame_selection(bench: Workbench, view: Viewpoint) -> None:
    if not bench.selection:
        return frame_all(bench, view)
    low, high = bench.shapes.extent(bench.selection)
    things = bench.document.selected
    sights = [bench.assets.typical_traits(it) for it in things[:1] if isinstance(it, Spawn)]
    radius = max(getattr(thing, "radius", 0) for thing in things) + 2
    radius = max([radius, *(0.7 * traits.get("view_distance", 0) for traits in sights)])
    margin = np.array([radius, 0, radius])
    return view.frame(low - margin, high + margin)


def frame_all(bench: Workbench, view: Viewpoint) -> None:
    view.frame(*bench.shapes.extent(tuple(bench.shapes.indices)))
    view.distance *= 0.75  # levels are flat, so their bounding ball is mostly air


def toggle_cutaway(bench: Workbench) -> None:
    """It starts at head height over the foot of the selection, or of the player's start."""
    shapes = bench.shapes
    foot = min(shapes[index].foot for index in bench.selection or (START,))
    shapes.cutaway = round(foot + HEAD_HEIGHT, 1) if shapes.cutaway is None else None


def nudge(bench: Workbench, view: Viewpoint, axis: int, sign: int) -> None:
    """Along the world's axis that is nearest to the view's."""
    quarter = 0 if view.top else round(view.heading / 90) * 90
    bench.nudge(rotation_matrix((0, quarter, 0))[:, axis].round() * sign)
