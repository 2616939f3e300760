#version 450

layout(quads, fractional_even_spacing, ccw) in;
layout(location = 0) in vec2 corners[];
layout(location = 0) out vec3 normal;

layout(binding = 0) uniform sampler2D heights;
layout(constant_id = 0) const int LEVELS = 4;
const int LAST_LEVEL = LEVELS - 1;

float height(vec2 place) {
    return textureLod(heights, place, float(LAST_LEVEL)).r;
}

void main() {
    vec2 place = mix(mix(corners[0], corners[1], gl_TessCoord.x), mix(corners[3], corners[2], gl_TessCoord.x), gl_TessCoord.y);
    vec2 texel = 1.0 / vec2(textureSize(heights, 0));
    float here = height(place);
    normal = normalize(vec3(here - height(place + vec2(texel.x, 0.0)), here - height(place + vec2(0.0, texel.y)), 1.0));
    gl_Position = vec4(place, here, 1.0);
}
