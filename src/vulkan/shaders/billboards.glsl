// Standing a billboard up, and colouring it.

struct billboard {
    mat3 quad; // in lens space: the top left corner, then the sides to the right and down
    vec4 tint;
    float size;         // its longer side
    float along_ground; // to the plane of an upright one, or else zero
    uint sprite;
    uint sheet_frame;
};

#define sprite_at(index) blending.sprites.at[index]

uint flip_book_frame(gpu_sprite sprite, uint first, int64_t start) {
    first %= sprite.frame_count;
    if (sprite.rate == 0) return first;
    if ((sprite.flags & SPRITE_ONCE) != 0) {
        float frames = cycles_in(frame.time - start, sprite.rate) * sprite.frame_count;
        return uint(clamp(first + frames + 1e-3, first, sprite.frame_count - 1));
    }
    // A slight head start, lest rounding show the frame before just as a frame is due.
    uint64_t phase = cycle_phase(frame.time - start + 16, sprite.rate) & 0x7FFFFFFF;
    return (first + uint(phase * sprite.frame_count >> 31)) % sprite.frame_count;
}

// The picture's right and up. Seen along its axis it is edge on, and any right will do.
mat2x3 billboard_axes(uint flags, vec3 position, vec3 axis) {
    if ((flags & SPRITE_FACES_CAMERA) != 0) return mat2x3(frame.lens.right, -frame.lens.down);
    vec3 up = (flags & SPRITE_OWN_AXIS) != 0 ? axis : frame.world_up;
    vec3 away = frame.lens.orthographic != 0 ? frame.lens.forward : position;
    return mat2x3(unit_or(cross(away, up), vec3(0)), up);
}

vec3 billboard_rest(gpu_billboard record) {
    uvec3 steps =
        uvec3(record.position_rest, record.position_rest >> 10, record.position_rest >> 20) & 0x3FF;
    return record.position * steps * (1.0 / (1 << 23) / 0x3FF);
}

bool load_billboard(uint index, out billboard one) {
    gpu_billboard record = blending.billboards.at[index];
    uint64_t before = record_before(frame.billboard_moves, index, 2);
    if (before != 0) {
        gpu_billboard old = gpu_billboard_array(before).at[0];
        record.position = old.position, record.position_rest = old.position_rest,
        record.size = old.size;
        record.sprite_and_roll = bitfieldInsert(old.sprite_and_roll, record.sprite_and_roll, 0, 16);
    }
    one.sprite = record.sprite_and_roll & 0xFFFF;
    if (one.sprite == 0) return false;
    gpu_sprite sprite = sprite_at(one.sprite);
    vec3 position = relative_position(frame.lens, record.position, billboard_rest(record));
    vec3 axis = vec3(0, 1, 0);
    int64_t start = 0;
    if ((record.alpha_and_frame & BILLBOARD_HAS_EXTRA) != 0) {
        gpu_billboard_extra extra = blending.billboard_extras.at[index];
        axis = decode_direction(extra.axis);
        start = extra.start;
        if (extra.parent != 0) {
            gpu_placement parent = load_placement(extra.parent);
            position = transform_point(relative_from_object(frame.lens, parent), record.position);
            axis = unit_or(placement_shape(parent) * axis, axis);
        }
    }
    vec3 center = lens_from_relative(frame.lens, position);
    vec2 size = unpackHalf2x16(record.size);
    if ((sprite.flags & SPRITE_PIXEL_SIZE) != 0)
        size *= max(lens_w(frame.lens, center.z), 0) / frame.lens.scale;
    one.size = max(size.x, size.y);
    bool upright = (sprite.flags & (SPRITE_FACES_CAMERA | SPRITE_OWN_AXIS)) == 0;
    one.along_ground = upright ? length(cross(position, frame.world_up)) : 0;
    mat2x3 axes = billboard_axes(sprite.flags, position, axis);
    float roll = (int(record.sprite_and_roll) >> 16) * (PI / 32768);
    if (roll != 0) axes = axes * mat2(cos(roll), sin(roll), -sin(roll), cos(roll));
    vec3 right = lens_from_relative(frame.lens, axes[0] * size.x),
         up = lens_from_relative(frame.lens, axes[1] * size.y);
    if ((sprite.flags & SPRITE_FACES_CAMERA) != 0) right.z = up.z = 0;
    one.quad =
        mat3(center - right * (0.5 + sprite.pivot.x) + up * (0.5 - sprite.pivot.y), right, -up);

    vec3 roots = vec3(record.tint & 0x7FF, record.tint >> 11 & 0x7FF, record.tint >> 22) /
                 vec3(0x7FF, 0x7FF, 0x3FF);
    one.tint = vec4(roots * roots * sprite.color, unpackUnorm2x16(record.alpha_and_frame).x);
    one.sheet_frame = flip_book_frame(sprite, record.alpha_and_frame >> 16 & 0x7FFF, start);
    return one.tint.a > 0 && size.x > 0 && size.y > 0 && axes[0] != vec3(0);
}

