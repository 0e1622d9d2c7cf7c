// One triangle that covers the view, as far away as can be.
uniform mat3 toPlane;  // from clip space to the grid's plane, in m

out vec3 onPlane;
out vec2 onScreen;

void main() {
    onScreen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    onPlane = toPlane * vec3(onScreen, 1.0);
    gl_Position = vec4(onScreen, 1.0, 1.0);
}
