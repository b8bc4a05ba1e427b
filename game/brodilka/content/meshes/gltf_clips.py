"""Plays a glTF file's animation clips: where each node is, and how much of each morph target shows."""

from typing import NamedTuple

import numpy as np

from brodilka.content.meshes import gltf_nodes
from brodilka.content.meshes.gltf_file import GltfFile, Json
from brodilka.core.arrays import Floats

PLACEMENT = ("translation", "rotation", "scale")
Channels = dict[tuple[int, str], Json]  # the sampler that drives each property of a node


class Frames(NamedTuple):
    world: dict[int, Floats]  # (frames, 4, 4) for each node
    morphs: dict[int, Floats]  # (frames, targets) for each node whose weights the clip drives


def clip_names(file: GltfFile) -> list[str]:
    return [str(clip.get("name", "")) for clip in file.header.get("animations", ())]


def clip_span(file: GltfFile, clip: int) -> tuple[float, float]:
    """The seconds of its first and last keys."""
    keys = [_keys(file, sampler) for sampler in _channels(file, clip).values()]
    return min((it[0] for it in keys), default=0.0), max((it[-1] for it in keys), default=0.0)


def play(file: GltfFile, clip: int | None, shares: Floats) -> Frames:
    """The frames at these shares, 0 to 1, of the way through a clip. With no clip, all is at rest."""
    channels = {} if clip is None else _channels(file, clip)
    seconds = shares if clip is None else np.interp(shares, (0, 1), clip_span(file, clip))
    values = {target: _sampled(file, sampler, target[1], seconds) for target, sampler in channels.items()}
    world: dict[int, Floats] = {}
    for index, parent in gltf_nodes.hierarchy(file, gltf_nodes.all_roots(file)).items():
        node = file.item("nodes", index)
        if driven := {name: values[index, name] for name in PLACEMENT if (index, name) in values}:
            local = gltf_nodes.composed(**{name: node[name] for name in PLACEMENT if name in node} | driven)
        else:
            local = np.broadcast_to(gltf_nodes.local_matrix(node), (len(shares), 4, 4))
        world[index] = local if parent is None else world[parent] @ local
    return Frames(world, {node: rows for (node, name), rows in values.items() if name == "weights"})


def _channels(file: GltfFile, clip: int) -> Channels:
    animation = file.item("animations", clip)
    return {
        (target["node"], target["path"]): animation["samplers"][channel["sampler"]]
        for channel in animation["channels"]
        if "node" in (target := channel["target"]) and target["path"] in (*PLACEMENT, "weights")
    }


def _keys(file: GltfFile, sampler: Json) -> Floats:
    keys = file.accessor(sampler["input"])[:, 0]
    if not (len(keys) and np.isfinite(keys).all() and (np.diff(keys) >= 0).all()):
        raise file.damaged("the times of a clip's keys are missing or out of order")
    return keys


def _sampled(file: GltfFile, sampler: Json, name: str, seconds: Floats) -> Floats:
    keys, method = _keys(file, sampler), sampler.get("interpolation", "LINEAR")
    values, each = file.accessor(sampler["output"]), 3 if method == "CUBICSPLINE" else 1
    if len(values) % (each * len(keys)) or (name != "weights" and len(values) != each * len(keys)):
        raise file.damaged(f"a clip has {len(values)} values of {name} for {len(keys)} keys")
    values = values.reshape(len(keys), each, -1)
    before = (np.searchsorted(keys, seconds, "right") - 1).clip(0)
    after = np.minimum(before + 1, len(keys) - 1)
    gap = (keys[after] - keys[before])[:, None]
    along = np.where(gap > 0, (seconds - keys[before])[:, None] / np.maximum(gap, 1e-30), 0).clip(0, 1)
    start, end = values[before, each // 2], values[after, each // 2]
    if method == "STEP":
        return start
    if method == "CUBICSPLINE":
        slopes = (1 - along) * values[before, 2] - along * values[after, 0]
        return start + (end - start) * along**2 * (3 - 2 * along) + gap * along * (1 - along) * slopes
    return _slerp(start, end, along) if name == "rotation" else start + (end - start) * along


def _slerp(start: Floats, end: Floats, along: Floats) -> Floats:
    """The short way round. The result is not of unit length."""
    cosine = (start * end).sum(axis=1, keepdims=True)
    angle = np.arccos(np.abs(cosine).clip(0, 1 - 1e-9))
    return start * np.sin((1 - along) * angle) + np.copysign(1, cosine) * end * np.sin(along * angle)
