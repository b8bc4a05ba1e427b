#version 150
// A distant creature, as a card that faces the viewer. It still jumps, and shows its wings.
#include "lighting.glsl"
#include "crowd.glsl"

const int STATE_TEXEL = 4, WING_TEXEL = 10;
const int CARD_TEXEL = 13;  // its last two: which row of impostors, from 1, and half of the card's side
const float VIEWS = 12.0;

uniform sampler2D impostors;

in vec3 p3d_Vertex;  // a corner, and which quad
out vec2 corner;
flat out vec4 tile;  // of a glTF creature in `impostors`: its middle, and half of its size
flat out vec3 top;
flat out vec3 under;
flat out vec3 wing;
flat out vec4 shape;

void main() {
    float index = spans.y + float(gl_InstanceID) * spans.w + p3d_Vertex.z;
    int row = int(texelFetch(order, int(min(index, spans.z - 1.0))).r);
    vec4 coat = texelFetch(specks, row * 2), wings = texelFetch(specks, row * 2 + 1);
    vec4 acting = texelFetch(now, row * 4 + 3);
    int pose = int(acting.x) * POSE_TEXELS;
    float life = texelFetch(poses, pose + STATE_TEXEL).z;
    float open = texelFetch(poses, pose + WING_TEXEL).y * float(wings.rgb != coat.rgb);
    float size = texelFetch(now, row * 4 + 2).z * float(index < spans.z);
    float height = mix(min(wings.a, coat.a), wings.a, life);
    vec2 half_size = vec2(coat.a * 1.5, max(height / 2.0, 0.7 * coat.a)) * size * (1.0 + 0.5 * open);
    float centre = half_size.y;
    vec2 card = texelFetch(poses, pose + CARD_TEXEL).zw;
    if (card.x > 0.0) {
        half_size = card.y * size * vec2(1.0, 0.5 + 0.5 * life);
        centre = wings.a * size * (0.25 + 0.25 * life);
    }

    vec4 where = place(row);
    vec3 middle = where.xyz + vec3(0.0, centre + 0.5 * hop(acting.z) * size, 0.0);
    middle = (p3d_ModelMatrix * vec4(middle, 1.0)).xyz;
    corner = p3d_Vertex.xy;
    mat3 viewer = mat3(p3d_ViewMatrixInverse);
    gl_Position = p3d_ViewProjectionMatrix * vec4(middle + viewer * vec3(corner * half_size, 0.0), 1.0);

    vec3 up = vec3(0.0, 1.0, 0.0), around = ambient(up, grid_light(off_surface(middle, up)));
    vec3 light = around + 0.8 * sun_light(up) * sunlight(middle + 0.3 * up);
    vec3 dimmed = min(around / vec3(0.6, 0.7, 0.9), 1.0);  // for what is painted as it looks by day
    top = hazed(mix(vec3(dot(coat.rgb, vec3(0.27))), coat.rgb, 0.45 + 0.55 * life) * light, middle);
    top *= 1.0 - 0.17 * open;  // a raised shell has its back to the sky
    under = hazed(mix(coat.rgb * 0.12 + vec3(0.13, 0.1, 0.18), vec3(1.0, 0.58, 0.18), open) * dimmed, middle);
    wing = hazed(wings.rgb * dimmed, middle);
    vec2 ahead = spin(vec2(0.0, 1.0), radians(where.w)) * float(height < 2.0 * coat.a);
    vec2 away = normalize((middle - eye_position()).xz + 1e-4);
    float slant = 0.45 + 0.3 * sin(clock.z * 70.0 + float(row));
    shape = vec4(open, slant, dot(ahead, vec2(away.y, -away.x)), -dot(ahead, away) * life);

    tile = vec4(0.0);
    if (card.x > 0.0) {
        float view = mod(round((radians(where.w) - atan(away.x, away.y)) * VIEWS / (2.0 * PI)), VIEWS);
        vec2 tiles = vec2(VIEWS, VIEWS * float(textureSize(impostors, 0).y) / float(textureSize(impostors, 0).x));
        tile = vec4(vec2(view + 0.5, card.x - 0.5) / tiles, 0.5 / tiles);
        top = light * (0.7 + 0.4 * life) * (1.0 - haze(middle));
        under = HAZE_COLOR * haze(middle);
    }
}
