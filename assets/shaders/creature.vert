#version 150
#include "lighting.glsl"
#include "creature_paint.glsl"
#include "crowd.glsl"
#include "creature_body.glsl"

in vec3 p3d_Vertex;
in vec2 pattern_at;
in vec4 paint;  // colour, glow
in vec4 marks;  // colour, gloss
in vec4 joint;  // place, role
in vec3 limb;   // side, phase in the stride, 0 at the joint to 1 at the tip
in vec4 neck;   // place, batch

void main() {
    read_creature(int(neck.w));
    int role = int(joint.w);
    vec4 head = posed(4 + HEAD), own = posed(4 + role);
    float side = limb.x, reach = limb.z, cycle = fract(phase + limb.y);

    // Each role moves about its own joint.
    vec3 point = p3d_Vertex - joint.xyz, angles = vec3(0.0), stride = vec3(0.0);
    float rate = role == WING || role == SHELL ? 70.0 : role == JAW ? 13.0 : 3.5;
    float wave = sin(time * rate + (role == ANTENNA ? 1.3 * side - 1.5 * reach : 0.0)) * life;
    float planted = 0.0;
    if (role == LEG) {
        // A planted foot moves back as fast as the ground does; then it lifts and swings forward.
        float swing = max(2.0 * cycle - 1.0, 0.0), raised = 4.0 * swing * (1.0 - swing);
        float ahead = cycle < 0.5 ? 1.0 - 4.0 * cycle : 2.0 * smoothstep(0.0, 1.0, swing) - 1.0;
        stride = vec3(0.0, raised * legs.z * moving, ahead * legs.y * vigour / 4.0) * reach;
        stride.z += raised * legs.z * moving * 2.5 * reach * (1.0 - reach);
        float pawing = own.x * (joint.z > 0.05 || state.y < 0.5 ? 1.0 : 0.0);
        angles.x = pawing * (0.45 * sin(time * 17.0 + 2.0 * PI * limb.y) - 0.3) - footing.w * sign(joint.z) * 0.5;
        point *= 1.0 - own.y * reach * vec3(1.5, 0.3, 1.0);
        planted = state.y * (1.0 - pawing) * (1.0 - aloft) * reach;
    } else if (role == EYE) {
        float blink = fract(time * 0.27) < 0.035 ? 0.15 : 1.0;
        point *= vec3(max(own.x, 1.0), own.x * blink, max(own.x, 1.0));
    } else if (role == WING) {
        point *= own.y;
        angles.z = side * own.w * wave;
    } else if (role > EYE) {
        angles = own.xyz * vec3(1.0, side, side) + own.w * wave * vec3(role == TAIL ? 0.3 : 1.0, side, 0.0);
        if (role == TAIL) angles.y += own.w * wave;
        if (role == JAW && side != 0.0) angles.x = 0.0;  // pincers open sideways
        if (role == ARM) angles.x -= gait.y * min(vigour, 1.2) * cos(2.0 * PI * cycle);
        if (role == ANTENNA || role == TAIL) angles.x += 0.2 * (bounce - 0.6 * moving);
    }
    point = turned(point, angles) + joint.xyz;
    if (role >= HEAD && role <= ANTENNA) {
        float idle = 0.16 * sin(time * 0.9) * life * (1.0 - moving);
        vec3 turn = vec3(head.x + head.w * sin(time * 7.0) * life, (radians(look) + idle) * head.y, head.z);
        point = turned(point - neck.xyz, turn) + neck.xyz;
    }

    point = leaning(point, planted) + stride;
    float piece = (role >= HEAD && role <= ANTENNA ? 1.0 : joint.w + 3.0 * side + 9.0 * joint.z) + luck;
    point.xz += state.w * spin(vec2(0.0, 1.2), 40.0 * piece);
    point.y += 2.0 * state.w * (1.0 - settled) * (1.5 + fract(piece));

    uv = pattern_at;
    float drained = 0.55 * (1.0 - life);
    base = vec4(mix(paint.rgb * own_tone(), vec3(dot(paint.rgb, vec3(0.27))), drained), paint.a * life);
    mark = vec4(mix(marks.rgb, vec3(dot(marks.rgb, vec3(0.27))), drained), marks.a * life);
    show(in_world(point, planted), role == EYE);
}
