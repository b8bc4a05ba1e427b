#version 150
#include "lighting.glsl"
uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform float seconds;
in vec4 p3d_Vertex;
in vec3 p3d_Color;
in vec3 air;  // how much haze hides it, how fast it drifts in radians a second, and whether it is clear sky
out vec4 color;

void main() {
    float turn = air.y * seconds;
    vec3 direction = p3d_Vertex.xyz;
    direction.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * direction.xz;
    vec4 projected = p3d_ProjectionMatrix * vec4(mat3(p3d_ViewMatrix) * direction, 1.0);
    gl_Position = vec4(projected.xy, projected.w * 0.9999995, projected.w);  // behind everything
    color = vec4(mix(mix(p3d_Color * FAR_TINT, ZENITH, air.z), HAZE_COLOR, mix(air.x, 1.0, SKY_FOG)), 1.0);
}
