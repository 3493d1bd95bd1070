#include "trace/surface.h"

#include "trace/color.h"
#include "trace/shape.h"

static const dio_override_desc NO_OVERRIDE = {0};

surface_point surface_of(const replica *scene, const dio_packet_object *object) {
    return (surface_point){
        &scene->meshes.items[object->mesh], &scene->materials.items[object->material],
        object->overrides ? &scene->overrides.items[object->overrides] : &NO_OVERRIDE,
        shape_morph_weights(scene, object)};
}

void surface_choose(surface_point *at, uint32_t primitive) {
    uint32_t corners = at->mesh->corners;
    for (uint32_t i = 0; i < 3; i++)
        at->vertices[i] = at->mesh->indices[(size_t)primitive * corners + MIN(i, corners - 1)];
}

static bool overrides(const surface_point *at, dio_field field) {
    return (at->override->fields & field) != 0;
}

bool surface_is_pickable(const surface_point *at) {
    return !overrides(at, DIO_FIELD_UNPICKABLE) || !at->override->unpickable;
}

bool surface_casts_shadows(const surface_point *at) {
    return !overrides(at, DIO_FIELD_NO_SHADOW) || !at->override->no_shadow;
}

static const dio_dissolve *dissolve_of(const surface_point *at) {
    return overrides(at, DIO_FIELD_DISSOLVE) ? &at->override->dissolve : &at->material->dissolve;
}

bool surface_is_opaque(const surface_point *at) {
    const dio_material_desc *material = at->material;
    return material->alpha_mode == DIO_ALPHA_OPAQUE && !material->shadow_catcher &&
           material->transmission.factor == 0 && dissolve_of(at)->amount <= 0 &&
           !(overrides(at, DIO_FIELD_OPACITY) && at->override->opacity < 1);
}

bool surface_scalar(const surface_point *at, bool on_cap, float *out) {
    const float *values = at->mesh->scalars;
    if (overrides(at, DIO_FIELD_SCALAR)) return *out = at->override->scalar, true;
    if (!values || on_cap) return false;
    dio_point corners = {values[at->vertices[0]], values[at->vertices[1]], values[at->vertices[2]]};
    return *out = (float)dot(corners, at->weights), true;
}

bool surface_is_mapped(const ray_query *p, const surface_point *at, bool on_cap) {
    return p->styled_by && p->styled_by->desc->scalars.map != DIO_COLOR_MAP_NONE &&
           surface_scalar(at, on_cap, &(float){0});
}

static dio_rgba with_color_map(const ray_query *p, const surface_point *at, bool on_cap,
                               dio_rgba own) {
    float scalar = 0;
    if (!surface_is_mapped(p, at, on_cap)) return own;
    surface_scalar(at, on_cap, &scalar);
    dio_rgba color = dio_scalar_color(&p->styled_by->desc->scalars, scalar);
    color.a = own.a;
    return color;
}

static void move_uvs(dio_point uvs[3], dio_vec2 offset, dio_vec2 scale, float rotation) {
    double cosine = cosf(rotation), sine = sinf(rotation);
    transform by = {{offset.x, offset.y},
                    {{cosine * scale.x, -sine * scale.x}, {sine * scale.y, cosine * scale.y}}};
    for (int i = 0; i < 3; i++) uvs[i] = transformed(&by, uvs[i]);
}

static dio_vec2 blend_uvs(const dio_point uvs[3], dio_point weights) {
    dio_point sum = combined(uvs, weights);
    return (dio_vec2){(float)sum.x, (float)sum.y};
}

static dio_point corner_uv(const surface_point *at, uint32_t set, size_t vertex) {
    const stored_mesh *mesh = at->mesh;
    dio_point uv = {mesh->uvs[set][vertex].x, mesh->uvs[set][vertex].y};
    for (size_t i = 0; at->morph_weights && mesh->target_uvs[set] && i < mesh->target_count; i++) {
        dio_vec2 offset = mesh->target_uvs[set][i * mesh->vertex_count + vertex];
        uv = step_along(uv, (dio_point){offset.x, offset.y}, at->morph_weights[i]);
    }
    return uv;
}

