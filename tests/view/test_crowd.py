import tempfile
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import ndimage

from brodilka import Command
from brodilka.content.models.figure import build_figure
from brodilka.content.models.format import POSES
from brodilka.content.species.files import bundled, load_species
from brodilka.content.species.format import slots
from brodilka.core.clock import TICK
from brodilka.lab.testing import arena, spawn, ticks
from brodilka.view.creatures import CreatureRenderer, Showcase
from brodilka.view.creatures.detail import BUDGETS
from brodilka.view.engine import running_app
from tests.species import variant
from tests.view.creature_studio import drawn, in_studio, look, photograph


class Puppet:
    """One creature, seen from its right, whose columns a test sets by hand."""

    def __init__(self, stage, name, species=None):
        species = species or load_species(bundled("species")[name])
        self.creatures = SimpleNamespace(
            species_names=[name], species_index=np.zeros(1, int), parts=np.zeros((1, 3), int),
            position=np.zeros((1, 3)), heading=np.full(1, 90.0), attention=np.full(1, 90.0),
            stride=np.zeros(1), slope=np.zeros((1, 2)), scale=np.ones(1), airborne=np.zeros(1, bool),
            pose=np.zeros(1, int), hurt_at=np.full(1, -1000), gone=np.zeros(1, bool),
            id=np.zeros(1, int), revision=0, compiled=SimpleNamespace(species=[species]),
        )  # fmt: skip
        self.kit, self.tick = SimpleNamespace(species={name: species}), 0
        self.crowd = CreatureRenderer(stage, self, "high")
        # From ground level, its shadow is not seen.
        look((0, 0, -9 * species.height), (-3.5, 0, 0), fov=26)

    def act(self, pose="stand", ticks=30, speed=0):
        self.creatures.pose[:] = POSES.index(pose)
        for _ in range(ticks):
            self.creatures.position[:, 0] += speed * TICK
            self.creatures.stride += speed * TICK
            self.tick += 1
            self.crowd.tick()
        return self.picture()

    def picture(self, blend=1.0):
        self.crowd.draw(blend, 1.0)
        return photograph()


def lit(picture):
    return picture.sum(axis=2) > 60


def top(picture):
    return np.nonzero(lit(picture))[0].min()


def middle(picture):
    return np.nonzero(lit(picture))[1].mean()


def changed(one, other):
    """Pixels that differ clearly, as a share of the first figure."""
    return (np.abs(one - other).sum(axis=2) > 45).sum() / lit(one).sum()


@pytest.mark.parametrize("name", list(bundled("species")))
@in_studio
def test_poses_can_be_told_apart(stage, name):
    puppet = Puppet(stage, name)
    poses = ("stand", "graze", "flee", "rear", "windup", "strike", "pain", "dead", "gib", "rise")
    pictures = {pose: puppet.act(pose) for pose in poses}
    for one, other in combinations(poses, 2):
        assert changed(pictures[one], pictures[other]) > 0.15, (one, other)


@in_studio
def test_startled_bug_jumps_and_lands_with_its_shell_open(stage):
    puppet = Puppet(stage, "bug")
    look((0, 0, -6), (-5, 0, 0), fov=26)
    calm = puppet.act()
    height = np.ptp(np.nonzero(lit(calm))[0])
    assert top(puppet.act("startle", 6)) < top(calm) - 0.8 * height
    fleeing = puppet.act("flee")
    assert top(calm) - 0.8 * height < top(fleeing) < top(calm) - 0.2 * height


@in_studio
def test_goat_lowers_its_head_little_by_little(stage):
    puppet = Puppet(stage, "goat")
    tops = [top(puppet.act()), top(puppet.act("graze", 5)), top(puppet.act("graze", 20))]
    assert tops[0] + 3 < tops[1] < tops[2] - 3


@in_studio
def test_head_turns_to_its_attention_and_the_body_does_not(stage):
    puppet = Puppet(stage, "goat")
    ahead = puppet.act()
    puppet.creatures.attention[:] = 170
    moved = np.abs(puppet.act() - ahead).sum(axis=2) > 45
    assert moved[:, 200:].sum() > 200 and not moved[:, :190].any()


