"""Species are changed as drafts, tried in the arena and saved, with no window."""

import codecs
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.models.format import Shape
from brodilka.content.species.files import bundled, load_species
from brodilka.core.errors import BadInput
from brodilka.editor.autosave import SPECIES_SUFFIX, Autosave, autosave_folder, find_leftovers
from brodilka.editor.workshop import curves, diagram, mind_edits, shape_edits
from brodilka.editor.workshop.arena import Arena
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.changes import change, change_looks, wear
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.outfit import Outfit
from tests.rigs import beast
from tests.windows import wait_until

ROOT = Path(__file__).parents[2]
RECIPES = {
    name: text
    for text, name in re.findall(
        r"```toml\n(# (\w+)\.toml\n.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S
    )
}


@pytest.fixture
def shop(bench, tmp_path):
    return SpeciesBench(Draft.new(tmp_path / "pip.toml"), bench)


def comments(text):
    return re.findall(r"(?m)(?:^| )# .*", text)


def edit_everything(shop):
    """One edit of each kind."""
    draft, outfit = shop.draft, Outfit(shop)
    change(draft, "Set", {("traits", "health"): 77, ("relations", "robot"): "threat"})
    mind_edits.add_activity(draft, "Take a nap")
    for name, activity in draft.species.activities.items():
        if activity.next:
            diagram.join(draft, ("activities", name), ("activities", "take_a_nap"))
    mind_edits.add_reason(draft, ("activities", "take_a_nap"), "nighttime")
    change(draft, "Drag", {("activities", "take_a_nap", "when", "nighttime", 0, "to"): 0.4})
    mind_edits.add_row(draft, "take_a_nap")
    mind_edits.rename(draft, ("activities", "take_a_nap"), "doze")
    outfit.choose(next(iter(outfit.shapes)))
    outfit.set_fields("Move", {"at": (0, 0.123, 0)})
    shop.check()
    assert not shop.problem
    shop.save()
    saved = load_species(draft.path)
    assert saved == shop.last_loaded and saved.traits.health == 77 and len(saved.states["doze"]) == 2
    assert saved.activities["doze"].when["nighttime"][0].to == 0.4
    model = saved.model or next(iter(saved.parts.head.values())).model
    assert model.shapes[0].at == (0, 0.123, 0)
    Arena(shop.others | {draft.name: saved}, draft.name).step()


@pytest.mark.parametrize("name", bundled("species"))
def test_a_copy_of_a_bundled_species_takes_every_kind_of_edit(bench, tmp_path, name):
    original = bundled("species")[name]
    before = load_species(original)
    shop = SpeciesBench(Draft.copy(original, tmp_path / "mine.toml"), bench)
    assert shop.last_loaded == before
    edit_everything(shop)
    assert comments(shop.draft.text) == comments(original.read_text()) and load_species(original) == before
    assert bench.level.species == ("mine.toml",) and bench.kit.species["mine"].traits.health == 77


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_saved_on_windows_stays_so(bench, tmp_path, name):
    for each, text in RECIPES.items():
        (tmp_path / f"{each}.toml").write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())
    brought = tuple(f"{it}.toml" for it in {name, "red", "blue"})
    bench.edit("Add", replace(bench.level, species=brought))
    edit_everything(SpeciesBench(Draft.open(tmp_path / f"{name}.toml"), bench))
    data = (tmp_path / f"{name}.toml").read_bytes()
    assert data.startswith(codecs.BOM_UTF8 + f"# {name}".encode()) and data.count(b"\n") == data.count(
        b"\r\n"
    )
    assert bench.level.species == brought


def test_a_bundled_species_is_never_opened_to_be_written(tmp_path):
    goat = bundled("species")["goat"]
    (tmp_path / "link.toml").symlink_to(goat)
    for path in (goat, tmp_path / "link.toml"):
        with pytest.raises(BadInput, match="part of Brodilka"):
            Draft.open(path)


def test_a_variant_says_only_what_differs_and_switches_off_what_it_inherits(bench, tmp_path):
    draft = Draft.variant("bug", tmp_path / "bold.toml")
    change(draft, "Drag", {("emotions", "fear", "when", "fire", 0, "to"): 0.7})
    mind_edits.remove(draft, ("emotions", "fear", "when", "pain"))
    mind_edits.remove(draft, ("activities", "hide"))
    assert draft.text == (
        'version = 1\nbase = "bug"\n\n[emotions.fear]\nwhen.fire = [{ of = "fire", from = 0.6, to = 0.7 }]\n'
        'when.pain = [{ of = "fear", from = 2, to = 2 }]\n\n[activities.hide]\npriority = 0\n'
    )
    assert draft.load().activities["flee"] == load_species(bundled("species")["bug"]).activities["flee"]


