"""What a glTF creature does in each pose: the clip that it plays, or what stands in for a missing one."""

from typing import Any, NamedTuple

import numpy as np

from brodilka.content.models.clips import GAITS
from brodilka.content.models.figure import Figure
from brodilka.content.models.format import POSES, Gait, Model, Pose
from brodilka.content.models.rig import Clip, Rig
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.view.creatures.poses import STANCES, Stance, pose_table, stance_of

STILL, MOVING = 5, 6  # texels, as in rigged.vert
GAIT_ORDER: dict[Pose, tuple[Pose, ...]] = {  # the first of these that it has; other poses are as "walk"
    "walk": ("walk", "creep", "run", "flee"),
    "run": ("run", "flee", "walk", "creep"),
    "flee": ("flee", "run", "walk", "creep"),
    "creep": ("creep", "walk", "run", "flee"),
}
LOOPS: tuple[Pose, ...] = ("stand", "graze", "alert", "rear", "aim")
LEAD_INS: dict[Pose, Pose] = {"strike": "windup", "fire": "aim"}
BLOW = 0.4  # the share of an attack's clip that comes before its blow
LEAST_EASE, NOD = 3, 3  # ticks, and degrees


class Playing(NamedTuple):
    clip: Clip
    start: float  # shares of it
    end: float
    loops: bool = False


class RigPoses(NamedTuple):
    table: Floats  # as `pose_table` gives
    strides: Floats  # for each pose, the metres that one playing of its gait covers; 0 with no such clip
    pace: float  # metres a second at which it walks as it was animated, or 0


def rig_poses(species: Species, model: Model, rig: Rig, figure: Figure, height: float) -> RigPoses:
    clips: dict[Any, Clip] = {clip.pose: clip for clip in rig.clips}
    gaits = [_gait_clip(clips, pose) for pose in POSES]
    gait = model.gait if model.gait != Gait() else _usual_gait(figure, has_legs=any(gaits))
    ticks = {row.pose: row.ticks for rows in species.states.values() for row in rows if row.ticks > 0}
    own = {pose: found for pose in POSES if (found := _own_clip(clips, pose, ticks))}
    acted = {*own, *(pose for pose in GAITS if pose in clips)}
    if "run" in clips:
        acted.add("flee")
    stances = {pose: _stance(gait, pose, is_acted=pose in acted) for pose in POSES}
    table = pose_table(gait, figure, stances)
    table[:, STILL:-1] = 0
    for row, pose, walking in zip(table, POSES, gaits, strict=True):
        playing = own.get(pose) or (own.get("stand") if stances[pose].life == 1 else None)
        row[STILL] = _texel(playing, ticks.get(pose)) if playing else (0, 0, 1, 0)
        if walking and stances[pose].life == 1 and (playing is None or playing.loops):
            row[MOVING] = walking.first, walking.last, 1, 0
        row[MOVING, 3] = np.radians(NOD) * (pose == "graze" and pose not in own)
    if (walk := gaits[0]) is None:
        return RigPoses(table, np.zeros(len(POSES)), 0)
    # A clip whose feet tell nothing plays as it was made at the species' own pace.
    paces = {"run": species.traits.run_speed or 4, "flee": species.traits.run_speed or 4}
    calm = species.traits.walk_speed or 1
    strides = np.array(
        [it.stride * height or paces.get(it.pose, calm) * max(it.seconds, 0.1) for it in gaits if it]
    )
    strides *= (model.stride or strides[0]) / strides[0]
    return RigPoses(table, strides, strides[0] / max(walk.seconds, 0.1))


def _gait_clip(clips: dict[Pose, Clip], pose: Pose) -> Clip | None:
    return next((clips[it] for it in GAIT_ORDER.get(pose, GAIT_ORDER["walk"]) if it in clips), None)


def _usual_gait(figure: Figure, *, has_legs: bool) -> Gait:
    """With no clip to walk by, it waddles."""
    width, height, length = np.ptp(figure.points, axis=0)
    build: Any = "upright" if height > 1.25 * length else "crawler" if width > height else "four_legs"
    if has_legs:
        return Gait(build=build, bob=0, sway=0)
    return Gait(build=build, bob=0.08 * height, sway=6, squash=0.05, lean=4)


def _own_clip(clips: dict[Pose, Clip], pose: Pose, ticks: dict[Pose, int]) -> Playing | None:
    dying = clips.get("fall") or clips.get("dead")
    if pose == "dead" and dying:
        return Playing(clips.get("dead", dying), 1, 1)
    if pose in clips and pose not in GAITS:
        is_led_in = pose in LEAD_INS and LEAD_INS[pose] in ticks and LEAD_INS[pose] not in clips
        return Playing(clips[pose], BLOW * is_led_in, 1, loops=pose in LOOPS)
    if dying and pose in ("fall", "rise"):
        return Playing(dying, *((0, 1) if pose == "fall" else (1, 0)))
    attack = next((clips[blow] for blow, lead in LEAD_INS.items() if lead == pose and blow in clips), None)
    return Playing(attack, 0, BLOW) if attack else None


def _stance(gait: Gait, pose: Pose, *, is_acted: bool) -> Stance:
    """A clip does its own acting, but the glow that warns of an attack and the pallor of death remain."""
    if is_acted:
        usual = STANCES[pose]
        ease = LEAST_EASE if pose in ("fall", "rise") else max(usual.ease, LEAST_EASE)
        return Stance(ease=ease, glow=usual.glow, life=usual.life)
    # A bug's stances are too wild for a taller crawler.
    is_calmed = gait.build == "crawler" and pose not in ("fall", "dead")
    stance = stance_of("four_legs" if is_calmed else gait.build, pose)
    # Its head cannot move alone, so the body does more.
    more = {"graze": 9, "alert": -7}.get(pose, 0)
    return stance._replace(pitch=stance.pitch + more, scatter=0)


def _texel(playing: Playing, row_ticks: int | None) -> tuple[float, ...]:
    """A clip that plays once is hurried, if need be, to end with its row of the state table."""
    clip, start, end, loops = playing
    ticks = max(abs(end - start) * clip.seconds * TICKS_PER_SECOND, 1)
    frames = np.interp((start, end), (0, 1), (clip.first, clip.last))
    return (*frames, ticks if loops else min(ticks, row_ticks or ticks), loops)