@in_studio
def test_bug_tilts_with_the_slope(stage):
    puppet, tilts = Puppet(stage, "bug"), []
    for slope in (0, 0.5):
        puppet.creatures.slope[:, 0] = slope
        down, across = np.nonzero(puppet.act().sum(axis=2) > 110)
        tilts.append(-np.polyfit(across, down, 1)[0])
    assert tilts[1] - tilts[0] > 0.2


@pytest.mark.parametrize("speed", [0.8, 2.0])
@in_studio
def test_planted_foot_stays_where_it_is(stage, speed):
    puppet = Puppet(stage, "robot")
    puppet.creatures.position[:, 0] = -speed * 1.3
    sole = np.nonzero(lit(puppet.act("walk", 30, speed)))[0].max()
    pictures = [puppet.act("walk", 1, speed) for _ in range(24)]
    heels = np.array([np.nonzero(lit(picture)[sole - 1 :])[1].min() for picture in pictures])
    pace = (middle(pictures[-1]) - middle(pictures[0])) / 23
    assert np.median(np.abs(np.diff(heels))) < 0.3 * pace


@in_studio
def test_frames_blend_between_ticks(stage):
    puppet = Puppet(stage, "robot")
    puppet.act()
    puppet.creatures.position[:, 0] = 1
    puppet.act(ticks=1)
    start, half, end = (middle(puppet.picture(blend)) for blend in (0, 0.5, 1))
    assert end - start > 30 and half == pytest.approx((start + end) / 2, abs=2)


@in_studio
def test_a_blow_flashes_and_the_gone_are_not_drawn(stage):
    puppet = Puppet(stage, "robot")
    calm = puppet.act()
    puppet.creatures.hurt_at[:] = puppet.tick
    assert puppet.act(ticks=1).sum() > 1.2 * calm.sum()
    puppet.creatures.gone[:] = True
    assert not puppet.act().any()


@pytest.mark.parametrize("quality", ["low", "high"])
@in_studio
def test_every_creature_of_a_mixed_crowd_is_drawn(stage, quality):
    names = list(bundled("species"))
    spots = [(2.4 * x, 0, 2.4 * z) for x in range(-9, 10) for z in range(-7, 8)]
    world = arena(
        *(spawn(spot, names[index % len(names)]) for index, spot in enumerate(spots)), player=(28, 0, 0)
    )
    look((0, 150, 0), (90, 0, 0), fov=19)
    CreatureRenderer(stage, world, quality).draw(1, 0)
    seen, lens = photograph().any(axis=2), running_app().camLens
    scale = 200 / (150 * np.tan(np.radians(lens.get_hfov() / 2)))  # pixels a metre
    across, down = ((200, 150) + np.array(spots)[:, ::2] * (scale, -scale)).astype(int).T
    assert ndimage.binary_dilation(seen)[down, across].all()
    assert seen.mean() < 0.3


@pytest.mark.parametrize("radius", [0, 60])
@in_studio
def test_ten_thousand_take_the_nodes_of_ten_and_keep_to_the_budget(stage, radius):
    look((0, 1.6, -6), fov=90)
    few, many = (
        CreatureRenderer(stage, arena(spawn((0, 0, 0), count=n, radius=radius), floor=140), "low")
        for n in (10, 10_000)
    )
    many.draw(1, 0)
    calls, triangles = drawn(many.node)
    assert calls <= many.node.get_num_children() == few.node.get_num_children()
    assert 0.4 < triangles / BUDGETS["low"].triangles < 1.01
    look((0, 1.6, -70), (0, 180, 0))
    many.draw(1, 0)
    assert drawn(many.node) == (0, 0)


@in_studio
def test_creature_half_out_of_view_is_not_culled(stage):
    look((0, 1, 0), fov=90)
    CreatureRenderer(stage, arena(spawn((3.2, 0, 3), "mushroom")), "low").draw(1, 0)
    assert lit(photograph())[:, -1].any()


