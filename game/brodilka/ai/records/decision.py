"""What the passes of `ai.decision` keep about a creature."""

from typing import Annotated

from brodilka.ai.records.fields import FLAMES, LONG_AGO, NEVER, PLAYER, row_of, share, somebody, tally, tick
from brodilka.ai.records.perception import PERCEPTS
from brodilka.ai.species.subjects import CAUSELESS, LOST, UNNAMED
from brodilka.ai.species.tables import GONE, MOST_EMOTIONS
from brodilka.core.fields import field


class Decision:
    activity: int = row_of("activities")
    activity_began: int = tick(default=LONG_AGO)
    aim: int = field("The percept that its activity is about", default=UNNAMED, within=(LOST, PERCEPTS - 1))
    target: int = somebody("Whom that percept holds, if it goes for them", PLAYER)
    causes: Annotated[list[int], MOST_EMOTIONS] = row_of(
        "reasons", "The reason that last raised each emotion"
    )
    levels: Annotated[list[float], MOST_EMOTIONS] = share(
        "Of its emotions, before those of higher priority damp them"
    )
    subjects: Annotated[list[int], MOST_EMOTIONS] = field(
        "The percept that caused each", default=CAUSELESS, within=(LOST, PERCEPTS - 1)
    )
    culprits: Annotated[list[int], MOST_EMOTIONS] = somebody("Whom that percept then held", FLAMES)
    attention: float = field("The heading that its head turns to", "°")


class Playhead:
    """Where it is in its species' state table."""

    state_ends: int = tick()
    busy: bool = field("In pain, attacking, dying or rising")
    assaulting: bool = field("It holds one of the GameMaster's turns to attack the player")
    just_fired: bool = field()
    state: int = row_of("states")
    next_state: int = field(within=(GONE, NEVER), index="states")
    state_began: int = tick()
    reaction: int = tally("Chase steps before it may attack")
