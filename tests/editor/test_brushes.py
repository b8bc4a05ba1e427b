import numpy as np
import pytest
from msgspec.structs import replace
from scipy.spatial.distance import pdist

from brodilka.content.kit import gather
from brodilka.content.level.objects import Food, Prop, Water
from brodilka.editor import edits, scattering
from brodilka.editor.sculpting import Brush, carry_along, dab, distance_to, resampled
from brodilka.nav.ground import Ground

SPOT = np.array([-6.0, 0, 4])  # where the tree stands


def stroke(terrain, *brushes, level_to=0):
    for brush in brushes:
        terrain = dab(terrain, brush, SPOT, 0.1, level_to)
    return terrain


def floor(level, terrain, *places):
    """As the game finds it."""
    rays = Ground(gather(replace(level, objects=(terrain,)))).rays
    return rays.floor(np.array([(x, 50.0, z) for x, z in places or [SPOT[::2]]]), 100)


def test_raising_and_lowering_reach_only_as_far_as_the_brush(yard):
    hill = stroke(yard.objects[0], *[Brush("raise", 5)] * 10)
    top, beyond = floor(yard, hill, (-6, 4), (3, 4))
    assert top > 1.5 and beyond == pytest.approx(0, abs=1e-4)
    assert floor(yard, stroke(hill, *[Brush("lower", 5)] * 20)) == pytest.approx(-top, abs=0.02)


def test_smoothing_blunts_a_peak_and_flattening_levels_it(yard):
    peak = stroke(yard.objects[0], *[Brush("raise", 2)] * 20)
    assert 0 < floor(yard, stroke(peak, *[Brush("smooth", 6)] * 5)) < floor(yard, peak) / 2
    level = stroke(peak, *[Brush("flatten", 8)] * 20, level_to=1)
    assert floor(yard, level, (-6, 4), (-4, 5)) == pytest.approx([1, 1], abs=0.01)


def test_a_hole_has_no_ground_but_the_brush_can_still_find_it_and_fill_it(yard):
    cut = stroke(yard.objects[0], Brush("hole", 3), Brush("hole", 3))
    assert np.isnan(floor(yard, cut)) and len(cut.holes) == 1
    assert distance_to(cut, SPOT + np.array([0, 10, 0]), np.array([0, -1.0, 0])) == pytest.approx(10)
    assert stroke(cut, Brush("fill", 1)) == yard.objects[0]


def test_paint_goes_over_other_paint_and_can_be_erased(yard):
    red, blue = Brush("paint", color="#ff0000"), Brush("paint", color="#0000ff")
    painted = stroke(yard.objects[0], red, red, blue, red)
    assert [disc[3] for disc in painted.paint] == ["#ff0000", "#0000ff", "#ff0000"]
    assert stroke(painted, Brush("unpaint")) == yard.objects[0]


def test_a_finer_terrain_keeps_its_shape(yard):
    hills, places = replace(yard.objects[0], hills=4), [(-6, 4), (3.3, -9.1), (17, 18)]
    assert floor(yard, resampled(hills, 2), *places) == pytest.approx(floor(yard, hills, *places), abs=0.03)


def test_what_stood_on_the_ground_rises_with_it(yard):
    hill = stroke(yard.objects[0], *[Brush("raise", 5)] * 10)
    level = carry_along(edits.put(yard, {0: hill}), yard.objects[0], hill)
    assert level.objects[2].position[1] == pytest.approx(floor(yard, hill), abs=0.002)
    assert level.objects[3] == yard.objects[3]


def test_scattering_fills_dry_ground_at_its_spacing_and_clears_only_its_kinds(bench):
    bench.edit("Pond", *edits.add(bench.level, [Water(position=(-16, 0.5, 0), size=(10, 40))]))
    before, scatter, rng = bench.level, scattering.Scatter(["rock", "grass"], 16, 3), np.random.default_rng(1)
    for _ in range(30):
        bench.edit("Scatter", scattering.sow(bench.level, bench.shapes, scatter, SPOT, rng))
    sown = bench.level.objects[len(before.objects) :]
    places = np.array([thing.position for thing in sown])
    assert len(sown) > 25 and set(map(type, sown)) == {Prop, Food}
    assert pdist(places[:, ::2]).min() > 2.98 and places[:, 0].min() >= -11 and places[:, 2].max() <= 20
    assert scattering.clear(bench.level, bench.shapes, scatter, SPOT) == before
