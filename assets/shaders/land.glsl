#include "lighting.glsl"
#ifdef LIGHT_GRID
in vec3 facing;
#endif
in vec3 shaded;
in vec3 sunny;
in vec3 position;
in vec3 in_shadow_map;
out vec4 pixel;

vec3 daylight() {
    vec3 light = shaded;
#ifdef LIGHT_GRID
    light *= ambient(facing, grid_light(off_surface(position, facing)));
#endif
    return light + sunny * textureLod(shadow_map, in_shadow_map, 0.0);
}
