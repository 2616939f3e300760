#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 joints;
layout(location = 2) in vec4 weights;
layout(location = 0) out vec3 world;

layout(binding = 0) uniform Pose { mat4 bones[32]; };
layout(push_constant) uniform View { mat4 projection; vec4 clip_plane; };

void main() {
    mat4 skin = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        skin += weights[i] * bones[joints[i]];
    }
    vec4 skinned = skin * vec4(position, 1.0);
    world = skinned.xyz + vec3(gl_InstanceIndex, 0.0, 0.0);
    gl_ClipDistance[0] = dot(skinned, clip_plane);
    gl_Position = projection * skinned;
}
