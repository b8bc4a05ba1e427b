"""What the passes of `ai.perception` keep about a creature."""

from typing import Annotated

from brodilka.ai.records.fields import (
    FLAMES,
    LONG_AGO,
    NEVER,
    NOBODY,
    coordinate,
    row_of,
    share,
    somebody,
    tally,
    tick,
)
from brodilka.ai.species.subjects import LOST, SUBJECTS
from brodilka.content.species.format import MAX_OWN_PLACES
from brodilka.core.fields import field

PERCEPTS = len(SUBJECTS)  # a creature keeps one of each
SENSES = ("remembered", "saw", "sensed", "heard", "was hurt by", "was called to")
REMEMBERED, SEEN, SENSED, HEARD, FELT, TOLD = range(len(SENSES))
PLACES = 1 + MAX_OWN_PLACES  # its home comes first

TELLERS = 4  # that a rumour remembers
# What a story is about.
NO_DEED, KILLED, WOUNDED, RESCUED, KEPT_COMPANY, FED = range(6)
MOTHER, FATHER = 1, 2


class Percept:
    x: float = coordinate("Where it last knew them to be")
    y: float = field(unit="m")
    z: float = coordinate()
    sure: float = share("It fades over its memory")
    who: int = somebody(least=FLAMES)
    sense: int = field("By which it knew of them in its last thought", within=(0, len(SENSES) - 1))


class Memory:
    known: int = tally("One bit for each of its percepts that holds somebody", (1 << PERCEPTS) - 1)
    actor: int = row_of("actors", "Who is the player, to it")
    notices_player: bool = field()
    sees_player: bool = field()
    is_searching: bool = field("It has come to the noise that it heard")
    dark_loss: float = share("Of its sight, for one who stands in full darkness")
    fog_loss: float = share("Of its sight")
    foe_until: int = tick("The end of its quarrel")
    hurt_by: int = field("Which percept", default=LOST, within=(LOST, PERCEPTS - 1))
    patch: int = row_of("patches", "The best food that it knows of", NOBODY)
    bad_patch: int = row_of("patches", "One that it could not get to", NOBODY)
    danger: int = somebody("Whom it runs from", FLAMES)
    danger_x: float = coordinate()
    danger_y: float = field(unit="m")
    danger_z: float = coordinate()
    shared_goal_x: float = coordinate("Where the player was, rounded in time so that chasers share a search")
    shared_goal_y: float = field(unit="m")
    shared_goal_z: float = coordinate()


class Places:
    """Those that it remembers, its rounds, and those that the player has pointed out."""

    is_known: Annotated[list[int], PLACES] = tally(most=1)
    place_x: Annotated[list[float], PLACES] = coordinate()
    place_z: Annotated[list[float], PLACES] = coordinate()
    place_y: Annotated[list[float], PLACES] = coordinate()
    route: int = row_of("routes", least=NOBODY)
    paused_until: int = tick()
    leg: int = tally("Points of its rounds that it has passed")
    sent_x: float = coordinate("Where the player sent it")
    sent_y: float = coordinate()
    sent_z: float = coordinate()
    sent_foe: int = somebody("Whom they sent it at")
    has_obeyed: bool = field()
    berry: int = row_of("berries", "The one that it smells")


class Story:
    """How it came by its opinion. These are ids, since a story outlives those in it."""

    worst: float = field(
        "The lowest that it has believed, so that old news does not count twice", within=(-1, 0)
    )
    deed: int = tally(most=FED)
    victim: int = field(default=NOBODY, within=(NOBODY, NEVER))
    witness: int = field(default=NOBODY, within=(NOBODY, NEVER))
    tellings: int = tally("Between the witness and itself")
    tellers: Annotated[list[int], TELLERS] = tally("Who told it, who told them, and so on")
    kinship: Annotated[list[int], TELLERS] = tally(
        "MOTHER or FATHER, for a teller who told their young", FATHER
    )


class Fright:
    """Why it last took fright: from whom, and what the first to run in that chain had seen."""

    own_alarm: float = share("What it will show its kin, once its startle is over")
    caught_from: int = somebody("The last kin that it saw running")
    stirred_by: int = somebody(least=FLAMES)
    stirred_at: int = tick(default=LONG_AGO)
    first_runner: int = somebody()
    first_cause: int = somebody(least=FLAMES)
    first_deed: int = row_of("deeds", "Of the player, or how it knew of a creature")
    first_distance: float = field(unit="m")
