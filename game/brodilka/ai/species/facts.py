"""What a creature knows when it thinks. A species file names these in its curves."""

from typing import Annotated, get_args, get_type_hints

from brodilka.content.species.format import Emotion

EMOTIONS: tuple[str, ...] = get_args(Emotion)
MAX_CUSTOM_SENSES = 8
FAR = 1000.0  # metres; the distance to somebody unknown


class Facts:
    """Each is 0..1 unless it says otherwise."""

    fear: Annotated[float, "Its emotion"]
    panic: Annotated[float, "Its emotion"]
    anger: Annotated[float, "Its emotion"]
    hunger: Annotated[float, "Its emotion"]
    caution: Annotated[float, "Its emotion"]
    cowardice: Annotated[float, "Its trait"]
    aggression: Annotated[float, "Its trait"]
    sixth_sense: Annotated[float, "Its trait"]
    armour: Annotated[float, "Its trait"]
    predator: Annotated[float, "Its trait"]
    noticed: Annotated[float, "1 if it sees or senses the player now"]
    watching: Annotated[
        float, "As noticed; but once it flees, fights or follows, it keeps an eye out all round"
    ]
    heard: Annotated[float, "1 if it has just heard the player attack"]
    aware: Annotated[float, "1 on noticing or hearing the player, fading over its memory"]
    distance: Annotated[float, "Metres to where it last knew the player to be"]
    approach: Annotated[float, "How fast the player closes in; 1 is running straight at it"]
    armed: Annotated[float, "0 for a sheathed sword, 0.5 for a drawn one, 1 for the flamethrower"]
    swinging: Annotated[float, "1 while the player attacks"]
    back_turned: Annotated[float, "1 while the player faces away from it"]
    cornered: Annotated[float, "1 if it, or the player near it, has nowhere to run"]
    habit: Annotated[float, "How used it is to the player"]
    threat: Annotated[float, "How dangerous the GameMaster says the player is to its species"]
    trust: Annotated[float, "How far its species trusts the player"]
    lull: Annotated[float, "1 while the GameMaster gives the player a rest"]
    kin_running: Annotated[float, "How many alarmed kin it sees running, up to 3"]
    kin_alarm: Annotated[float, "The freshest of their alarms; it weakens from runner to runner"]
    hunter: Annotated[float, "1 if it sees a predator hunting its kind"]
    prey: Annotated[float, "1 if there is something that it could hunt"]
    corpse: Annotated[float, "1 if there is a body that it could raise"]
    foe: Annotated[float, "1 if it has a quarrel with another creature"]
    target_distance: Annotated[float, "Metres to its foe, or else to the player"]
    target_visible: Annotated[float, "1 if it has a clear line to that target"]
    fire: Annotated[float, "1 in a fire, and 0 from two metres away"]
    pain: Annotated[float, "1 when hit, fading over three seconds"]
    wounds: Annotated[float, "The share of its health that it has lost"]
    empty: Annotated[float, "How empty its belly is"]
    food: Annotated[float, "1 if it knows of a food patch"]
    on_food: Annotated[float, "1 if it stands on grass worth eating"]
    restless: Annotated[float, "1 once it has rested after a walk"]
    ordered: Annotated[float, "1 while `move_to` sends it somewhere"]
    baffled: Annotated[float, "Rises for a while after a goal proved unreachable"]
    ongoing: Annotated[float, "In an activity's own curves, 1 if it is the current one"]
    custom: Annotated[list[float], MAX_CUSTOM_SENSES]


FACTS: dict[str, str] = {
    name: get_args(hint)[1]
    for name, hint in get_type_hints(Facts, include_extras=True).items()
    if name != "custom"
}
FACT_COUNT = len(FACTS) + MAX_CUSTOM_SENSES
