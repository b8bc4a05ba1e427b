"""Keeps a creature's percepts of others up to date from what it found, and turns them into facts."""

from brodilka.ai.perception.creatures import KNOWN, remoteness
from brodilka.ai.perception.sight import Sight, distance_to, sense_used
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.records.glance import LEADS, Glance
from brodilka.ai.records.perception import REMEMBERED, SEEN, TOLD
from brodilka.ai.records.percepts import forget, knows, learn, learn_of, percept_of, whom
from brodilka.ai.species.subjects import BODY, FOE, FRIEND, HUNTER, QUARRY, THE_PLAYER
from brodilka.ai.species.tables import (
    FOLLOW,
    IS_ENEMY,
    IS_FRIEND,
    IS_PREY,
    IS_THREAT,
    MAY_BE_PREY,
    SpeciesTables,
)
from brodilka.content.species.facts import FAR
from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.core.kernels import inlined, inner

DISTRACTED_FOR, DEFENDS_FOR = 8 * TICKS_PER_SECOND, 6 * TICKS_PER_SECOND
FRIENDLY = 0.5  # with this much opinion or trust, the player is no prey and no target of stray anger
SWITCH = 0.6  # another must be this much nearer to replace the one that it knows
OTHERS = 1 << HUNTER | 1 << QUARRY | 1 << FOE | 1 << FRIEND | 1 << BODY


@inlined
def sense_creatures(
    crowd: Crowd, tables: SpeciesTables, sight: Sight, row: int, glance: Glance, tick: int
) -> None:
    facts, species = crowd.facts[row], tables.species[crowd.bodies[row].species]
    facts.target_distance, facts.target_visible = facts.distance, crowd.memories[row].sees_player
    has_news = glance.sought != 0 or glance.carrion != NOBODY or glance.called_to != NOBODY
    has_cause = facts.aware > 0 or species.chases_runners or species.raises_dead
    # The last tells that it knew of somebody in its last thought, and has facts to clear.
    if (
        has_news
        or has_cause
        or crowd.memories[row].known & OTHERS
        or facts.foe + facts.prey + facts.hunter > 0
    ):
        _track_all(crowd, tables, sight, row, glance, tick)


@inlined
def is_friendly(crowd: Crowd, tables: SpeciesTables, row: int) -> bool:
    """Toward the player. A blow from them ends it."""
    body, facts = crowd.bodies[row], crowd.facts[row]
    is_fond = (
        max(body.opinion, facts.trust) >= FRIENDLY or tables.species[body.species].to_player & IS_FRIEND != 0
    )
    return is_fond and not (crowd.lives[row].provoked and facts.aware > 0)


@inlined
def start_quarrel(crowd: Crowd, row: int, other: int, sense: int, until: int) -> None:
    learn_of(crowd, row, FOE, other, sense)
    crowd.memories[row].foe_until = until


@inner
def _track_all(
    crowd: Crowd, tables: SpeciesTables, sight: Sight, row: int, glance: Glance, tick: int
) -> None:
    body, facts, decision = crowd.bodies[row], crowd.facts[row], crowd.decisions[row]
    species, visible = tables.species[body.species], 0
    facts.hunted = 0.0
    for subject in range(HUNTER, FRIEND + 1):
        if glance.sought >> subject & 1 and _track(crowd, tables, sight, row, glance, subject, tick):
            visible |= 1 << subject
    _take_sides(crowd, tables, row, glance, tick)
    if facts.aware > 0 and species.to_player:
        visible |= _cast_the_player(crowd, tables, row)
    corpse = glance.corpse if species.raises_dead else NOBODY
    if glance.carrion != NOBODY or corpse != NOBODY:
        learn_of(crowd, row, BODY, corpse if corpse != NOBODY else glance.carrion, SEEN)
        visible |= 1 << BODY
    else:
        forget(crowd, row, BODY)

    foe = whom(crowd, row, FOE)
    relation = tables.relations[body.species * len(tables.species) + crowd.bodies[max(foe, 0)].species]
    facts.hunter = knows(crowd, row, HUNTER) and percept_of(crowd, row, HUNTER).sense != REMEMBERED
    facts.prey, facts.foe, facts.friend = knows(crowd, row, QUARRY), foe != NOBODY, knows(crowd, row, FRIEND)
    facts.enemy = foe == PLAYER or (foe >= 0 and relation & IS_ENEMY != 0)
    facts.corpse, facts.carrion, facts.pack = corpse != NOBODY, glance.carrion != NOBODY, glance.pack
    facts.hunter_distance = _distance(crowd, row, HUNTER)
    facts.prey_distance, facts.friend_distance = _distance(crowd, row, QUARRY), _distance(crowd, row, FRIEND)
    aim = decision.aim if decision.aim in (QUARRY, BODY, HUNTER) and decision.target != NOBODY else FOE
    if not knows(crowd, row, aim) and species.to_others & IS_PREY and not knows(crowd, row, THE_PLAYER):
        aim = QUARRY
    if knows(crowd, row, aim):
        facts.target_distance, facts.target_visible = _distance(crowd, row, aim), visible >> aim & 1


