#version 150
#include "lighting.glsl"
#include "wind.glsl"
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform float shadow_texel;  // metres
in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec3 p3d_Color;
in vec3 surface;  // u, v, and how far it sways in metres
#ifdef LIGHT_GRID
out vec3 facing;
#endif
out vec3 shaded;  // with a grid, its paint alone
out vec3 sunny;
out vec3 position;
out vec3 in_shadow_map;
out vec2 uv;

void main() {
    position = p3d_Vertex.xyz;
    vec3 normal = facing_eye(p3d_Normal, position);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position + wind(position) * surface.z, 1.0);
#ifdef LIGHT_GRID
    shaded = p3d_Color;
    facing = normal;
#else
    shaded = p3d_Color * sky_light(normal);
#endif
    sunny = p3d_Color * sun_light(normal);
    in_shadow_map = (shadow_matrix * vec4(position + (normal * 1.5 + toward_sun) * shadow_texel, 1.0)).xyz;
    uv = surface.xy;
}
