"""What the picked creature senses and weighs, drawn in the world."""

import math
from itertools import pairwise

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.core.compass import facing
from brodilka.inspector import colors
from brodilka.inspector.picking import middles
from brodilka.inspector.subject import Subject
from brodilka.inspector.walk_probes import Probe
from brodilka.physics.walker import HEIGHT, RADIUS
from brodilka.sim.world import World
from brodilka.view.panels.pen import Pen

UP = np.array([0.0, 1.0, 0.0])
PROBE_HEIGHT, VOID_DEPTH = 0.18, 1.5  # metres that a probe is drawn above its spot, and down into a void
OFF_SCREEN_LABEL = 3.0  # metres along an arrow whose runner is out of view
RIBS = 4  # of the cone
LAYERS = {
    "cone": colors.CONE, "circle": colors.CIRCLE, "candidates": colors.ACCEPTED, "probes": colors.PROBE,
    "rays": colors.CLEAR, "path": colors.PATH, "panic": colors.PANIC, "percepts": colors.PERCEPT,
    "rumour": colors.RUMOUR,
}  # fmt: skip


def draw_subject(pen: Pen, subject: Subject, layers: set[str]) -> None:
    creatures, row = subject.world.creatures, subject.row
    feet, color = creatures.position[row], colors.activity_color(subject.explanation.activity)
    pen.label(feet + UP * 1.15 * creatures.traits["height"][row], subject.name, colors.PLAYER, above=True)
    pen.trail(_ring(feet, 1.5 * creatures.radius[row]), color if subject.is_alive else colors.BLOCKED)
    pen.spare(middles(subject.world)[row], 1.4 * creatures.radius[row])
    painters = (_cone, _circle, _candidates, _probes, _rays, _path, _panic, _percepts, _rumour)
    for layer, paint in zip(LAYERS, painters, strict=True):
        if layer in layers and subject.is_alive:
            paint(pen, subject)


def draw_player(pen: Pen, world: World) -> None:
    """The player has no model, so a camera that is not their eye needs this."""
    feet, (east, north) = np.array(world.player.position), facing(world.player.heading)
    pen.trail(_ring(feet, RADIUS), colors.PLAYER)
    pen.lines(feet, feet + UP * HEIGHT, colors.PLAYER, 4)
    pen.arrow(feet, feet + np.array([east, 0, north]), colors.PLAYER, 2)
    pen.label(feet + UP * HEIGHT, "player", colors.PLAYER, above=True)


def _cone(pen: Pen, subject: Subject) -> None:
    eye, rim, footprint, _ = subject.cone
    sees_player = subject.world.creatures.notices_player[subject.row]
    pen.surface(footprint, colors.CONE_FILL, 0.3 if sees_player else 0.18)
    pen.trail(np.concatenate([footprint[:, 0], footprint[-1], footprint[::-1, -1]]), colors.CONE)
    pen.trail(rim, colors.CONE, 1, 0.55)
    pen.lines(eye, rim[: -1 : len(rim) // RIBS], colors.CONE, 1, 0.55)


def _circle(pen: Pen, subject: Subject) -> None:
    pen.trail(subject.cone.circle, colors.CIRCLE)


def _candidates(pen: Pen, subject: Subject) -> None:
    for point, verdict, is_accepted, is_taken, _ in subject.candidates:
        color = colors.ACCEPTED if is_accepted else colors.REJECTED
        pen.lines(subject.explanation.drawn_from, point, color, 1.5, 0.8)
        if is_accepted:
            pen.dots(point, color, 7 if is_taken else 4.5)
        else:
            pen.cross(point, color)
        pen.label(point, verdict.replace("accepted", "chosen") if is_taken else verdict, color)


def _probes(pen: Pen, subject: Subject) -> None:
    probes = [probe for candidate in subject.candidates for probe in candidate.probes]
    passed = np.reshape([probe.point for probe in probes if not probe.is_refused], (-1, 3))
    pen.lines(passed + UP * PROBE_HEIGHT, passed, colors.PROBE, 1, 0.8)
    pen.dots(passed, colors.PROBE, 1.5)
    for probe in probes:
        if probe.is_refused or probe.is_hop:
            _ledge(pen, probe)


def _ledge(pen: Pen, probe: Probe) -> None:
    color, point = colors.REJECTED if probe.is_refused else colors.PROBE, np.array(probe.point)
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
        pen.lines(start, hit, colors.CLEAR)
        if reach < 1:
            pen.lines(hit, end, colors.BLOCKED, 1, 0.7)
            pen.cross(hit, colors.CLEAR)
            pen.label(hit, f"{what}: blocked", colors.CLEAR)
        else:
            pen.label(start + (end - start) / 2, f"{what}: clear", colors.CLEAR)


def _path(pen: Pen, subject: Subject) -> None:
    if len(path := subject.path) > 1:
        pen.trail(path[:-1], colors.PATH, 3)
        pen.arrow(path[-2], path[-1], colors.PATH)


def _panic(pen: Pen, subject: Subject) -> None:
    runners = subject.runners
    _chain(pen, subject, runners, subject.explanation.panic_chain, colors.PANIC, "ran first")


def _rumour(pen: Pen, subject: Subject) -> None:
    tellers, ids, chain = subject.tellers, subject.world.creatures.id, subject.explanation.rumour_chain
    has_witness = tellers and ids[tellers[-1]] == chain[-1]
    _chain(pen, subject, tellers, tellers, colors.RUMOUR, "was there" if has_witness else "")


def _chain(pen: Pen, subject: Subject, rows: list[int], direct: list[int], color: str, first: str) -> None:
    """Arrows run the way that the fright or the word did: from the first, to this one."""
    places = middles(subject.world)
    for later, earlier in pairwise([subject.row, *rows]):
        pen.arrow(places[earlier], places[later], color, 3 if earlier in direct else 1.5)
        pen.dots(places[earlier], color, 4)
        name = f"#{subject.world.creatures.id[earlier]}"
        words = f"{name} {first}".strip() if earlier == rows[-1] else name
        _label_in_view(pen, places[later], places[earlier], words, f"from {name}", color)


def _percepts(pen: Pen, subject: Subject) -> None:
    """Each is where it last knew them to be, which need not be where they are."""
    middle = middles(subject.world)[subject.row]
    for known in subject.explanation.percepts:
        if known.role in ("player", "runners"):  # the rays and the panic layer show those
            continue
        place = np.array(known.position)
        pen.lines(middle, place, colors.PERCEPT, 3 if known.is_aim else 1.5, 0.4 + 0.6 * known.sure)
        pen.trail(_ring(place, 0.5), colors.PERCEPT)
        words = f"{known.role}: {known.name}" if known.row >= 0 and known.role != "body" else known.name
        _label_in_view(pen, middle, place, f"{words} ({known.sense})", words, colors.PERCEPT)


def _label_in_view(pen: Pen, start: Floats, end: Floats, words: str, if_unseen: str, color: str) -> None:
    if pen.pixel(end):
        pen.label(end, words, color, above=True)
    else:
        share = OFF_SCREEN_LABEL / max(math.dist(start, end), OFF_SCREEN_LABEL)
        pen.label(start + (end - start) * share, if_unseen, color, above=True)


def _ring(centre: Floats, radius: float) -> Floats:
    turn = np.linspace(0, 2 * np.pi, 21)
    return centre + radius * np.column_stack([np.sin(turn), np.zeros_like(turn), np.cos(turn)])
