#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rg16f) uniform readonly image2D picture;
layout(binding = 1) buffer Totals { uint64_t seen; uint bins[256]; float16_t peak; };

shared uint local_bins[256];

void main() {
    local_bins[gl_LocalInvocationIndex] = 0;
    barrier();
    float brightness = length(imageLoad(picture, ivec2(gl_GlobalInvocationID.xy)).rg);
    atomicAdd(local_bins[min(uint(brightness * 255.0), 255u)], 1);
    barrier();
    atomicAdd(bins[gl_LocalInvocationIndex], local_bins[gl_LocalInvocationIndex]);
    if (gl_LocalInvocationIndex == 0) {
        seen += 0x100000000ul;
        peak = float16_t(brightness);
    }
}
