"""Gives a glTF primitive its base colour and texture."""

from dataclasses import dataclass, field

import numpy as np

from brodilka.content.meshes.gltf_file import GltfFile, Json, extension
from brodilka.content.meshes.mesh import STONE, Sampler, Wrap, rgb
from brodilka.content.meshes.surfaces import Surface, Texture
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput

WRAPS: dict[int | None, Wrap] = {33071: "clamp", 33648: "mirror"}
NEAREST = 9728


@dataclass
class Materials:
    file: GltfFile
    images: dict[int, Texture | None] = field(default_factory=dict)

    def uv_attribute(self, primitive: Json) -> str:
        _, slot = self._base(primitive)
        return f"TEXCOORD_{_transform(slot).get('texCoord', slot.get('texCoord', 0))}" if slot else ""

    def dress(self, primitive: Json, triangles: Floats, colors: Floats | None, uvs: Floats | None) -> Surface:
        """glTF's colours are linear, and its v runs down the texture."""
        factor, slot = self._base(primitive)
        texture, sampler = None, Sampler()
        if uvs is None:
            uvs = np.zeros((len(triangles), 3, 2))
        else:
            entry = self.file.item("textures", slot["index"])
            texture, sampler = self._texture(entry), self._sampler(entry)
        if factor is None and colors is None and texture is None:
            shown = rgb(STONE)
        else:
            shown = srgb(
                np.array((factor or (1, 1, 1))[:3], float) * (1 if colors is None else colors[..., :3])
            )
        uvs = _transformed(uvs, _transform(slot)) * (1, -1) + (0, 1)
        return Surface(triangles, np.broadcast_to(shown, triangles.shape), uvs, texture, sampler)

    def _base(self, primitive: Json) -> tuple[list[float] | None, Json]:
        """The base colour and the texture slot, under either of glTF's two material models."""
        material = self.file.material(primitive)
        if glossy := extension(material, "KHR_materials_pbrSpecularGlossiness"):
            return glossy.get("diffuseFactor"), glossy.get("diffuseTexture", {})
        metallic = material.get("pbrMetallicRoughness", {})
        return metallic.get("baseColorFactor"), metallic.get("baseColorTexture", {})

    def _sampler(self, texture: Json) -> Sampler:
        sampler = self.file.item("samplers", texture["sampler"]) if "sampler" in texture else {}
        wrap_u, wrap_v = (WRAPS.get(sampler.get(axis), "repeat") for axis in ("wrapS", "wrapT"))
        return Sampler(wrap_u, wrap_v, smooth=sampler.get("magFilter") != NEAREST)

    def _texture(self, texture: Json) -> Texture | None:
        source = texture.get("source", extension(texture, "EXT_texture_webp").get("source"))
        if source is None:
            self.file.companions.leave_out("a texture: KTX2 and other compressed textures are not supported")
            return None
        if source not in self.images:
            self.images[source] = self._image(source)
        return self.images[source]

    def _image(self, source: int) -> Texture | None:
        image, companions = self.file.item("images", source), self.file.companions
        if "bufferView" in image:
            return companions.texture(f"images[{source}]", bytes(self.file.view(image["bufferView"])))
        try:
            return companions.texture(f"images[{source}]", self.file.fetch(image["uri"]))
        except BadInput as error:
            companions.leave_out(f"a texture: {error}")
            return None


def _transform(slot: Json) -> Json:
    return extension(slot, "KHR_texture_transform")


def _transformed(uvs: Floats, transform: Json) -> Floats:
    cos, sin = np.cos(transform.get("rotation", 0)), np.sin(transform.get("rotation", 0))
    scale, offset = transform.get("scale", 1), transform.get("offset", 0)
    return (uvs * scale) @ np.array([[cos, -sin], [sin, cos]]) + offset


def srgb(linear: Floats) -> Floats:
    return np.where(linear > 0.0031308, 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055, 12.92 * linear)
