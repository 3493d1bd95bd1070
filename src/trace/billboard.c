#include "trace/billboard.h"

#include "trace/color.h"
#include "trace/ray_query.h"

/* Fills in the picture's whole width to the right, and its whole height downward. */
static void stand_up(const view_camera *view, const dio_sprite_desc *sprite,
                     const stored_billboard *billboard, dio_point sides[2]) {
    dio_point from_eye = minus(billboard->position, view->lens.eye);
    dio_point right = view->axes[0], up = times(view->axes[1], -1);
    if (sprite->facing != DIO_FACING_CAMERA) {
        up = sprite->facing == DIO_FACING_AXIS
                 ? widen(billboard->axis)
                 : (dio_point){0, !view->desc->z_up, view->desc->z_up};
        right = unit(cross(view->lens.orthographic ? view->axes[2] : from_eye, up));
    }
    double unit =
        sprite->pixel_size ? fmax(meters_per_pixel(view, dot(from_eye, view->axes[2])), 0) : 1;
    double cosine = cosf(billboard->record.roll), sine = sinf(billboard->record.roll);
    sides[0] =
        times(step_along(times(right, cosine), up, sine),
              unit * (sprite->pixel_size ? pixel_width(view) : 1) * billboard->record.size.x);
    sides[1] = times(step_along(times(right, sine), up, -cosine), unit * billboard->record.size.y);
}

static uint32_t frame_shown(const dio_sprite_desc *sprite, const dio_packet_billboard *record,
                            double time) {
    double count = sprite->frame_count, first = record->frame % sprite->frame_count;
    /* A slight head start, lest rounding show the frame before just as a frame is due. */
    double reached = first + floor((time - record->start_time) * sprite->frames_per_second + 1e-3);
    return (uint32_t)(sprite->once
                          ? clamped(reached, first, count - 1)
                          : clamped(reached - count * floor(reached / count), 0, count - 1));
}

/* Stays far enough inside the frame that filtering takes nothing from its neighbours. */
static void move_into_frame(texture_lookup *where, const dio_texture_desc *sheet,
                            const dio_sprite_desc *sprite, uint32_t frame) {
    float columns = (float)sprite->columns, rows = (float)sprite->rows;
    dio_vec2 *derivatives = where->derivatives;
    double inset_u = columns / (float)sheet->width, inset_v = rows / (float)sheet->height;
    inset_u = fmin(inset_u + fabsf(derivatives[0].x) + fabsf(derivatives[1].x), 1) / 2;
    inset_v = fmin(inset_v + fabsf(derivatives[0].y) + fabsf(derivatives[1].y), 1) / 2;
    uint32_t column = frame % sprite->columns, row = frame / sprite->columns;
    where->uv = (dio_vec2){(float)(column + clamped(where->uv.x, inset_u, 1 - inset_u)) / columns,
                           (float)(row + clamped(where->uv.y, inset_v, 1 - inset_v)) / rows};
    for (int i = 0; i < 2; i++)
        derivatives[i] = (dio_vec2){(float)clamped(derivatives[i].x, -0.5, 0.5) / columns,
                                    (float)clamped(derivatives[i].y, -0.5, 0.5) / rows};
}

static dio_rgba sprite_color(const ray_query *p, const dio_sprite_desc *sprite,
                             const dio_packet_billboard *record, texture_lookup where) {
    where.texture = sprite->texture.index;
    where.sampler = (dio_sampler){DIO_WRAP_CLAMP, DIO_WRAP_CLAMP,
                                  sprite->nearest ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR};
    if (where.texture && sprite->columns * sprite->rows > 1)
        move_into_frame(&where, &p->scene->textures.items[where.texture]->level, sprite,
                        frame_shown(sprite, record, p->scene->time));
    dio_rgba color = color_product(color_product(record->tint, opaque(sprite->color)),
                                   texture_read(p->scene, &where, &p->sample, true));
    if (sprite->blending == DIO_BLENDING_CUTOUT)
        color.a = record->tint.a * texture_cutout_alpha(p->scene, &where, &p->sample) >=
                  sprite->alpha_cutoff;
    return color;
}

static bool is_within(double coordinate) {
    const double rounding = 1e-9; /* so that a pixel on the top or left edge is inside */
    return coordinate >= -rounding && coordinate < 1 - rounding;
}

void query_billboard(ray_query *p, uint32_t index) {
    const stored_billboard *billboard = &p->scene->billboards.items[index];
    const dio_sprite_desc *sprite = &p->scene->sprites.items[billboard->record.sprite];
    const dio_packet_object *parent = &p->scene->objects.items[billboard->record.parent].record;
    if ((p->picking && sprite->unpickable) ||
        !query_sees(p, parent->world, sprite->layers ? sprite->layers : parent->layers))
        return;
    dio_point axes[3] = {[2] = times(p->line.direction, -1)}, solver[3];
    stand_up(p->view, sprite, billboard, axes);
    invert_axes(axes, solver);
    dio_point spot = dots(solver, minus(p->line.origin, billboard->position));
    double u = spot.x + 0.5 + sprite->pivot.x, v = spot.y + 0.5 - sprite->pivot.y;
    fragment met = {{(float)spot.z, DIO_ID_BILLBOARD | index},
                    spot.z,
                    .additive = sprite->blending == DIO_BLENDING_ADDITIVE};
    if (!is_within(u) || !is_within(v) || !query_wants(p, &met)) return;
    texture_lookup where = {.uv = {(float)u, (float)v}};
    for (int i = 0; i < 2; i++) {
        dio_vec3 change = narrow(dots(solver, ray_at(p->steps[i], spot.z)));
        where.derivatives[i] = (dio_vec2){change.x, change.y};
    }
    met.color = sprite_color(p, sprite, &billboard->record, where);
    query_offer(p, &met);
}
