#include "blends.h"

dio_rgb added(dio_rgba top, dio_rgb beneath) {
    return (dio_rgb){beneath.r + top.r * top.a, beneath.g + top.g * top.a,
                     beneath.b + top.b * top.a};
}

dio_rgb over(dio_rgba top, dio_rgb beneath) {
    float left = 1 - top.a;
    return added(top, (dio_rgb){beneath.r * left, beneath.g * left, beneath.b * left});
}

dio_rgba with_alpha(uint32_t rrggbb, float alpha) {
    dio_rgba color = dio_srgb(rrggbb);
    color.a = alpha;
    return color;
}

dio_rgba random_tint(uint64_t *seed, uint32_t least, uint32_t most) {
    uint32_t rrggbb = random_below(seed, 1 << 24);
    return with_alpha(rrggbb, (float)(least + random_below(seed, most - least + 1)) / 255);
}

dio_material_desc glass_desc(dio_rgba color) {
    return (dio_material_desc){
        .color = color, .alpha_mode = DIO_ALPHA_BLEND, .double_sided = true, .unlit = true};
}

dio_material glass(dio_scene *scene, dio_rgba color) {
    dio_material_desc desc = glass_desc(color);
    return dio_material_create(scene, &desc);
}

dio_texture one_texel(dio_scene *scene, const uint8_t rgba[4]) {
    return dio_texture_create(scene, &(dio_texture_desc){1, 1, rgba});
}

dio_billboard add_billboard(dio_scene *scene, dio_sprite_desc sprite,
                            dio_billboard_desc billboard) {
    billboard.sprite = dio_sprite_create(scene, &sprite);
    return dio_billboard_create(scene, &billboard);
}

uint32_t *shuffled(rig *r, uint32_t count, uint64_t seed) {
    uint32_t *order = rig_allocate(r, count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(&seed, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}
