#version 450
#extension GL_EXT_nonuniform_qualifier : require

layout(location = 0) sample in vec2 place;
layout(location = 1) flat in int material;
layout(location = 0) out vec4 colour;

layout(binding = 0) uniform sampler2D decals[];
layout(binding = 1) uniform sampler2DShadow shadow;
layout(input_attachment_index = 0, binding = 2) uniform subpassInput behind;

void main() {
    vec4 decal = texture(decals[nonuniformEXT(material)], place);
    if (decal.a < fwidthFine(place.x)) {
        discard;
    }
    switch (material & 3) {
        case 0: decal.rgb *= textureGather(shadow, place, gl_FragCoord.z).xyz; break;
        case 1: decal.rgb = sqrt(decal.rgb); break;
        default: break;
    }
    colour = mix(subpassLoad(behind), decal, decal.a);
}
