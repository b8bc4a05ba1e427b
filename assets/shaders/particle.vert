#version 150
// Five texels a particle:  0: place, birth    1: velocity, life    2: first and last radius, gravity, drag
//   3: colour, style    4: floor, luck
#include "lighting.glsl"

const int PUFF = 0, SPARK = 1, CHIP = 2, FLAME = 3, RING = 4, MOTE = 5, BEAD = 6, HOOP = 7, HALO = 8;

uniform samplerBuffer instances;
uniform float clock;
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;

in vec3 p3d_Vertex;
out vec2 corner;
flat out vec4 rim;
flat out vec4 core;
flat out vec3 outline;

// From white heat through yellow, orange and red to soot.
vec3 heat(float age) {
    vec3 color = mix(vec3(1.0, 0.93, 0.55), vec3(1.0, 0.66, 0.1), smoothstep(0.0, 0.3, age));
    color = mix(color, vec3(0.96, 0.27, 0.06), smoothstep(0.25, 0.7, age));
    return mix(color, vec3(0.33, 0.2, 0.22), smoothstep(0.7, 1.0, age));
}

void main() {
    int first = gl_InstanceID * 5;
    vec4 start = texelFetch(instances, first), launch = texelFetch(instances, first + 1);
    vec4 body = texelFetch(instances, first + 2), look = texelFetch(instances, first + 3);
    vec2 extra = texelFetch(instances, first + 4).xy;
    int style = int(look.w);
    bool lies_flat = style == RING || style == HOOP;
    float seconds = clock - start.w, age = seconds / launch.w, luck = extra.y;

    // A chip flies until it meets its floor, and lies there.
    float height = max(start.y - extra.x - body.y / 2.0, 0.0), fall = max(body.z, 0.1);
    if (style == CHIP) seconds = min(seconds, (launch.y + sqrt(launch.y * launch.y + 2.0 * fall * height)) / fall);
    vec3 pull = vec3(0.0, -body.z, 0.0);
    float slowed = exp(-body.w * seconds);
    vec3 at = start.xyz + launch.xyz * (1.0 - slowed) / body.w + pull * seconds * seconds / 2.0;
    at = (p3d_ModelMatrix * vec4(at, 1.0)).xyz;

    float grown = lies_flat || style == PUFF ? 1.0 - (1.0 - age) * (1.0 - age) : age;
    float radius = mix(body.x, body.y, grown) * float(age >= 0.0 && age < 1.0);
    if (!lies_flat && style != SPARK && style < BEAD) radius *= 0.8 + 0.4 * luck;
    if (style == CHIP) radius *= min(6.0 * (1.0 - age), 1.0);
    bool tongue = style == FLAME && body.y < body.x;
    if (tongue) radius *= min(0.3 + 5.0 * age, 1.0);
    corner = p3d_Vertex.xy;
    if (style == CHIP) corner *= vec2(0.8, 0.35 + 0.65 * abs(cos(seconds * 14.0 + 9.0 * luck))) * (1.0 - 0.5 * float(gl_VertexID % 2));
    mat3 viewer = mat3(p3d_ViewMatrixInverse);
    vec3 offset;
    if (lies_flat) {
        // A hoop's luck and floor are the slope of the ground that it lies on.
        offset = vec3(corner.x, style == HOOP ? dot(corner, extra) : 0.0, corner.y);
    } else if (style == BEAD || style == HALO) {
        offset = viewer * vec3(corner, 0.0);
    } else if (style == SPARK) {
        vec2 across = ((launch.xyz * slowed + pull * seconds) * viewer).xy + 0.001;
        vec2 along = normalize(across);
        float streak = 1.0 + length(across) * 0.022 / body.x;
        offset = viewer * vec3(along * corner.x * streak + vec2(-along.y, along.x) * corner.y, 0.0);
    } else {
        float angle = 6.28 * luck + seconds * (luck - 0.5) * (style == CHIP ? 30.0 : 5.0);
        if (tongue) angle = 0.3 * sin(9.0 * seconds + 40.0 * luck);
        offset = viewer * vec3(mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner, 0.0);
        if (tongue) offset.y *= 1.5 + 0.7 * age;
    }

    // What would fill the view fades instead: it would blind the player, and is slow to draw.
    float clear = lies_flat ? 1.0 : smoothstep(1.2, 2.6, distance(at, eye_position()) / max(radius, 0.001));
    vec3 point = at + offset * radius * float(clear > 0.0);
    // Drawn nearer along the line of sight, so that the ground does not cut a straight edge into it.
    float nearer = min(1.5 * radius / distance(at, eye_position()), 0.5);
    if (style == HOOP) nearer = 0.12;
    if (style != CHIP && style != RING) point = mix(point, eye_position(), nearer);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);

    // Opacity is multiplied in beforehand, and what does not hide the scene adds its light to it.
    vec3 sunlit = lit(look.rgb, vec3(0.0, 1.0, 0.0), at + vec3(0.0, 0.2, 0.0));
    float strength = 1.0 - age;
    rim = core = vec4(sunlit, 1.0);
    outline = vec3(0.0, 1.0, 6.0);
    if (style == PUFF) {
        strength *= 0.55 * min(age * 12.0, 1.0);
    } else if (style == CHIP) {
        strength = 1.0;
        rim.rgb *= 0.8;
        outline = vec3(0.0, 2.0, 6.0);
    } else if (style == FLAME) {
        rim = vec4(heat(age), 0.75 + 0.25 * age);
        core = rim + vec4(0.2, 0.42, 0.3, 0.0) * strength;
        strength = 0.92 * (1.0 - smoothstep(0.6, 1.0, age));
        outline = vec3(tongue ? 1.7 : 0.9, 1.0, 3.5);
    } else if (style == BEAD) {
        strength = 1.0;
        rim = vec4(0.8 * look.rgb, 1.0);
        core = vec4(look.rgb + vec3(0.3, 0.35, 0.3), 1.0);
    } else if (style == HALO) {
        rim = vec4(0.09 * look.rgb, 0.0);
        core = vec4(0.2 * look.rgb, 0.01);
        strength = LAMP_SHARE;
        outline = vec3(0.0, 1.0, 1.2);
    } else if (style == HOOP) {
        rim = vec4(look.rgb, 1.0);
        core = vec4(0.0);
        strength = 0.85 * (1.0 - age * age);
        outline = vec3(0.0, 1.0, -max(30.0 * sqrt(radius), 42.0));
    } else if (style == RING) {
        rim = vec4(look.rgb, 0.6);
        core = vec4(0.0);
        outline = vec3(0.0, 1.0, 30.0);
    } else {
        strength = 1.0 - age * age * age;
        rim = vec4(look.rgb, 0.85);
        core = vec4(1.0, 1.0, 1.0, 0.85);
        outline = vec3(style == MOTE ? 5.0 : 0.0, 1.0, 2.5);
    }
    rim *= strength * clear;
    core *= strength * clear;
    corner /= 0.866;  // the circle within the hexagon
}
