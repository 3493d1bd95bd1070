#version 460
// A thread for each particle works out where it is now. Its forces are linear, so its path has a
// closed form, and only its birth is remembered.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/workgroup.glsl"
#include "scene/billboards.glsl"
#include "scene/transform_math.glsl"
#include "scene/transforms.glsl"

#define simulation frame.particles
#define source simulation.emitters.at[waves.emitter]

// From 0 to 1, in 16 bits each.
vec2 random_pair(uint seed, uint number) {
    return scatter_offset(uvec2(seed, number)) + 0.5;
}

// Evenly within `angle` of +Z.
vec3 in_cone(float angle, vec2 random) {
    float z = mix(1, cos(angle), random.x), turn = 2 * PI * random.y - PI;
    return vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1 - z * z, 0)), z);
}

vec3 birthplace(gpu_waves waves, mat3 axes, mat3 parent_axes, uint seed) {
    vec3 random = vec3(random_pair(seed, 1), random_pair(seed, 2).x);
    if (source.shape >= EMITTER_DISC)
        return axes * in_cone(PI / 2, vec2(1, random.x)) * source.extent.x *
               (source.shape == EMITTER_RING ? 1 : sqrt(random.y));
    vec3 within = source.shape == EMITTER_BOX ? 2 * random - 1
                                              : in_cone(PI, random.xy) * pow(random.z, 1.0 / 3);
    return parent_axes * mat3(mat3x4(source.box_axes[0], source.box_axes[1], source.box_axes[2])) *
           (within * source.extent);
}

gpu_birth give_birth(gpu_waves waves, uint seed, float age, uint tag) {
    mat3 parent_axes;
    gpu_transform place = carried_transform(source.place, source.on_joint, parent_axes);
    mat3 axes = mat3(place.axis_x, place.axis_y, place.axis_z);
    vec3 offset = birthplace(waves, axes, parent_axes, seed);
    gpu_birth before = waves.births.at[~simulation.step & 1];
    if (before.tag == simulation.step + 1 && source.carried == 0) {
        offset += ((before.position_high - place.origin_high) +
                   (before.position_low - place.origin_low)) *
                  min(age / simulation.step_seconds, 1);
    }
    float speed = source.speed * (1 - source.speed_variation * random_pair(seed, 2).y);
    return gpu_birth(place.origin_high, tag, place.origin_low + offset, 0,
                     unit_or(axes * in_cone(source.spread, random_pair(seed, 3)), vec3(0)) * speed,
                     0);
}

// An Arnold-Beltrami-Childress flow, which neither gathers nor scatters.
vec3 eddies(vec3 point) {
    return 0.6 * (sin(point.zxy) + cos(point.yzx));
}

// From its birthplace.
vec3 travel(gpu_waves waves, gpu_birth birth, uint seed, float age) {
    float slowing = source.drag * age;
    bool is_slight = slowing < 0.02;
    float coasted = is_slight ? age * (1 - slowing * (0.5 - slowing / 6))
                              : (1 - exp(-slowing)) / source.drag,
          pushed = is_slight ? age * age * (0.5 - slowing / 6) : (age - coasted) / source.drag;
    vec3 moved = birth.velocity * coasted + source.acceleration * pushed;
    if (source.turbulence == 0) return moved;
    vec3 point = (birth.position_low + moved) * (PI / source.turbulence_scale) +
                 2 * random_bytes(seed).xyz + age;
    return moved + eddies(point) * (source.turbulence * age);
}

vec4 look_at_age(gpu_waves waves, float age, out float scale) {
    uint after = 0, last = source.key_count - 1;
    while (after < last && source.ages_and_scales[after].x <= age) after++;
    uint before = max(after, 1) - 1;
    vec2 from = source.ages_and_scales[before], to = source.ages_and_scales[after];
    float share = to.x > from.x ? clamp((age - from.x) / (to.x - from.x), 0, 1) : 1;
    scale = mix(from.y, to.y, share);
    return mix(source.tints[before], source.tints[after], share);
}

gpu_particle grown(gpu_waves waves, gpu_birth birth, uint seed, float age, float life_share) {
    const float INSTANT = 1.0 / 128, LARGEST = 60000;
    vec3 moved = travel(waves, birth, seed, age),
         velocity = (travel(waves, birth, seed, age + INSTANT) - moved) / INSTANT;
    vec4 random = vec4(random_pair(seed, 4), random_pair(seed, 5));
    float scale;
    vec4 tint = look_at_age(waves, life_share, scale);
    vec2 size = source.size * (scale * (1 - source.size_variation * random.x));
    size.y += source.stretch * length(velocity);
    float turns = source.random_roll * random.y + (2 * random.z - 1) * source.spin * age / (2 * PI);
    gpu_sprite sprite = sprite_at(source.sprite);
    uint sheet_frame = flip_book_frame(sprite, sprite.rate == 0 ? uint(random.w * 65535) : 0,
                                       int64_t(ldexp(age, TICK_BITS)));
    return gpu_particle(birth.position_high, packHalf2x16(min(size, LARGEST)),
                        birth.position_low + moved,
                        source.sprite | uint(fract(turns) * 65536) << 16, velocity,
                        sheet_frame | packUnorm2x16(vec2(0, life_share)), pack_halves(tint),
                        source.world, sprite.layers != 0 ? sprite.layers : source.layers);
}

void note_place(gpu_waves waves) {
    mat3 unused;
    gpu_transform place = carried_transform(source.place, source.on_joint, unused);
    waves.births.at[simulation.step & 1] =
        gpu_birth(place.origin_high, simulation.step + 2, place.origin_low, 0, vec3(0), 0);
}

void main() {
    uint index = thread_index(), entry;
    if (index >= simulation.count) return;
    SEARCH_LIST(entry, simulation.wave_count, index, simulation.waves.at[probe].first_particle)
    gpu_waves waves = simulation.waves.at[entry];
    uint number = index - waves.first_particle, slot = number / waves.wave_size,
         waves_ago = (waves.newest_slot + waves.slot_count - slot) % waves.slot_count,
         wave = waves.newest - waves_ago,
         seed =
             hashed(hashed(source.seed, 1), uvec3(waves.schedule, wave, number % waves.wave_size));
    if (number == 0) note_place(waves);
    vec2 random = random_pair(seed, 0);
    float age = waves.newest_age + waves_ago * waves.period,
          life = source.lifetime * (1 - source.lifetime_variation * random.x);
    bool is_alive = waves_ago < waves.born && age < life;
    if (is_alive) {
        gpu_birth birth = waves.births.at[2 + number];
        bool is_new = birth.tag >> 1 != (wave + 1 & 0x7FFFFFFF);
        uint tag =
            is_new ? wave + 1 << 1 | uint(source.flow > 0 && random.y <= source.flow) : birth.tag;
        if (is_new || source.carried != 0)
            waves.births.at[2 + number] = birth = give_birth(waves, seed, age, tag);
        is_alive = (tag & 1) != 0;
        if (is_alive) simulation.records.at[index] = grown(waves, birth, seed, age, age / life);
    }
    if (!is_alive) simulation.records.at[index].sprite_and_roll = 0;
}