@pytest.mark.parametrize("model", ['"art/fox.glb"', '{ file = "art/fox.glb" }', '"art/fox.toml"', None])
def test_a_gltf_model_is_named_and_never_written_out(bench, tmp_path, model):
    (tmp_path / "art").mkdir()
    (tmp_path / "den").mkdir()
    beast().write(tmp_path / "art/fox.glb")
    (tmp_path / "art/fox.toml").write_text('file = "fox.glb"')
    (tmp_path / "art/parent.toml").write_text('base = "goat"\nmodel = "fox.glb"')
    own = f'base = "goat"\nmodel = {model}' if model else 'base = "art/parent.toml"'
    (tmp_path / "fox.toml").write_text(own)
    draft = Draft.copy(tmp_path / "fox.toml", tmp_path / "den/cub.toml")
    change_looks(draft, "Set", {("clips", "graze"): "Walk", ("height",): 0.8})
    draft.save()
    saved = load_species(draft.path).model
    assert saved.height == 0.8 and ("graze", "Walk") in [(clip.pose, clip.name) for clip in saved.rig.clips]
    assert max(len(file.read_bytes()) for file in (tmp_path / "den").iterdir()) < 200
    assert (tmp_path / "art/fox.toml").read_text() == 'file = "fox.glb"'


def test_an_edit_that_the_loader_refuses_is_kept_with_its_message(shop):
    sound, draft = shop.last_loaded, shop.draft
    mind_edits.add_reason(draft, ("activities", "wander"), "fear")
    shop.check()
    assert shop.problem.startswith("pip.toml: activities.wander.when.fear: can never apply: it never feels")
    assert shop.last_loaded is sound and "fear" in draft.species.activities["wander"].when
    mind_edits.add_reason(draft, ("emotions", "fear"), "hunter")
    shop.check()
    assert not shop.problem and "fear" in shop.last_loaded.activities["wander"].when


def test_an_edit_that_breaks_the_format_changes_nothing(shop, bench):
    before = shop.draft.state
    shop.attempt(change, "Set", {("own_traits", "zeal"): {"value": 3}})
    assert shop.draft.state is before and "own_traits.zeal: value must be from low" in bench.notice.text


def test_undo_crosses_saves_and_files_and_a_drag_is_one_step(shop):
    shop.save()
    draft = Draft.open(shop.draft.path)
    before = draft.load()
    for height in (0.1, 0.2, 0.3):
        change_looks(draft, "Move", {("shapes", 0, "at", 1): height}, gesture="drag")
    draft.save()
    wear(draft, "parts", "bug")
    draft.undo()
    assert not draft.unsaved and draft.load().model.shapes[0].at[1] == 0.3
    draft.undo()
    assert draft.unsaved and not draft.history.done
    draft.save()
    assert load_species(draft.path) == before


def test_what_another_program_saves_is_taken_in_or_else_is_a_conflict(shop):
    draft = shop.draft
    shop.save()
    draft.path.write_text(draft.text.replace("radius = 0.3", "radius = 0.5"))
    assert draft.take_in_changes() and draft.species.radius == 0.5 and not draft.unsaved
    change(draft, "Set", {("mass",): 7})
    draft.path.write_text("# mine\n" + draft.text)
    assert not draft.take_in_changes() and draft.conflicts() == [draft.path]


def test_the_autosave_holds_every_file_and_the_sample_is_recovered(shop):
    autosave = Autosave(SPECIES_SUFFIX)
    autosave.keep_now(shop.draft)
    shutil.copy(
        next(autosave_folder().glob(f"*{SPECIES_SUFFIX}")), autosave_folder() / f"dead{SPECIES_SUFFIX}"
    )
    autosave.discard()
    (leftover,) = find_leftovers(SPECIES_SUFFIX)
    assert leftover.recover(Draft.decoded).state == shop.draft.state and not find_leftovers()
    leftover.discard()
    shutil.copy(ROOT / "tests/samples/editor.species-autosave", autosave_folder())
    assert find_leftovers(SPECIES_SUFFIX)[0].recover(Draft.decoded).load().traits.cowardice == 0.9


