#include "procedural/canvas.h"

#include "procedural/procedural.h"

#include <math.h>
#include <stdlib.h>

bool canvas_start(dio_scene *scene, uint32_t size, canvas *out) {
    *out = (canvas){size, procedural_alloc(scene, (size_t)size * size, 4)};
    return out->pixels != NULL;
}

dio_texture canvas_finish(dio_scene *scene, canvas *painted, bool linear) {
    dio_texture texture = dio_texture_create(
        scene, &(dio_texture_desc){painted->size, painted->size, painted->pixels, linear});
    free(painted->pixels);
    *painted = (canvas){0};
    return texture;
}

static uint8_t *pixel_at(const canvas *on, uint32_t x, uint32_t y) {
    return on->pixels + 4 * ((size_t)y * on->size + x);
}

void canvas_put(canvas *on, uint32_t x, uint32_t y, dio_rgba color) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (int c = 0; c < 4; c++)
        pixel_at(on, x, y)[c] = (uint8_t)lrintf(255 * saturate(channels[c]));
}

static void paint_over(canvas *on, uint32_t x, uint32_t y, dio_rgba color, float opacity) {
    const uint8_t *old = pixel_at(on, x, y);
    dio_rgba under = {(float)old[0] / 255, (float)old[1] / 255, (float)old[2] / 255,
                      (float)old[3] / 255};
    float alpha = opacity + under.a * (1 - opacity);
    dio_rgba mixed = procedural_mix(under, color, opacity / alpha);
    mixed.a = alpha;
    canvas_put(on, x, y, mixed);
}

static float distance_to(const stroke *line, float u, float v) {
    dio_vec2 along = {line->to.x - line->from.x, line->to.y - line->from.y};
    dio_vec2 out = {u - line->from.x, v - line->from.y};
    float t = saturate((out.x * along.x + out.y * along.y) /
                       (along.x * along.x + along.y * along.y + 1e-20f));
    out = (dio_vec2){out.x - t * along.x, out.y - t * along.y};
    return sqrtf(out.x * out.x + out.y * out.y);
}

static uint32_t pixel_of(const canvas *on, float coordinate) {
    return (uint32_t)lrintf(saturate(coordinate) * (float)on->size);
}

void canvas_stroke(canvas *on, stroke line) {
    uint32_t left = pixel_of(on, fminf(line.from.x, line.to.x) - line.radius);
    uint32_t right = pixel_of(on, fmaxf(line.from.x, line.to.x) + line.radius);
    uint32_t top = pixel_of(on, fminf(line.from.y, line.to.y) - line.radius);
    uint32_t bottom = pixel_of(on, fmaxf(line.from.y, line.to.y) + line.radius);
    float pitch = 1 / (float)on->size;
    for (uint32_t y = top; y < bottom; y++) {
        for (uint32_t x = left; x < right; x++) {
            float distance =
                distance_to(&line, ((float)x + 0.5f) * pitch, ((float)y + 0.5f) * pitch);
            float opacity = line.color.a * saturate(2 - 2 * distance / line.radius);
            if (opacity > 0) paint_over(on, x, y, line.color, opacity);
        }
    }
}
