// Sways grass or leaves that grow up from y = 0, and lets gusts run across a field.
#pragma dio reach 0.5

uniform vec3 wind = vec3(0.25, 0, 0.1); // how far a tip at height 1 leans, in the world

void vertex(inout dio_vertex v) {
    vec3 root = v.world_from_mesh[3];
    float gust = sin(dio_time * 1.5 - 2 * dot(root, wind)),
          flutter = sin(dio_time * 5 + 7 * (root.x + root.z));
    vec3 lean = wind * (0.5 + 0.5 * gust + 0.2 * flutter) * v.position.y * v.position.y;

    // Into the mesh's space, so that turned copies all lean the same way.
    mat3 axes = mat3(v.world_from_mesh);
    v.position += lean * axes / length(axes[0]);
}