texture_lookup surface_lookup(const surface_point *at, const dio_map *map, dio_texture texture) {
    if (dio_is_null(texture)) return (texture_lookup){0};
    uint32_t set = at->mesh->uvs[1] ? map->uv_set : 0;
    dio_point uvs[3] = {{0}};
    for (int i = 0; at->mesh->uvs[set] && i < 3; i++) uvs[i] = corner_uv(at, set, at->vertices[i]);
    if (overrides(at, DIO_FIELD_UV))
        move_uvs(uvs, at->override->uv_offset, at->override->uv_scale, at->override->uv_rotation);
    move_uvs(uvs, map->offset, map->scale, map->rotation);
    return (texture_lookup){
        texture.index,
        map->sampler,
        blend_uvs(uvs, at->weights),
        {blend_uvs(uvs, at->derivatives[0]), blend_uvs(uvs, at->derivatives[1])}};
}

dio_rgba surface_read_map(const ray_query *p, const surface_point *at, const dio_map *map) {
    texture_lookup where = surface_lookup(at, map, map->texture);
    return texture_read(p->scene, &where, &p->sample, false);
}

static float within_own(float morphed, float own) {
    return (float)clamped(morphed, 0, fmaxf(own, 1));
}

static dio_rgba corner_color(const surface_point *at, size_t vertex) {
    const stored_mesh *mesh = at->mesh;
    dio_rgba own = mesh->colors[vertex], sum = own;
    if (!at->morph_weights || !mesh->target_colors) return own;
    for (size_t i = 0; i < mesh->target_count; i++)
        sum = color_added(sum, mesh->target_colors[i * mesh->vertex_count + vertex],
                          at->morph_weights[i]);
    return (dio_rgba){within_own(sum.r, own.r), within_own(sum.g, own.g), within_own(sum.b, own.b),
                      within_own(sum.a, own.a)};
}

static dio_rgba vertex_color(const surface_point *at) {
    if (!at->mesh->colors) return (dio_rgba){1, 1, 1, 1};
    const double weights[3] = {at->weights.x, at->weights.y, at->weights.z};
    dio_rgba sum = {0};
    for (int i = 0; i < 3; i++)
        sum = color_added(sum, corner_color(at, at->vertices[i]), (float)weights[i]);
    return sum;
}

void surface_layer_shares(const ray_query *p, const surface_point *at, float shares[4]) {
    dio_rgba mask = surface_read_map(p, at, &at->material->layer_mask);
    float weights[4] = {mask.r, mask.g, mask.b, mask.a}, total = 0;
    for (int i = 0; i < 4; i++)
        total += weights[i] = dio_is_null(at->material->layers[i]) ? 0 : weights[i];
    for (int i = 0; i < 4; i++) shares[i] = total > 1e-6f ? weights[i] / total : (float)(i == 0);
}

static dio_rgba layered_color(const ray_query *p, const surface_point *at) {
    float shares[4];
    surface_layer_shares(p, at, shares);
    dio_rgba sum = {0};
    for (int i = 0; i < 4; i++) {
        if (shares[i] == 0) continue;
        const dio_material_desc *layer = &p->scene->materials.items[at->material->layers[i].index];
        sum = color_added(sum,
                          color_product(layer->color, surface_read_map(p, at, &layer->color_map)),
                          shares[i]);
    }
    return (dio_rgba){sum.r, sum.g, sum.b, 1};
}

/* Smooth noise with `cells` to a unit, which repeats after 1,024 units. */
static double lattice_noise(dio_point point, uint32_t cells, double shift) {
    const double place[3] = {point.x * cells + shift, point.y * cells + shift,
                             point.z * cells + shift};
    double sum = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t cell[3];
        double weight = 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            double low = floor(clamped(place[axis], -1e9, 1e9)),
                   within = smooth_step(0, 1, place[axis] - low);
            uint32_t upper = corner >> axis & 1;
            cell[axis] = ((uint32_t)(int32_t)low + upper) % (1024 * cells);
            weight *= upper ? within : 1 - within;
        }
        sum += weight * texture_scatter(cell[0] + 65536 * cell[2] + 1, cell[1] + 1).x;
    }
    return sum;
}

