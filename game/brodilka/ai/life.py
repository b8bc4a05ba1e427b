"""One thought's worth of living: growing, gaining or losing strength, getting ready to breed, and rotting."""

from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.sight import BLOCKED, Sight, ray_to_neighbour
from brodilka.ai.perception.squares import find, survey
from brodilka.ai.population.heredity import NEWBORN_SIZE
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NEVER
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.scene import DIES_OLD, HAS_ROTTED, STARVES, Scene, request
from brodilka.ai.records.turns import is_due
from brodilka.ai.species.tables import SpeciesTables
from brodilka.core.clock import THINK, THINK_EVERY
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import REACH, Grid

FED = 0.7  # a belly less empty than this gains strength
FAMISHED = 0.98  # and one emptier than this loses it
RECOVERY = 2.0  # strength returns this much faster than it goes
FIT = 0.9  # the strength that breeding and healing need
HEALING = THINK / 120  # of its health, in a thought
COURT_EVERY = 10 * THINK_EVERY  # ticks


@inlined
def look_for_mate(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
    tick: int,
) -> None:
    glance.mate_ray = BLOCKED
    if is_due(row, tick, COURT_EVERY) and crowd.lives[row].fertility == 1 and crowd.facts[row].strength > FIT:
        _court(crowd, tables, grid, hood, sight, row, glance)


@inner
def _court(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
) -> None:
    body = crowd.bodies[row]
    species = tables.species[body.species]
    if (
        body.alarm > 0
        or crowd.motions[row].airborne
        or survey(hood.squares, body, species.range)[0] > species.crowding
    ):
        return
    for index in range(find(hood.squares, crowd.bodies, body.species, row, REACH, glance)):
        if crowd.lives[glance.found[index]].growth == 1:
            glance.mate = glance.found[index]
            glance.mate_ray = ray_to_neighbour(crowd, grid, sight, row, glance.mate)
            return


@inlined
def live(crowd: Crowd, tables: SpeciesTables, scene: Scene, sight: Sight, row: int, glance: Glance) -> None:
    body, life, traits, facts = crowd.bodies[row], crowd.lives[row], crowd.traits[row], crowd.facts[row]
    species, tick = tables.species[body.species], scene.now[0].tick
    if life.growth < 1:
        facts.grown = min((tick - life.born_at) / species.maturity, 1.0)
        life.growth = 1.0 if facts.grown == 1 else NEWBORN_SIZE + (1 - NEWBORN_SIZE) * facts.grown
    if facts.empty < FED:
        facts.strength = min(facts.strength + RECOVERY * species.wasting, 1.0)
    elif facts.empty > FAMISHED:
        facts.strength = max(facts.strength - species.wasting * traits.upkeep, 0.0)
    if species.lives and facts.strength > FIT and facts.empty < FED:
        life.health = min(life.health + HEALING * traits.health, traits.health)
        life.fertility = min(life.fertility + (life.growth == 1) * species.fertility / traits.upkeep, 1.0)
    if sight.clear[glance.mate_ray]:
        life.mate = glance.mate
    if facts.strength == 0:
        request(scene, STARVES, row)
    elif tick >= life.dies_at:
        request(scene, DIES_OLD, row)


@inlined
def rot(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    body, life = crowd.bodies[row], crowd.lives[row]
    if not body.gone:
        life.meat = max(life.meat - tables.species[body.species].rotting, 0.0)
        if life.meat == 0:
            body.gone, body.solid, crowd.playheads[row].state_ends = True, False, NEVER
            request(scene, HAS_ROTTED, row)
