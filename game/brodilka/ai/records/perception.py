"""What the passes of `ai.perception` keep about a creature."""

from brodilka.ai.records.fields import FLAMES, LONG_AGO, NOBODY, coordinate, row_of, share, somebody, tick
from brodilka.core.fields import field


class Memory:
    notices_player: bool = field()
    sees_player: bool = field()
    foe: int = somebody()
    foe_until: int = tick()
    patch: int = row_of("patches", "The nearest food", NOBODY)
    danger: int = somebody("Whom it would run from", FLAMES)
    danger_x: float = coordinate()
    danger_y: float = coordinate()
    danger_z: float = coordinate()
    known_x: float = coordinate("Where it last knew the player to be")
    known_y: float = coordinate()
    known_z: float = coordinate()
    shared_goal_x: float = coordinate("As known_x, rounded in time so that chasers share a search")
    shared_goal_y: float = coordinate()
    shared_goal_z: float = coordinate()


class Fright:
    """Why it last took fright: from whom, and what the first to run in that chain had seen."""

    own_alarm: float = share("What it will show its kin, once its startle is over")
    caught_from: int = somebody("The last kin that it saw running")
    stirred_by: int = somebody(least=FLAMES)
    stirred_at: int = tick(default=LONG_AGO)
    first_runner: int = somebody()
    first_cause: int = somebody(least=FLAMES)
    first_deed: int = row_of("deeds")
    first_distance: float = field(unit="m")
