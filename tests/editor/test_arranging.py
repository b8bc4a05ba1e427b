from typing import Annotated, get_args

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.kit import gather
from brodilka.content.level.files import load_level
from brodilka.content.level.objects import Box, LevelObject, MeshFile, Prop, PropKind, Ramp, Spawn, Terrain
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.content.schema import about
from brodilka.editor import catalogue, edits
from brodilka.editor.document import Document
from brodilka.editor.edits import START
from brodilka.editor.form_fields import fields_of, shared_fields
from brodilka.editor.gizmo import Drag, handle_at, handles
from brodilka.editor.picking import DOWN, Shape
from brodilka.editor.transforms import orientation, turned
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.nav.ground import Ground

VIEWS = [Viewpoint(heading=30), Viewpoint(heading=220, pitch=55, distance=18)]


def pull(bench, view, mode, kind, direction, start, end):
    """Drag a handle from one point of the world to another, by their pixels."""
    offered = handles(mode, bench, view)
    (handle,) = (it for it in offered if it.kind == kind and it.direction @ direction > 0.99)
    assert kind == "ring" or handle_at(offered, view, view.project(handle.points[:4].mean(axis=0))) is handle
    level, _ = Drag(handle, bench, view, view.project(start)).to(view.project(end), 0.5, 15)
    return level.objects[bench.selection[0]]


@pytest.mark.parametrize("view", [*VIEWS, Viewpoint(top=True)])
def test_an_arrow_moves_along_its_axis_by_whole_grid_steps(bench, view):
    bench.select([1])
    assert pull(bench, view, "move", "arrow", (1, 0, 0), (5, 1, 0), (7.1, 1, 0)).position == (6, 1, 0)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("axis", range(3))
def test_a_ring_turns_the_box_the_way_that_the_pointer_goes(bench, view, axis):
    bench.select([1])
    centre, (first, second) = np.array([4, 1, 0]), np.delete(np.eye(3), axis, 0)
    crate = pull(
        bench, view, "rotate", "ring", np.eye(3)[axis], centre + first, centre + first + second * 1.1
    )
    assert orientation(crate) @ first == pytest.approx((first + second) / 2**0.5)


def test_a_face_handle_moves_that_face_alone(bench):
    bench.select([1])
    crate = pull(bench, VIEWS[0], "scale", "face", (0, 1, 0), (4, 2, 0), (4, 5, 0))
    assert (crate.size, crate.position) == ((2, 5, 2), (4, 2.5, 0))


@pytest.mark.parametrize("rotation", [(0, 0, 0), (20, 130, -75), (90, 40, 0), (-90, 0, 30), (0, 90, 90)])
@pytest.mark.parametrize("axis", range(3))
def test_turning_composes_with_any_rotation(rotation, axis):
    box = Box(position=(1, 2, 3), size=(1, 1, 1), rotation=rotation)
    expected = rotation_matrix(np.eye(3)[axis] * 90) @ orientation(box)
    assert orientation(turned(box, axis, 90, np.zeros(3))) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("view", [*VIEWS, Viewpoint(top=True)])
def test_the_pointer_finds_the_surface_under_it_and_not_a_hidden_one(bench, view):
    ray = view.ray(view.project((4.5, 2, 0.5)))
    assert bench.shapes.pick(*ray).point == pytest.approx((4.5, 2, 0.5))
    bench.set_flag("hidden", True, [1])
    assert bench.shapes.pick(*ray).index == 0


def test_picking_agrees_with_the_games_own_rays_all_over_the_valley():
    level = load_level("valley")
    level = replace(level, objects=tuple(it for it in level.objects if not hasattr(it, "kind")))
    starts = np.random.default_rng(1).uniform((-80, 60, -80), (80, 60, 80), (150, 3))
    shapes = Workbench(Document(level)).shapes
    found = [hit.point[1] if (hit := shapes.surface(start, DOWN)) else np.nan for start in starts]
    assert found == pytest.approx(Ground(gather(level)).rays.floor(starts, 200), abs=0.01, nan_ok=True)


def test_zooming_keeps_the_point_under_the_pointer_and_looking_keeps_the_eye():
    view, point = Viewpoint(heading=70), np.array([5.0, 0, 3])
    pixel = view.project(point)
    view.zoom(0.5, point)
    assert view.project(point) == pytest.approx(pixel)
    eye = view.eye
    view.look(np.array([80.0, -30]))
    assert view.eye == pytest.approx(eye)