@inlined
def _distance(crowd: Crowd, row: int, subject: int) -> float:
    percept = percept_of(crowd, row, subject)
    return (
        distance_to(crowd.bodies[row], percept.x, percept.y, percept.z) if knows(crowd, row, subject) else FAR
    )


@inlined
def _track(
    crowd: Crowd, tables: SpeciesTables, sight: Sight, row: int, glance: Glance, subject: int, tick: int
) -> bool:
    """Returns whether it has a clear line to the one that it ends up with."""
    body, percept, first = crowd.bodies[row], percept_of(crowd, row, subject), (subject - HUNTER) * LEADS
    is_quarrel = subject == FOE and tick < crowd.memories[row].foe_until
    best, best_sense, to_beat = -1, REMEMBERED, 1e30
    for lead in range(first, first + LEADS):
        who = glance.leads[lead]
        if who == NOBODY or not crowd.bodies[who].alive:
            continue
        sense = sense_used(glance.lead_ways[lead], sight.clear[glance.lead_rays[lead]])
        key = remoteness(crowd, row, who, subject)
        if lead == first + KNOWN and (is_quarrel or (subject == QUARRY and body.hunting)):
            to_beat = -1.0  # it keeps to the one that it has picked
            best, best_sense = lead if sense != REMEMBERED else -1, sense
        elif sense != REMEMBERED and key < to_beat:
            best, best_sense = lead, sense
            to_beat = key * SWITCH if lead == first + KNOWN and subject != FRIEND else key
    if best >= 0:
        learn_of(crowd, row, subject, glance.leads[best], best_sense)
        if subject == HUNTER:
            crowd.facts[row].hunted = glance.is_hunted[best]
    elif knows(crowd, row, subject):
        percept.sure, percept.sense = max(percept.sure - THINK / crowd.traits[row].memory, 0.0), REMEMBERED
    if knows(crowd, row, subject):
        who = percept.who
        relation = tables.relations[body.species * len(tables.species) + crowd.bodies[max(who, 0)].species]
        is_over = subject == FOE and not is_quarrel and not relation & IS_ENEMY
        if who < 0 or not crowd.bodies[who].alive or is_over or (percept.sure == 0 and not is_quarrel):
            forget(crowd, row, subject)
    return best >= 0 and sight.clear[glance.lead_rays[best]]


@inlined
def _take_sides(crowd: Crowd, tables: SpeciesTables, row: int, glance: Glance, tick: int) -> None:
    """Quarrels that are not its own: a stampede, the player's assailant, and whoever its friends go for."""
    body = crowd.bodies[row]
    if (
        tables.species[body.species].chases_runners
        and glance.stampeder != NOBODY
        and not knows(crowd, row, FOE)
    ):
        start_quarrel(crowd, row, glance.stampeder, SEEN, tick + DISTRACTED_FOR)
    is_guard = tables.activities[crowd.decisions[row].activity].goal == FOLLOW and glance.assailant != NOBODY
    if is_guard and crowd.bodies[glance.assailant].species != body.species:
        start_quarrel(crowd, row, glance.assailant, SEEN, tick + DEFENDS_FOR)
    if glance.called_to != NOBODY and glance.is_called_to_hunt:
        if whom(crowd, row, QUARRY) != glance.called_to or percept_of(crowd, row, QUARRY).sense == REMEMBERED:
            learn_of(crowd, row, QUARRY, glance.called_to, TOLD)
    elif glance.called_to != NOBODY and not knows(crowd, row, FOE):
        start_quarrel(crowd, row, glance.called_to, TOLD, tick + DEFENDS_FOR)


@inlined
def _cast_the_player(crowd: Crowd, tables: SpeciesTables, row: int) -> int:
    """The player fills the part that its relations give them, if nobody else does. Its bit, if seen."""
    facts, relation = crowd.facts[row], tables.species[crowd.bodies[row].species].to_player
    is_prey = relation & IS_PREY or (relation & MAY_BE_PREY and facts.watching > 0 and facts.predator > 0)
    subject = HUNTER if relation & IS_THREAT else FOE if relation & IS_ENEMY else FRIEND
    subject = QUARRY if is_prey else subject
    is_cast = is_prey or relation & (IS_THREAT | IS_ENEMY | IS_FRIEND)
    if not is_cast or knows(crowd, row, subject) or (subject == QUARRY and is_friendly(crowd, tables, row)):
        return 0
    known = percept_of(crowd, row, THE_PLAYER)
    learn(crowd, row, subject, PLAYER, known.x, known.y, known.z, known.sense)
    facts.hunted = facts.swinging if subject == HUNTER else facts.hunted
    return int(crowd.memories[row].sees_player) << subject
