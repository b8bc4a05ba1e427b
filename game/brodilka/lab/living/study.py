"""What a study of a population is, and how one is run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as replace_fields
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from brodilka.content.kit import Kit, gather
from brodilka.content.level.objects import Level, LevelObject, Start
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.lab.testing import block
from brodilka.lab.workers import in_parallel
from brodilka.sim.world import World

PACE = 6  # times faster than in the game that creatures live, in the studies that need many generations
FIRST_SEED = 101  # the creatures were tuned on low seeds
SAMPLE_EVERY = 5 * TICKS_PER_SECOND
LOOKOUT = (0.0, 0.0, -300.0)  # where the player stands, out of everyone's sight

Curves = dict[str, Floats]  # over "minutes", which is the first of them


class Study(NamedTuple):
    title: str
    axis: str
    arms: dict[str, Callable[[int, float], Curves]]  # of a seed and minutes; the first is the finding
    figures: Callable[[Curves], dict[str, float]]
    seeds: int
    minutes: float
    band: tuple[float, float] | None = None  # that the curves should keep within
    control_seeds: int | None = None  # at most


class Run(NamedTuple):
    arm: str
    seed: int
    curves: Curves


def trials(study: Study, seeds: Sequence[int]) -> list[tuple[str, int]]:
    return [
        (arm, seed)
        for is_control, arm in enumerate(study.arms)
        for seed in seeds[: study.control_seeds if is_control else None]
    ]


def run_study(study: Study, seeds: Sequence[int], minutes: float, workers: int = -1) -> Iterator[Run]:
    """In the order that they finish."""
    return in_parallel(partial(_run, study, minutes), trials(study, seeds), workers)


def _run(study: Study, minutes: float, trial: tuple[str, int]) -> Run:
    arm, seed = trial
    return Run(arm, seed, study.arms[arm](seed, minutes))


def follow(
    world: World,
    minutes: float,
    measure: Callable[[], dict[str, float]],
    until: Callable[[dict[str, float]], bool] | None = None,
) -> Curves:
    """Runs the world with the player standing still, and measures it now and then."""
    samples = [{"minutes": 0.0, **measure()}]
    for tick in range(1, round(minutes * 60 * TICKS_PER_SECOND) + 1):
        world.step()
        if tick % SAMPLE_EVERY == 0:
            samples.append({"minutes": tick * TICK / 60, **(sample := measure())})
            if until and until(sample):
                break
    return {name: np.array([it[name] for it in samples], float) for name in samples[0]}


def count(world: World, species: str) -> int:
    return int((world.creatures.alive & (world.creatures.species == species)).sum())


def field(size: tuple[float, float], *objects: LevelObject) -> Kit:
    """A living level on a flat floor, whose species live at `PACE`."""
    floors = block((0, -0.5, 0), (size[0], 1, size[1])), block((0, -0.5, LOOKOUT[2]), (2, 1, 2))
    kit = gather(Level(player=Start(position=LOOKOUT), objects=(*floors, *objects), life_cycle=True))
    return replace_fields(kit, species={name: _hastened(it) for name, it in kit.species.items()})


def changed(kit: Kit, name: str, life: dict[str, Any] | None = None, **settings: Any) -> Kit:
    """With other settings for one species."""
    species = kit.species[name]
    if life and species.life:
        settings["life"] = replace(species.life, **life)
    return replace_fields(kit, species=kit.species | {name: replace(species, **settings)})


def _hastened(species: Species) -> Species:
    if not (life := species.life):
        return species
    spans = "lifespan", "maturity", "breeds_every", "starves_after", "rots_after"
    quick = replace(life, **{name: getattr(life, name) / PACE for name in spans})
    return replace(species, appetite=species.appetite * PACE, life=quick)
