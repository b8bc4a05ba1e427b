"""What goes on with the player from one level to the next."""

import copy
import dataclasses

import numpy as np
from msgspec.structs import replace

from brodilka.ai.perception.opinion import BAD_NEWS
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import choices
from brodilka.ai.species.tables import FOLLOW
from brodilka.content.kit import Kit, gather
from brodilka.content.level.files import load_level
from brodilka.content.level.objects import Item, Spawn
from brodilka.content.level.references import Names
from brodilka.content.species.parts import SLOTS
from brodilka.content.species.traits import TRAIT_RANGES, Traits
from brodilka.core.arrays import Ints
from brodilka.core.errors import BadInput
from brodilka.core.files import locate
from brodilka.sim.company import COMES_ALONG
from brodilka.sim.director.chronicle import Chronicle
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.logic.state import Arrival, Follower
from brodilka.sim.player import MAX_HEALTH, Player

# In metres.
NEAR = 15.0  # a follower who is farther from the player stays behind
HUDDLE = 2.5  # round the start, where a few arrive

WORTH_TELLING = -0.15  # an opinion
FAR_PRAISE = 0.45  # of a good opinion survives the way
HEARSAY = ""  # in place of a species: what reaches a harmless one that had nobody there


def take_leave(
    kit: Kit,
    player: Player,
    judge: GameMaster,
    creatures: Creatures,
    carried: list[Item],
    tick: int,
    before: Arrival | None,
) -> tuple[Kit, Arrival]:
    """The next level, with any species and items that only come with the player, and what they bring."""
    if not kit.level.next:
        raise BadInput(f"{kit.level.path}: next: this level has no next level")
    onward = gather(load_level(locate(kit.level.path.parent, kit.level.next)))
    gaps = np.linalg.norm(creatures.position - player.point, axis=1)
    goals = creatures.compiled.tables.activities["goal"][creatures.column("activity")]
    follows = creatures.alive & (goals == FOLLOW)
    comes = (follows & (gaps <= NEAR)) | (creatures.companion & (gaps <= COMES_ALONG))
    rows, chronicle = np.flatnonzero(comes).tolist(), judge.so_far()
    # Species may name each other, so a stranger comes with all those of its level.
    has_strangers = not set(creatures.species[rows].tolist()) <= set(onward.species)
    if has_strangers:
        onward = dataclasses.replace(onward, species=kit.species | onward.species)
    followers = [_follower(creatures, row, onward, HUDDLE + len(rows) ** 0.5 / 2) for row in rows]
    for follower, id in zip(followers, creatures.id[rows].tolist(), strict=True):
        follower.number = chronicle.number_of(id)
    for id in sorted(chronicle.party):
        chronicle.note_leaving(id, "parted")  # until they arrive
    chronicle.first_number += creatures.next_id
    chronicle.first_tick += tick
    chronicle.brought = {}
    onward, items = _with_items(onward, carried)
    return onward, Arrival(
        health=MAX_HEALTH if player.dead else player.health,
        weapon=player.weapon,
        has_flamethrower=player.has_flamethrower,
        grudges=dict(zip(judge.harmless, judge.grudges, strict=True)),
        trusts=dict(zip(judge.harmless, judge.trusts, strict=True)),
        followers=followers,
        items=items,
        word=(before.word if before else {}) | _word_of(creatures),
        chronicle=chronicle,
        berries=player.berries,
    )


def arrive(arrival: Arrival, player: Player, judge: GameMaster) -> None:
    player.health, player.weapon = arrival.health, arrival.weapon
    player.has_flamethrower, player.berries = arrival.has_flamethrower, arrival.berries
    judge.inherit(arrival.grudges, arrival.trusts)
    judge.chronicle = dataclasses.replace(copy.deepcopy(arrival.chronicle), level=judge.chronicle.level)


def settle(follower: Follower, creatures: Creatures, rows: Ints, chronicle: Chronicle) -> None:
    """The new creature in `rows` is that follower."""
    crowd, id = creatures.crowd, int(creatures.id[rows[0]])
    crowd.lives["health"][rows], crowd.facts["grief"][rows] = follower.health, follower.grief
    believe(creatures, rows, follower.opinion)
    if follower.number is not None:
        chronicle.brought[str(id)] = follower.number
    if follower.is_companion:
        crowd.facts["companion"][rows] = 1
        chronicle.note_joining(id, follower.spawn.species)


def spread_word(arrival: Arrival, creatures: Creatures, rows: Ints) -> None:
    """New creatures start with what their kin have told them."""
    hearsay, species = arrival.word.get(HEARSAY, 0.0), creatures.compiled.species
    word = [
        arrival.word.get(name, hearsay * it.harmless)
        for name, it in zip(creatures.species_names, species, strict=True)
    ]
    believe(creatures, rows, np.take(word, creatures.species_index[rows]))


def _word_of(creatures: Creatures) -> dict[str, float]:
    """What each species' survivors say. Bad news comes first, and the dead tell nothing."""
    gentle = creatures.opinion[creatures.alive & creatures.harmless]
    word = {HEARSAY: BAD_NEWS * float(gentle.min(initial=0))}
    for number in np.unique(creatures.species_index[creatures.alive]).tolist():
        opinions = creatures.opinion[creatures.alive & (creatures.species_index == number)]
        worst, best = float(opinions.min()), float(opinions.max())
        told = BAD_NEWS * worst if worst < WORTH_TELLING else FAR_PRAISE * best
        word[creatures.species_names[number]] = told
    return word


def believe(creatures: Creatures, rows: Ints, opinions: np.ndarray | float) -> None:
    creatures.crowd.bodies["opinion"][rows] = opinions
    creatures.crowd.stories["worst"][rows] = np.minimum(opinions, 0)


def _follower(creatures: Creatures, row: int, onward: Kit, radius: float) -> Follower:
    """The same creature, as far as the next level's file for its species allows."""
    name, old, traits = creatures.species_name(row), creatures.species_of(row), creatures.traits[row]
    new, start = onward.species[name], onward.level.player
    parts = {
        slot: list(choices(old, slot))[at] for slot, at in zip(SLOTS, traits["parts"], strict=True) if at >= 0
    }
    own = {trait: float(value) for trait, value in zip(old.own_traits, traits["own"], strict=False)}
    spawn = Spawn(
        position=start.position,
        species=name,
        heading=start.heading,
        radius=radius,
        traits=Traits(**{it: float(np.clip(traits[it], *limits)) for it, limits in TRAIT_RANGES.items()}),
        own_traits=tuple(
            (it, min(max(own[it], kind.low), kind.high)) for it, kind in new.own_traits.items() if it in own
        ),
    )
    spawn = replace(spawn, **{slot: part for slot, part in parts.items() if part in choices(new, slot)})
    facts, health, opinion = creatures.rows.facts[row], creatures.health[row], creatures.opinion[row]
    return Follower(spawn, float(health), float(opinion), is_companion=facts.companion > 0, grief=facts.grief)


def _with_items(kit: Kit, carried: list[Item]) -> tuple[Kit, list[int]]:
    """An item takes the place of its namesake in the level, so that the level's rules can name it."""
    objects, names, indices = list(kit.level.objects), Names(kit.level), list[int]()
    for item in carried:
        namesakes = [at for at in names.find(item.name, Item) if at not in indices]
        indices.append(namesakes[0] if namesakes else len(objects))
        if not namesakes:
            objects.append(replace(item, position=kit.level.player.position, carriers=None, waits=True))
    return dataclasses.replace(kit, level=replace(kit.level, objects=tuple(objects))), indices