/* The holes must be those of the Vulkan engine, so this is the noise of its effects.glsl. */
static bool is_dissolved(const surface_point *at) {
    const dio_dissolve *dissolve = dissolve_of(at);
    if (dissolve->amount <= 0) return false;
    dio_point rest[3], size = box_size(at->mesh->box);
    for (int i = 0; i < 3; i++) rest[i] = widen(at->mesh->positions[at->vertices[i]]);
    dio_point point = times(minus(combined(rest, at->weights), box_middle(at->mesh->box)),
                            dissolve->scale / fmax(fmax(size.x, size.y), fmax(size.z, 1e-30)));
    double noise = lattice_noise(point, 8, 0.37) + 0.45 * lattice_noise(point, 16, 0.71) +
                   0.2 * lattice_noise(point, 32, 0);
    return fmin(1 / (1 + exp(-8.2 * noise)), 0.9999) < dissolve->amount;
}

/* The share of light that glass lets straight through. What it bends or blurs does not count. */
static float transmittance(const ray_query *p, const surface_point *at, dio_rgba color) {
    const dio_material_desc *material = at->material;
    if (material->transmission.factor == 0 || material->transmission.thickness > 0) return 0;
    dio_rgba finish = surface_read_map(p, at, &material->metal_rough_map);
    float metallic =
        overrides(at, DIO_FIELD_METALLIC) ? at->override->metallic : material->metallic;
    float roughness =
        overrides(at, DIO_FIELD_ROUGHNESS) ? at->override->roughness : material->roughness;
    double frost = roughness * finish.g * clamped(2 * material->specular.ior - 2, 0, 1);
    double blur = 0.15 * (p->view ? p->view->desc->height : 0) * frost * frost; /* pixels */
    float passed =
        material->transmission.factor * surface_read_map(p, at, &material->transmission.map).r;
    return 0.96f * passed * (1 - metallic * finish.b) *
           fminf(fminf(color.r, color.g), fminf(color.b, 1)) *
           (float)(1 - smooth_step(0.5, 2, log2(fmax(blur, 1))));
}

static dio_rgba overridden(const surface_point *at, dio_rgba color) {
    const dio_override_desc *own = at->override;
    if (overrides(at, DIO_FIELD_MULTIPLY)) color = color_product(color, opaque(own->multiply));
    if (overrides(at, DIO_FIELD_ADD))
        color =
            (dio_rgba){color.r + own->add.r, color.g + own->add.g, color.b + own->add.b, color.a};
    if (overrides(at, DIO_FIELD_OPACITY)) color.a *= own->opacity;
    return (dio_rgba){MAX(color.r, 0), MAX(color.g, 0), MAX(color.b, 0), color.a};
}

static dio_texture color_texture(const surface_point *at) {
    return overrides(at, DIO_FIELD_TEXTURE) ? at->override->texture
                                            : at->material->color_map.texture;
}

dio_rgba surface_cap_color(const ray_query *p, const surface_point *at) {
    texture_lookup mean = {
        color_texture(at).index, at->material->color_map.sampler, {0.5f, 0.5f}, {{4, 0}, {0, 4}}};
    dio_rgba color = color_product(at->material->color,
                                   texture_read(p->scene, &mean, &p->sample, false)),
             given = p->styled_by->desc->section.cap_color;
    if (at->mesh->colors) color = color_product(color, at->mesh->colors[0]);
    if (given.r + given.g + given.b + given.a > 0) color = given;
    color.a = 1;
    return overridden(at, with_color_map(p, at, true, color));
}

dio_rgba surface_color(const ray_query *p, const surface_point *at) {
    const dio_material_desc *material = at->material;
    if (material->shadow_catcher || is_dissolved(at)) return (dio_rgba){0};
    texture_lookup where = surface_lookup(at, &material->color_map, color_texture(at));
    dio_rgba color = color_product(material->color, vertex_color(at));
    if (material->alpha_mode == DIO_ALPHA_MASK &&
        color.a * texture_cutout_alpha(p->scene, &where, &p->sample) < material->alpha_cutoff)
        return (dio_rgba){0};
    bool uses_alpha = material->alpha_mode != DIO_ALPHA_OPAQUE;
    color = color_product(color, texture_read(p->scene, &where, &p->sample, uses_alpha));
    if (!dio_is_null(material->layer_mask.texture))
        color = color_product(color, layered_color(p, at));
    color.a = material->alpha_mode == DIO_ALPHA_BLEND ? MIN(color.a, 1) : 1;
    color = overridden(at, with_color_map(p, at, false, color));
    color.a *= 1 - transmittance(p, at, color);
    return color;
}
