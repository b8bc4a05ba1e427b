"""What the overlay shows is what the creature really has, and looking changes nothing."""

import math

import numpy as np
import pytest

from brodilka.ai.records.foothold import build_for
from brodilka.inspector.panels.states import state_rows_of
from brodilka.inspector.picking import creature_on_ray
from brodilka.inspector.subject import Subject
from brodilka.inspector.walk_probes import probe_line
from brodilka.lab.testing import block, run, ticks
from brodilka.nav.paths import Paths
from tests.inspector.runs import CALM, CHARGE, stampede
from tests.species import arena, spawn

STILL = {"walk_speed": 0, "run_speed": 0, "cowardice": 0, "sixth_sense": 0, **CALM}
WALL = block((0, 1.5, 3), (10, 3, 0.5))


def subject_of(world, row=0):
    return Subject(world, row, Paths(world.ground.walk_map))


def test_looking_at_every_creature_changes_neither_the_world_nor_its_future():
    watched, alone = stampede().world, stampede().world
    for world in (watched, alone):
        world.move_to([0, 1], (-30, 0, -30))
    shown = np.zeros(4, int)
    for tick in range(60):
        before, subject = watched.digest(), subject_of(watched, tick)
        shown += [len(subject.sightlines), len(subject.candidates), len(subject.path), len(subject.cone.rim)]
        assert watched.digest() == before
        watched.step(CHARGE)
        alone.step(CHARGE)
    assert shown.all()
    assert watched.digest() == alone.digest()


def test_cone_and_circle_follow_heading_angle_and_distance():
    world = arena(spawn((5, 0, 5), heading=90, view_angle=60, view_distance=10, **STILL))
    cone, feet = subject_of(world).cone, world.creatures.position[0]
    to_rim = cone.rim - cone.eye
    assert np.linalg.norm(to_rim, axis=1) == pytest.approx(10)
    assert to_rim[:, 0] == pytest.approx(10 * math.cos(math.radians(30)))
    assert np.linalg.norm(cone.circle - feet, axis=1) == pytest.approx(10)
    east, _, north = (cone.footprint[-1] - feet).T
    assert np.degrees(np.arctan2(east, north))[[0, -1]] == pytest.approx([60, 120])


def test_circle_keeps_to_the_floor_under_a_roof_and_drops_with_the_ground():
    roof, dais = block((0, 3, 0), (40, 0.5, 40)), block((5, 0.4, 5), (4, 0.8, 4))
    world = arena(roof, dais, spawn((5, 0.8, 5), view_distance=8, **STILL))
    assert subject_of(world).cone.circle[:, 1] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(("walls", "is_clear"), [((), True), ((WALL,), False)])
def test_ray_to_the_player_agrees_with_what_the_creature_noticed(walls, is_clear):
    world = arena(*walls, spawn((0, 0, 6), heading=180, **STILL))
    run(world, 0.4)
    [(what, start, end, reach)] = subject_of(world).sightlines
    assert what == "the player"
    assert (reach == 1) == is_clear == world.creatures.notices_player[0]
    assert (start + (end - start) * reach)[2] == pytest.approx(0 if is_clear else 3.25, abs=0.01)


def test_no_ray_is_shown_to_a_player_behind_it():
    world = arena(spawn((0, 0, 6), heading=0, **STILL))
    run(world, 0.4)
    assert subject_of(world).sightlines == []


def test_panic_chain_leads_to_one_that_noticed_the_player_and_runners_get_rays():
    world = stampede().world
    subjects = [subject_of(world, row) for row in range(len(world.creatures))]
    last = max(subjects, key=lambda subject: len(subject.runners))
    assert len(last.runners) >= 2
    assert all(f"#{runner}" in last.explanation.sentence for runner in (last.runners[0], last.runners[-1]))
    early = stampede(70).world  # in a full panic they no longer look at their kin

    def sees_a_runner():
        for _ in range(7):
            early.step(CHARGE)
        lines = (line for row in range(len(early.creatures)) for line in subject_of(early, row).sightlines)
        return any(line.what.startswith("runner") for line in lines)

    assert any(sees_a_runner() for _ in range(10))


