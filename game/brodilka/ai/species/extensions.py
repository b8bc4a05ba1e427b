"""Senses, actions and goals that a program adds. A species file can name them, but never runs code itself."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from numpy.typing import ArrayLike

from brodilka.content.species.facts import FACTS
from brodilka.content.species.format import Goal
from brodilka.core.arrays import Ints
from brodilka.core.errors import suggest

Sense = Callable[[Any, Ints], ArrayLike]  # (world, rows) -> one number for each row
Destinations = Callable[[Any, Ints], ArrayLike]  # (world, rows) -> one point for each row
Action = Callable[[Any, Ints], None]

BUILT_IN_ACTIONS = (
    "look", "chase", "face", "eat", "fall", "remember", "forget", "cry", "strike", "launch", "revive",
)  # fmt: skip
NO_ACTION = -1
LOOK, CHASE, FACE, EAT, FALL, REMEMBER, FORGET, CRY, STRIKE, LAUNCH, REVIVE = range(len(BUILT_IN_ACTIONS))

SENSES: dict[str, Sense] = {}
ACTIONS: dict[str, Action] = {}
REGISTERED_GOALS: dict[str, Destinations] = {}
REGISTRIES: tuple[dict[str, Any], ...] = (SENSES, ACTIONS, REGISTERED_GOALS)


def register_sense(name: str, sense: Sense) -> None:
    """Add a fact for worlds made from now on. `sense(world, rows)` is asked before those rows think."""
    if name.casefold() in FACTS:
        raise ValueError(f'"{name}" is a built-in fact')
    SENSES[name.casefold()] = sense


def register_action(name: str, action: Action) -> None:
    """Add an action for worlds made from now on. `action(world, rows)` gets all who entered it in a tick."""
    if name.casefold() in BUILT_IN_ACTIONS:
        raise ValueError(f'"{name}" is a built-in action')
    ACTIONS[name.casefold()] = action


def register_goal(name: str, goal: Destinations) -> None:
    """Add a goal for worlds made from now on. `goal(world, rows)` gives the points that they walk to."""
    if name.casefold() in get_args(Goal):
        raise ValueError(f'"{name}" is a built-in goal')
    REGISTERED_GOALS[name.casefold()] = goal


def suggest_or_register(name: str, known: Iterable[str]) -> str:
    advice = suggest(name, known)
    return advice if advice.endswith("?") else f"{advice}; or register your own, and load it with --plugin"
