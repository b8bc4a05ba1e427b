"""What can never apply is refused when a species file is read."""

import re

import pytest

from brodilka import BadInput, World
from brodilka.content.species.files import load_species
from tests.species import arena, spawn

BITER = """
model = "goat"
emotions.anger.when.seen = [{ of = "noticed" }]
activities.rest = {}
activities.attack = { priority = 2, attacks = true, when.angry = [{ of = "anger" }] }
states.rest = [{ pose = "stand", ticks = -1 }]
states.attack = [{ pose = "run", ticks = 2, action = "chase" }]
states.melee = [{ pose = "windup", ticks = 9 }, { pose = "strike", ticks = 9, action = "strike" }]
"""
ANGRY = '{ of = "anger" }'


@pytest.fixture
def load(tmp_path):
    def load(text, child=None):
        (tmp_path / "biter.toml").write_bytes(text.encode())
        (tmp_path / "child.toml").write_text(f'base = "biter.toml"\n{child}')
        return load_species(tmp_path / ("biter.toml" if child is None else "child.toml"))

    return load


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("states.melee", "states.mele", 'states.mele: nothing plays this chain; did you mean "melee"?'),
        ("states.melee", "states.dance", "states.dance: nothing plays this chain; name it in"),
        ('"windup", ticks = 9', '"windup", ticks = -1', "states.melee[1]: nothing plays this row, since"),
        ('"windup", ticks = 9', '"windup", ticks = 9, next = "rest"', 'the one before goes on to "rest"'),
        ("attacks = true, ", "", "states.melee: can never start; give an activity attacks = true"),
        ('"chase"', '"face"', 'states.melee: can never start; no row has action = "chase"'),
        ("rest = {}", "rest = { next = [] }", "activities.attack: can never start; add it to the `next`"),
        ("model", "missile.min_range = 16\nmodel", "missile.min_range: 16 is above max_range, 15"),
        ("model", "missile.damage = 9\nmodel", "missile: is never fired"),
        (ANGRY, '{ of = "anger", from = 20, to = 60 }', "needs anger above 20, but that is at most 1"),
        (ANGRY, '{ of = "anger", from = 1, to = 1 }', "needs anger above 1"),
        (ANGRY, '{ of = "distance", from = 0, to = -5 }', "needs distance below 0, but that is at least 0"),
        (ANGRY, '{ of = "kin_running", from = 3, to = 4 }', "at most 3"),
        (ANGRY, "{ of = { distance = -1, anger = 4 }, from = 5, to = 6 }", "at most 4"),
        (ANGRY, '{ of = "distance", from = 9, to = 10 }, { of = "distance", from = 4, to = 2 }', "at once"),
        (ANGRY, '{ of = "fear" }', "when.angry: can never apply: it never feels fear"),
        ('"noticed"', '"ongoing"', "emotions.anger.when.seen: can never apply"),
    ],
)
def test_what_can_never_apply_is_refused_with_the_fix(load, old, new, message):
    with pytest.raises(BadInput, match=rf"biter\.toml: .*{re.escape(message)}"):
        load(BITER.replace(old, new))


@pytest.mark.parametrize(
    "curves",
    [
        '{ of = "anger", from = 0.9, to = 5 }',
        '{ of = "anger", from = 2, to = 3, floor = 0.5 }',
        '{ of = "approach", from = 1.2, to = 2 }',
        '{ of = "fear", from = 1, to = 0 }',
        "{ of = { fear = 1, anger = 1 } }",
        '{ of = "distance", from = 2, to = 4 }, { of = "distance", from = 9, to = 6 }',
        '{ of = "a_registered_sense", from = -50, to = -60 }',
    ],
)
def test_a_reason_that_can_apply_is_kept(load, curves):
    assert load(BITER.replace(ANGRY, curves)).activities["attack"].when["angry"]


@pytest.mark.parametrize(
    "child",
    [
        'activities.attack.when.angry = [{ of = "fear", from = 2, to = 2 }]',
        'emotions.anger.when.seen = [{ of = "fear", from = 2, to = 2 }]',
        'activities.attack = { chain = "rest", attacks = false }',
        "activities.rest.next = []",
    ],
)
def test_a_child_may_switch_off_or_leave_unused_what_it_inherits(load, child):
    assert load(BITER, child).states.keys() == {"rest", "attack", "melee"}


def test_a_slip_in_a_base_or_in_switching_off_names_the_right_file(load):
    with pytest.raises(BadInput, match=r'child\.toml: .*when\.angy: .*did you mean "angry"'):
        load(BITER, 'activities.attack.when.angy = [{ of = "fear", from = 2, to = 2 }]')
    with pytest.raises(BadInput, match=r"biter\.toml: states\.mele"):
        load(BITER.replace("states.melee", "states.mele"), "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"```toml{BITER}```", "a Markdown fence"),
        (BITER.replace("model = ", "model =\xa0"), "a no-break or other special space.*line 2"),
        (BITER.replace('"goat"', "“goat”"), "straight double quotes"),
        (BITER.replace("goat", r"C:\Users\goat.toml"), "a single backslash"),
        (BITER.replace("goat", "empty.toml"), "empty.toml: is empty"),
    ],
    ids=["fence", "space", "quotes", "backslash", "empty model"],
)
def test_a_file_that_is_not_toml_is_named_by_its_cause(load, tmp_path, text, cause):
    (tmp_path / "empty.toml").touch()
    with pytest.raises(BadInput, match=cause):
        load(text)


def test_any_line_ending_gives_the_same_species(load):
    assert load(BITER.replace("\n", "\r")) == load(BITER.replace("\n", "\r\r\n")) == load(BITER)


def test_a_save_whose_species_would_be_refused_still_opens(tmp_path, monkeypatch):
    (file := tmp_path / "biter.toml").write_text(BITER.replace("states.melee", "states.mele"))
    with monkeypatch.context() as before_the_checks:
        before_the_checks.setattr("brodilka.content.species.files.require_all_applies", lambda *_: None)
        arena(spawn((0, 0, 5), "biter"), species=[file]).save(tmp_path / "a.save")
    (world := World.load(tmp_path / "a.save")).step()
    assert "mele" in world.kit.species["biter"].states


@pytest.mark.parametrize(("last", "message"), [("0.toml", "in a loop"), ("goat", "more than 8 deep")])
def test_a_loop_of_bases_is_told_from_a_long_line_of_them(tmp_path, last, message):
    bases = [f"{number}.toml" for number in range(1, 3 if last == "0.toml" else 12)]
    for number, base in enumerate([*bases, last]):
        (tmp_path / f"{number}.toml").write_text(f'base = "{base}"')
    with pytest.raises(BadInput, match=message):
        load_species(tmp_path / "0.toml")
