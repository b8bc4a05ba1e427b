"""Slices off what stands above a height, so that the editor can look into a lower floor."""

from dataclasses import replace

import numpy as np

from brodilka.content.meshes.mesh import Mesh, rgb

CUT_COLOR = rgb("#4a4440")


def cut_below(mesh: Mesh, height: float, *, capped: bool) -> Mesh:
    """`capped` closes each solid's cut with a fan, which suits those that are convex there."""
    if not (above := mesh.triangles[..., 1] > height).any():
        return mesh
    uvs = np.zeros((len(above), 3, 2)) if mesh.uvs is None else mesh.uvs
    corners, count = np.concatenate([mesh.triangles, mesh.colors, uvs], axis=2), above.sum(axis=1)
    crossing = np.flatnonzero(count % 3)
    tip_is_above, solids = count[crossing] == 1, mesh.solids[crossing]
    order = (above[crossing] == tip_is_above[:, None]).argmax(axis=1)[:, None] + np.arange(3)
    tip, left, right = corners[crossing[:, None], order % 3].swapaxes(0, 1)  # the tip is alone on its side
    one, other = (
        tip + (end - tip) * ((height - tip[:, 1]) / (end[:, 1] - tip[:, 1]))[:, None] for end in (left, right)
    )
    pieces = [
        (np.stack(triangle, axis=1)[kept], solids[kept])
        for triangle, kept in (
            ((tip, one, other), ~tip_is_above),
            ((one, left, right), tip_is_above),
            ((one, right, other), tip_is_above),
        )
    ]
    if capped and (closed := solids >= 0).any():
        _, first, owner = np.unique(solids, return_index=True, return_inverse=True)
        cap = np.stack([one[first][owner], one, other], axis=1)
        cap[~tip_is_above] = cap[~tip_is_above, ::-1]
        cap[..., 3:6], cap[..., 6:] = CUT_COLOR, 0
        pieces.append((cap[closed], solids[closed]))
    kept, solids = map(
        np.concatenate, zip((corners[count == 0], mesh.solids[count == 0]), *pieces, strict=True)
    )
    return replace(
        mesh,
        triangles=kept[..., :3],
        colors=kept[..., 3:6],
        solids=solids,
        uvs=None if mesh.uvs is None else kept[..., 6:],
    )
