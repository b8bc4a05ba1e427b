"""Trees, rocks and other scenery."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from brodilka.content.level.objects import PropKind
from brodilka.content.level.props import plants, relics, stones
from brodilka.content.level.props.carving import Dice, joined
from brodilka.content.meshes.mesh import Mesh

VARIANTS = 12  # of each kind; seeds beyond them come round again, so that a forest is quick to build
SANDSTONE, TIMBER = "#e6d3b0", "#c89b66"

# How each is made, and the colours that its variants take in turn.
MODELS: dict[PropKind, tuple[Callable[[Dice, str], Iterator[Mesh]], tuple[str, ...]]] = {
    "tree": (plants.tree, ("#6fb04a", "#8dbd4a", "#5aa352", "#f0a23a")),
    "pine": (plants.pine, ("#35876a", "#2f7a66", "#479560")),
    "birch": (plants.birch, ("#f4c744", "#f2a93b", "#c5d053")),
    "dead_tree": (plants.dead_tree, ("#76626e",)),
    "bush": (plants.bush, ("#5aa352", "#77b24c", "#d98a3d")),
    "rock": (stones.rock, ("#b3aca8", "#c2b4a2")),
    "boulder": (stones.boulder, ("#b3aca8", "#c2b4a2")),
    "flowers": (plants.flowers, ("#ffffff", "#ff8fa8", "#b79cff", "#ff7a4d")),
    "reeds": (plants.reeds, ("#8fb653",)),
    "toadstool": (plants.toadstool, ("#ee5a4a", "#f59a48", "#7fe3dc")),
    "giant_toadstool": (plants.giant_toadstool, ("#e8524e", "#b064cf", "#ef7fa5")),
    "log": (plants.log, (plants.BARK,)),
    "stump": (plants.stump, (plants.BARK,)),
    "crystal": (stones.crystal, ("#8cf0ee", "#d3a6ff")),
    "pillar": (relics.pillar, (SANDSTONE,)),
    "broken_pillar": (relics.broken_pillar, (SANDSTONE,)),
    "arch": (relics.arch, (SANDSTONE,)),
    "gear": (relics.gear, ("#cf7a42", "#6fb5a2")),
    "fence": (relics.fence, (TIMBER,)),
    "signpost": (relics.signpost, (TIMBER,)),
}


def prop_meshes(kind: PropKind, seed: int, color: str | None) -> tuple[Mesh, ...]:
    """The prop at scale 1, with its foot at the origin. `color` paints its leaves, cap or stone."""
    return _variant(kind, seed % VARIANTS, color)


@lru_cache(maxsize=1024)
def _variant(kind: PropKind, variant: int, color: str | None) -> tuple[Mesh, ...]:
    make, colors = MODELS[kind]
    return joined(make(Dice(variant), color or colors[variant % len(colors)]))
