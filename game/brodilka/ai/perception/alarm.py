"""The alarm that a runner shows its kin, and the record of where it came from."""

from brodilka.ai.perception.sight import distance_to
from brodilka.ai.records.crowd import PLAYER, Crowd
from brodilka.ai.records.scene import HEARD, HITTING, REMEMBERED, SENSED, Moment
from brodilka.core.clock import THINK
from brodilka.core.kernels import inlined

FADE = 0.11 * THINK  # in one thought; with the loss from runner to runner, this makes every panic die out
LEAST = 0.45  # at first hand; a quiet walker or a predator scatters the nearest, and a blow the whole herd


@inlined
def sound_alarm(crowd: Crowd, now: Moment, row: int, has_just_begun: bool) -> None:
    body, mind, facts = crowd.bodies[row], crowd.minds[row], crowd.facts[row]
    is_first_hand = facts.fear >= facts.panic and facts.watching + facts.pain + facts.hunter + facts.fire > 0
    menace = max(
        facts.swinging, facts.pain, facts.threat, 0.6 * facts.approach, 0.7 * (2 * facts.cowardice - 1)
    )
    own = LEAST + (1 - LEAST) * min(menace, 1.0) * (mind.danger == PLAYER) if is_first_hand else 0.0
    mind.alarm = max(mind.alarm - FADE, own, facts.kin_alarm, 1e-3)
    body.alarm = 0.0 if has_just_begun else mind.alarm  # the startle comes first, and sets the wave's speed
    if not has_just_begun:
        return
    mind.stirred_at = now.tick
    if facts.panic > facts.fear and mind.caught_from >= 0:
        source = crowd.minds[mind.caught_from]
        mind.stirred_by = mind.caught_from
        mind.first_runner = source.first_runner
        mind.first_cause = source.first_cause
        mind.first_deed, mind.first_distance = source.first_deed, source.first_distance
    else:
        mind.stirred_by, mind.first_runner, mind.first_cause = mind.danger, row, mind.danger
        unseen = SENSED if facts.noticed > 0 else HEARD if facts.heard > 0 else REMEMBERED
        mind.first_deed = HITTING if facts.pain > 0.8 else now.deed if mind.sees_player else unseen
        mind.first_distance = distance_to(body, mind.danger_x, mind.danger_y, mind.danger_z)
