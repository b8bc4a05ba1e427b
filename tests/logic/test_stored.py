"""Levels with rules in files: the manual's farm, a frozen save, and a game that is moved or resumed."""

import re
from pathlib import Path

from msgspec.structs import replace

from brodilka.content.level.files import decode_level, load_level, save_level
from brodilka.content.level.objects import Door
from brodilka.editor.document import Document
from brodilka.editor.file_references import moved_to
from brodilka.editor.workbench import Workbench
from brodilka.lab.problems import find_problems
from brodilka.lab.testing import run
from brodilka.play.saved_walks import open_walk
from brodilka.play.user_files import save_slots
from brodilka.sim.command import Command
from brodilka.sim.world import World
from tests.logic.test_rules import GATE, PEN, named
from tests.species import arena, variant
from tests.windows import ROOT

SAMPLES = ROOT / "tests" / "samples"


def test_the_manuals_farm_passes_the_check_and_can_be_won():
    text = re.search(r"```json\n(.*?)```", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.S)[1]
    level = decode_level(text.encode(), Path("farm.json"))
    assert not find_problems(level)
    world = World(level, seed=1)
    world.move_to(slice(None), (12, 0, 0))
    run(world, 12)
    assert world.is_open("gate") and not world.quest.finished
    run(world, 7, Command(forward=1))
    assert world.quest.finished


def test_the_frozen_level_and_its_save_go_on_to_the_same_end():
    for world in World(load_level(SAMPLES / "rules-level-v2.json")), World.load(SAMPLES / "rules.save"):
        run(world, 6)
        assert world.is_open("gate") and world.items.carried and world.quest.last_words == "Done"


def test_the_frozen_buildings_keep_their_openings_their_night_and_their_guard():
    world = World(load_level(SAMPLES / "building-level-v2.json"))
    doorway, wall, window, sill, post = (1, 1), (-1, 1), (10, 1.5), (10, 0.5), (-12, 0.5)
    lines = doorway, wall, window, sill, post
    clear = [world.ground.rays.hit((x, y, 3), (x, y, 7))[0] == 1 for x, y in lines]
    assert clear == [True, False, True, False, False]
    run(world, 6)
    assert world.creatures.activity[0] == "patrol" and world.creatures.facts["nighttime"][0] == 1


def test_a_walk_in_a_later_level_is_resumed_and_goes_on(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    level = arena().kit.level
    first = save_level(replace(level, next="caves/second.json"), tmp_path / "first.json")
    second = save_level(replace(level, next="../third.json"), tmp_path / "caves" / "second.json")
    save_level(replace(level, name="Third", next="first.json"), tmp_path / "third.json")
    World(first).next_level().save(save := next(save_slots(second.path)))
    assert open_walk(save, first.path, print).next_level().kit.level.name == "Third"
    assert moved_to(second, tmp_path / "elsewhere.json").next == "third.json"


def test_a_name_typed_letter_by_letter_keeps_rules_and_places_apart(tmp_path):
    species = variant(tmp_path, "ant", "ally", "places.nest = { at = 'gate' }")
    rule = {"when": {"after": 1}, "do": [{"open": "gate"}, {"close": "door"}]}
    other = Door(name="door", position=(9, 1, 20), size=(3, 2, 0.3))
    level = arena(GATE, other, PEN, named("", (5, 0, 5), "ant"), rules=[rule], species=species).kit.level
    bench = Workbench(Document(level))
    bench.select([1])
    for name in "", "D", "Door", "Door 2":
        bench.rename(name, gesture="name")
    assert [bench.level.rules[0].do[0].open, bench.level.rules[0].do[1].close] == ["door 2", "door"]
    assert World(bench.level).brain.landmarks.site("gate", "") == GATE.position
