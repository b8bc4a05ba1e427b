#version 150
in vec2 p3d_MultiTexCoord0;
out vec2 place;

void main() {
    place = p3d_MultiTexCoord0;
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}
