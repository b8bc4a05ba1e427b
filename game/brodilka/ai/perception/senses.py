"""The two halves of perceiving: looking, which only reads the crowd, and turning that into facts."""

from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.creatures import look_for_creatures
from brodilka.ai.perception.hearing import listen, sense_noise
from brodilka.ai.perception.neighbours import look_at_neighbours, sense_runners
from brodilka.ai.perception.opinion import form_opinion, look_for_news
from brodilka.ai.perception.pack import look_as_a_hunter
from brodilka.ai.perception.player import look_for_player, sense_player
from brodilka.ai.perception.sight import Sight
from brodilka.ai.perception.signals import sense_signals
from brodilka.ai.perception.surroundings import sense_fire, sense_food, sense_own_facts
from brodilka.ai.perception.tracking import sense_creatures
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.scene import Moment, Scene
from brodilka.ai.species.tables import SpeciesRow, SpeciesTables
from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.spots import Grid

PAIN_FADE = THINK / 3  # in one thought

# In ticks.
CORNERED_FOR = 2 * TICKS_PER_SECOND
BAFFLED_RISE, BAFFLED_FOR = 3 * TICKS_PER_SECOND, 12 * TICKS_PER_SECOND


@inlined
def look_round(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
) -> None:
    look_for_player(crowd, tables, scene, sight, row, glance)
    look_at_neighbours(crowd, tables, grid, hood, sight, row, glance)
    look_for_creatures(crowd, tables, grid, hood, sight, row, glance, scene.now[0].tick)
    look_as_a_hunter(crowd, tables, hood, row, glance)
    look_for_news(crowd, tables, grid, scene, hood, sight, row, glance)
    glance.noise_ways = 0
    if crowd.traits[row].hearing > 0:
        listen(crowd, tables, scene, hood, sight, row, glance)


@inlined
def perceive(
    crowd: Crowd,
    tables: SpeciesTables,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
) -> None:
    now, species = scene.now[0], tables.species[crowd.bodies[row].species]
    _sense_self(crowd, species, now, row)
    sense_runners(crowd, hood, sight, row, glance)
    sense_player(crowd, scene, sight, row, glance)
    form_opinion(crowd, scene, sight, row, glance)
    sense_signals(crowd, tables, scene, row)
    sense_creatures(crowd, tables, sight, row, glance, now.tick)
    if crowd.traits[row].hearing > 0 or crowd.facts[row].noise > 0:
        sense_noise(crowd, tables, sight, row, glance)
    sense_fire(crowd, species, scene, row)
    sense_food(crowd, tables, scene, row)
    if species.has_own_facts:
        sense_own_facts(crowd, species, row)


@inlined
def _sense_self(crowd: Crowd, species: SpeciesRow, now: Moment, row: int) -> None:
    body, traits, facts, route = crowd.bodies[row], crowd.traits[row], crowd.facts[row], crowd.routes[row]
    facts.cowardice = traits.cowardice
    facts.aggression = traits.aggression
    facts.sixth_sense = traits.sixth_sense
    facts.armour, facts.predator = traits.armour, traits.predator
    facts.pain = max(facts.pain - PAIN_FADE, 0.0)
    facts.wounds = 1 - crowd.lives[row].health / traits.health
    facts.empty = min(facts.empty + species.appetite * traits.upkeep, 1.0)
    facts.restless = now.tick >= route.rest_until
    facts.ordered = crowd.orders[row].has_order
    facts.lull = now.lull
    facts.cornered = now.tick - route.cornered_at < CORNERED_FOR
    since_baffled = now.tick - route.baffled_at
    facts.baffled = min(since_baffled / BAFFLED_RISE, 1.0) if since_baffled < BAFFLED_FOR else 0.0
    facts.speed = length(body.velocity_x, body.velocity_z)
    if species.minds_home:
        facts.home_distance = length(
            crowd.places[row].place_x[0] - body.x, crowd.places[row].place_z[0] - body.z
        )
