#version 150
#include "lighting.glsl"
uniform mat4 p3d_ModelViewProjectionMatrix;
in vec4 p3d_Vertex;
in float depth;
out vec3 position;
out vec3 light;
out float metres_deep;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    position = p3d_Vertex.xyz;
    // Its colours are those of a sunny day.
    vec3 up = vec3(0.0, 1.0, 0.0), around = ambient(up, grid_light(off_surface(position, up)));
    light = (around + SUN_COLOR) / vec3(1.12, 1.09, 1.07) * mix(vec3(0.76, 0.82, 0.92), vec3(1.0), sunlight(position));
    metres_deep = depth;
}
