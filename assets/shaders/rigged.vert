#version 150
// A glTF creature. Every frame of its clips is baked, so a vertex only looks up where it is.
#include "lighting.glsl"
#include "creature_paint.glsl"
#include "crowd.glsl"
#include "creature_body.glsl"

// Two texels of a pose name its clips:  where it is: first frame, last frame, ticks, whether it loops
//   and on the move: first frame, last frame, whether it has one, how far it nods
const int STILL = 5, MOVING = 6;

uniform samplerBuffer frames;

in vec3 p3d_Vertex;  // its point, the points in a frame, and its batch
in vec2 picture_at;
in vec4 paint;  // colour, glow
out vec3 tint;

vec3 baked(vec2 span, float along) {
    float frame = mix(span.x, span.y, along);
    int points = int(p3d_Vertex.y), at = int(frame) * points + int(p3d_Vertex.x);
    return mix(texelFetch(frames, at).xyz, texelFetch(frames, at + points).xyz, fract(frame));
}

vec3 played(int pose, float ticks) {
    vec4 still = texelFetch(poses, pose + STILL), stepping = texelFetch(poses, pose + MOVING);
    float along = still.w > 0.0 ? fract(time * TICKS_A_SECOND / still.z) : clamp(ticks / still.z, 0.0, 1.0);
    return mix(baked(still.xy, along), baked(stepping.xy, fract(phase)), stepping.z * min(4.0 * vigour, 1.0));
}

void main() {
    read_creature(int(p3d_Vertex.z));
    vec3 point = played(pose_rows.x, held);
    if (settled < 1.0) point = mix(played(pose_rows.y, 1e6), point, settled);
    lean.x += posed(MOVING).w * sin(time * 7.0);
    float planted = state.y * (1.0 - posed(4 + LEG).x) * (1.0 - aloft) * clamp(1.0 - point.y / hip, 0.0, 1.0);

    uv = picture_at;
    tint = paint.rgb * own_tone();
    base = vec4(0.55 * (1.0 - life), 0.0, 0.0, paint.a * life);
    mark = vec4(0.0);
    show(in_world(leaning(point, planted), planted), false);
}