def test_things_drop_onto_the_ground_from_above_it_and_from_under_it(bench):
    places = {1: (4, 9, 0), 2: (-6, -30, 4), START: (9, 5, 9), 3: (500, 1, 0)}
    bench.edit(
        "Move",
        edits.put(
            bench.level,
            {at: replace(edits.thing_at(bench.level, at), position=to) for at, to in places.items()},
        ),
    )
    bench.select(places)
    bench.drop()
    assert [thing.position[1] for thing in bench.document.selected] == [1, 0, 0, 1]
    assert "No ground under 1" in bench.notice.text


def test_a_locked_object_is_neither_moved_nor_deleted(bench):
    bench.set_flag("locked", True, [1])
    crate = bench.level.objects[1]
    bench.select([1, 2, START])
    bench.nudge((1, 0, 0))
    bench.delete()
    assert bench.level.objects[1] == crate and len(bench.level.objects) == 3


def test_a_paste_stands_at_the_pointer_and_keeps_its_arrangement(bench):
    bench.select([1, 3])
    bench.cut()
    bench.paste(np.array([10, 5, 10]))
    crate, spawn = bench.document.selected
    assert crate.position[1] == 6 and np.subtract(crate.position, spawn.position).tolist() == [4, 1, -6]


def test_a_dragged_ramp_climbs_the_way_that_it_was_dragged(bench):
    ramp = catalogue.dragged_out(
        catalogue.objects()["ramp"], np.array([-4.0, 0, -4]), np.array([-12.0, 0, -6])
    )
    bench.edit("Place", *edits.add(bench.level, [ramp]))
    heights = [bench.shapes.surface(np.array([x, 9, -5.0]), DOWN).point[1] for x in (-6, -10)]
    assert isinstance(ramp, Ramp) and heights == pytest.approx([0.5, 1.5])


@pytest.mark.parametrize("kind", ["stairs", "ramp"])
def test_a_flight_dragged_along_a_line_is_wide_enough_to_walk(kind):
    flight = catalogue.dragged_out(catalogue.objects()[kind], np.zeros(3), np.array([6.0, 0, 0.5]))
    assert flight.size == (2, 2, 6)


def test_the_palette_and_the_forms_cover_every_type(bench):
    shelves = [*catalogue.shelves().values(), catalogue.spawns(bench.kit.species)]
    assert {type(thing) for shelf in shelves for thing in shelf.values()} | {MeshFile} == set(
        get_args(LevelObject)
    )
    for kind in get_args(LevelObject):
        assert tuple(fields_of(kind)) == kind.__struct_fields__


def test_a_new_field_gets_its_range_unit_and_help_from_the_schema():
    class Trampoline(Box, frozen=True, kw_only=True):
        bounce: Annotated[float, about("How high it throws", 0, 9, "m")] | None = None

    field = fields_of(Trampoline)["bounce"]
    assert (field.low, field.high, field.unit, field.help, field.optional) == (
        0,
        9,
        "m",
        "How high it throws",
        True,
    )


def test_several_objects_share_only_the_fields_that_mean_the_same(yard):
    kinds = {type(thing): thing for thing in yard.objects}
    names = {field.name for field in shared_fields([kinds[Box], kinds[Terrain]])}
    assert {"position", "color"} <= names and "size" not in names
    assert "color" not in {field.name for field in shared_fields([kinds[Box], kinds[Spawn]])}


@pytest.mark.parametrize("kind", get_args(PropKind))
def test_a_props_box_fits_its_triangles_at_any_heading_and_size(kind):
    shape = Shape(Prop(position=(3, -1, 8), kind=kind, heading=37, scale=1.7, seed=3), {})
    own = (shape.triangles.reshape(-1, 3) - shape.thing.position) @ shape.axes
    assert np.allclose([shape.low, shape.high], [own.min(axis=0), own.max(axis=0)])


def test_what_only_changed_places_is_not_among_what_an_edit_changed(yard):
    ground, crate, tree, bugs = yard.objects
    taller = replace(tree, scale=2)
    assert edits.differing(yard.objects, (ground, taller, bugs)) == ([crate, tree], [taller])
    assert edits.differing((ground, bugs), yard.objects) == ([], [crate, tree])