bool casts_shadows(billboard one) {
    return (sprite_at(one.sprite).flags & (SPRITE_LIT | SPRITE_ADDITIVE | SPRITE_PIXEL_SIZE)) ==
           SPRITE_LIT;
}

footprint billboard_footprint(billboard one) {
    return box_footprint(frame.lens, mat4x3(one.quad[1], one.quad[2], vec3(0), one.quad[0]),
                         vec3(0.5), vec3(0.5), 0);
}

// Three linear functions of the offset from a pixel: the first two over the third are the quad's
// coordinates there.
mat3 quad_planes(mat3 quad, vec2 from) {
    vec3 corner = homogeneous(quad[0], true, from), right = homogeneous(quad[1], false, from),
         down = homogeneous(quad[2], false, from);
    return mat3(cross(down, corner), cross(corner, right), cross(right, down));
}

mat2 quad_spreads(mat3 planes, vec2 uv, vec2 offset) {
    return transpose(mat2(planes[0].xy - uv.x * planes[2].xy, planes[1].xy - uv.y * planes[2].xy)) /
           dot(planes[2], vec3(offset, 1));
}

vec2 sprite_texture_size(uint sprite) {
    bool textured = (sprite_at(sprite).flags & SPRITE_TEXTURED) != 0;
    return textured ? textureSize(images[nonuniformEXT(sprite_at(sprite).image)], 0) : ivec2(1);
}

// The squares of the texels that a step of one pixel crosses: the most, and the least.
vec2 texel_steps(lookup where, vec2 texture_size) {
    vec2 across = where.spreads[0] * texture_size, down = where.spreads[1] * texture_size;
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
lookup sheet_lookup(gpu_sprite sprite, vec2 texture_size, uint sheet_frame, vec2 uv, mat2 spreads) {
    lookup where = lookup(sprite.image, sprite.filtering, uv, spreads);
    if (sprite.sheet == uvec2(1)) return where;
    vec2 cell = 1 / vec2(sprite.sheet), texel = 1 / (cell * texture_size);
    float blur = max(length(spreads[0]), length(spreads[1]));
    float limit = widest_sheet_filter(sprite, texture_size);
    vec2 inset = min(max(texel / 2, 2 * min(blur, limit) - texel), 0.5);
    where.uv = (vec2(sheet_frame % sprite.sheet.x, sheet_frame / sprite.sheet.x) +
                clamp(uv, inset, 1 - inset)) *
               cell;
    where.spreads = mat2(cell.x, 0, 0, cell.y) * spreads * min(limit / blur, 1);
    return where;
}

// Naming the level is several times quicker, and as good unless seen aslant.
vec4 read_sprite(lookup where, vec2 texture_size) {
    vec2 steps = texel_steps(where, texture_size * frame.texture_footprint);
    return steps.x < 2.5 * steps.y ? textureLod(lookup_sampler(where), where.uv, log2(steps.x) / 2)
                                   : read_lookup(where);
}

// Past a sheet's last usable mipmap, a grid of bilinear taps covers the pixel.
vec4 read_small_frame(gpu_sprite sprite, vec2 texture_size, uint sheet_frame, vec2 uv, mat2 spreads,
                      float texels_across) {
    const float MOST_TAPS = 12;
    float side = min(ceil(texels_across), MOST_TAPS);
    mat2 stride = spreads * (frame.texture_footprint / side);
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
                  mat2 spreads, ivec2 pixel) {
    bool textured = (sprite.flags & SPRITE_TEXTURED) != 0;
    lookup where = sheet_lookup(sprite, texture_size, sheet_frame, uv, spreads);
    float texels_across = 0;
    if (sprite.sheet != uvec2(1))
        texels_across =
            min(max(length(spreads[0]), length(spreads[1])) * frame.texture_footprint, 0.5) /
            widest_sheet_filter(sprite, texture_size);
    vec4 color = tint;
    if (textured)
        color *= without_premultiply(
            texels_across > 1.5
                ? read_small_frame(sprite, texture_size, sheet_frame, uv, spreads, texels_across)
                : read_sprite(where, texture_size));
    if ((sprite.flags & SPRITE_CUTOUT) != 0)
        color.a =
            step(sprite.alpha_cutoff, textured ? tint.a * read_cutout_alpha(where, pixel) : tint.a);
    return color;
}
