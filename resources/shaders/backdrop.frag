// The backdrop, the grid and the shadow. Colours are sRGB.
uniform vec3 middleColour, rimColour, lineColour;
uniform vec3 axisColours[2];
uniform float cell;          // m between the fine lines
uniform float fineStrength;  // they fade as they crowd, until the next ten take their place
uniform float lineWidth;     // px
uniform vec3 fade;           // the middle of the grid, and one over its radius
uniform vec3 shadowPlace;    // the corner of the shadow's square, and one over its side
uniform float shadowStrength;
uniform sampler2D shadow;

in vec3 onPlane;
in vec2 onScreen;
out vec4 result;

// How much of this pixel a line covers that is `away` px from it.
vec2 covered(vec2 away) {
    return clamp(0.5 * lineWidth + 0.5 - away, 0.0, 1.0);
}

float lines(vec2 place, vec2 perMetre, float spacing) {
    vec2 apart = perMetre * spacing;
    vec2 cover = covered(abs(fract(place / spacing + 0.5) - 0.5) * apart);
    cover *= clamp(apart / (6.0 * lineWidth) - 0.4, 0.0, 1.0);  // crowded lines would shimmer
    return max(cover.x, cover.y);
}

void main() {
    vec3 colour = mix(middleColour, rimColour, 0.5 * dot(onScreen, onScreen));
#ifdef GRID
    vec2 place = onPlane.xy / max(onPlane.z, 1e-12);
    vec2 across = dFdx(place), down = dFdy(place);
    vec2 perMetre = inversesqrt(across * across + down * down + 1e-20);
    vec2 outward = (place - fade.xy) * fade.z;
    float near = 1.0 - dot(outward, outward);
    if (onPlane.z > 0.0 && near > 0.0) {
        near *= near;
        float grid = max(fineStrength * lines(place, perMetre, cell), lines(place, perMetre, 10.0 * cell));
        vec2 axes = 0.6 * near * covered(abs(place) * perMetre);
        colour = mix(colour, lineColour, 0.17 * near * grid);
        colour = mix(mix(colour, axisColours[0], axes.y), axisColours[1], axes.x);
        colour *= 1.0 - shadowStrength * textureLod(shadow, (place - shadowPlace.xy) * shadowPlace.z, 0.0).r;
    }
#endif
    // Less than a level of noise hides the bands of so shallow a gradient.
    float noise = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(colour + noise * (0.9 / 255.0), 1.0);
}
