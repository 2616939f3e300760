#version 450

layout(triangles, invocations = 6) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) out vec3 direction;

layout(binding = 0) uniform Faces { mat4 faces[6]; };

void main() {
    for (int i = 0; i < 3; i++) {
        direction = gl_in[i].gl_Position.xyz;
        gl_Layer = gl_InvocationID;
        gl_PrimitiveID = gl_PrimitiveIDIn;
        gl_Position = faces[gl_InvocationID] * gl_in[i].gl_Position;
        EmitVertex();
    }
    EndPrimitive();
}
