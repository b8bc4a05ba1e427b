#include "lighting.glsl"
in vec3 paint;
in vec3 facing;
in vec3 sunny;
in vec3 position;
in vec3 in_shadow_map;
out vec4 pixel;

vec3 daylight() {
    vec3 around = ambient(facing, grid_light(off_surface(position, facing)));
    return paint * (around + sunny * textureLod(shadow_map, in_shadow_map, 0.0));
}
