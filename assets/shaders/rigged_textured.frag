#version 150
#include "rigged.glsl"
uniform sampler2D p3d_Texture0;

void main() {
    vec4 texel = texture(p3d_Texture0, uv);
    color = shaded(tint * texel.rgb);
    if (texel.a < 0.5) discard;
}
