#version 150
// Software rendering spends most of a crowd's time here, so all that can be is worked out for each vertex.
#include "lighting.glsl"

const vec3 CREAM = vec3(1.0, 0.97, 0.88);
const float PLAIN_TILE_END = 1.0 / 9.0;

uniform sampler2D patterns;

in vec3 world;  // from the eye
in vec2 uv;
flat in vec4 base;  // colour, glow
flat in vec4 mark;  // colour, gloss
flat in vec4 veil;  // light added by an aura and the haze, and how much of the surface shows through
flat in vec4 sun;   // halfway between the sun and the eye, and how sunny it is
#ifdef LIGHT_GRID
flat in vec4 grid;
#endif
out vec4 color;

void main() {
    vec3 normal = normalize(cross(dFdy(world), dFdx(world)));
    vec3 paint = base.rgb;
    vec2 uv_across = dFdx(uv), uv_up = dFdy(uv);  // undefined inside the branch, where a mipmap is chosen
    if (uv.x > PLAIN_TILE_END) {
        vec2 cover = textureGrad(patterns, uv, uv_across, uv_up).rg;
        paint = mix(mix(paint, mark.rgb, cover.r), CREAM, cover.g);
    }
    float facing = dot(normal, sun.xyz), shine = max(8.0 * facing - 7.0, 0.0);
    vec3 light = ambient(normal, grid) + sun_light(normal) * sun.w + 0.08;
    color = vec4((paint * mix(light, vec3(1.1), base.a) + shine * shine * shine * mark.a) * veil.a + veil.rgb, 1.0);
}
