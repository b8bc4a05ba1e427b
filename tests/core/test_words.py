import pytest

from brodilka.core.words import doing, plural


@pytest.mark.parametrize(
    "pair", ["bug bugs", "wolf wolves", "sheep sheep", "fox foxes", "fly flies", "donkey donkeys", "жук жук"]
)
def test_plurals(pair):
    assert plural(pair.split()[0]) == pair.split()[1]


@pytest.mark.parametrize(
    ("activity", "words"),
    [("patrol", "Patrolling"), ("tag_along", "Tagging along"), ("hide", "Hiding"), ("flee", "Fleeing"),
     ("wander", "Wandering"), ("sing", "Singing"), ("resting", "Resting"), ("lie_low", "Lying low")],
)  # fmt: skip
def test_activities_in_words(activity, words):
    assert doing(activity) == words
