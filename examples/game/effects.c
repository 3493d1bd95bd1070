/* Particles and decals: fire, sparks, scorch marks and footprints. */
#include "game.h"

/* A ragged disc, which fades out over the outer 1 / `hardness` of its radius. */
static dio_rgba disc(float u, float v, uint32_t hardness) {
    double edge = 2 * hypot(u - 0.5, v - 0.5) * (1 + 0.7 * noise_at(7 * u, 7 * v, 3));
    return (dio_rgba){1, 1, 1, smooth_step((1 - edge) * hardness)};
}

void effects_create(game *g) {
    g->blot = procedural_texture(g->scene, 64, false, disc, 2);
    dio_sprite_desc fire = {.facing = DIO_FACING_AXIS, .blending = DIO_BLENDING_ADDITIVE};
    fire.texture = procedural_texture(g->scene, 64, false, disc, 1);
    fire.color = (dio_rgb){1.3f, 0.9f, 0.5f}, fire.layers = WORLD_LAYER, fire.soft_distance = 0.05f;
    g->flame = dio_sprite_create(g->scene, &fire);
    fire.color = (dio_rgb){16, 6, 1};
    g->spark = dio_sprite_create(g->scene, &fire);
}

static dio_emitter_desc sparks(game *g, dio_object parent, float speed, float spread) {
    return (dio_emitter_desc){g->spark,
                              parent,
                              .seed = parent.index,
                              .lifetime = 1.5f,
                              .lifetime_variation = 0.6f,
                              .speed = speed,
                              .spread = spread,
                              .turbulence = 0.6f,
                              .size = {0.025f, 0.03f},
                              .stretch = 0.04f};
}

/* The light neither moves nor flickers, so that its shadows stay cached. */
void effects_fire(game *g, dio_object parent, float size, float intensity) {
    dio_emitter_desc fire = sparks(g, parent, 1.8f * size, 0.25f);
    fire.rate = 20 * size, fire.head_start = 1, fire.extent = (dio_vec3){size / 2, 0, size / 2};
    dio_emitter_create(g->scene, &fire);
    fire.sprite = g->flame, fire.size = (dio_vec2){size, 1.7f * size}, fire.turbulence = size / 2;
    fire.rate = 60, fire.lifetime = 0.8f, fire.key_count = 3;
    fire.keys[0] = (dio_particle_key){0, 0.4f, {1, 0.8f, 0.4f, 0.3f}};
    fire.keys[1] = (dio_particle_key){0.3f, 1, {1, 0.45f, 0.1f, 0.9f}};
    fire.keys[2] = (dio_particle_key){1, 0.3f, {1, 0.12f, 0, 0}};
    dio_emitter_create(g->scene, &fire);
    dio_light_desc light = {.parent = parent, .position = {0, size, 0}, .color = {1, 0.6f, 0.32f}};
    light.intensity = intensity, light.range = 2 + 1.5f * intensity, light.radius = 0.06f;
    light.no_shadows = intensity < 2;
    dio_light_create(g->scene, &light);
}

void effects_burst(game *g, dio_point position) {
    dio_emitter_desc burst = sparks(g, (dio_object){0}, 4.5f, 1.3f);
    burst.position = position, burst.burst = 150, burst.gravity.y = -5, burst.drag = 1;
    dio_emitter_create(g->scene, &burst);
}

/* A dark stain. With a `lifetime` of zero it stays. */
void effects_mark(game *g, dio_ground at, dio_vec2 size, float lifetime) {
    dio_decal_desc mark = {{0}, at.position, at.normal, g->heading, size, 0.4f, .texture = g->blot};
    mark.color = (dio_rgba){0.02f, 0.015f, 0.01f, 0.8f}, mark.layers = WORLD_LAYER;
    mark.lifetime = lifetime, mark.fade = lifetime / 2;
    dio_decal_create(g->scene, &mark);
}

/* Call it after each commit. An event has the name of the joint that landed. */
void effects_footprints(game *g) {
    size_t count;
    const dio_playback_event *events = dio_playback_events(g->scene, &count);
    for (size_t i = 0; i < count; i++) {
        uint32_t joint = dio_joint_find(g->scene, g->hero, events[i].name);
        dio_affine foot;
        dio_joint_world(g->scene, g->hero, joint, &foot);
        effects_mark(g, land_ground(g, foot.origin), (dio_vec2){0.2f, 0.38f}, 10);
    }
}
