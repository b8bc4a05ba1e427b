"""What each pose does to a body, as a table that the vertex shader reads."""

from typing import Any, NamedTuple

import numpy as np

from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.content.models.figure import ROLES, Figure
from brodilka.content.models.format import POSES, Build, Gait, Pose
from brodilka.core.arrays import Floats

Turn = tuple[float, float, float, float]  # degrees down, outward and over, and how far it flutters


class Stance(NamedTuple):
    ease: float = 7  # ticks that it takes to settle into
    pitch: float = 0  # degrees, nose down
    twist: float = 0
    roll: float = 0
    lift: float = 0  # in hip heights
    lunge: float = 0  # in hip heights
    squash: float = 0  # above 0 it stretches
    shake: float = 0  # degrees
    glow: float = 0  # 1 burns with menace, and -1 with spores
    planted: float = 1  # 1 keeps the feet on the ground, whatever the body does
    life: float = 1  # 0 is drained of colour, and still
    scatter: float = 0  # hip heights that its pieces fly apart
    head: Turn = (0, 1, 0, 1)  # down, the share of its attention that it turns to, over, and nodding
    eyes: float = 1  # how wide
    jaw: Turn = (0, 0, 0, 0)
    antenna: Turn = (0, 0, 0, 9)
    shell: Turn = (0, 0, 0, 0)
    wings: float = 0  # how far unfolded
    arms: float | None = None  # degrees forward from hanging; None leaves them as modelled
    spread: float = 0  # degrees that the arms stand out
    tail: Turn = (0, 0, 0, 5)
    paw: float = 0  # 1 lifts the forelegs and paws the air
    curl: float = 0  # 1 draws the legs in


_LIMP: dict[str, Any] = {
    "planted": 0,
    "eyes": 0.08,
    "head": (-12, 0, 25, 0),
    "jaw": (18, 15, 0, 0),
    "spread": 50,
}
_OPEN = (52, -20, -22, 3)
STANCES: dict[Pose, Stance] = {
    "stand": Stance(),
    "walk": Stance(antenna=(8, 0, 0, 12)),
    "run": Stance(head=(-4, 0.3, 0, 0), antenna=(-28, 0, 0, 8), tail=(20, 0, 0, 12)),
    "graze": Stance(
        ease=12, pitch=9, head=(24, 0, 0, 6), eyes=0.6, jaw=(6, 8, 0, 9), antenna=(22, 10, 0, 10),
        tail=(0, 0, 0, 16),
    ),
    "alert": Stance(ease=4, pitch=-11, lift=0.25, head=(-10, 1, 0, 0), eyes=1.2, antenna=(-14, -8, -10, 2)),
    "creep": Stance(pitch=3, lift=-0.3, squash=-0.08, head=(6, 1, 0, 0), eyes=0.7, antenna=(35, 15, 15, 4)),
    "startle": Stance(
        ease=2, pitch=-14, squash=0.2, planted=0, head=(-14, 1, 0, 0), eyes=1.5, antenna=(-20, 0, -14, 0),
        shell=(25, -20, -30, 0), wings=0.5, arms=60, spread=70, curl=-0.3, jaw=(20, 20, 0, 0),
    ),
    "flee": Stance(
        ease=4, pitch=5, lift=0.2, head=(-12, 0, 0, 2), eyes=1.4, antenna=(-50, 0, 0, 14), shell=_OPEN,
        wings=1, arms=155, spread=18, tail=(35, 0, 0, 15), jaw=(15, 0, 0, 0),
    ),
    "rear": Stance(
        ease=6, pitch=-38, lift=0.6, shake=1, head=(26, 0.5, 0, 2), eyes=0.75, jaw=(18, 22, 0, 10),
        antenna=(-25, 20, 10, 5), shell=(8, -12, -14, 2), arms=110, spread=45, paw=1, glow=0.2,
    ),
    "windup": Stance(
        ease=6, pitch=-46, lift=0.7, lunge=-0.5, squash=0.08, shake=2.5, glow=1, head=(20, 0, 0, 0), eyes=0.7,
        jaw=(28, 38, 0, 0), antenna=(-45, 0, 0, 0), shell=(10, -16, -18, 3), arms=185, spread=22, paw=1,
    ),
    "strike": Stance(
        ease=2, pitch=13, lunge=1.3, squash=-0.1, head=(4, 0, 0, 0), eyes=0.5, jaw=(0, -14, 0, 0),
        antenna=(30, 0, 0, 0), arms=80, spread=-14,
    ),
    "aim": Stance(ease=5, pitch=-6, lift=-0.12, squash=-0.06, shake=0.8, glow=1, eyes=0.6, arms=92),
    "fire": Stance(ease=1.5, pitch=-14, lunge=-0.2, squash=0.14, eyes=1.3, jaw=(25, 0, 0, 0), arms=112),
    "cast": Stance(
        ease=8, pitch=-10, lift=0.25, squash=0.12, shake=3, glow=-1, head=(-14, 0, 0, 4), eyes=1.3,
        jaw=(20, 0, 0, 5), arms=130, spread=50, shell=_OPEN,
    ),
    "pain": Stance(
        ease=1.5, pitch=-17, twist=14, roll=9, lunge=-0.2, squash=-0.16, shake=5, head=(-22, 0, 14, 0),
        eyes=0.1, jaw=(28, 20, 0, 0), antenna=(-40, 25, 25, 0), arms=40, spread=40,
    ),
    "fall": Stance(ease=10, life=0.8, shake=2, paw=1, curl=0.1, **_LIMP),
    "dead": Stance(ease=12, life=0, curl=0.4, antenna=(30, 20, 40, 0), **_LIMP),
    "gib": Stance(ease=5, life=0, squash=-0.72, scatter=1, curl=0.4, shell=(0, -70, 0, 0), **_LIMP),
    "rise": Stance(ease=22, lift=0.5, shake=4, glow=-1, planted=0, head=(-25, 0, 0, 3), eyes=1.3, spread=55),
}  # fmt: skip

