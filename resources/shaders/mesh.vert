layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 weights;  // the bones' mixed colours, and the chosen bone's share

uniform mat4 toClip, toEye;

out vec3 eyeNormal;
#ifdef TEXTURED
out vec3 eyePlace;
out vec2 mapPlace;
out vec4 vertexColour;
#endif
#if defined(WEIGHTS) || defined(ALL_WEIGHTS)
out vec4 paint;
#endif

void main() {
    gl_Position = toClip * vec4(position, 1.0);
    eyeNormal = mat3(toEye) * normal;
#ifdef TEXTURED
    eyePlace = (toEye * vec4(position, 1.0)).xyz;
    mapPlace = uv;
    vertexColour = colour;
#endif
#if defined(WEIGHTS) || defined(ALL_WEIGHTS)
    paint = weights;
#endif
}
