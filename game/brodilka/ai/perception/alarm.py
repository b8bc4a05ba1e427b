"""The alarm that a runner shows its kin, and the record of where it came from."""

from brodilka.ai.perception.sight import distance_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import PLAYER
from brodilka.ai.records.perception import HEARD, SEEN, SENSED
from brodilka.ai.records.percepts import percept_of
from brodilka.ai.records.scene import (
    BEING_THERE,
    HITTING,
    HUNTING,
    ONLY_HEARD,
    ONLY_REMEMBERED,
    ONLY_SENSED,
    Scene,
)
from brodilka.ai.species.subjects import HUNTER, RUNNERS
from brodilka.core.clock import THINK
from brodilka.core.kernels import inlined, inner

FADE = 0.11 * THINK  # in one thought; with the loss from runner to runner, this makes every panic die out
LEAST = 0.45  # at first hand; a quiet walker or a cannibal scatters the nearest, and a blow the whole herd
HUNTED = 0.7  # the menace of another species that is on the hunt


@inner
def sound_alarm(crowd: Crowd, scene: Scene, row: int, has_just_begun: bool) -> bool:
    """Returns whether it has just caught the alarm from kin. Then `trace_fright` must follow."""
    body, memory, fright, facts = crowd.bodies[row], crowd.memories[row], crowd.frights[row], crowd.facts[row]
    aim, menace = crowd.decisions[row].aim, 0.0
    is_first_hand = facts.fear >= facts.panic and facts.watching + facts.pain + facts.hunter + facts.fire > 0
    if memory.danger == PLAYER:
        timidity, ill_fame = 0.7 * (2 * facts.cowardice - 1), max(facts.threat / 2, -facts.opinion)
        menace = max(facts.swinging, facts.pain, ill_fame, 0.6 * facts.approach * facts.approach, timidity)
    elif aim == HUNTER and memory.danger >= 0 and crowd.bodies[memory.danger].species != body.species:
        menace = HUNTED * facts.hunted
    own = LEAST + (1 - LEAST) * min(menace, 1.0) if is_first_hand else 0.0
    fright.own_alarm = max(fright.own_alarm - FADE, own, facts.kin_alarm, 1e-3)
    body.alarm = 0.0 if has_just_begun else fright.own_alarm  # the startle sets the wave's speed
    if not has_just_begun:
        return False
    fright.stirred_at = scene.now[0].tick
    if aim == RUNNERS and fright.caught_from >= 0:
        return True
    fright.stirred_by = fright.first_cause = memory.danger
    fright.first_runner, fright.first_deed = row, _first_deed(crowd, scene, row)
    fright.first_distance = distance_to(body, memory.danger_x, memory.danger_y, memory.danger_z)
    return False


@inlined
def trace_fright(crowd: Crowd, row: int) -> None:
    fright = crowd.frights[row]
    source = crowd.frights[fright.caught_from]
    fright.stirred_by, fright.first_runner = fright.caught_from, source.first_runner
    fright.first_cause, fright.first_deed = source.first_cause, source.first_deed
    fright.first_distance = source.first_distance


@inlined
def _first_deed(crowd: Crowd, scene: Scene, row: int) -> int:
    memory, facts, aim = crowd.memories[row], crowd.facts[row], crowd.decisions[row].aim
    sense = percept_of(crowd, row, max(aim, 0)).sense
    if facts.pain > 0.8 and aim == memory.hurt_by:
        return HITTING
    if sense == SEEN and memory.danger == PLAYER:
        return scene.actors[memory.actor].deed
    if sense == SEEN:
        return HUNTING if aim == HUNTER and facts.hunted > 0 else BEING_THERE
    return ONLY_SENSED if sense == SENSED else ONLY_HEARD if sense == HEARD else ONLY_REMEMBERED
