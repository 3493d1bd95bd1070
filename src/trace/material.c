#include "trace/material.h"

#include "trace/color.h"
#include "trace/shape.h"
#include "trace/surface.h"

/* A point on a triangle, in world space and seen from its front. */
typedef struct triangle_point {
    const ray_query *query;
    stored_object *object;
    surface_point at;
    dio_point sides[2], normal;
} triangle_point;

static dio_point read_color(const triangle_point *on, const dio_map *map) {
    return color_vector(surface_read_map(on->query, &on->at, map));
}

static dio_point smooth_direction(const triangle_point *on, vertex_direction kind) {
    dio_point corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = shape_direction(on->query->scene, on->object, on->at.vertices[i], kind);
    return combined(corners, on->at.weights);
}

static void find_sides(triangle_point *on) {
    const dio_vec3 *positions = shape_of(on->query->scene, on->object)->positions;
    transform placed = world_from_shape(on->object);
    for (int i = 0; i < 2; i++)
        on->sides[i] = combined(placed.axes, minus(widen(positions[on->at.vertices[i + 1]]),
                                                   widen(positions[on->at.vertices[0]])));
}

/* The tangent and the bitangent: given, or else along the map's u and against its v. */
static void find_tangents(const triangle_point *on, const dio_map *map, dio_point axes[3]) {
    const dio_point *world = on->object->world_from_object.axes;
    dio_point tangent;
    double sign;
    if (on->at.mesh->tangents) {
        tangent = combined(world, smooth_direction(on, VERTEX_TANGENT));
        sign = copysign(1, on->at.mesh->tangents[on->at.vertices[0]].w * volume_of(world));
    } else {
        surface_point along_sides = on->at;
        along_sides.derivatives[0] = (dio_point){-1, 1, 0};
        along_sides.derivatives[1] = (dio_point){-1, 0, 1};
        texture_lookup steps = surface_lookup(&along_sides, map, map->texture);
        dio_vec2 first = steps.derivatives[0], second = steps.derivatives[1];
        double turn = (double)first.x * second.y < (double)first.y * second.x ? -1 : 1;
        tangent = step_along(times(on->sides[0], turn * second.y), on->sides[1], -turn * first.y);
        dio_point along_v =
            step_along(times(on->sides[1], turn * first.x), on->sides[0], -turn * second.x);
        sign = dot(cross(on->normal, tangent), along_v) > 0 ? -1 : 1;
    }
    axes[0] = unit(across(tangent, on->normal));
    axes[1] = times(cross(on->normal, axes[0]), sign);
    axes[2] = on->normal;
}

static dio_point mapped_normal(const triangle_point *on, const dio_material_desc *material) {
    if (dio_is_null(material->normal_map.texture)) return on->normal;
    dio_point axes[3], texel = read_color(on, &material->normal_map);
    find_tangents(on, &material->normal_map, axes);
    double scale = material->normal_scale;
    /* No normal has a blue of zero, so that means that the map has only two channels. */
    double x = 2 * texel.x - 1, y = 2 * texel.y - 1,
           z = texel.z > 0 ? 2 * texel.z - 1 : sqrt(fmax(1 - x * x - y * y, 0));
    return unit_or(combined(axes, (dio_point){x * scale, y * scale, z}), on->normal);
}

static void add_values(material_point *sum, const triangle_point *on,
                       const dio_material_desc *material, double share) {
    const dio_override_desc *own = on->at.override;
    dio_point finish = read_color(on, &material->metal_rough_map);
    dio_rgb emissive = own->fields & DIO_FIELD_EMISSIVE ? own->emissive
                       : material->unlit                ? (dio_rgb){0}
                                                        : material->emissive;
    sum->normal = step_along(sum->normal, mapped_normal(on, material), share);
    sum->roughness += share * finish.y *
                      (own->fields & DIO_FIELD_ROUGHNESS ? own->roughness : material->roughness);
    sum->metallic +=
        share * finish.z * (own->fields & DIO_FIELD_METALLIC ? own->metallic : material->metallic);
    sum->emission = step_along(
        sum->emission,
        product(color_vector(opaque(emissive)), read_color(on, &material->emissive_map)), share);
}