def test_renaming_and_removing_mend_all_that_names_the_thing(bench, tmp_path):
    draft = Draft.copy(bundled("species")["robot"], tmp_path / "tin.toml")
    mind_edits.rename(draft, ("activities", "flee"), "Back off")
    mind_edits.rename(draft, ("states", "rounds"), "plod")
    mind_edits.remove(draft, ("activities", "investigate"))
    diagram.join(draft, ("states", "back_off", 1), ("states", "back_off", 0))
    mind_edits.add_row(draft, "back_off")
    diagram.join(draft, ("states", "back_off", 1), ("states", "back_off", 2))
    mind_edits.remove_row(draft, "back_off", 0)
    shop = SpeciesBench(draft, bench)
    assert not shop.problem and "back_off" in shop.last_loaded.activities["approach"].next
    assert (
        shop.last_loaded.activities["patrol"].chain == "plod"
        and shop.last_loaded.states["back_off"][0].next == "back_off.1"
    )


def test_the_graphs_give_what_the_brain_gives(shop):
    arena, checked = Arena(shop.others, "goat"), []
    arena.send_player(np.array([0, 0, -4.0]))
    for _ in range(12):
        for _ in range(7):
            arena.step()
        explanation = arena.world.explain(0)
        for score in (it for it in explanation.scores if it.activity != "travel"):
            values = curves.values_for(("activities", score.activity), explanation)
            for name, reason in shop.others["goat"].activities[score.activity].when.items():
                heights = [curves.height_of(curve, curves.input_of(curve, values)) for curve in reason]
                assert heights == pytest.approx([factor.value for factor in score.reasons[name]])
                checked += heights
    assert any(0.05 < height < 0.95 for height in checked)


def test_the_arena_has_no_player_until_one_is_dropped_and_takes_edits_as_it_runs(shop):
    arena = Arena(shop.others | {"pip": shop.last_loaded}, "zombie")
    (row,) = arena.drop("pip", np.array([8.0, 0, 0]))

    def activities(ticks):
        for _ in range(ticks):
            arena.step()
            yield arena.world.explain(0).activity

    assert set(activities(100)) == {"wait"}
    change(shop.draft, "Set", {("traits", "run_speed"): 7})
    arena.take(shop.others | {"pip": shop.draft.load()})
    assert arena.world.tick == 100 and arena.world.explain(row).traits["run_speed"] == 7
    arena.send_player(np.array([0, 0, -12.0]))
    arena.send_player(np.array([3, 0, -12.0]))
    assert "attack" in set(activities(50)) and arena.world.player.position[0] > 2


@pytest.mark.parametrize("seed", range(4))
def test_shapes_are_picked_and_turned_about_their_middles(seed):
    dice = np.random.default_rng(seed)
    tube = Shape(
        form="tube",
        path=((0.3, 0, 0), (0.4, 0.3, 0.1)),
        rotation=tuple(dice.uniform(-20, 20, 3)),
        mirror=True,
    )
    middle, way = shape_edits.middle_of(tube), np.array([0, 0, 1.0])
    for side in (1, -1):
        assert (
            shape_edits.shape_on_ray({"ball": Shape(), "tube": tube}, middle * (side, 1, 1) - way, way)
            == "tube"
        )
    turned = replace(tube, **shape_edits.turned(tube, seed % 3, dice.uniform(10, 170)))
    assert shape_edits.middle_of(turned) == pytest.approx(middle, abs=0.003)
    offset = dice.uniform(-0.1, 0.1, 3)
    bent = replace(turned, path=tuple(shape_edits.point_moved(turned, 1, offset)["path"]))
    assert shape_edits.spine_of(bent)[1] - shape_edits.spine_of(turned)[1] == pytest.approx(offset, abs=0.002)


def test_the_arenas_player_throws_at_the_point_that_is_clicked(shop):
    arena = Arena(shop.others, None)
    arena.send_player(np.array([-3.0, 0, -2]))
    arena.send_player(np.array([2.0, 0, 4]), "throw a berry")
    for _ in range(70):
        arena.step()
    berry = arena.world.brain.scene.berries[0]
    assert (berry["x"], berry["z"]) == pytest.approx((2, 4), abs=0.7)
    assert arena.world.player.point == pytest.approx((-3, 0, -2), abs=0.01)


def test_a_drag_is_loaded_in_the_background_and_an_abandoned_one_is_not_taken(shop):
    def collected():
        shop.collect()
        return shop.is_checked

    change(shop.draft, "Set", {("traits", "health"): 77}, gesture="drag")
    shop.begin_check()
    wait_until(collected)
    assert shop.last_loaded.traits.health == 77

    mind_edits.add_reason(shop.draft, ("activities", "wander"), "fear")
    shop.begin_check()
    wait_until(collected)
    assert "can never apply" in shop.problem
    shop.draft.undo()
    shop.check()

    change(shop.draft, "Set", {("traits", "health"): 5}, gesture="another")
    shop.begin_check()
    shop.draft.history.cancel_gesture()
    shop.check()
    shop._loader.shutdown()
    assert collected() and shop.last_loaded.traits.health == 77 and not shop.problem
