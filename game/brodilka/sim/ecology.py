"""What living does beyond a creature's own row: births, natural deaths, rot, and food that is carried."""

import math

import numpy as np

from brodilka.ai.brain import Brain
from brodilka.ai.perception.opinion import LEAST_NEWS, UPBRINGING, hear
from brodilka.ai.population.birth import plan_litters
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.grass import take_mouthful
from brodilka.ai.records.perception import FATHER, MOTHER
from brodilka.ai.records.scene import DIES_OLD, DROPS, HAS_ROTTED, MAX_PILES, STARVES, TAKES
from brodilka.core.arrays import Ints
from brodilka.sim.combat.blows import Combat
from brodilka.sim.events import Event

BIRTH_COSTS = 0.3  # of its mother's belly
FERTILISES = 3.0  # times a body's radius; it must give the grass far less than it ate
PILE_WIDTH = 3.0  # metres; a load put down this near a pile joins it


def answer_requests(combat: Combat, requests: dict[int, list[int]]) -> None:
    """In the order of the rows, so that two who want the same mouthful are settled the same way each time."""
    brain, crowd = combat.brain, combat.creatures.rows
    for row in requests.get(STARVES, ()):
        combat.die(row, "starved")
    for row in requests.get(DIES_OLD, ()):
        combat.die(row, "died_old")
    for row in requests.get(HAS_ROTTED, ()):
        brain.grass.fertilise(combat.feet_of(row), FERTILISES * crowd.bodies[row].radius, brain.now.tick)
    for row in requests.get(TAKES, ()):
        scene, patch = brain.scene_rows, crowd.memories[row].patch
        if patch != NOBODY and take_mouthful(
            scene.patches[patch], scene.blades, *combat.feet_of(row), brain.now.tick
        ):
            crowd.facts[row].carrying = 1.0
    for row in requests.get(DROPS, ()):
        _drop(combat, row)


def bear_young(brain: Brain, seed: int, events: list[Event]) -> Ints:
    """Of all who have found a mate since this was last called. Returns their rows."""
    lives = brain.creatures.crowd.lives
    mothers = np.flatnonzero((lives["mate"] != NOBODY) & brain.creatures.alive & ~brain.creatures.airborne)
    if not len(mothers):
        return mothers
    young = brain.welcome(plan_litters(brain.creatures, mothers, seed, brain.now.tick), seed)
    crowd = brain.creatures.rows
    for row in young.tolist():
        mother = crowd.lives[row].mother
        parents = (mother, MOTHER), (crowd.lives[mother].mate, FATHER)
        # Bad news comes first here too.
        teller, kinship = max(
            parents, key=lambda it: abs(opinion := crowd.bodies[it[0]].opinion) + (opinion < -0.1)
        )
        if abs(opinion := crowd.bodies[teller].opinion) > LEAST_NEWS:
            hear(crowd, row, opinion * UPBRINGING, crowd.stories[teller], crowd.lives[teller].id, kinship)
        body = crowd.bodies[row]
        events.append(Event("born", (body.x, body.y, body.z), row, mother))
    for row in mothers.tolist():
        crowd.lives[row].mate, crowd.lives[row].fertility = NOBODY, 0.0
        crowd.facts[row].empty = min(crowd.facts[row].empty + BIRTH_COSTS, 1.0)
    return young


def _drop(combat: Combat, row: int) -> None:
    now, piles, point = combat.brain.now, combat.brain.scene_rows.piles, combat.feet_of(row)
    gaps = [(math.dist(point, (piles[at].x, piles[at].y, piles[at].z)), at) for at in range(now.pile_count)]
    gap, at = min(gaps, default=(math.inf, 0))
    if gap > PILE_WIDTH:
        free = next((at for at in range(now.pile_count) if not piles[at].mouthfuls), now.pile_count)
        if free < MAX_PILES:
            at, now.pile_count = free, max(now.pile_count, free + 1)
            piles[at].x, piles[at].y, piles[at].z = point
    piles[at].mouthfuls += 1
    combat.creatures.rows.facts[row].carrying = 0.0
    combat.events.append(Event("dropped", point, row))
