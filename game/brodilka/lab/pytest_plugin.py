"""Fixtures for anyone's tests of a level or a species. pytest loads this at start, so it imports little."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from brodilka.sim.world import World

_PLAYABLE = pytest.StashKey[set[str]]()  # digests, so that a level is checked once and not for each seed


@pytest.fixture(params=(1, 2, 3), ids="seed{}".format)
def seed(request: pytest.FixtureRequest) -> int:
    """Runs the test on three seeds, so that it does not pass by luck."""
    return request.param


@pytest.fixture
def open_level(request: pytest.FixtureRequest) -> Callable[..., "World"]:
    """Makes a world of a bundled level, or one beside the test file. It fails the test if `check` would."""
    from brodilka.content.kit import gather
    from brodilka.content.level.files import load_level
    from brodilka.core.errors import BadInput
    from brodilka.lab.problems import as_problem, kit_problems, missing_files
    from brodilka.sim.world import World

    playable = request.config.stash.setdefault(_PLAYABLE, set())

    def open_level(name: str, seed: int = 1, **options: Any) -> World:
        beside = request.path.parent / name
        level = load_level(beside if beside.suffix else name)
        try:
            if not (problems := missing_files(level)):
                kit = gather(level)
                digest = kit.digest(kit.species)
                problems = [] if digest in playable else kit_problems(kit, traps=False)
        except BadInput as error:
            problems = [as_problem(error, level)]
        if errors := [problem.message for problem in problems if problem.severity == "error"]:
            pytest.fail("\n".join(f"{name}: {error}" for error in errors), pytrace=False)
        playable.add(digest)
        return World(kit, seed, **options)

    return open_level
