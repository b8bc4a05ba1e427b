#version 150
// Flames overlap many times, so this stage does very little.

in vec2 corner;
flat in vec4 rim;
flat in vec4 core;
flat in vec3 outline;  // how far it is pinched into a star, where it ends, and how sharply
out vec4 color;

void main() {
    float out_by = dot(corner, corner) + outline.x * abs(corner.x * corner.y);
    float toward_rim = clamp(out_by * 2.2, 0.0, 1.0);
    if (core.a == 0.0) toward_rim = clamp(out_by * 3.0 - 1.8, 0.0, 1.0);  // a ring
    float inside = (outline.y - out_by) * abs(outline.z);
    if (outline.z < 0.0) toward_rim = clamp(7.0 - inside, 0.0, 1.0);  // a hoop, which is thinner
    color = mix(core, rim, toward_rim) * clamp(inside, 0.0, 1.0);
}
