#version 150
// The sun, the moon and the stars, which turn with their node and fade toward the horizon.
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 p3d_ColorScale;
in vec4 p3d_Vertex;
in vec4 p3d_Color;
out vec4 color;

void main() {
    vec4 projected = p3d_ProjectionMatrix * vec4(mat3(p3d_ModelViewMatrix) * p3d_Vertex.xyz, 1.0);
    gl_Position = vec4(projected.xy, projected.w * 0.9999995, projected.w);
    color = p3d_Color * p3d_ColorScale;
    color.a *= smoothstep(-0.03, 0.08, normalize(mat3(p3d_ModelMatrix) * p3d_Vertex.xyz).y);
}
