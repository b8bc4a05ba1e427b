import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from brodilka.cli import app
from brodilka.content.species.files import load_species
from brodilka.core.clock import TICK
from brodilka.view.creatures import CreatureRenderer, Showcase
from brodilka.view.creatures.detail import BUDGETS
from tests.rigs import HEIGHT, STRIDE, beast
from tests.species import arena, spawn, variant
from tests.view.creature_studio import drawn, in_studio, look, photograph
from tests.view.test_crowd import Puppet, changed, lit, top

EVERY_CLIP = ("Idle", "Walk", "Run", "Eat", "Attack", "Death")


def fox_file(folder, file, options=""):
    file.write(Path(folder, "fox.glb"))
    return variant(Path(folder), "fox", "grazer", f'height = 1\n[model]\nfile = "fox.glb"\n{options}')


def fox(file, options=""):
    with tempfile.TemporaryDirectory() as folder:
        return load_species(fox_file(folder, file, options)[0])


def orange(picture):
    red, green, blue = picture[..., :3].astype(int).transpose(2, 0, 1)
    return (red > 1.5 * green) & (green > 1.8 * blue) & (red > 110)


def head(picture):
    """The column of its white head."""
    return np.nonzero(picture.min(axis=2) > 150)[1].mean()


@pytest.mark.parametrize("clips", [EVERY_CLIP, ()])
@in_studio
def test_poses_can_be_told_apart_with_clips_or_without(stage, clips):
    puppet = Puppet(stage, "fox", fox(beast(clips)))
    poses = ("stand", "graze", "alert", "rear", "windup", "strike", "pain", "dead", "gib")
    pictures = {pose: puppet.act(pose, 5 if pose == "strike" else 30) for pose in poses}
    for one, other in combinations(poses, 2):
        assert changed(pictures[one], pictures[other]) > 0.1, (one, other)
    assert top(pictures["dead"]) > top(pictures["stand"]) + 20


@pytest.mark.parametrize(
    ("pose", "speed", "options", "stride"),
    [("walk", 0.5, "", 1), ("walk", 1.5, "", 1), ("flee", 3, "", 2), ("walk", 1, "stride = 1.8", 3)],
)
@in_studio
def test_a_clip_plays_once_for_each_stride_at_any_speed(stage, pose, speed, options, stride):
    puppet = Puppet(stage, "fox", fox(beast(EVERY_CLIP), options))
    puppet.act(pose, 20, speed)

    def after(strides):
        ticks = round(strides * stride * STRIDE / HEIGHT / speed / TICK)
        for _ in range(ticks):
            puppet.creatures.stride += strides * stride * STRIDE / HEIGHT / ticks
            puppet.creatures.position[:] = 0
            puppet.tick += 1
            puppet.crowd.tick()
        return puppet.picture()

    first = after(0.2)
    assert changed(first, after(1)) < 0.01 and changed(first, after(0.25)) > 0.04


@in_studio
def test_it_has_its_texture_and_the_height_of_its_species_or_its_own(stage):
    heights = []
    for options in ("", "height = 0.5"):
        puppet = Puppet(stage, "fox", fox(beast(), options))
        picture = puppet.act()
        assert orange(picture).sum() > 0.4 * lit(picture).sum() and head(picture) > 205
        heights.append(np.ptp(np.nonzero(lit(picture))[0]))
        puppet.crowd.destroy()
    assert heights[0] / heights[1] == pytest.approx(2, rel=0.06)


@pytest.mark.parametrize("heading", [90, -90, 60])
@in_studio
def test_its_card_from_afar_looks_like_it(stage, heading):
    puppet = Puppet(stage, "fox", fox(beast()))
    puppet.creatures.heading[:] = heading
    near = puppet.act()
    puppet.crowd._budget = puppet.crowd._budget._replace(near_range=0, far_range=0)
    far = puppet.picture()
    assert drawn(puppet.crowd.node)[0] == 1 and head(far) == pytest.approx(head(near), abs=6)
    assert (orange(near) & orange(far)).sum() > 0.65 * (orange(near) | orange(far)).sum()


@in_studio
def test_a_thousand_among_other_creatures_stay_within_the_budget(stage):
    with tempfile.TemporaryDirectory() as folder:
        herds = spawn((0, 0, 22), "fox", count=1000, radius=20), spawn((0, 0, 6), count=20, radius=3)
        world = arena(*herds, species=fox_file(folder, beast(splits=3)), floor=90)
    crowd = CreatureRenderer(stage, world, "low")
    look((0, 2, -1), (8, 0, 0), fov=90)
    crowd.draw(1, 0)
    calls, triangles = drawn(crowd.node)
    assert calls <= 6 and triangles < BUDGETS["low"].triangles and orange(photograph()).sum() > 3000


@in_studio
def test_it_shows_on_the_turntable(stage):
    showcase = Showcase(stage)
    showcase.show(fox(beast(EVERY_CLIP)))
    look((6, 0.5, 0), (0, -90, 0), fov=30)
    pictures = [(showcase.draw(seconds), photograph())[1] for seconds in (1, 1.3)]
    assert orange(pictures[0]).sum() > 1000 and changed(*pictures) > 0.03


def test_its_sheet_shows_its_texture_and_lists_its_clips(tmp_path):
    (path,) = fox_file(tmp_path, beast(("Idle", "Eat")), 'clips = { graze = "" }')
    ran = CliRunner().invoke(app, ["bugs", f"--species={path}", "--count=1", f"--output={tmp_path}/a.png"])
    assert 'stand = "Idle"' in ran.output and 'Not played: "Eat"' in ran.output
    assert orange(np.array(Image.open(tmp_path / "a.png"))[120:370]).sum() > 5000
