"""What a look at a creature tells the player."""

from typing import NamedTuple

import numpy as np

from brodilka.ai.decision.choice import strongest_reason
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.sentences import ATTITUDES
from brodilka.ai.species.extensions import EAT
from brodilka.ai.species.tables import BERRY, FOLLOW, SENT, STAY
from brodilka.content.species.parts import SLOTS
from brodilka.core.words import doing, spaced
from brodilka.sim.world import World
from brodilka.view.moods.moods import MOODS, MOURNING, Mood, Moods
from brodilka.view.moods.talents import Talent, tell_of_talents

WAITS_WITHIN = 1.5  # metres of where it was sent
DOING: dict[Mood, str] = {"stuck": "Cannot get there", "refusing": "Refusing", "alerted": "Coming for you"}


class Description(NamedTuple):
    name: str
    kind: str
    parts: str
    health: float  # 0..1
    talents: tuple[tuple[Talent, str], ...]
    mood: Mood
    doing: str
    thinks: str
    opinion: float | None  # -1..1; a hostile one has none that counts
    action: str  # that applies to it, or nothing
    advice: str  # what that action does, or why there is none


def describe(world: World, moods: Moods, row: int) -> Description:
    creatures = world.creatures
    species, mood = creatures.species_of(row), MOODS[moods.of(np.array([row]))[0]]
    parts = [
        spaced(list(getattr(species.parts, slot))[at])
        for slot, at in zip(SLOTS, creatures.parts[row], strict=True)
        if at >= 0
    ]
    kind = "young " * int(creatures.facts["grown"][row] < 1) + spaced(creatures.species_name(row))
    action, advice = _prompt(world, row)
    return Description(
        name=world.name_of(row),
        kind=kind,
        parts=" · ".join(parts),
        health=round(float(creatures.health[row] / creatures.traits["health"][row]), 2),
        talents=tell_of_talents(world, row),
        mood=mood,
        doing=DOING.get(mood) or _doing(creatures, row),
        thinks=_thinks(creatures, row, mood),
        opinion=round(float(creatures.opinion[row]), 1) if species.harmless else None,
        action=action,
        advice=advice,
    )


def reason_for(creatures: Creatures, row: int, activity: int) -> tuple[float, str]:
    """The activity's score, and its strongest reason in words."""
    tables = creatures.compiled.rows
    option = tables.activities[activity]
    strength, reason = strongest_reason(creatures.rows, tables, row, option.first_reason, option.end_reason)
    return option.priority * strength, spaced(creatures.compiled.reason_names[reason])


def would_come(creatures: Creatures, row: int) -> bool:
    """By its species' own curves, which are tried as though it had been called."""
    tables, facts = creatures.compiled.rows, creatures.rows.facts[row]
    activities = _activities(creatures, row)
    before, facts.called = facts.called, 1.0
    try:
        follows, refuses = (
            max((reason_for(creatures, row, at)[0] for at in chosen), default=0)
            for chosen in (
                [at for at in activities if tables.activities[at].goal == FOLLOW],
                [at for at in activities if tables.activities[at].refuses],
            )
        )
    finally:
        facts.called = before
    return bool(follows > refuses)


def _activities(creatures: Creatures, row: int) -> range:
    species = creatures.compiled.rows.species[creatures.species_index[row]]
    return range(species.first_activity, species.end_activity)


def _heeds_calls(creatures: Creatures, row: int) -> bool:
    activities = creatures.species_of(row).activities.values()
    curves = [curve.of for it in activities for reason in it.when.values() for curve in reason]
    return any("called" in ([of] if isinstance(of, str) else of) for of in curves)


def _doing(creatures: Creatures, row: int) -> str:
    compiled, facts, index = creatures.compiled, creatures.rows.facts[row], creatures.column("activity")[row]
    name, activity = compiled.activity_names[index], compiled.rows.activities[index]
    if activity.goal == SENT and facts.sent_distance < WAITS_WITHIN:
        return "Waiting where you sent it"
    eats = any(it["action"] == EAT and it["chain"] == activity.chain for it in compiled.state_table.rows)
    if eats and activity.goal == STAY and not facts.on_food:
        return "Resting"
    own = creatures.species_of(row).activities.get(name)
    return own.doing if own and own.doing else doing(name)


def _thinks(creatures: Creatures, row: int, mood: Mood) -> str:
    facts = creatures.rows.facts[row]
    if not creatures.species_of(row).harmless:
        if facts.noticed or mood == "alerted":
            return "Has seen you"
        return "Knows you are near" if facts.aware else "Has not noticed you"
    attitude = next(words for below, words in ATTITUDES if creatures.opinion[row] < below)
    if facts.grief > MOURNING:
        return "Grieves for its kin"
    return "With you" if facts.companion else attitude or "Doesn’t know you"


def _prompt(world: World, row: int) -> tuple[str, str]:
    creatures, facts = world.creatures, world.creatures.rows.facts[row]
    if facts.companion:
        return ("call", "call it back") if facts.sent else ("send", "send it where you look")
    if not creatures.species_of(row).harmless or creatures.attacking[row]:
        return ("send", "send your companions at it") if creatures.companion.any() else ("", "")
    if not _heeds_calls(creatures, row):
        return "", ""
    if would_come(creatures, row):
        return "call", "call it: it will come"
    if not any(creatures.compiled.rows.activities[at].goal == BERRY for at in _activities(creatures, row)):
        return "", "It will not come to a call yet"
    return ("berry", "feed it to win it over") if world.player.berries else ("", "A berry might win it over")
