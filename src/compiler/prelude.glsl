// What comes before a user's source: all that docs/shaders.md describes. DIO_STAGE is 0 for vertex,
// 1 for surface, 2 for light and 3 for effect. Its own names start with dio_, to keep out of the
// way.

struct dio_vertex {
    vec3 position, normal;
    vec4 custom;
    vec2 uv, uv2;
    vec4 color;
    mat4x3 world_from_mesh;
};

struct dio_surface {
    vec4 color;
    vec3 normal, emission;
    float roughness, metallic, occlusion, transmission, thickness;
    vec4 custom;
    vec2 uv, uv2;
    vec4 vertex_color;
    vec3 position, mesh_position, origin, smooth_normal, to_eye;
    vec4 tangent;
    float depth, depth_behind;
    bool is_front;
    ivec2 pixel;
};

struct dio_light {
    vec3 direction, color;
    float visibility;
};

struct dio_pixel {
    vec4 color;
    ivec2 pixel, size;
    vec2 uv;
    vec3 position, to_eye;
    float depth;
};

const float DIO_PI = 3.14159265;
float dio_time = get_hook(HOOK_MOMENT).x;
uint dio_id = hook_words[HOOK_MOMENT].y;

// Parameters.

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer dio_words {
    uvec4 at[];
};

uvec4 dio_records = hook_words[HOOK_RECORDS];

vec4 dio_widen(bool v) {
    return vec4(v);
}
vec4 dio_widen(float v) {
    return vec4(v);
}
vec4 dio_widen(vec2 v) {
    return v.xyxy;
}
vec4 dio_widen(vec3 v) {
    return v.xyzz;
}
vec4 dio_widen(vec4 v) {
    return v;
}

vec4 dio_parameter(uint slot, uint key, vec4 initial) {
    dio_words shader = dio_words(dio_records.xy), object = dio_words(dio_records.zw);
    vec4 value = mix(initial, uintBitsToFloat(shader.at[slot]),
                     bvec4((shader.at[SHADER_GIVEN].x >> slot & 1) != 0));
    if (dio_records.zw != uvec2(0)) {
        uvec4 matches = uvec4(equal(object.at[0], uvec4(key))) * uvec4(1, 2, 3, 4);
        uint word = matches.x | matches.y | matches.z | matches.w;
        if (word != 0) value = uintBitsToFloat(object.at[word]);
    }
    return value;
}

// Derivatives. Shading has no neighbouring pixels to ask, so a surface function that needs them is
// first run at its own pixel and the next two, only to note what reaches each call that does. The
// optimiser leaves just the arithmetic that leads there.

const int DIO_REAL_RUN = 3, dio_site = 0;
const float DIO_NOT_NOTED = 1e38;
int dio_run = DIO_REAL_RUN;
vec4 dio_noted[DIO_SITES + 1][DIO_REAL_RUN];

vec4 dio_step(int site, int axis, vec4 value, vec4 otherwise) {
    if (DIO_STAGE != 1) return vec4(0);
    if (dio_run < DIO_REAL_RUN) dio_noted[site][dio_run] = value;
    vec4 here = dio_noted[site][0], next = dio_noted[site][1 + axis];
    bool is_known = dio_run == DIO_REAL_RUN && max(here.x, next.x) < DIO_NOT_NOTED;
    return mix(otherwise, next - here, bvec4(is_known));
}

#define DIO_DERIVATIVES(T)                                                                         \
    T dio_dFdx(int site, T v) {                                                                    \
        return T(dio_step(site, 0, dio_widen(v), vec4(0)));                                        \
    }                                                                                              \
    T dio_dFdy(int site, T v) {                                                                    \
        return T(dio_step(site, 1, dio_widen(v), vec4(0)));                                        \
    }                                                                                              \
    T dio_fwidth(int site, T v) {                                                                  \
        return abs(dio_dFdx(site, v)) + abs(dio_dFdy(site, v));                                    \
    }
DIO_DERIVATIVES(float)
DIO_DERIVATIVES(vec2)
DIO_DERIVATIVES(vec3)
DIO_DERIVATIVES(vec4)

// Textures.

layout(set = TEXTURE_SET, binding = SAMPLER_BINDING) uniform sampler dio_samplers[];
layout(set = TEXTURE_SET, binding = IMAGE_BINDING) uniform texture2D dio_images[];

struct dio_sampler2D {
    uint word;
};

dio_sampler2D dio_texture_in(uint slot) {
    return dio_sampler2D(dio_words(dio_records.xy).at[SHADER_TEXTURES + slot / 4][slot % 4]);
}

#define DIO_COMBINED(map)                                                                          \
    nonuniformEXT(sampler2D(dio_images[nonuniformEXT(map.word & 0xffffff)],                        \
                            dio_samplers[nonuniformEXT(map.word >> 24)]))

