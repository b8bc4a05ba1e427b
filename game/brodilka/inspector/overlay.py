"""What the picked creature senses and weighs, drawn in the world."""

import math
from itertools import pairwise

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.core.compass import facing
from brodilka.inspector import palette
from brodilka.inspector.footsteps import Probe
from brodilka.inspector.pen import Pen
from brodilka.inspector.picking import middles
from brodilka.inspector.subject import Subject
from brodilka.physics.walker import HEIGHT, RADIUS
from brodilka.sim.world import World

UP = np.array([0.0, 1.0, 0.0])
PROBE_HEIGHT, VOID_DEPTH = 0.18, 1.5  # metres that a probe is drawn above its spot, and down into a void
OFF_SCREEN_LABEL = 3.0  # metres along an arrow whose runner is out of view
RIBS = 4  # of the cone
LAYERS = {
    "cone": palette.CONE, "circle": palette.CIRCLE, "candidates": palette.ACCEPTED, "probes": palette.PROBE,
    "rays": palette.CLEAR, "path": palette.PATH, "panic": palette.PANIC,
}  # fmt: skip


def draw_subject(pen: Pen, subject: Subject, layers: set[str]) -> None:
    creatures, row = subject.world.creatures, subject.row
    feet, color = creatures.position[row], palette.activity_color(subject.explanation.activity)
    pen.label(feet + UP * 1.15 * creatures.traits["height"][row], subject.name, palette.PLAYER, above=True)
    pen.trail(_ring(feet, 1.5 * creatures.radius[row]), color if subject.is_alive else palette.BLOCKED)
    pen.spare(middles(subject.world)[row], 1.4 * creatures.radius[row])
    painters = (_cone, _circle, _candidates, _probes, _rays, _path, _panic)
    for layer, paint in zip(LAYERS, painters, strict=True):
        if layer in layers and subject.is_alive:
            paint(pen, subject)


def draw_player(pen: Pen, world: World) -> None:
    """The player has no model, so a camera that is not their eye needs this."""
    feet, (east, north) = np.array(world.player.position), facing(world.player.heading)
    pen.trail(_ring(feet, RADIUS), palette.PLAYER)
    pen.lines(feet, feet + UP * HEIGHT, palette.PLAYER, 4)
    pen.arrow(feet, feet + np.array([east, 0, north]), palette.PLAYER, 2)
    pen.label(feet + UP * HEIGHT, "player", palette.PLAYER, above=True)


def _cone(pen: Pen, subject: Subject) -> None:
    eye, rim, footprint, _ = subject.cone
    sees_player = subject.world.creatures.notices_player[subject.row]
    pen.surface(footprint, palette.CONE_FILL, 0.3 if sees_player else 0.18)
    pen.trail(np.concatenate([footprint[:, 0], footprint[-1], footprint[::-1, -1]]), palette.CONE)
    pen.trail(rim, palette.CONE, 1, 0.55)
    pen.lines(eye, rim[: -1 : len(rim) // RIBS], palette.CONE, 1, 0.55)


def _circle(pen: Pen, subject: Subject) -> None:
    pen.trail(subject.cone.circle, palette.CIRCLE)


def _candidates(pen: Pen, subject: Subject) -> None:
    for point, verdict, is_accepted, is_taken, _ in subject.choices:
        color = palette.ACCEPTED if is_accepted else palette.REJECTED
        pen.lines(subject.explanation.drawn_from, point, color, 1.5, 0.8)
        if is_accepted:
            pen.dots(point, color, 7 if is_taken else 4.5)
        else:
            pen.cross(point, color)
        pen.label(point, verdict.replace("accepted", "chosen") if is_taken else verdict, color)


def _probes(pen: Pen, subject: Subject) -> None:
    probes = [probe for choice in subject.choices for probe in choice.probes]
    passed = np.reshape([probe.point for probe in probes if not probe.is_refused], (-1, 3))
    pen.lines(passed + UP * PROBE_HEIGHT, passed, palette.PROBE, 1, 0.8)
    pen.dots(passed, palette.PROBE, 1.5)
    for probe in probes:
        if probe.is_refused or probe.is_hop:
            _ledge(pen, probe)


def _ledge(pen: Pen, probe: Probe) -> None:
    color, point = palette.REJECTED if probe.is_refused else palette.PROBE, np.array(probe.point)
    if math.isnan(probe.ledge):
        pen.arrow(point + UP * PROBE_HEIGHT, point - UP * VOID_DEPTH, color, 2)
        return
    pen.lines(point + UP * (PROBE_HEIGHT + max(-probe.ledge, 0)), point - UP * max(probe.ledge, 0), color)
    pen.dots(point, color, 2.5)
    if probe.is_hop:
        pen.label(point, f"{probe.ledge:+.1f} m", color)


def _rays(pen: Pen, subject: Subject) -> None:
    for what, start, end, reach in subject.sightlines:
        hit = start + (end - start) * reach
        pen.lines(start, hit, palette.CLEAR)
        if reach < 1:
            pen.lines(hit, end, palette.BLOCKED, 1, 0.7)
            pen.cross(hit, palette.CLEAR)
            pen.label(hit, f"{what}: blocked", palette.CLEAR)
        else:
            pen.label(start + (end - start) / 2, f"{what}: clear", palette.CLEAR)


def _path(pen: Pen, subject: Subject) -> None:
    if len(path := subject.path) > 1:
        pen.trail(path[:-1], palette.PATH, 3)
        pen.arrow(path[-2], path[-1], palette.PATH)


def _panic(pen: Pen, subject: Subject) -> None:
    """Arrows run the way that the fright did: from the first to run, to this one."""
    places, runners = middles(subject.world), subject.runners
    for follower, runner in pairwise([subject.row, *runners]):
        is_direct = runner in subject.explanation.panic_chain
        pen.arrow(places[runner], places[follower], palette.PANIC, 3 if is_direct else 1.5)
        pen.dots(places[runner], palette.PANIC, 4)
        words = f"#{runner} ran first" if runner == runners[-1] else f"#{runner}"
        if pen.pixel(places[runner]):
            pen.label(places[runner], words, palette.PANIC, above=True)
        else:
            way = places[runner] - places[follower]
            along = places[follower] + way * OFF_SCREEN_LABEL / max(np.linalg.norm(way), OFF_SCREEN_LABEL)
            pen.label(along, f"from #{runner}", palette.PANIC, above=True)


def _ring(centre: Floats, radius: float) -> Floats:
    turn = np.linspace(0, 2 * np.pi, 21)
    return centre + radius * np.column_stack([np.sin(turn), np.zeros_like(turn), np.cos(turn)])
