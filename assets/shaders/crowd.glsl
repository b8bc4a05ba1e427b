// Where each creature is. `now` and `before` hold four texels a creature, for the last two ticks:
//   0: x, y, z, heading    1: stride phase, vigour, look, tick of the last change of pose
//   2: slope in x and z, size, airborne    3: pose, last pose, tick startled, tick hurt
uniform samplerBuffer now;
uniform samplerBuffer before;
uniform samplerBuffer order;
uniform samplerBuffer poses;
uniform samplerBuffer specks;
uniform vec3 clock;  // tick, blend, seconds
uniform vec4 spans;  // in `order`: the first row in view, the first speck, the end; and quads an instance
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;

const float PI = 3.14159265;
const int POSE_TEXELS = 14;
const float HOP_TICKS = 13.0, TICKS_A_SECOND = 35.0;

vec4 place(int row) {
    return mix(texelFetch(before, row * 4), texelFetch(now, row * 4), clock.y);
}

float ticks_since(float tick) {
    return clock.x - tick + clock.y;
}

// The arc of a startled jump, 0..1.
float hop(float startled_at) {
    float along = min(ticks_since(startled_at) / HOP_TICKS, 1.0);
    return 4.0 * along * (1.0 - along);
}

vec2 spin(vec2 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * point.x + s * point.y, c * point.y - s * point.x);
}

float dice(float seed) {
    return fract(sin(seed * 12.9898) * 437.585);
}
