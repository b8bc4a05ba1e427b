"""What a creature knows of fire, food and the places that it remembers."""

from brodilka.ai.perception.pack import SMELL
from brodilka.ai.perception.sight import distance_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import FLAMES, NOBODY
from brodilka.ai.records.grass import MOUTHFUL, grass_at, lushness
from brodilka.ai.records.perception import FELT
from brodilka.ai.records.percepts import forget, learn
from brodilka.ai.records.scene import Scene
from brodilka.ai.records.turns import is_due
from brodilka.ai.species.subjects import FIRE
from brodilka.ai.species.tables import CARRY, FOOD, SpeciesRow, SpeciesTables
from brodilka.content.species.facts import FAR, FIRST_OWN_PLACE, FIRST_OWN_TRAIT
from brodilka.content.species.format import MAX_OWN_TRAITS
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner

FIRE_MARGIN = 2.0  # metres
SNIFF_EVERY = 10 * THINK_EVERY  # ticks
FAMISHED_SMELL = 3.0  # it casts about this much farther on an empty belly
LUSH_WORTH = 60.0  # metres that it would walk for full grass over bare
HABIT_WORTH = 8.0  # metres of walking that staying where it is makes up for
PLENTY = 0.6  # of full; lusher grass is no better
PILE_REACH = 1.0  # metres


@inlined
def sense_fire(crowd: Crowd, species: SpeciesRow, scene: Scene, row: int) -> None:
    body, facts = crowd.bodies[row], crowd.facts[row]
    facts.fire = 0.0
    for index in range(scene.now[0].fire_count):
        fire = scene.fires[index]
        heat = min(
            1 - (distance_to(body, fire.x, fire.y, fire.z) - fire.radius - body.radius) / FIRE_MARGIN, 1.0
        )
        if heat > facts.fire:
            facts.fire = heat
            learn(crowd, row, FIRE, FLAMES, fire.x, fire.y, fire.z, FELT)
    if facts.fire + facts.fear + facts.pain == 0:
        forget(crowd, row, FIRE)
    crowd.avoidances[row].near_fire = species.avoids_fire and facts.fire > 0


@inlined
def sense_food(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    body, memory, facts, tick = crowd.bodies[row], crowd.memories[row], crowd.facts[row], scene.now[0].tick
    if (is_due(row, tick, SNIFF_EVERY) or tick < THINK_EVERY) and len(scene.patches):
        _choose_patch(crowd, tables, scene, row)
    facts.food = facts.on_food = memory.patch != NOBODY
    if memory.patch != NOBODY:
        facts.on_food = (
            grass_at(scene.patches[memory.patch], scene.blades, body.x, body.y, body.z, tick) >= MOUTHFUL
        )
    if (
        scene.now[0].pile_count
        and facts.carrying == 0
        and facts.hunger > 0
        and pile_by(crowd, scene, row) != NOBODY
    ):
        facts.on_food = 1.0


@inner
def _choose_patch(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    body, memory, facts = crowd.bodies[row], crowd.memories[row], crowd.facts[row]
    if facts.baffled > 0 and tables.activities[crowd.routes[row].baffled_in].goal in (FOOD, CARRY):
        memory.bad_patch = memory.patch
    reach = SMELL * crowd.traits[row].view_distance * (FAMISHED_SMELL if facts.empty >= 1 else 1.0)
    # Each has its own taste, or a whole herd would swing from one patch to the other and back.
    habit, old, best = HABIT_WORTH * (0.5 + crowd.lives[row].id * 0.618 % 1 * 2), memory.patch, -1e30
    memory.patch = NOBODY
    for index in range(len(scene.patches)):
        patch = scene.patches[index]
        gap = max(distance_to(body, patch.x, patch.y, patch.z) - patch.radius, 0.0)
        if (gap < reach or index == old) and index != memory.bad_patch and LUSH_WORTH + habit - gap > best:
            lush = min(lushness(patch, scene.blades, scene.now[0].tick) / PLENTY, 1.0)
            worth = LUSH_WORTH * lush - gap + habit * (index == old)
            if worth > best:
                memory.patch, best = index, worth
    if memory.patch == NOBODY:
        memory.bad_patch = NOBODY  # it may as well try again


@inner
def pile_by(crowd: Crowd, scene: Scene, row: int) -> int:
    for index in range(scene.now[0].pile_count):
        pile = scene.piles[index]
        if (
            pile.mouthfuls > 0
            and distance_to(crowd.bodies[row], pile.x, pile.y, pile.z) < PILE_REACH + crowd.bodies[row].radius
        ):
            return index
    return NOBODY


@inner
def sense_own_facts(crowd: Crowd, species: SpeciesRow, row: int) -> None:
    body, places, own = crowd.bodies[row], crowd.places[row], crowd.facts[row].own
    for index in range(MAX_OWN_TRAITS):
        own[index] = crowd.traits[row].own[index]
    for index in range(species.place_count):
        first, is_known = FIRST_OWN_PLACE - FIRST_OWN_TRAIT + 2 * index, places.is_known[index + 1]
        distance = length(places.place_x[index + 1] - body.x, places.place_z[index + 1] - body.z)
        own[first], own[first + 1] = is_known, distance if is_known else FAR