static void add_layers(material_point *sum, const triangle_point *on) {
    float shares[4];
    surface_layer_shares(on->query, &on->at, shares);
    for (int i = 0; i < 4; i++)
        if (shares[i] > 0)
            add_values(sum, on,
                       &on->query->scene->materials.items[on->at.material->layers[i].index],
                       shares[i]);
}

static dio_point at_most_white(dio_point color) {
    return (dio_point){fmin(color.x, 1), fmin(color.y, 1), fmin(color.z, 1)};
}

static void read_specular(material_point *out, const triangle_point *on) {
    const dio_specular *specular = &on->at.material->specular;
    dio_rgba tint = color_product(opaque(specular->color),
                                  surface_read_map(on->query, &on->at, &specular->color_map));
    double contrast = specular->glossiness ? 1 : (specular->ior - 1.0) / (specular->ior + 1.0);
    out->f0 = at_most_white(times(color_vector(tint), contrast * contrast));
    out->specular = specular->glossiness
                        ? 1
                        : specular->factor * surface_read_map(on->query, &on->at, &specular->map).a;
    if (specular->glossiness) out->roughness = 1 - (1 - out->roughness) * tint.a;
}

/* Rounding can put a hit just past an edge, and so outside a room at its corner. */
static dio_point position_inside(const triangle_point *on, dio_point hit) {
    const double least = 1e-5;
    dio_point given = on->at.weights,
              kept = {fmax(given.x, least), fmax(given.y, least), fmax(given.z, least)};
    dio_point change = minus(times(kept, 1 / (kept.x + kept.y + kept.z)), given);
    return step_along(step_along(hit, on->sides[0], change.y), on->sides[1], change.z);
}

static bool is_unlit(const ray_query *p, const surface_point *at, bool on_cap) {
    return at->material->unlit ||
           (surface_is_mapped(p, at, on_cap) && p->styled_by->desc->scalars.unlit);
}

/* It has the finish of the default material. */
static material_point cap_at(const ray_query *p, const surface_point *at, const fragment *met) {
    dio_point position = ray_at(p->line, met->depth);
    return (material_point){position,
                            met->normal,
                            met->normal,
                            .clearance = 1e-6 * fabs(met->depth) + 1e-14 * length_of(position),
                            .color = at_most_white(color_vector(met->color)),
                            .f0 = {0.04, 0.04, 0.04},
                            .roughness = p->scene->materials.items[0].roughness,
                            .specular = 1,
                            .unlit = is_unlit(p, at, true)};
}

material_point material_at(const ray_query *p, const fragment *met) {
    triangle_point on = {p, &p->scene->objects.items[met->order.id]};
    on.at = surface_of(p->scene, &on.object->record);
    if (met->on_cap) return cap_at(p, &on.at, met);
    surface_choose(&on.at, met->order.primitive);
    on.at.weights = met->weights;
    find_sides(&on);
    dio_point face = unit(met->normal), rows[3];
    invert_axes(on.object->world_from_object.axes, rows);
    on.normal = on.at.mesh->normals && !on.object->flat
                    ? unit_or(combined(rows, smooth_direction(&on, VERTEX_NORMAL)), face)
                    : face;

    const dio_material_desc *material = on.at.material;
    material_point out = {position_inside(&on, ray_at(p->line, met->depth)),
                          .unlit = is_unlit(p, &on.at, false)};
    out.color = out.unlit ? color_vector(met->color) : at_most_white(color_vector(met->color));
    if (dio_is_null(material->layer_mask.texture))
        add_values(&out, &on, material, 1);
    else
        add_layers(&out, &on);
    if (surface_is_mapped(p, &on.at, false)) {
        const double LEAST_ROUGHNESS = 0.7; /* as in the Vulkan engine */
        out.metallic = 0, out.roughness = fmax(out.roughness, LEAST_ROUGHNESS);
    }
    read_specular(&out, &on);
    double side = dot(face, p->line.direction) > 0 ? -1 : 1;
    if (side < 0 && !material->double_sided) out.emission = (dio_point){0};
    out.face_normal = times(face, side);
    out.normal = times(unit_or(out.normal, on.normal), side);
    out.clearance = 1e-6 * (length_of(on.sides[0]) + length_of(on.sides[1]) +
                            length_of(minus(out.position, on.object->world_from_object.origin))) +
                    1e-14 * length_of(out.position);
    return out;
}
