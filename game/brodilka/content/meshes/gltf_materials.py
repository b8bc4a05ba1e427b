"""Gives a glTF primitive its base colour and texture."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from trimesh.visual.color import linear_to_srgb

from brodilka.content.meshes.mesh import STONE, rgb
from brodilka.content.meshes.surfaces import Companions, Surface, Texture
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput

Json = dict[str, Any]


@dataclass
class Materials:
    header: Json
    buffers: list[bytes]
    fetch: Callable[[str], bytes]  # the bytes behind a URI
    companions: Companions
    images: dict[int, Texture | None] = field(default_factory=dict)

    def uv_attribute(self, primitive: Json) -> str:
        _, slot = self._base(primitive)
        return f"TEXCOORD_{_transform(slot).get('texCoord', slot.get('texCoord', 0))}" if slot else ""

    def dress(self, primitive: Json, triangles: Floats, colors: Floats | None, uvs: Floats | None) -> Surface:
        """glTF's colours are linear, and its v runs down the texture."""
        factor, slot = self._base(primitive)
        texture = None if uvs is None else self._texture(self.header["textures"][slot["index"]])
        if factor is None and colors is None and texture is None:
            shown = rgb(STONE)
        else:
            shown = linear_to_srgb(
                np.array((factor or (1, 1, 1))[:3], float) * (1 if colors is None else colors[..., :3])
            )
        transform = _transform(slot)
        cos, sin = np.cos(transform.get("rotation", 0)), np.sin(transform.get("rotation", 0))
        uvs = np.zeros((len(triangles), 3, 2)) if uvs is None else uvs
        uvs = (uvs * transform.get("scale", 1)) @ np.array([[cos, -sin], [sin, cos]]) + transform.get(
            "offset", 0
        )
        return Surface(triangles, np.broadcast_to(shown, triangles.shape), uvs * (1, -1) + (0, 1), texture)

    def _base(self, primitive: Json) -> tuple[list[float] | None, Json]:
        """The base colour and the texture slot, under either of glTF's two material models."""
        material = self.header["materials"][primitive["material"]] if "material" in primitive else {}
        if glossy := material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness"):
            return glossy.get("diffuseFactor"), glossy.get("diffuseTexture", {})
        metallic = material.get("pbrMetallicRoughness", {})
        return metallic.get("baseColorFactor"), metallic.get("baseColorTexture", {})

    def _texture(self, texture: Json) -> Texture | None:
        source = texture.get(
            "source", texture.get("extensions", {}).get("EXT_texture_webp", {}).get("source")
        )
        if source is None:
            self.companions.leave_out("a texture: KTX2 and other compressed textures are not supported")
            return None
        if source not in self.images:
            self.images[source] = self._image(source)
        return self.images[source]

    def _image(self, source: int) -> Texture | None:
        image = self.header["images"][source]
        if "bufferView" in image:
            view = self.header["bufferViews"][image["bufferView"]]
            start = view.get("byteOffset", 0)
            data = self.buffers[view["buffer"]][start : start + view["byteLength"]]
            return self.companions.texture(f"images[{source}]", data)
        try:
            return self.companions.texture(f"images[{source}]", self.fetch(image["uri"]))
        except BadInput as error:
            self.companions.leave_out(f"a texture: {error}")
            return None


def _transform(slot: Json) -> Json:
    return slot.get("extensions", {}).get("KHR_texture_transform", {})
