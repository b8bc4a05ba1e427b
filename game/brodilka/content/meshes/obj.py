"""Reads Wavefront OBJ.

trimesh silently gets faces wrong: it counts negative indices from the end of the file, cuts concave faces
as fans, and skips lines that are indented or cut short.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from brodilka.content.meshes.mesh import STONE, rgb
from brodilka.content.meshes.mtl import Library, name_in, text_of
from brodilka.content.meshes.polygons import MAX_POLYGON_CORNERS, are_convex, triangulate
from brodilka.content.meshes.surfaces import Companions, Surface, readable, require_triangle_limit
from brodilka.core.arrays import Ints
from brodilka.core.errors import BadInput

NO_COLOR = (-1.0, -1.0, -1.0)


def read_obj(data: bytes, companions: Companions) -> list[Surface]:
    require_triangle_limit(data.count(b"\nf "), companions.path)
    drawing = _Drawing(text_of(data), companions.path)
    library = Library(drawing.libraries, companions)
    brightest = 255 if drawing.vertices[:, 3:].max(initial=0) > 1.5 else 1
    surfaces = []
    for (name, size), faces in drawing.faces.items():
        material, corners = library.find(name), drawing.cut(np.reshape(faces, (-1, size, 2)))
        vertices = drawing.vertices[corners[..., 0] - 1]
        uvs = drawing.uvs[corners[..., 1]] * material.scale + material.offset
        texture = material.texture(companions) if corners[..., 1].any() else None
        # Exporters leave any grey in Kd beside a texture.
        color = np.ones(3) if texture is not None else material.color or rgb(STONE)
        colors = np.where(vertices[..., 3:] < 0, color, vertices[..., 3:] / brightest)
        surfaces.append(Surface(vertices[..., :3], colors, uvs, texture, material.sampler))
    return surfaces


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with its line's number. A backslash carries one on to the next line."""
    carried = ""
    for number, line in enumerate(text.splitlines(), 1):
        if line.endswith("\\") and "#" not in line:
            carried += line[:-1] + " "
        else:
            yield number, carried + line
            carried = ""


def libraries_in(line: str) -> list[str]:
    return re.findall(r'(?i)[^\s"].*?\.mtl(?=["\s]|$)', line.strip()[6:2000])


class _Drawing:
    """The statements of an OBJ file that matter, checked line by line."""

    def __init__(self, text: str, path: Path) -> None:
        if "\0" in text:
            raise BadInput(f"{path}: is not an OBJ in UTF-8 text; export it again, or save it as UTF-8")
        self.libraries: list[str] = []
        # By material and number of corners: each corner's vertex, then its uv, both counted from 1.
        self.faces: dict[tuple[str, int], list[int]] = defaultdict(list)
        vertices: list[float] = []
        uvs = [0.0, 0.0]  # for corners that have none
        material = ""
        for number, line in statements(text):
            keyword, *words = line.partition("#")[0].lower().split() or [""]
            try:
                if keyword == "v":
                    x, y, z, *rest = map(float, words)
                    vertices += x, y, z, *(rest[:3] if len(rest) > 2 else NO_COLOR)
                elif keyword == "vt":
                    uvs += [*map(float, words), 0, 0][:2]
                elif keyword == "f":
                    self.faces[material, len(words)] += _face(words, len(vertices) // 6, len(uvs) // 2 - 1)
                elif keyword == "usemtl":
                    material = name_in(line)
                elif keyword == "mtllib":
                    self.libraries += libraries_in(line)
            except (ValueError, IndexError) as error:
                cause = error if isinstance(error, IndexError) else "numbers are missing or misspelled"
                raise BadInput(
                    f'{path}: line {number}: {cause} in "{readable(line).strip()[:60]}"'
                ) from error
        triangles = sum(len(faces) // (2 * size) * (size - 2) for (_, size), faces in self.faces.items())
        require_triangle_limit(triangles, path)
        self.vertices, self.uvs = np.reshape(vertices, (-1, 6)), np.reshape(uvs, (-1, 2))

    def cut(self, polygons: Ints) -> Ints:
        """(n, corners, 2) faces as (m, 3, 2) triangles."""
        size = polygons.shape[1]
        cut = polygons[:, [(0, corner, corner + 1) for corner in range(1, size - 1)]]
        if size > 3:
            outlines = self.vertices[polygons[..., 0] - 1, :3]
            for concave in np.flatnonzero(~are_convex(outlines)):
                cut[concave] = polygons[concave][triangulate(outlines[concave])]
        return cut.reshape(-1, 3, 2)


def _face(words: list[str], vertex_count: int, uv_count: int) -> list[int]:
    if not 3 <= len(words) <= MAX_POLYGON_CORNERS:
        raise IndexError(f"a face needs 3 to {MAX_POLYGON_CORNERS} corners")
    face: list[int] = []
    for word in words:
        first, _, rest = word.partition("/")
        vertex, uv = int(first), int(rest.partition("/")[0] or 0)
        vertex += vertex_count + 1 if vertex < 0 else 0
        uv += uv_count + 1 if uv < 0 else 0
        if not 0 < vertex <= vertex_count:
            raise IndexError(f"there is no vertex {first}")
        face += vertex, uv if 0 < uv <= uv_count else 0
    return face
