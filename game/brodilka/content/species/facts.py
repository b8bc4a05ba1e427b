"""What a creature knows when it thinks. A species file names these in its curves."""

from math import inf
from typing import Annotated

from brodilka.content.species.format import (
    EMOTIONS,
    MAX_OWN_EMOTIONS,
    MAX_OWN_PLACES,
    MAX_OWN_TRAITS,
    Species,
)
from brodilka.core.fields import field, fields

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
    heard: float = field("1 if it has just heard the player")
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
    opinion: float = field("What it thinks of the player itself, from -1 to 1", within=(-1, 1))
    kin_calm: float = field("While it sees runners, the share of the kin round it that keep calm")
    kin_running: float = field("How many alarmed kin it sees running, up to 3", within=(0, 3))
    kin_alarm: float = field("The freshest of their alarms; it weakens from runner to runner")
    hunter: float = field("1 if it perceives a threat: a hunter, or whatever its relations call one")
    prey: float = field("1 if it knows of something that it could hunt")
    corpse: float = field("1 if there is a body that it could raise")
    foe: float = field("1 if it has a quarrel with another creature, or knows of an enemy")
    target_distance: float = field(
        "Metres to whoever it goes for, else its foe, else the player", "m", FAR, (0, inf)
    )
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
    elapsed: float = field("In an activity's own curves, how long it has lasted", "s", within=(0, inf))
    speed: float = field("How fast it moves", "m/s", within=(0, inf))
    strength: float = field("Food raises it and hunger wears it down; at 0 it starves", default=1)
    grown: float = field("0 at birth, and 1 once it is full size", default=1)
    hunted: float = field("1 if the threat that it perceives is hunting or attacking")
    hunter_distance: float = field("Metres to where it last knew a threat to be", "m", FAR, (0, inf))
    prey_distance: float = field("Metres to where it last knew its prey to be", "m", FAR, (0, inf))
    enemy: float = field("1 if its foe is one that its relations call an enemy")
    friend: float = field("1 if it knows of a friend to keep with")
    friend_distance: float = field("Metres to that friend", "m", FAR, (0, inf))
    pack: float = field("How many friends go for the same target", within=(0, inf))
    in_position: float = field("1 once its flanking has brought it to its place in the ring")
    noise: float = field("1 on hearing a noise, fading over its memory")
    noise_distance: float = field("Metres to that noise", "m", FAR, (0, inf))
    carrion: float = field("1 if it smells a body that it could eat")
    carrying: float = field("1 while it carries something")
    route: float = field("1 if its spawn gives it a route to patrol")
    home_distance: float = field("Metres to where it was placed or born", "m", within=(0, inf))
    darkness: float = field("Where it stands: 0 in daylight or by a lamp, and 1 with no light at all")
    nighttime: float = field("0 by day and 1 by night, under a roof too")
    time_of_day: float = field("The hour", "h", 12, (0, 24))
    glow: float = field("How far its own light reaches", "m", within=(0, inf))
    called: float = field("1 when the player calls it, fading over three seconds")
    companion: float = field("1 once it has come to a call; it fades while it neither follows nor obeys")
    sent: float = field("1 when the player sends it somewhere; it fades while it does not go")
    sent_distance: float = field("Metres to where it was sent", "m", FAR, (0, inf))
    sent_danger: float = field("1 if it was sent at a foe, or to a place by a fire or a hostile creature")
    grief: float = field("Rises with each of its kin that it sees die for the player, and fades in minutes")
    berry: float = field("1 if it smells a thrown berry")
    berry_distance: float = field("Metres to that berry", "m", FAR, (0, inf))
    own: Annotated[list[float], MAX_OWN_TRAITS + MAX_OWN_EMOTIONS + 2 * MAX_OWN_PLACES]
    custom: Annotated[list[float], MAX_CUSTOM_SENSES]


FACTS = {name: fact.about for name, fact in fields(Facts).items() if name not in ("own", "custom")}
FACT_RANGES = {
    name: (fact.low, fact.high) if fact.unit or (fact.low, fact.high) != (-inf, inf) else (0, 1)
    for name, fact in fields(Facts).items()
    if name in FACTS
}

# Species of the same format version may already use these names, so a species' own fact takes their place.
YIELDING_FACTS = (
    "glow", "called", "companion", "sent", "sent_distance", "sent_danger", "grief", "berry", "berry_distance",
)  # fmt: skip

# Where a species' own facts, and then the registered senses, lie among a creature's facts.
FIRST_OWN_TRAIT = len(FACTS)
FIRST_OWN_EMOTION = FIRST_OWN_TRAIT + MAX_OWN_TRAITS
FIRST_OWN_PLACE = FIRST_OWN_EMOTION + MAX_OWN_EMOTIONS  # two each: whether it is known, and how far
FIRST_SENSE = FIRST_OWN_PLACE + 2 * MAX_OWN_PLACES
FACT_COUNT = FIRST_SENSE + MAX_CUSTOM_SENSES


def own_facts(species: Species) -> list[tuple[str, int, tuple[float, float]]]:
    """The name, number and range of each fact that the species declares."""
    emotions = [name for name in species.emotions if name not in EMOTIONS]
    traits = enumerate(species.own_traits.items())
    return [
        *((name, FIRST_OWN_TRAIT + at, (trait.low, trait.high)) for at, (name, trait) in traits),
        *((name, FIRST_OWN_EMOTION + at, (0, 1)) for at, name in enumerate(emotions)),
        *((name, FIRST_OWN_PLACE + 2 * at, (0, 1)) for at, name in enumerate(species.places)),
        *((f"{it}_distance", FIRST_OWN_PLACE + 2 * at + 1, (0, inf)) for at, it in enumerate(species.places)),
    ]
