// Every look of the mesh. The lights ride with the eye, so no side is ever dark, and the lens is long enough for all
// lines of sight to count as -z.
const vec3 keyLight = vec3(-0.48, 0.60, 0.64), fillLight = vec3(0.80, -0.10, 0.59), rimLight = vec3(0.66, 0.46, -0.59);
const vec3 keyHalfway = vec3(-0.265, 0.331, 0.906);

in vec3 eyeNormal;
out vec4 result;

vec3 facingNormal() {
    vec3 normal = eyeNormal * inversesqrt(dot(eyeNormal, eyeNormal) + 1e-12);
    return gl_FrontFacing ? normal : -normal;
}

// Linear. What faces the viewer gets about 1, and so shows its own colour.
vec3 lightOn(vec3 normal) {
    return mix(vec3(0.10, 0.095, 0.09), vec3(0.25, 0.26, 0.29), 0.5 + 0.5 * normal.y) +
           vec3(0.95, 0.92, 0.87) * max(0.9 * dot(normal, keyLight) + 0.1, 0.0) +
           vec3(0.18, 0.20, 0.24) * max(dot(normal, fillLight), 0.0) +
           vec3(0.60, 0.64, 0.72) * max(dot(normal, rimLight), 0.0);
}

// For looks whose colours are sRGB already: a square root is near enough to its curve.
vec3 shaded(vec3 colour, float gloss) {
    vec3 normal = facingNormal();
    float shine = max(dot(normal, keyHalfway), 0.0);
    shine *= shine;
    shine *= shine;
    shine *= shine;
    shine *= shine;
    return sqrt(colour * colour * lightOn(normal) + gloss * shine * shine);
}

#ifdef TEXTURED
uniform vec4 baseColour;
uniform vec3 glow;
uniform float metallic, roughness, alphaCutoff;
uniform sampler2D colourMap, normalMap, metalMap, occlusionMap, glowMap;

in vec3 eyePlace;
in vec2 mapPlace;
in vec4 vertexColour;

vec3 toSrgb(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

// Rounds highlights off without changing their hue.
vec3 softened(vec3 colour) {
    const float knee = 0.8;
    float peak = max(max(colour.r, colour.g), max(colour.b, knee)), over = peak - knee;
    return colour * (knee + (1.0 - knee) * over / (over + 1.0 - knee)) / peak;
}

vec3 bumped(vec3 normal) {
    vec3 placeX = dFdx(eyePlace), placeY = dFdy(eyePlace);
    vec2 mapX = dFdx(mapPlace), mapY = dFdy(mapPlace);
    float hand = sign(mapX.x * mapY.y - mapY.x * mapX.y);
    vec3 right = hand * (placeX * mapY.y - placeY * mapX.y), up = hand * (placeX * mapY.x - placeY * mapX.x);
    right -= normal * dot(normal, right);
    up -= normal * dot(normal, up);
    vec3 bump = 2.0 * texture(normalMap, mapPlace).xyz - 1.0;
    return normalize(bump.x * right * inversesqrt(dot(right, right) + 1e-36) +
                     bump.y * up * inversesqrt(dot(up, up) + 1e-36) + max(bump.z, 0.01) * normal);
}

vec3 lit(vec3 colour) {
    vec3 normal = facingNormal(), shining = glow;
    float metal = metallic, rough = roughness;
#ifdef NORMAL_MAP
    normal = bumped(normal);
#endif
#ifdef METAL_MAP
    vec4 finish = texture(metalMap, mapPlace);
    rough *= finish.g;
    metal *= finish.b;
#endif
#ifdef GLOW_MAP
    shining *= texture(glowMap, mapPlace).rgb;
#endif
    vec3 light = lightOn(normal), mirrored = reflect(vec3(0.0, 0.0, -1.0), normal);
    vec3 room = mix(lightOn(mirrored) + 0.3 * smoothstep(-0.1, 0.2, mirrored.y), light, rough);
    float spread = max(rough * rough, 0.04), toward = max(dot(normal, keyHalfway), 0.0);
    float lobe = spread / (toward * toward * (spread * spread - 1.0) + 1.0);  // GGX
    float grazing = 1.0 - clamp(normal.z, 0.0, 1.0);
    grazing *= grazing;
    vec3 reflectance = mix(mix(vec3(0.04), colour, metal), vec3(1.0), 0.5 * grazing * grazing * (1.0 - rough));
    vec3 total = colour * (1.0 - metal) * light +
                 reflectance * (room * mix(0.4, 0.85, metal) + 0.25 * lobe * lobe * max(dot(normal, keyLight), 0.0));
#ifdef OCCLUSION_MAP
    total *= mix(0.3, 1.0, texture(occlusionMap, mapPlace).r);
#endif
    return softened(total + shining);
}

void main() {
    vec4 colour = baseColour * vertexColour;
#ifdef COLOUR_MAP
    colour *= texture(colourMap, mapPlace);
#endif
#ifndef UNLIT
    colour.rgb = lit(colour.rgb);
#endif
#ifdef MASK
    colour.a = clamp((colour.a - alphaCutoff) / max(fwidth(colour.a), 1e-4) + 0.5, 0.0, 1.0);  // an edge of one pixel
#endif
    const float solid = 0.99;
#ifdef SOLID_PASS
    if (colour.a < solid) discard;
#endif
#ifdef SHEER_PASS
    if (colour.a >= solid || colour.a <= 0.0) discard;
#else
    colour.a = 1.0;
#endif
    result = vec4(toSrgb(colour.rgb), colour.a);
}

#elif defined(WEIGHTS)
uniform vec3 ramp[5];
in vec4 paint;

void main() {
    vec4 steps = clamp(4.0 * paint.a - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    vec3 colour = mix(mix(mix(mix(ramp[0], ramp[1], steps.x), ramp[2], steps.y), ramp[3], steps.z), ramp[4], steps.w);
    result = vec4(shaded(colour, 0.04), 1.0);
}

#elif defined(ALL_WEIGHTS)
in vec4 paint;

void main() {
    result = vec4(shaded(paint.rgb, 0.04), 1.0);
}

#else
uniform vec4 plainColour;

void main() {
#if defined(LINES)
    result = plainColour;
#elif defined(X_RAY)
    float edge = 1.0 - abs(facingNormal().z);
    result = vec4(plainColour.rgb, plainColour.a * (0.14 + edge * edge));
#else
    result = vec4(shaded(plainColour.rgb, 0.07), 1.0);
#endif
}
#endif
