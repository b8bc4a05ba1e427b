"""What a creature knows when it thinks. A species file names these in its curves."""

from math import inf
from typing import Annotated, get_args

from brodilka.content.species.format import Emotion
from brodilka.core.fields import field, fields

EMOTIONS: tuple[str, ...] = get_args(Emotion)
MAX_CUSTOM_SENSES = 8
FAR = 1000.0  # metres; the distance to somebody unknown


class Facts:
    """Each is 0..1 unless it has a unit or a range. A curve that lies outside that is refused."""

    fear: float = field("Its emotion")
    panic: float = field("Its emotion")
    anger: float = field("Its emotion")
    hunger: float = field("Its emotion")
    caution: float = field("Its emotion")
    cowardice: float = field("Its trait")
    aggression: float = field("Its trait")
    sixth_sense: float = field("Its trait")
    armour: float = field("Its trait")
    predator: float = field("Its trait")
    noticed: float = field("1 if it sees or senses the player now")
    watching: float = field("As noticed; but once it flees, fights or follows, it keeps an eye out all round")
    heard: float = field("1 if it has just heard the player attack")
    aware: float = field("1 on noticing or hearing the player, fading over its memory")
    distance: float = field("Metres to where it last knew the player to be", "m", FAR, (0, inf))
    approach: float = field("How fast the player closes in; 1 is running straight at it", within=(0, inf))
    armed: float = field("0 for a sheathed sword, 0.5 for a drawn one, 1 for the flamethrower")
    swinging: float = field("1 while the player attacks")
    back_turned: float = field("1 while the player faces away from it")
    cornered: float = field("1 if it, or the player near it, has nowhere to run")
    habit: float = field("How used it is to the player")
    threat: float = field("How dangerous the GameMaster says the player is to its species")
    trust: float = field("How far its species trusts the player")
    lull: float = field("1 while the GameMaster gives the player a rest")
    kin_running: float = field("How many alarmed kin it sees running, up to 3", within=(0, 3))
    kin_alarm: float = field("The freshest of their alarms; it weakens from runner to runner")
    hunter: float = field("1 if it sees a predator hunting its kind")
    prey: float = field("1 if there is something that it could hunt")
    corpse: float = field("1 if there is a body that it could raise")
    foe: float = field("1 if it has a quarrel with another creature")
    target_distance: float = field("Metres to its foe, or else to the player", "m", FAR, (0, inf))
    target_visible: float = field("1 if it has a clear line to that target")
    fire: float = field("1 in a fire, and 0 from two metres away")
    pain: float = field("1 when hit, fading over three seconds")
    wounds: float = field("The share of its health that it has lost")
    empty: float = field("How empty its belly is")
    food: float = field("1 if it knows of a food patch")
    on_food: float = field("1 if it stands on grass worth eating")
    restless: float = field("1 once it has rested after a walk")
    ordered: float = field("1 while `move_to` sends it somewhere")
    baffled: float = field("Rises for a while after a goal proved unreachable")
    ongoing: float = field("In an activity's own curves, 1 if it is the current one")
    custom: Annotated[list[float], MAX_CUSTOM_SENSES]


FACTS = {name: fact.about for name, fact in fields(Facts).items() if name != "custom"}
FACT_RANGES = {
    name: (fact.low, fact.high) if fact.unit or (fact.low, fact.high) != (-inf, inf) else (0, 1)
    for name, fact in fields(Facts).items()
    if name in FACTS
}
FACT_COUNT = len(FACTS) + MAX_CUSTOM_SENSES
