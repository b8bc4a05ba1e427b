#include "lighting.glsl"

in vec3 world;  // from the eye
in vec2 uv;
in vec3 tint;
flat in vec4 base;  // how drained of colour it is, first, and its glow, last
flat in vec4 veil;  // as in creature.frag
flat in vec4 sun;
#ifdef LIGHT_GRID
flat in vec4 grid;
#endif
out vec4 color;

vec4 shaded(vec3 paint) {
    vec3 normal = normalize(cross(dFdy(world), dFdx(world)));
    vec3 light = ambient(normal, grid) + sun_light(normal) * sun.w + 0.08;
    paint = mix(paint, vec3(dot(paint, vec3(0.27))), base.r);
    return vec4(paint * mix(light, vec3(1.1), base.a) * veil.a + veil.rgb, 1.0);
}
