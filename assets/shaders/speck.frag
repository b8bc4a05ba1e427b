#version 150

uniform sampler2D impostors;

in vec2 corner;
flat in vec4 tile;
flat in vec3 top;
flat in vec3 under;
flat in vec3 wing;
flat in vec4 shape;  // how open its wings are, their slant, and how far it faces right and toward the viewer
out vec4 color;

const vec3 EYE_WHITE = vec3(1.0, 0.97, 0.9);

bool inside(vec2 point, vec2 middle, vec2 radii) {
    vec2 from = (point - middle) / radii;
    return dot(from, from) < 1.0;
}

void main() {
    if (tile.z > 0.0) {
        vec4 texel = textureLod(impostors, tile.xy + corner * tile.zw, 0.0);
        if (texel.a < 0.4) discard;
        color = vec4(texel.rgb * top + under, 1.0);
        return;
    }
    bool open = shape.x > 0.0;
    vec2 folded = vec2(abs(corner.x), corner.y);
    vec2 from_head = corner - vec2(0.66 * shape.z, -0.3 - 0.15 * shape.w);
    bool head = !open && inside(from_head, vec2(0.0), vec2(0.3, 0.45));
    bool face = head && shape.w > 0.05;  // otherwise the coat is in front of it
    bool coat = open
        ? inside(vec2(folded.x - 0.25 * corner.y, corner.y), vec2(0.13, 0.25), vec2(0.2, 0.7))
        : inside(corner, vec2(-0.1 * shape.z, -0.3), vec2(0.62, 1.2)) && corner.y > -0.4 && !face;
    float leg = folded.x * (1.0 + 0.45 * corner.y);  // they splay toward the ground
    bool dark = open
        ? inside(corner, vec2(0.0, -0.5), vec2(0.25, 0.33))
        : head || (corner.y < -0.3 && leg < 0.5 && (corner.y > -0.55 || fract(leg * 5.0) > 0.55));
    bool winged = open && inside(vec2(folded.x, corner.y - shape.y * folded.x), vec2(0.5, -0.35), vec2(0.5 * shape.x, 0.32));
    if (!(coat || dark || winged)) discard;

    vec2 from_eye = vec2(abs(from_head.x - 0.1 * shape.z) - 0.15 * shape.w, from_head.y - 0.1);
    bool eye = face && inside(from_eye, vec2(0.0), vec2(0.1, 0.18)) && !inside(from_eye, vec2(0.0, -0.03), vec2(0.05, 0.09));
    float gleam = !open && inside(corner, vec2(-0.2, 0.45), vec2(0.15, 0.2)) ? 0.18 : 0.0;
    float seam = !open && abs(corner.x - shape.z * sign(shape.w) * (0.45 - 0.6 * corner.y)) < 0.04 * abs(shape.w) ? 0.55 : 1.0;
    vec3 coat_color = top * (1.0 + 0.2 * corner.y - 0.15 * corner.x) * seam + gleam;
    color = vec4(coat ? coat_color : eye ? EYE_WHITE : dark ? under : wing, 1.0);
}
