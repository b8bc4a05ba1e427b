"""An edit changes one thing in a TOML text, however that was written, and nothing else."""

import copy
import random
import re
import tomllib

import pytest

from brodilka.core.files import ASSETS
from brodilka.editor.workshop.changes import HEADERS
from brodilka.editor.workshop.species_files import data_of
from brodilka.editor.workshop.toml_edits import renamed, with_value

UNTIDY = '''\
# The top
Version=1
"plural" = """many
# not a comment
[nor.a.header]"""
traits.Size   = 2   # big
melee = {reach=1,dice=2}
emotions.dread = { fade = 20, When.near = [{ of = "fear" }], When."ночь = тьма" = [] }
traits.health = 9

[[states.graze]]  # the first row
pose = "graze"
ticks = 3

# The second row
[[states.graze]]
pose = "stand"
ticks = 4

[ Activities . 'go home' . when ]
tired = [
  # why
  { of = "empty" }, # beside
  { of = { fear = 1, panic = 2 }, to = 0.5 }
]

[Activities.wait]
# the end'''
TEXTS = {path.stem: path.read_text() for path in (ASSETS / "species").glob("*.toml")}
TEXTS |= {"model": (ASSETS / "models/goat.toml").read_text(), "untidy": UNTIDY}


def places(data, keys=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*keys, key), data
        if isinstance(value, dict | list):
            yield from places(value, (*keys, key))


def without_empty_tables(data):
    """A table of dotted keys goes with the last of them, and a list of headed tables likewise."""
    if isinstance(data, dict):
        inner = {key: without_empty_tables(value) for key, value in data.items()}
        return {key: value for key, value in inner.items() if value not in ({}, [])}
    return list(map(without_empty_tables, data)) if isinstance(data, list) else data


def own_line_comments(text):
    return re.findall(r"(?m)^#(?! not).*", text)


@pytest.mark.parametrize("name", TEXTS)
def test_random_edits_change_only_what_they_name(name):
    dice = random.Random(name)
    for number in range(60):
        text = TEXTS[name] if number % 6 == 0 else text  # noqa: F821
        expected = copy.deepcopy(data_of(text))
        keys, holder = dice.choice(list(places(expected)))
        value = dice.choice([0.25, 'a "word"', [1, 2], {"when": {"it": [{"of": "fear"}]}, "x": True}])
        is_table = isinstance(holder[keys[-1]], dict) and isinstance(holder, list)
        value = {"pose": "walk"} if is_table else value
        how = dice.choice(["set", "add", "remove", "rename"])
        if how == "rename" and isinstance(holder, dict):
            holder[f"ёж {number}"] = holder.pop(keys[-1])
            text = renamed(text, keys, f"ёж {number}")
        else:
            if how == "remove":
                value = None
                del holder[keys[-1]]
            elif how == "add" and isinstance(holder, list):
                keys = (*keys[:-1], len(holder))
                holder.append(value)
            else:
                keys = (*keys[:-1], f"new{number}") if how == "add" else keys
                holder[keys[-1]] = value
            text = with_value(text, keys, value, HEADERS)
        assert without_empty_tables(data_of(text)) == without_empty_tables(expected), (how, keys)
        assert len(list(places(tomllib.loads(text)))) == len(list(places(data_of(text))))  # spelled one way
        assert own_line_comments(text) == own_line_comments(TEXTS[name])


@pytest.mark.parametrize(
    ("keys", "value", "before", "after"),
    [
        (("traits", "size"), 0.5, "traits.Size   = 2   # big", "traits.Size   = 0.5   # big"),
        (("traits", "bite"), 3.0, "traits.health = 9\n", "traits.health = 9\ntraits.bite = 3\n"),
        (("states", "graze", 0, "action"), "eat", "ticks = 3\n", 'ticks = 3\naction = "eat"\n'),
        (("activities", "go home", "when", "tired", 0, "to"), 2, '"empty" }, #', '"empty", to = 2 }, #'),
        (("activities", "flee"), {"hold": 1}, "wait]\n", "wait]\n\n[Activities.flee]\nhold = 1\n"),
    ],
)
def test_an_edit_is_written_where_a_person_would_write_it(keys, value, before, after):
    assert with_value(UNTIDY, keys, value, HEADERS) == UNTIDY.replace(before, after) + "\n"


def test_a_new_key_goes_above_the_comment_on_the_next_table():
    text = with_value("[a]\nx = 1\n\n# About b\n[b]\n", ("a", "y"), 2)
    assert text == "[a]\nx = 1\ny = 2\n\n# About b\n[b]\n" and tomllib.loads(text)
