"""The particles that each event throws up."""

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.content.species.format import slots
from brodilka.core.arrays import Floats
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.effects import sprays
from brodilka.view.effects.particles import Particles, hoop_rows

HARD_LANDING = 4  # m/s
SOLID_BLOW = 6  # damage; less than this is a nip, and strikes few sparks
UP = np.array([0.0, 1.0, 0.0])


def burst(event: Event, world: World, particles: Particles) -> None:
    at = np.array(event.position)
    match event.kind:
        case "land" if event.amount > HARD_LANDING:
            particles.emit(sprays.DUST._replace(scatter=3), at, 8)
        case "clang":
            particles.emit(sprays.FLASH._replace(size=(0.3, 0.1)), at)
            particles.emit(sprays.SPARKS, at, 18)
            particles.emit(sprays.DUST, at, 3)
        case "deflected":
            particles.emit(sprays.FLASH._replace(color="#d8f0ff", size=(0.4, 0.1)), at)
            particles.emit(sprays.SPARKS._replace(color="#bfe6ff", rise=3.5), at, 20)
        case "dodge":
            particles.emit(sprays.DUST._replace(scatter=2), at + 0.1 * UP, 6)
        case "called":
            size = sprays.CALL_RING.size if event.row < 0 else (1.2, 0.4)
            particles.lay(hoop_rows(sprays.CALL_RING._replace(size=size), event.position, world.ground.rays))
        case "sent" if event.amount:
            ring = sprays.SEND_RING._replace(color=sprays.FOE_COLOR) if event.row >= 0 else sprays.SEND_RING
            for life in (ring.life, 1.8 * ring.life):
                particles.lay(hoop_rows(ring._replace(life=life), event.position, world.ground.rays))
        case "landed" if event.text == "stone":
            particles.emit(sprays.DUST, at + 0.1 * UP, 5)
            particles.emit(sprays.BOUNCING_STONE, at + 0.1 * UP, floor=at[1])
            for life in (sprays.NOISE_RING.life, 1.7 * sprays.NOISE_RING.life):
                ring = sprays.NOISE_RING._replace(life=life)
                particles.lay(hoop_rows(ring, event.position, world.ground.rays))
        case "landed" | "fed":
            particles.emit(sprays.JUICE, at + 0.1 * UP, 5, floor=at[1] - 0.3)
        case "joined":
            particles.emit(sprays.WELCOME, at, 10)
        case "pickup" | "player_returned":
            particles.emit(sprays.GLITTER._replace(rise=2, life=1.2, size=(0.08, 0.02)), at + UP / 2, 24)
        case "beacon_lit":
            particles.emit(sprays.BEACON_RING, at + 0.4 * UP)
            particles.emit(sprays.GLITTER, at + 1.8 * UP, 90)
            particles.emit(sprays.BLAST, at + 1.8 * UP, 8)
        case "impact" if event.row >= 0:
            for spray, count in sprays.MISSILES[world.creatures.species_of(event.row).missile.look].burst:
                particles.emit(spray, at, count)
        case "hurt" | "killed" | "gibbed" | "raised" | "launch" | "born" | "starved" | "died_old":
            _from_creature(event, world, particles)


def _from_creature(event: Event, world: World, particles: Particles) -> None:
    species, size = world.creatures.species_of(event.row), float(world.creatures.scale[event.row])
    feet: Floats = np.array(world.creatures.position[event.row], float)
    chest = feet + UP * (0.65 * species.height * size)
    coat = species.color or slots(species)[-1][max(world.creatures.parts[event.row, 2], 0)].color
    match event.kind:
        case "hurt" if event.by == PLAYER and world.player.flaming:
            particles.emit(sprays.BLAZE, chest, 2)
        case "hurt" if event.amount < SOLID_BLOW:
            particles.emit(sprays.SPARKS._replace(scatter=2.5), chest, 3)
        case "hurt":
            toward = world.player.position + UP - chest
            struck = chest + toward * (species.radius * size / (np.linalg.norm(toward) + 1e-6))
            particles.emit(sprays.FLASH, struck)
            particles.emit(sprays.SPARKS, struck, 16)
            particles.emit(sprays.CHIPS._replace(color=coat), struck, 6, floor=feet[1])
        case "killed":
            particles.emit(sprays.DUST._replace(scatter=2.2), feet + 0.1 * UP, 6)
            particles.emit(sprays.SOUL, chest, 4)
        case "born":
            particles.emit(sprays.GLITTER._replace(scatter=1, rise=2, life=1, size=(0.06, 0.02)), chest, 12)
        case "starved" | "died_old":
            particles.emit(sprays.SOUL, chest, 2)
        case "gibbed":
            particles.emit(sprays.THUMP, feet + 0.08 * UP)
            particles.emit(sprays.DUST._replace(scatter=3, size=(0.15, 0.4)), chest, 7)
            for color, count in ((coat, 14), ("#3d3352", 6), ("#ffb02e", 5)):
                particles.emit(sprays.GIBS._replace(color=color), chest, count, floor=feet[1])
        case "raised":
            particles.emit(sprays.SPORE_RING, feet + 0.1 * UP)
            particles.emit(sprays.SPORES._replace(scatter=1.6, rise=0.8, life=1.6), feet + 0.2 * UP, 36)
        case "launch":
            color = sprays.MISSILES[species.missile.look].head.color
            particles.emit(sprays.FLASH._replace(color=color), np.array(event.position))
