"""Noises that are nobody in particular: a cry, a blow, a thrown stone. It heeds the loudest."""

from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.sight import (
    BLOCKED,
    IN_EARSHOT,
    Sight,
    distance_to,
    ray_to,
    sense_used,
    ways_to_hear,
)
from brodilka.ai.perception.squares import find, noisy_group
from brodilka.ai.records.body import LOUDEST
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.perception import HEARD, NO_DEED, REMEMBERED
from brodilka.ai.records.percepts import forget, knows, learn, percept_of
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.subjects import NOISE
from brodilka.ai.species.tables import INVESTIGATE, IS_IGNORED, SpeciesTables
from brodilka.content.species.facts import FAR
from brodilka.core.clock import THINK
from brodilka.core.kernels import inlined, inner

LIFT = 0.3  # metres; a noise on the ground is heard from just above it


@inner
def listen(
    crowd: Crowd,
    tables: SpeciesTables,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
) -> None:
    body, traits, loudest = crowd.bodies[row], crowd.traits[row], 0.0
    for index in range(scene.now[0].stimulus_count):
        noise = scene.stimuli[index]
        if noise.deed == NO_DEED:
            loudest = _weigh(crowd, row, glance, noise.x, noise.y, noise.z, noise.reach, loudest)
    for index in range(
        find(hood.squares, crowd.bodies, noisy_group(hood.squares), row, LOUDEST * traits.hearing, glance)
    ):
        other = crowd.bodies[glance.found[index]]
        if not tables.relations[body.species * len(tables.species) + other.species] & IS_IGNORED:
            loudest = _weigh(crowd, row, glance, other.x, other.y, other.z, other.loudness, loudest)
    glance.noise_ray = BLOCKED
    if glance.noise_ways == IN_EARSHOT:
        glance.noise_ray = ray_to(crowd, sight, row, glance.noise_x, glance.noise_y + LIFT, glance.noise_z)


@inlined
def _weigh(
    crowd: Crowd, row: int, glance: Glance, x: float, y: float, z: float, reach: float, loudest: float
) -> float:
    distance = distance_to(crowd.bodies[row], x, y, z)
    loudness, ways = reach / (distance + 0.1), ways_to_hear(crowd.traits[row], distance, reach)
    if not ways or loudness <= loudest:
        return loudest
    glance.noise_x, glance.noise_y, glance.noise_z, glance.noise_ways = x, y, z, ways
    return loudness


@inner
def sense_noise(crowd: Crowd, tables: SpeciesTables, sight: Sight, row: int, glance: Glance) -> None:
    facts, memory, percept = crowd.facts[row], crowd.memories[row], percept_of(crowd, row, NOISE)
    if glance.noise_ways and sense_used(glance.noise_ways, sight.clear[glance.noise_ray]) == HEARD:
        learn(crowd, row, NOISE, NOBODY, glance.noise_x, glance.noise_y, glance.noise_z, HEARD)
        memory.is_searching = False
    elif knows(crowd, row, NOISE) and facts.heard == 0:
        is_going = (
            tables.activities[crowd.decisions[row].activity].goal == INVESTIGATE and not memory.is_searching
        )
        percept.sure = max(percept.sure - (0.0 if is_going else THINK / crowd.traits[row].memory), 0.0)
        percept.sense = REMEMBERED
        if percept.sure == 0:
            forget(crowd, row, NOISE)
    is_known = knows(crowd, row, NOISE)
    facts.noise = percept.sure if is_known else 0.0
    facts.noise_distance = (
        distance_to(crowd.bodies[row], percept.x, percept.y, percept.z) if is_known else FAR
    )
