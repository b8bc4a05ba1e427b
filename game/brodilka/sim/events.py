"""What a tick reports. Sound, particles, the HUD and the lab are all fed from these."""

from typing import Literal, NamedTuple

from brodilka.core.arrays import Vector

Kind = Literal[
    # The player. `amount` is the landing speed, or the damage taken.
    "step", "jump", "land", "swing", "clang", "flame", "weapon", "pickup", "player_hurt", "player_died",
    "player_returned",
    "dodge", "out_of_fuel",
    # The verbs, at the spot that they were aimed at. `row` is whom they were aimed at, and `amount` how many
    # were addressed. `text` says what was thrown, and "no_berries" comes in place of a throw.
    "called", "sent", "threw", "landed", "no_berries",
    # A creature's answer. `text` is its name. After "companion_died", `by` is who did it.
    "joined", "refused", "fed", "parted", "companion_died",
    # The level. `row` is the beacon's or hint's index among the level's objects.
    "beacon_lit", "hint", "finished", "lost",
    # `row` is likewise a door's, a lever's or a plate's. `amount` is 1 if one of the last two went down.
    "door", "door_stopped", "lever", "plate",
    # `row` is an item's, and `by` is who picked it up.
    "picked_up", "put_down",
    # `row` is a rule's index, and `text` has the words.
    "rule", "said", "objective",
    # Creatures. `by` is who did it, and `amount` is the damage.
    "hurt", "killed", "gibbed", "raised", "cry", "strike", "launch", "arrived", "unreachable",
    # A life cycle. For a birth `by` is the mother.
    "born", "starved", "died_old",
    # A carrier put its load down.
    "dropped",
    # A missile ended; `row` is who launched it.
    "impact",
    # It glanced off the armour of `row`.
    "deflected",
]  # fmt: skip


class Event(NamedTuple):
    kind: Kind
    position: Vector
    row: int = -1
    by: int = -1  # a creature's row, PLAYER or NOBODY (brodilka.ai.records.fields)
    amount: float = 0.0
    text: str = ""
