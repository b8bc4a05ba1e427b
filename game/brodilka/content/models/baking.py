"""Turns a glTF file into a rig: matches its clips, stands it on the ground, thins it out and bakes it."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from brodilka.content.meshes.gltf_animated import AnimatedMesh
from brodilka.content.meshes.gltf_clips import clip_names, clip_span
from brodilka.content.meshes.gltf_file import GltfFile
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.content.meshes.simplify import simplified
from brodilka.content.meshes.surfaces import MAX_MESH_MEGABYTES, Companions, readable, reading
from brodilka.content.models import footfall
from brodilka.content.models.clips import GAITS, match_clips
from brodilka.content.models.format import Pose
from brodilka.content.models.rig import LEVELS, VERTEX, Clip, Rig
from brodilka.content.models.rig_paint import gather_materials, mean_color
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes

FRAME_RATE = 30
FEWEST_FRAMES, MOST_FRAMES = 17, 241  # of a clip that moves
MOST_PLACES = 750_000  # points times frames, beyond which clips are sampled less often
MAX_CLIP_SECONDS = 120
FARTHEST = 8  # body lengths that a clip may carry a point
PROBES = np.array([0.21, 0.68])  # shares of a clip, at which its poses are compared
KEPT_RIGS = 16

_baked: dict[tuple[object, ...], tuple[Rig, dict[Path, bytes]]] = {}  # with the hash of each file read


def load_rig(path: Path, clips: Mapping[Pose, str | int], turn: float, read: list[Path]) -> Rig:
    """Each file that it needs is added to `read`. It is baked again only when one of them changes."""
    read.append(path)
    key = (path, turn, *clips.items())
    rig, hashes = _baked.pop(key, (None, {}))
    if rig is None or not all(it.is_file() and _hash(_read(it)) == known for it, known in hashes.items()):
        data, companions = _read(path), Companions(path, [])
        try:
            with reading(path):
                rig = _bake(GltfFile(data, companions), clips, turn)
        finally:
            read += companions.files
        hashes = {file: _hash(content) for file, content in ({path: data} | companions.files).items()}
    read += [file for file in hashes if file not in read]
    _baked[key] = rig, hashes
    if len(_baked) > KEPT_RIGS:
        del _baked[next(iter(_baked))]
    return rig


def _read(path: Path) -> bytes:
    return read_bytes(path, MAX_MESH_MEGABYTES)


def _hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _bake(file: GltfFile, table: Mapping[Pose, str | int], turn: float) -> Rig:
    names = [readable(name) for name in clip_names(file)]
    matched = match_clips(names, table)
    seconds = {clip: float(np.ptp(clip_span(file, clip))) for clip in matched.values()}
    for clip, length in seconds.items():
        if length > MAX_CLIP_SECONDS:
            raise BadInput(
                f'{file.path}: the clip "{names[clip]}" lasts {length:,.0f} s, and the limit is '
                f"{MAX_CLIP_SECONDS}; export each action as a clip of its own"
            )
    mesh = AnimatedMesh(file)
    if lost := [it.removeprefix("a texture: ") for it in file.companions.left_out if "texture" in it]:
        raise BadInput(f"{file.path}: a texture cannot be used: {lost[0]}")
    materials, pictures, material_of = gather_materials(mesh.finishes, file.path)
    vertices = np.zeros(len(mesh.parts), VERTEX)
    vertices["material"], vertices["color"] = material_of[mesh.parts], np.rint(255 * mesh.colors)
    vertices["uv"] = np.nan_to_num(mesh.uvs).clip(-1e6, 1e6)
    sources, vertices, levels = _thinned(mesh, vertices, _probes(mesh, matched, file), file.path)

    wanted = {clip: min(length * FRAME_RATE, MOST_FRAMES) for clip, length in seconds.items()}
    share = min(MOST_PLACES / len(sources) / max(sum(wanted.values()), 1), 1)
    counts = {clip: max(round(share * it) + 1, FEWEST_FRAMES) if it else 1 for clip, it in wanted.items()}
    played = {clip: _posed(mesh, clip, np.linspace(0, 1, n), sources, file) for clip, n in counts.items()}
    still = _standing(played, matched, _posed(mesh, None, np.zeros(1), sources, file))
    gaits = [matched[pose] for pose in GAITS if pose in matched]
    still, played = _settled(still, played, gaits, vertices["point"][levels[0]], turn)
    strides = {clip: footfall.stride(played[clip]) for clip in gaits}
    played |= {clip: footfall.in_place(played[clip]) for clip in gaits}

    reach = FARTHEST * np.ptp(still, axis=0).max()
    frames = np.concatenate([still[None], *played.values()]).clip(-reach, reach)
    unit = float(np.abs(frames).max() / 32767)
    first = dict(zip(played, (1 + np.cumsum([0, *counts.values()])).tolist(), strict=False))
    clips = tuple(
        Clip(
            pose=pose,
            name=names[clip] or str(clip),
            first=first[clip],
            last=first[clip] + counts[clip] - 1,
            seconds=seconds[clip],
            stride=strides.get(clip, 0.0),
        )
        for pose, clip in matched.items()
    )
    return Rig(
        points=len(sources),
        unit=unit,
        frames=np.rint(frames / unit).astype("<i2").tobytes(),
        vertices=vertices.tobytes(),
        levels=tuple(faces.astype("<u2").tobytes() for faces in levels),
        materials=materials,
        pictures=pictures,
        clips=clips,
        unused=tuple(name or str(clip) for clip, name in enumerate(names) if clip not in played),
        color=mean_color(still, vertices, levels[0], mesh.finishes, material_of),
    )


def _posed(mesh: AnimatedMesh, clip: int | None, shares: Floats, vertices: Ints, file: GltfFile) -> Floats:
    """In our axes. A glTF model faces +Z with its left toward +X, so X is what is mirrored."""
    frames = mesh.posed(clip, shares, vertices) * (-1, 1, 1)
    if not (np.abs(frames) < 1e12).all():
        raise file.damaged("a vertex is not a number, or is endlessly far away")
    return frames


def _probes(mesh: AnimatedMesh, matched: dict[Pose, int], file: GltfFile) -> Floats:
    """Every vertex in a few telling poses, about the origin and at a size of 1."""
    everything = np.arange(len(mesh.parts))
    telling: tuple[Pose, ...] = (*GAITS, "strike", *matched)
    clips = list(dict.fromkeys(matched[pose] for pose in telling if pose in matched))
    poses = [_posed(mesh, matched.get("stand"), np.zeros(1), everything, file)]
    poses += [_posed(mesh, clip, PROBES, everything, file) for clip in clips]
    probes = np.concatenate(poses)
    probes -= probes.mean(axis=1, keepdims=True)
    return probes / max(np.abs(probes).max(), 1e-30)


def _thinned(
    mesh: AnimatedMesh, looks: np.ndarray, probes: Floats, path: Path
) -> tuple[Ints, np.ndarray, list[Ints]]:
    """The mesh's vertices that are kept as points, the rig's vertices, and the faces at each level."""
    # Vertices are one point if they are together in every pose.
    mixed = np.einsum("p,pvi->vi", np.cos(np.arange(len(probes))), probes)
    source, point_of = _distinct(np.rint(np.hstack([probes[0], mixed]) * 1e5).astype(np.int64))
    first, vertex_of = _distinct(np.column_stack([point_of, _distinct(looks)[1]]))
    faces = vertex_of[mesh.faces[:, ::-1]]  # mirroring turns faces inside out
    corners = point_of[first][faces]
    faces = faces[(corners != corners[:, [1, 2, 0]]).all(axis=1)]
    levels = simplified(probes[:3, source], point_of[first], faces, LEVELS) if len(faces) else []
    if not levels or not all(map(len, levels)):
        raise BadInput(f"{path}: its triangles have no area; is it scaled to nothing?")
    every = np.concatenate(levels).reshape(-1, 2)
    kept, vertex = _distinct(every)
    vertices = looks[first[every[kept, 1]]]
    sources, vertices["point"] = np.unique(source[every[kept, 0]], return_inverse=True)
    return sources, vertices, np.split(vertex.reshape(-1, 3), np.cumsum([len(it) for it in levels[:-1]]))


def _distinct(rows: np.ndarray) -> tuple[Ints, Ints]:
    """The first of each kind of row, and each row's kind."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.nbytes // len(rows)}").ravel()
    return np.unique(whole, return_index=True, return_inverse=True)[1:]