@in_studio
def test_frightened_herd_shows_from_afar(stage):
    with tempfile.TemporaryDirectory() as folder:
        files = variant(Path(folder), "beetle", "grazer", "parts = 'bug'")
        herd = spawn((0, 0, 8), "beetle", count=150, radius=5, cowardice=1, sixth_sense=1)
        world = arena(herd, player=(0, 0, -25), species=files)
    crowd = CreatureRenderer(stage, world, "low")
    look((0, 30, -50), (27, 0, 0), fov=40)

    def brightness():
        crowd.draw(1, 0)
        return (photograph().min(axis=2) > 200).sum()

    calm = brightness()
    world.player.place((0, 0, 2))
    for _ in ticks(world, 1.2, Command(swing=True)):
        crowd.tick()
    assert brightness() > 5 * calm + 100


@in_studio
def test_saved_species_is_redrawn_even_with_no_shapes(stage):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "kid.toml")
        file.write_text('base = "goat"\ncolor = "#ff0000"')
        world = arena(spawn((0, 0, 3), "kid", 90), species=[file])
        crowd = CreatureRenderer(stage, world, "low")
        look((0, 0.6, 0))
        strongest = []
        for text in ('color = "#ff0000"', 'color = "#0000ff"', "model = {}"):
            file.write_text(f'base = "goat"\n{text}')
            world.reload_species()
            crowd.tick()
            crowd.draw(1, 0)
            colors = photograph().sum(axis=(0, 1))
            strongest.append(colors.argmax() if colors.any() else None)
    assert strongest == [0, 2, None]
    assert stage.get_num_children() == 1


@in_studio
def test_world_with_no_creatures_draws_nothing(stage):
    world = arena()
    crowd = CreatureRenderer(stage, world, "low")
    for _ in ticks(world, 0.1):
        crowd.tick()
    crowd.draw(0.5, 0)
    assert not photograph().any()


@in_studio
def test_those_spawned_are_drawn_and_those_removed_are_not(stage):
    world = arena(player=(0, 0, -25))
    crowd = CreatureRenderer(stage, world, "high")
    look((0, 0.6, -1))

    def sides():
        world.step()
        crowd.tick()
        crowd.draw(0, 0)
        return [half.any() for half in np.array_split(lit(photograph()), 2, axis=1)]

    left = world.spawn("goat", (-1, 0, 4), heading=0)
    assert sides() == [True, False]
    world.spawn("goat", (20, 0, -20), count=40, radius=5)
    world.spawn("goat", (1, 0, 4), heading=0)
    assert sides() == [True, True]
    world.remove(left)
    assert sides() == [False, True]
    assert world.spawn("goat", (1, 0, 6)) == left
    assert sides() == [False, True]


@in_studio
def test_showcase_walks_and_changes_parts(stage):
    bug, showcase = load_species(bundled("species")["bug"]), Showcase(stage)
    look((-2, 0.3, 0), (0, 90, 0), fov=35)
    pictures = []
    for parts, times in (((0, 0, 0), (0.1, 1.0, 1.2)), ((4, 3, 6), (1.2,))):
        showcase.show(bug, parts)
        for seconds in times:
            showcase.draw(seconds)
            pictures.append(photograph())
    assert 0.03 < changed(pictures[1], pictures[2]) < changed(pictures[2], pictures[3])
    showcase.destroy()
    assert stage.get_num_children() == 0


def test_an_eye_keeps_its_pupil_in_the_plain_mesh():
    for head in slots(load_species(bundled("species")["bug"]))[0]:
        near, far = (build_figure(head, near=near) for near in (True, False))
        near_paints, far_paints = (np.unique(it.colors[it.having("eye")[:, 0]], axis=0) for it in (near, far))
        assert len(far_paints) > 1 and np.array_equal(far_paints, near_paints)


@in_studio
def test_a_speck_has_eyes_on_the_side_that_it_faces(stage):
    def white_pixels(heading):
        world = arena(spawn((0, 0, 4), heading=heading, shell="ladybird"))
        crowd = CreatureRenderer(stage, world, "low")
        crowd._budget = crowd._budget._replace(near_range=0, far_range=0)
        look((0, 0.3, 0), fov=20)
        crowd.draw(1, 0)
        picture = photograph()
        crowd.destroy()
        return (picture.min(axis=2) > 220).sum()

    assert white_pixels(180) > 50 and white_pixels(0) == 0
