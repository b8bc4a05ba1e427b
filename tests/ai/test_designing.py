import re
from pathlib import Path

import numpy as np
import pytest

from brodilka import BadInput, Command, register_action, register_sense
from brodilka.ai.species import extensions
from brodilka.content.level.objects import Spawn
from brodilka.content.species.facts import FACTS
from brodilka.content.species.files import bundled
from brodilka.core.files import PACKAGE
from brodilka.lab.testing import run
from tests.ai.cast import PLACID, activities, distances, kinds
from tests.species import arena, spawn, variant

ROOT = Path(__file__).parents[2]
GUIDE = ROOT / "docs" / "make-a-creature.md"


@pytest.fixture(autouse=True)
def forget_registrations():
    yield
    for registry in extensions.REGISTRIES:
        registry.clear()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("traits.cowardise = 1", 'traits.cowardise: unknown field; did you mean "cowardice"?'),
        ("traits.cowardice = 2", "traits.cowardice: expected a number <= 1"),
        ("activities.flee.priority = 'high'", "activities.flee.priority: expected a number, got text"),
        (
            "activities.flee.goal = 'awya'",
            'activities.flee.goal: unknown choice "awya"; did you mean "away"?',
        ),
        (
            "activities.fle.priority = 1",
            'activities.fle.chain: there is no states.fle to play; did you mean "flee"?',
        ),
        ("activities.flee.next = ['grase']", 'unknown activity "grase"; did you mean "graze"?'),
        ("emotions.feer.rise = 1", 'emotions.feer: unknown choice "feer"; did you mean "fear"?'),
        ("activities.flee.when.x = [{of = 'fer'}]", 'when.x[0].of: unknown fact "fer"; did you mean "fear"?'),
        (
            "states.see = [{pose = 'run', ticks = 1, action = 'chse'}]",
            'unknown action "chse"; did you mean "chase"?',
        ),
        (
            "states.see = [{pose = 'run', ticks = 1, next = 'see.7'}]",
            'states.see[0].next: no row is called "see.7"',
        ),
        ("states.see = [{pose = 'run', ticks = 0}, {pose = 'run', ticks = 0}]", "0-tick rows loop for ever"),
        ("states.death = [{pose = 'dead', ticks = 5}]", "the last row of a death needs ticks = -1"),
        ("prey = ['shepe']", 'prey: unknown species "shepe"; did you mean "sheep"?'),
        ("version = 2", "version 2, from a newer Brodilka"),
        ("radius = ", "is not valid TOML"),
    ],
)
def test_a_broken_species_is_refused_with_the_file_the_field_and_the_fix(tmp_path, text, message):
    with pytest.raises(BadInput, match=rf"mite\.toml: .*{re.escape(message)}"):
        arena(species=variant(tmp_path, "mite", "grazer", text))


def test_a_species_reloads_and_a_broken_one_leaves_the_old_running(tmp_path):
    world = arena(
        spawn((0, 0, 8), count=6, radius=1, sixth_sense=1, cowardice=0),
        species=variant(tmp_path, "grazer", "grazer", ""),
    )
    run(world, 1)
    world.damage(0, 1.2 * world.creatures.health[0] / (1 - world.creatures.traits["armour"][0]))
    variant(tmp_path, "grazer", "grazer", "activities.attack.goal = 'nowhere'")
    before = world.digest()
    with pytest.raises(BadInput, match="nowhere"):
        world.reload_species()
    assert world.digest() == before
    variant(tmp_path, "grazer", "grazer", "traits.aggression = 1\nstates.raise = [{pose = 'run', ticks = 1}]")
    world.reload_species()
    assert activities(world, 1)[-1].tolist() == ["dead"] + ["attack"] * 5