_FALLEN: tuple[Pose, ...] = ("fall", "dead")
BY_BUILD: dict[Build, dict[Pose, dict[str, Any]]] = {
    "crawler": {pose: {"roll": 172} for pose in _FALLEN},
    "four_legs": {
        **{pose: {"roll": 86, "curl": 0.05} for pose in _FALLEN},
        "graze": {"pitch": 11, "lift": -0.1, "head": (82, 0, 0, 4)},
        "alert": {"pitch": -3, "lift": 0.03},
        "creep": {"lift": -0.15, "head": (35, 1, 0, 0)},
        "flee": {"pitch": 0, "lift": 0},
        "rear": {"lift": 0.25},
        "windup": {"lift": 0.3, "lunge": -0.3, "head": (60, 0, 0, 0)},
        "strike": {"lunge": 0.55, "head": (65, 0, 0, 0)},
    },
    "upright": {
        **{pose: {"pitch": -88, "curl": 0, "arms": 8, "paw": 0} for pose in _FALLEN},
        "graze": {"pitch": 28},
        "alert": {"pitch": -3, "lift": 0.03},
        "creep": {"pitch": 18, "lift": -0.2},
        "flee": {"pitch": -5, "lift": 0},
        "rear": {"pitch": -12, "lift": 0.04, "paw": 0, "head": (0, 0.5, 0, 2)},
        "windup": {"pitch": -17, "twist": 28, "lift": 0, "lunge": -0.2, "paw": 0, "head": (12, 0, 0, 0)},
        "strike": {"pitch": 24, "twist": -24, "lift": -0.12, "lunge": 0.4, "head": (-15, 0, 0, 0)},
        "rise": {"lift": 0.2},
        "gib": {"squash": -0.86},
    },
}


def stance_of(build: Build, pose: Pose) -> Stance:
    return STANCES[pose]._replace(**BY_BUILD[build].get(pose, {}))


def pose_table(gait: Gait, figure: Figure, stances: dict[Pose, Stance] | None = None) -> Floats:
    """(poses, 14, 4), laid out as creature_body.glsl says, for a creature of this gait and shape."""
    trunk = figure.points[figure.having("body", "shell")].reshape(-1, 3)
    hips = figure.joints[figure.having("leg"), 1]
    middle = (trunk[:, 1].min() + trunk[:, 1].max()) / 2 if len(trunk) else 0.2
    hip = float(hips.max() if gait.build == "upright" and hips.size else middle)
    reach = (figure.points - figure.joints[:, :3])[figure.having("arm")].reshape(-1, 3).sum(axis=0)
    arms_at_rest = np.degrees(np.arctan2(reach[2], -reach[1])) if reach.any() else 0.0
    rows = []
    for pose in POSES:
        stance = stances[pose] if stances else stance_of(gait.build, pose)
        lift = stance.lift * hip
        if pose in _FALLEN and len(trunk):  # lay the trunk on the ground
            turned = (trunk - (0, hip, 0)) @ rotation_matrix((stance.pitch, stance.twist, stance.roll)).T
            lift = -turned[:, 1].min() - hip
        rows.append(_row(stance, gait, hip, lift, 0 if stance.arms is None else arms_at_rest - stance.arms))
    return np.array(rows, dtype=float)


def _row(stance: Stance, gait: Gait, hip: float, lift: float, arms: float) -> list[Any]:
    by_role = {
        "body": (stance.ease, stance.planted, stance.life, stance.scatter * (0.25 + 0.5 * hip)),
        "head": np.multiply(stance.head, (np.pi / 180, 1, np.pi / 180, np.pi / 180)),
        "eye": (stance.eyes, 0, 0, 0),
        "jaw": np.radians(stance.jaw),
        "antenna": np.radians(stance.antenna),
        "shell": np.radians(stance.shell),
        "wing": (0, stance.wings, 0, np.radians(24)),
        "arm": np.radians((arms, 0, -stance.spread, 2 + 2 * stance.shake)),
        "tail": np.radians(stance.tail),
        "leg": (stance.paw, stance.curl, 0, 0),
    }
    return [
        (*np.radians((stance.pitch, stance.twist, stance.roll)), lift),
        (stance.lunge * hip, stance.squash, np.radians(stance.shake), stance.glow),
        (hip, gait.stride, gait.lift, gait.bob),
        (np.radians(gait.sway), np.radians(gait.swing), gait.squash, np.radians(gait.lean)),
        *(by_role[role] for role in ROLES),
    ]