def _standing(played: dict[int, Floats], matched: dict[Pose, int], at_rest: Floats) -> Floats:
    """With no clip to stand in, the middle of a stride looks better than a T-pose."""
    if "stand" in matched:
        return played[matched["stand"]][0]
    gait = next((played[matched[pose]] for pose in GAITS if pose in matched), at_rest)
    middles = gait.mean(axis=1, keepdims=True) * (1, 0, 1)
    gait = gait - (middles - middles[0])  # it may travel
    return gait[np.square(gait - gait.mean(axis=0)).sum(axis=(1, 2)).argmin()]


def _settled(
    still: Floats, played: dict[int, Floats], gaits: list[int], faces: Ints, turn: float
) -> tuple[Floats, dict[int, Floats]]:
    """On the ground at 0, at a height of 1, and facing the way that it walks."""
    a, b, c = still[faces].swapaxes(0, 1)
    origin = np.average(
        (a + b + c) / 3, axis=0, weights=np.linalg.norm(np.cross(b - a, c - a), axis=1) + 1e-300
    )
    origin[1], extent = still[:, 1].min(), np.ptp(still, axis=0)
    height = max(extent[1], extent.max() / 100, 1e-30)
    still, played = (still - origin) / height, {clip: (it - origin) / height for clip, it in played.items()}
    if gaits and (way := footfall.travel(played[gaits[0]])) is not None:
        turn -= 90 * round(np.degrees(np.arctan2(*way)) / 90)
    matrix = rotation_matrix((0, turn, 0)).T
    return still @ matrix, {clip: frames @ matrix for clip, frames in played.items()}