def test_the_guides_creature_does_what_the_guide_says(tmp_path):
    (tmp_path / "nipper.toml").write_text(re.findall(r"```toml\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[0])
    world = arena(spawn((0, 0, 9), "nipper", 180), species=[tmp_path / "nipper.toml"])
    run(world, 8, Command(weapon="none"))
    assert (world.creatures.activity[0], world.player.health) == ("tag_along", 100)
    assert distances(world)[0] < 3.5
    assert world.explain(0).sentence.startswith("Tagging along: curious")
    assert kinds(run(world, 4, Command(weapon="sword")), "player_hurt")
    world.damage(0, 20)
    assert activities(world, 1)[-1, 0] == "flee"


def test_the_version_1_species_and_parts_samples_play():
    world = arena(
        spawn((0, 0, 9), "species-v1", 180), species=[ROOT / "tests" / "samples" / "species-v1.toml"]
    )
    assert kinds(run(world, 5), "player_hurt")
    assert world.explain(0).parts == {"head": "round", "body": "oval", "shell": "plated"}
    assert world.explain(0).traits["armour"] == 0.5


def test_the_documented_sense_and_action_work(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs" / "python.md").read_text("utf-8").split("## New senses, actions and goals")[1]
    monkeypatch.chdir(tmp_path)
    Path("owl.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.S)[0])
    exec(re.findall(r"```python\n(.*?)```", page, re.S)[0], {})
    world = arena(spawn((0, 0, 20), "owl", **PLACID), species=[tmp_path / "owl.toml"])
    assert "hoot" not in activities(world, 9)
    assert activities(world, 3)[-1, 0] == "hoot"
    assert "[0] hoot" in capsys.readouterr().out


def test_data_cannot_name_code_that_was_not_registered(tmp_path):
    files = variant(
        tmp_path, "mite", "grazer", "states.graze = [{pose = 'graze', ticks = 5, action = 'os.system'}]"
    )
    with pytest.raises(BadInput, match="unknown action"):
        arena(species=files)
    for register, name in ((register_sense, "fear"), (register_action, "chase")):
        with pytest.raises(ValueError, match="built-in"):
            register(name, print)


def test_every_fact_is_in_the_manual():
    page = (ROOT / "docs" / "species.md").read_text("utf-8")
    assert [fact for fact in FACTS if f"`{fact}`" not in page] == []


def test_no_simulation_code_names_a_species():
    sources = [path for layer in ("ai", "sim", "nav", "physics") for path in (PACKAGE / layer).rglob("*.py")]
    names = re.compile("|".join(f'"{name}"' for name in bundled("species")))
    assert [path.name for path in sources if names.search(path.read_text("utf-8"))] == ["precompile.py"]


PARTS = """
head.plain = { weight = 19 }
head.fanged = { adds = { predator = 1 } }
body.springy = { adds = { max_jump = 0.7 } }
body.stout = { adds = { max_jump = -0.2 } }
shell = { thin = {}, thick = { adds = { cowardice = -0.2 } } }
"""


def test_parts_set_traits_and_pins_override_them(tmp_path):
    (tmp_path / "limbs.toml").write_text(PARTS)
    groups = [
        Spawn(position=(0, 0, 0), species="grazer", count=50, radius=9, body=body)
        for body in ("springy", "stout")
    ]
    pinned = spawn((0, 0, 0), count=500, radius=20, max_jump=0.77, cowardice=0.123)
    world = arena(*groups, pinned, species=variant(tmp_path, "grazer", "grazer", "parts = 'limbs.toml'"))
    traits = world.creatures.traits
    assert (traits["max_jump"][:50], traits["max_jump"][50:100]) == (pytest.approx(1.2), pytest.approx(0.3))
    assert set(traits["max_jump"][100:]) | set(traits["cowardice"][100:]) == {0.77, 0.123}
    assert 0.005 < (traits["predator"] > 0).mean() < 0.08
    assert len(np.unique(world.creatures.parts, axis=0)) == 8


def test_the_explanation_holds_the_scores_that_decided():
    world = arena(spawn((0, 0, 5), heading=180, cowardice=0, aggression=1))
    run(world, 1)
    before, why = world.digest(), world.explain(0)
    best = why.scores[0]
    assert (best.activity, why.activity) == ("attack", "attack")
    assert best.value == pytest.approx(
        best.priority * np.prod([factor.value for factor in best.reasons[best.reason]])
    )
    assert why.sentence == "Attacking: angry (anger 1 from aggression)."
    assert world.digest() == before
