"""Keeps the chronicle up with the player's companions, and with who has spotted the player."""

import numpy as np

from brodilka.ai.brain import Brain
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.sim.director.chronicle import Chronicle
from brodilka.sim.events import Event
from brodilka.sim.player import Player

GRIEF = 0.25  # for each death that it sees
MOST_MOURNERS = 64
COMES_ALONG = 30.0  # metres; a companion who is farther off when a level ends is left behind


def review(chronicle: Chronicle, brain: Brain, player: Player, events: list[Event]) -> None:
    """Once a second."""
    creatures = brain.creatures
    chronicle.seconds_crept += player.creeping
    if brain.actor.assailant != NOBODY:  # or a pass over the whole crowd would find nobody
        rows = np.flatnonzero(creatures.column("sees_player"))
        is_hostile = (creatures.attacking & ~creatures.harmless)[rows]
        rows = rows[is_hostile & (creatures.column("target")[rows] == PLAYER)]
        chronicle.spotted_by.update(map(chronicle.number_of, creatures.id[rows].tolist()))
    if chronicle.party:
        rows = np.flatnonzero(creatures.companion)
        gaps = np.linalg.norm(creatures.position[rows] - player.point, axis=1)
        for id, gap in zip(creatures.id[rows].tolist(), gaps.tolist(), strict=True):
            chronicle.note_nearness(id, gap <= COMES_ALONG)
        for id in sorted(chronicle.party - set(creatures.id[rows].tolist())):
            chronicle.note_leaving(id, "parted")
            events += [
                Event("parted", player.point, row, text=chronicle.name_of(id))
                for row in creatures.rows_of([id])
            ]


def note_death(chronicle: Chronicle, brain: Brain, row: int, by: int, events: list[Event]) -> None:
    creatures, crowd = brain.creatures, brain.creatures.rows
    if by >= 0 and crowd.facts[by].companion > 0 and not creatures.species_of(row).harmless:
        chronicle.felled.append(creatures.species_name(row))
    if (id := crowd.lives[row].id) not in chronicle.party:
        return
    killer = "player" if by == PLAYER else creatures.species_name(by) if by >= 0 else ""
    chronicle.note_leaving(id, "died", killer)
    body, crowd.facts[row].companion = crowd.bodies[row], 0.0
    events.append(Event("companion_died", (body.x, body.y, body.z), row, by, text=chronicle.name_of(id)))
    if crowd.facts[row].pain > 0 and by != PLAYER:  # a killing by the player is judged as any other
        _grieve(brain, row)


def _grieve(brain: Brain, dead: int) -> None:
    creatures = brain.creatures
    gaps = np.linalg.norm(creatures.position - creatures.position[dead], axis=1)
    is_kin = creatures.alive & (creatures.species_index == creatures.species_index[dead])
    rows = np.flatnonzero(is_kin & (gaps <= creatures.traits["view_distance"]))
    rows = rows[np.argsort(gaps[rows], kind="stable")[:MOST_MOURNERS]]
    eyes = creatures.position[[dead, *rows]] + np.outer(creatures.traits["height"][[dead, *rows]], (0, 1, 0))
    rows = rows[brain.ground.rays.cast(eyes[1:], eyes[:1].repeat(len(rows), axis=0)) == 1]
    grief = creatures.crowd.facts["grief"]
    grief[rows] += GRIEF * (1 - grief[rows])