#define DIO_IS_NULL(map) ((map.word & 0xffffff) == 0)
#define DIO_READ(map, read) (dio_run < DIO_REAL_RUN ? vec4(0.5) : DIO_IS_NULL(map) ? vec4(1) : read)

vec4 dio_textureLod(dio_sampler2D map, vec2 uv, float level) {
    return DIO_READ(map, textureLod(DIO_COMBINED(map), uv, level));
}

vec4 dio_textureGrad(dio_sampler2D map, vec2 uv, vec2 across, vec2 down) {
    return DIO_READ(map, textureGrad(DIO_COMBINED(map), uv, across, down));
}

int dio_level(dio_sampler2D map, int level) {
    return clamp(level, 0, textureQueryLevels(DIO_COMBINED(map)) - 1);
}

ivec2 dio_textureSize(dio_sampler2D map, int level) {
    return DIO_IS_NULL(map) ? ivec2(1) : textureSize(DIO_COMBINED(map), dio_level(map, level));
}

vec4 dio_texelFetch(dio_sampler2D map, ivec2 texel, int level) {
    texel = clamp(texel, ivec2(0), dio_textureSize(map, level) - 1);
    return DIO_READ(map, texelFetch(DIO_COMBINED(map), texel, dio_level(map, level)));
}

vec4 dio_texture(int site, dio_sampler2D map, vec2 uv, float bias) {
#if DIO_STAGE == 1
    vec4 usual = get_hook(HOOK_UV_STEPS);
    return dio_textureGrad(map, uv, dio_step(site, 0, uv.xyxy, usual).xy * exp2(bias),
                           dio_step(site, 1, uv.xyxy, usual.zwzw).xy * exp2(bias));
#else
    return dio_textureLod(map, uv, 0);
#endif
}

vec4 dio_texture(int site, dio_sampler2D map, vec2 uv) {
    return dio_texture(site, map, uv, 0);
}

// The picture, which only effects can read.

layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer dio_halves {
    uvec2 at[];
};

int dio_pixel_index(ivec2 pixel) {
    ivec2 size = ivec2(get_hook(HOOK_SIZE).xy);
    pixel = clamp(pixel, ivec2(0), size - 1);
    return pixel.y * size.x + pixel.x;
}

vec4 dio_color_at(ivec2 pixel) {
    if (DIO_STAGE != 3) return vec4(0);
    uvec2 halves = dio_halves(hook_words[HOOK_PICTURES].xy).at[dio_pixel_index(pixel)];
    vec4 light = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
    return vec4(light.rgb / (light.a > 0 ? light.a : 1), light.a);
}

vec4 dio_color_at(vec2 uv) {
    vec2 place = uv * get_hook(HOOK_SIZE).xy - 0.5, share = fract(place);
    ivec2 first = ivec2(floor(place));
    return mix(mix(dio_color_at(first), dio_color_at(first + ivec2(1, 0)), share.x),
               mix(dio_color_at(first + ivec2(0, 1)), dio_color_at(first + 1), share.x), share.y);
}

uvec4 dio_surface_at(ivec2 pixel) {
    if (DIO_STAGE != 3) return uvec4(0);
    return dio_words(hook_words[HOOK_PICTURES].zw).at[dio_pixel_index(pixel)];
}

float dio_depth_at(ivec2 pixel) {
    return uintBitsToFloat(dio_surface_at(pixel).x);
}

uint dio_id_at(ivec2 pixel) {
    return dio_surface_at(pixel).y;
}

vec3 dio_normal_at(ivec2 pixel) {
    uvec4 words = dio_surface_at(pixel);
    return vec3(unpackSnorm2x16(words.z), uintBitsToFloat(words.w));
}

// Helpers.

float dio_hash(vec3 cell) {
    uvec3 scrambled = uvec3(ivec3(floor(cell))) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    uint bits = scrambled.x + scrambled.y + scrambled.z;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float((bits ^ bits >> 13) * 0x297a2d39u >> 8) / 16777216.0;
}

float dio_noise(vec3 p) {
    const vec2 STEP = vec2(0, 1);
    vec3 cell = floor(p), t = smoothstep(0, 1, p - cell);
    vec4 near = vec4(dio_hash(cell), dio_hash(cell + STEP.yxx), dio_hash(cell + STEP.xyx),
                     dio_hash(cell + STEP.yyx)),
         far = vec4(dio_hash(cell + STEP.xxy), dio_hash(cell + STEP.yxy), dio_hash(cell + STEP.xyy),
                    dio_hash(cell + 1));
    vec4 square = mix(near, far, t.z);
    return mix(mix(square.x, square.y, t.x), mix(square.z, square.w, t.x), t.y);
}
