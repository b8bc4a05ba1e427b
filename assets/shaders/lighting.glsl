// The palette of light. Positions and normals are in world space, and every function works in either
// stage: lighting whole vertices is much cheaper in software rendering.
uniform mat4 p3d_ViewMatrixInverse;
uniform vec3 toward_sun;
uniform float haze_distance;
uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix;

uniform vec4 palette[7];
#ifdef LIGHT_GRID
uniform sampler3D light_grid;
uniform vec4 grid_low;  // its corner, and the side of a cube
uniform vec3 grid_scale;
// Four lights that creatures carry: each one's x, then y, z, and 1 over its reach squared. A loop is slow in software.
uniform vec4 glows[4];
#endif

#define SUN_COLOR palette[0].rgb
#define SKY_LIGHT palette[1].rgb
#define GROUND_LIGHT palette[2].rgb
#define HAZE_COLOR palette[3].rgb
#define ZENITH palette[4].rgb
#define FAR_TINT palette[5].rgb
#define LAMP_SHARE palette[6].x
#define SKY_FOG palette[6].y

const vec3 INDOORS = vec3(0.13, 0.14, 0.23);  // enough to find the way by

vec3 eye_position() {
    return p3d_ViewMatrixInverse[3].xyz;
}

// The normal of whichever side of a surface is seen.
vec3 facing_eye(vec3 normal, vec3 position) {
    return dot(normal, eye_position() - position) < 0.0 ? -normal : normal;
}

// 1 in the sun and 0 in the scenery's shadow.
float sunlight(vec3 position) {
    return textureLod(shadow_map, (shadow_matrix * vec4(position, 1.0)).xyz, 0.0);
}

vec3 sky_light(vec3 normal) {
    // A little brighter on one side, so that corners show in the shade too.
    return mix(GROUND_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.y) * (1.0 + dot(normal.xz, vec2(0.06, -0.05)));
}

vec3 sun_light(vec3 normal) {
    return SUN_COLOR * clamp(dot(normal, toward_sun) * 1.25, 0.0, 1.0);
}

#ifdef LIGHT_GRID
const vec3 GLOW_COLOR = vec3(0.78, 0.72, 0.42);

// As in sim/logic/glow.py, it ends at its reach, and walls do not stop it.
float glow(vec3 position) {
    vec4 x = glows[0] - position.x, y = glows[1] - position.y, z = glows[2] - position.z;
    vec4 gaps = (x * x + y * y + z * z) * glows[3];
    float nearest = min(min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)), 1.0);
    return (1.0 - nearest) * (1.0 - 0.55 * nearest);
}

// The lamps' light at a point, and how much of the sky's reaches it.
vec4 grid_light(vec3 position) {
    vec4 cube = textureLod(light_grid, (position - grid_low.xyz) * grid_scale, 0.0);
    cube.rgb = max(cube.rgb, GLOW_COLOR * glow(position));
    cube.a *= cube.a;  // so that less of it seeps through thin walls
    return vec4(cube.rgb * mix(1.0, LAMP_SHARE, cube.a), cube.a);
}

// Where to ask for a surface's light: far enough out that no cube behind it is mixed in.
vec3 off_surface(vec3 position, vec3 normal) {
    return position + normal * grid_low.w * 1.1;
}

// All but the sun's, for a given `grid_light`.
vec3 ambient(vec3 normal, vec4 grid) {
    float form = 1.0 + dot(normal, vec3(0.1, 0.08, -0.07));
    return mix(INDOORS * form, sky_light(normal), grid.a) * (1.0 - 0.6 * grid.r) + grid.rgb * form;
}
#else
#define grid_light(position) vec4(0.0, 0.0, 0.0, 1.0)
#define ambient(normal, grid) sky_light(normal)
#endif

// How much of a thing the air hides, 0..1.
float haze(vec3 position) {
    vec3 away = position - eye_position();
    float far = dot(away, away);
    return far / (far + haze_distance * haze_distance);
}

vec3 hazed(vec3 color, vec3 position) {
    return mix(color, HAZE_COLOR, haze(position));
}

// A surface's final colour: sky, lamps, sun, shadow and haze.
vec3 lit(vec3 color, vec3 normal, vec3 position) {
    vec3 around = ambient(normal, grid_light(off_surface(position, normal)));
    return hazed(color * (around + sun_light(normal) * sunlight(position + 0.2 * normal + 0.1 * toward_sun)), position);
}
