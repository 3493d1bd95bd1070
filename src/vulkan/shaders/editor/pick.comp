#version 460
// One group finds the frontmost thing near a pixel, and describes it where it comes closest.
#define ALWAYS_ON (FEATURE_OVERRIDES | FEATURE_SECTIONS)
#define ARGUMENT gpu_pick_job job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "engineering/caps.glsl"
#include "engineering/scalars.glsl"
#include "materials/surface.glsl"
#include "output/labels.glsl"
#include "scene/corners.glsl"
#include "scene/transform_math.glsl"

const uint NO_PLACE = ~0u;

int side() {
    return 2 * job.radius + 1;
}

ivec2 place_offset(uint place) {
    return ivec2(place % side(), place / side()) - job.radius;
}

uint64_t visibility_at(uint place, out uint squared_distance) {
    ivec2 offset = place_offset(place), pixel = job.pixel + offset;
    squared_distance = offset.x * offset.x + offset.y * offset.y;
    bool inside = all(greaterThanEqual(pixel, ivec2(0))) && all(lessThan(pixel, view.size));
    return inside && squared_distance <= job.radius * job.radius
               ? view.pick_visibility.at[pixel_index(pixel)]
               : 0;
}

// Of the places that have this depth or this owner, the one closest to the middle.
uint closest_place(uint depth, uint owner) {
    uint best = NO_PLACE, squared_distance;
    for (uint place = index_in_group(); place < side() * side(); place += GROUP_SIZE) {
        uint64_t depth_id = visibility_at(place, squared_distance);
        if (depth_id != 0 && (depth_of(depth_id) == depth || owner_of(depth_id) == owner))
            best = min(best, squared_distance << 16 | place);
    }
    best = group_min(best);
    return best == NO_PLACE ? best : best & 0xFFFF;
}

// Two triangles for each cell, in reading order.
uint terrain_triangle(surface at) {
    ivec2 last = gpu_terrain_array(at.mesh.corners).at[0].last;
    vec2 point = mat3x2(signed_halves(at.vertices[0]), signed_halves(at.vertices[1]),
                        signed_halves(at.vertices[2])) *
                 at.barycentrics;
    ivec2 cell = min(ivec2(point), last - 1);
    vec2 within = point - cell;
    bool forward = (cell.x / 8 + cell.y / 8) % 2 == 0;
    return 2 * (cell.y * last.x + cell.x) +
           uint(forward ? within.y > within.x : within.x + within.y > 1);
}

// It comes with the point at the pixel's depth, which looks back along the ray.
void describe_surface(inout gpu_pick found, uint64_t depth_id) {
    uint id = id_of(depth_id), plane;
    vec3 to_eye = found.normal;
    float z = dot(found.position, view.camera.forward);
    surface at = find_surface(view.camera, id, found.pixel);
    if (at.mesh.topology != TOPOLOGY_TRIANGLES) find_stroke_weights(at, found.pixel, z);
    found.on_cap = uint(is_cap(depth_id, found.pixel));
    found.has_scalar = uint(found.on_cap != 0 ? overrides(at, OVERRIDES_SCALAR) : has_scalar(at));
    if (found.has_scalar != 0) found.scalar = scalar_at(at);
    if (found.on_cap != 0) {
        find_section(found.pixel, z, plane);
        found.normal = sections.planes[plane].normal;
        return;
    }
    uint triangle = at.mesh.meshlets.at[at.meshlet].first_triangle + id % MESHLET_TRIANGLES;
    found.triangle =
        is_terrain(at.mesh) ? terrain_triangle(at) : at.mesh.source_triangles.at[triangle];
    if (at.mesh.topology != TOPOLOGY_TRIANGLES) return;
    found.position = surface_position(at);
    mat2x3 sides = transform_shape(at.transform) * triangle_sides(at);
    found.normal = unit_or(cross(sides[0], sides[1]), to_eye);
    if (dot(found.normal, to_eye) < 0) found.normal = -found.normal;
}

void main() {
    uint farness = ~0u, squared_distance;
    for (uint place = index_in_group(); place < side() * side(); place += GROUP_SIZE)
        farness = min(farness, ~depth_of(visibility_at(place, squared_distance)));
    uint place = closest_place(~group_min(farness), 0);
    if (place != NO_PLACE)
        place = closest_place(0, owner_of(visibility_at(place, squared_distance)));
    if (index_in_group() != 0) return;

    gpu_pick found = gpu_pick(vec3(0), 0, vec3(0), 0, job.pixel, 0, 0, 0, 0, 0, 0);
    if (place != NO_PLACE) {
        uint64_t depth_id = visibility_at(place, squared_distance);
        found.pixel += place_offset(place);
        found.owner = owner_of(depth_id);
        found.generation = owner_generation(found.owner);
        vec3 ray = pixel_ray(found.pixel);
        found.position =
            pixel_origin(found.pixel) +
            ray * distance_from_depth(depth_of(depth_id), view.camera.orthographic != 0);
        found.normal = -normalize(ray);
        if (!is_billboard_id(depth_id)) describe_surface(found, depth_id);
        found.depth = dot(found.position, view.camera.forward);
    }
    job.answer.at[0] = found;
}
