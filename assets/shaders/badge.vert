#version 150
// A flat picture over a creature. Its size is in the HUD's points, and shrinks only a little with distance.
uniform samplerBuffer instances;  // place, size
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
in vec4 p3d_Vertex;
in vec4 p3d_Color;
out vec4 color;

const float POINTS_HIGH = 720.0;
const float NEARER = 0.4;  // metres, so that grass and its own antennae do not cut into it

void main() {
    vec4 badge = texelFetch(instances, gl_InstanceID);
    vec3 seen = (p3d_ModelViewMatrix * vec4(badge.xyz, 1.0)).xyz;
    float far = length(seen);
    gl_Position = p3d_ProjectionMatrix * vec4(seen * max(1.0 - NEARER / far, 0.5), 1.0);
    float size = badge.w * mix(1.0, 0.68, smoothstep(3.0, 20.0, far)) * 2.0 / POINTS_HIGH;
    vec2 aspect = vec2(length(p3d_ProjectionMatrix[0].xy) / length(p3d_ProjectionMatrix[1].xy), 1.0);
    gl_Position.xy += p3d_Vertex.xy * aspect * size * gl_Position.w;
    color = p3d_Color;
}
