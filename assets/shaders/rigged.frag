#version 150
#include "rigged.glsl"

void main() {
    color = shaded(tint);
}
