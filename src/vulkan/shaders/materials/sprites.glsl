// Reading a billboard's picture, which may be one frame of a sheet.
#ifndef MATERIALS_SPRITES_GLSL
#define MATERIALS_SPRITES_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/textures.glsl"
#include "scene/billboards.glsl"

// Three linear functions of the offset from a pixel: the first two over the third are the quad's
// coordinates there.
mat3 quad_planes(mat3 quad, vec2 from) {
    vec3 corner = homogeneous(quad[0], true, from), right = homogeneous(quad[1], false, from),
         down = homogeneous(quad[2], false, from);
    return mat3(cross(down, corner), cross(corner, right), cross(right, down));
}

mat2 quad_derivatives(mat3 planes, vec2 uv, vec2 offset) {
    return transpose(mat2(planes[0].xy - uv.x * planes[2].xy, planes[1].xy - uv.y * planes[2].xy)) /
           dot(planes[2], vec3(offset, 1));
}

vec2 sprite_texture_size(uint sprite) {
    bool textured = (sprite_at(sprite).flags & SPRITE_TEXTURED) != 0;
    return textured ? textureSize(images[nonuniformEXT(sprite_at(sprite).image)], 0) : ivec2(1);
}

// The squares of the texels that a step of one pixel crosses: the most, and the least.
vec2 texel_steps(lookup where, vec2 texture_size) {
    vec2 across = where.derivatives[0] * texture_size, down = where.derivatives[1] * texture_size;
    return vec2(max(dot(across, across), dot(down, down)),
                min(dot(across, across), dot(down, down)));
}

// The widest filter, in frames, for which there is a mipmap. Only the levels at which a frame is a
// whole number of texels keep frames apart.
float widest_sheet_filter(gpu_sprite sprite, vec2 texture_size) {
    ivec2 texels = ivec2(round(texture_size / vec2(sprite.sheet)));
    return min(0.5, float(1 << findLSB(texels.x | texels.y)) / max(max(texels.x, texels.y), 1));
}

// Stays far enough inside the frame that filtering takes nothing from its neighbours.
lookup sheet_lookup(gpu_sprite sprite, vec2 texture_size, uint sheet_frame, vec2 uv,
                    mat2 derivatives) {
    lookup where = lookup(sprite.image, sprite.filtering, uv, derivatives);
    if (sprite.sheet == uvec2(1)) return where;
    vec2 cell = 1 / vec2(sprite.sheet), texel = 1 / (cell * texture_size);
    float blur = max(length(derivatives[0]), length(derivatives[1]));
    float limit = widest_sheet_filter(sprite, texture_size);
    vec2 inset = min(max(texel / 2, 2 * min(blur, limit) - texel), 0.5);
    where.uv = (vec2(sheet_frame % sprite.sheet.x, sheet_frame / sprite.sheet.x) +
                clamp(uv, inset, 1 - inset)) *
               cell;
    where.derivatives = mat2(cell.x, 0, 0, cell.y) * derivatives * min(limit / blur, 1);
    return where;
}

const float NO_LEVEL = 1e30;

// The mipmap level that covers the pixel, unless it is seen aslant.
float isotropic_level(lookup where, vec2 texture_size) {
    vec2 steps = texel_steps(where, texture_size * frame.texture_footprint);
    return steps.x < 2.5 * steps.y ? log2(steps.x) / 2 : NO_LEVEL;
}

// Naming the level is several times quicker.
vec4 read_sprite(lookup where, vec2 texture_size) {
    float level = isotropic_level(where, texture_size);
    return level != NO_LEVEL ? textureLod(lookup_sampler(where), where.uv, level)
                             : read_lookup(where);
}

// The one level at which all of a quad can be read, if its picture needs no more than that.
float uniform_level(gpu_sprite sprite, vec2 texture_size, mat3 planes) {
    float level = NO_LEVEL;
    [[dont_flatten]] if (planes[2].xy == vec2(0) && sprite.sheet == uvec2(1) &&
                         (sprite.flags & (SPRITE_TEXTURED | SPRITE_CUTOUT)) == SPRITE_TEXTURED) {
        mat2 derivatives = quad_derivatives(planes, vec2(0), vec2(0));
        level = isotropic_level(lookup(0, 0, vec2(0), derivatives), texture_size);
    }
    return level;
}

vec4 read_uniform_level(gpu_sprite sprite, vec2 uv, float level) {
    lookup where = lookup(sprite.image, sprite.filtering, uv, mat2(0));
    return with_straight_alpha(where.image, textureLod(lookup_sampler(where), uv, level));
}

// Past a sheet's last usable mipmap, a grid of bilinear taps covers the pixel.
vec4 read_small_frame(gpu_sprite sprite, vec2 texture_size, uint sheet_frame, vec2 uv,
                      mat2 derivatives, float texels_across) {
    const float MOST_TAPS = 12;
    float side = min(ceil(texels_across), MOST_TAPS);
    mat2 stride = derivatives * (frame.texture_footprint / side);
    vec4 sum = vec4(0);
    [[dont_unroll]] for (float tap = 0.5; tap < side * side; tap++) {
        vec2 offset = vec2(mod(tap, side), floor(tap / side) + 0.5) - side / 2;
        sum += read_sprite(
            sheet_lookup(sprite, texture_size, sheet_frame, uv + stride * offset, stride),
            texture_size);
    }
    return sum / (side * side);
}

// With straight alpha.
vec4 sprite_color(gpu_sprite sprite, vec4 tint, vec2 texture_size, uint sheet_frame, vec2 uv,
                  mat2 derivatives, ivec2 pixel) {
    bool textured = (sprite.flags & SPRITE_TEXTURED) != 0;
    lookup where = sheet_lookup(sprite, texture_size, sheet_frame, uv, derivatives);
    float texels_across = 0;
    if (uses(FEATURE_SPRITE_SHEETS) && sprite.sheet != uvec2(1))
        texels_across =
            min(max(length(derivatives[0]), length(derivatives[1])) * frame.texture_footprint,
                0.5) /
            widest_sheet_filter(sprite, texture_size);
    vec4 color = tint;
    if (textured)
        color *= with_straight_alpha(
            where.image, texels_across > 1.5 ? read_small_frame(sprite, texture_size, sheet_frame,
                                                                uv, derivatives, texels_across)
                                             : read_sprite(where, texture_size));
    if ((sprite.flags & SPRITE_CUTOUT) != 0)
        color.a =
            step(sprite.alpha_cutoff, textured ? tint.a * read_cutout_alpha(where, pixel) : tint.a);
    return color;
}

#endif
