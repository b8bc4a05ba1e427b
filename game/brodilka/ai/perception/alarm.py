"""The alarm that a runner shows its kin, and the record of where it came from."""

from brodilka.ai.perception.sight import distance_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import PLAYER
from brodilka.ai.records.scene import HEARD, HITTING, REMEMBERED, SENSED, Moment
from brodilka.core.clock import THINK
from brodilka.core.kernels import inlined

FADE = 0.11 * THINK  # in one thought; with the loss from runner to runner, this makes every panic die out
LEAST = 0.45  # at first hand; a quiet walker or a predator scatters the nearest, and a blow the whole herd


@inlined
def sound_alarm(crowd: Crowd, now: Moment, row: int, has_just_begun: bool) -> None:
    body, memory, fright, facts = crowd.bodies[row], crowd.memories[row], crowd.frights[row], crowd.facts[row]
    is_first_hand = facts.fear >= facts.panic and facts.watching + facts.pain + facts.hunter + facts.fire > 0
    menace = max(
        facts.swinging, facts.pain, facts.threat, 0.6 * facts.approach, 0.7 * (2 * facts.cowardice - 1)
    )
    own = LEAST + (1 - LEAST) * min(menace, 1.0) * (memory.danger == PLAYER) if is_first_hand else 0.0
    fright.own_alarm = max(fright.own_alarm - FADE, own, facts.kin_alarm, 1e-3)
    body.alarm = (
        0.0 if has_just_begun else fright.own_alarm
    )  # the startle comes first, and sets the wave's speed
    if not has_just_begun:
        return
    fright.stirred_at = now.tick
    if facts.panic > facts.fear and fright.caught_from >= 0:
        source = crowd.frights[fright.caught_from]
        fright.stirred_by = fright.caught_from
        fright.first_runner = source.first_runner
        fright.first_cause = source.first_cause
        fright.first_deed, fright.first_distance = source.first_deed, source.first_distance
    else:
        fright.stirred_by, fright.first_runner, fright.first_cause = memory.danger, row, memory.danger
        unseen = SENSED if facts.noticed > 0 else HEARD if facts.heard > 0 else REMEMBERED
        fright.first_deed = HITTING if facts.pain > 0.8 else now.deed if memory.sees_player else unseen
        fright.first_distance = distance_to(body, memory.danger_x, memory.danger_y, memory.danger_z)