@pytest.mark.parametrize(
    ("beyond", "ledge", "is_refused"),
    [(None, math.nan, True), (-2, -2, True), (-0.8, -0.8, False), (0.4, 0.4, False)],
)
def test_probes_stop_at_a_ledge_that_it_cannot_take(beyond, ledge, is_refused):
    far_side = [] if beyond is None else [block((0, beyond - 2, 8), (8, 4, 8))]
    grazer = spawn((0, 0, 2), max_drop=1, max_jump=0.5, **STILL)
    world = arena(block((0, -2, 0), (8, 4, 8)), *far_side, grazer, floor=0)
    probes = probe_line(world, (0, 0, 2), (0, 0, 6), build_for(world.creatures.rows.traits[0]))
    [edge] = [probe for probe in probes if probe.is_refused or probe.is_hop]
    assert edge.is_refused == is_refused == (edge is probes[-1])
    assert edge.ledge == pytest.approx(ledge, abs=0.02, nan_ok=True)
    assert edge.point[2] == pytest.approx(4, abs=0.6)


def test_candidates_off_a_platform_are_rejected_and_the_chosen_one_is_where_it_goes():
    world = arena(block((0, -0.5, 0), (5, 1, 5)), spawn((1, 0, 1), cowardice=0, **CALM), floor=0)
    candidates = []
    for _ in ticks(world, 12):
        if world.creatures.column("drawn_at")[0] == world.tick - 1:
            subject = subject_of(world)
            candidates += subject.candidates
            for taken in (candidate for candidate in subject.candidates if candidate.is_taken):
                assert subject.path[-1] == pytest.approx(taken.point, abs=0.01)
    voids = [candidate for candidate in candidates if candidate.verdict == "void"]
    assert voids and any(candidate.is_taken for candidate in candidates)
    assert all(not candidate.is_accepted and candidate.probes[-1].is_refused for candidate in voids)
    assert not any(
        probe.is_refused for candidate in candidates if candidate.is_taken for probe in candidate.probes
    )


def test_whole_path_round_a_wall_is_the_one_that_it_then_walks():
    world = arena(WALL, spawn((1, 0, 6), cowardice=0, **CALM), player=(25, 0, 25))
    world.move_to([0], (1, 0, -3))
    run(world, 0.5)
    path = np.array(subject_of(world).path)
    assert path[-1] == pytest.approx((1, 0, -3), abs=0.5)
    assert path[:, 0].max() > 5
    for _ in ticks(world, 8):
        assert np.linalg.norm(path - world.creatures.position[0], axis=1).min() < 0.8
    assert world.creatures.position[0] == pytest.approx(path[-1], abs=0.5)


def test_subject_is_stale_after_a_tick_or_an_edit():
    world = arena(spawn((0, 0, 6), count=2, radius=1))
    for change in (world.step, lambda: world.set_trait(0, "view_angle", 10)):
        subject = subject_of(world)
        assert subject.is_current(world, 0) and not subject.is_current(world, 1)
        change()
        assert not subject.is_current(world, 0)


def test_each_species_is_shown_its_own_state_rows():
    world = arena(*(spawn((3 * at, 0, 9), name) for at, name in enumerate(("grazer", "gunner", "sheep"))))
    book = world.creatures.compiled
    spans = [state_rows_of(book, index) for index in range(len(book.species))]
    assert [number for span in spans for number in span] == list(range(len(book.state_table.rows)))
    for species, span in zip(book.species, spans, strict=True):
        assert {book.state_table.names[row].split(".")[0] for row in span} == {*species.states, "travel"}


def test_ray_picks_the_nearer_of_two_and_none_through_a_wall():
    grazers = spawn((0, 0, 9), **STILL), spawn((0, 0, 6), **STILL), spawn((4, 0, 0), **STILL)
    world, eye = arena(*grazers), (0, 0.2, 0)
    assert creature_on_ray(world, eye, (0, 0, 1)) == 1
    assert creature_on_ray(world, eye, (1, 0, 0)) == 2
    assert creature_on_ray(world, eye, (0, 0, -1)) is None
    assert creature_on_ray(arena(WALL, *grazers), eye, (0, 0, 1)) is None
