#version 460
// Blends the HUD over the picture. A first run finds each item's pixels. In the second each tile
// lists the items that reach it, in order, a group's worth at a time.
#define ARGUMENT gpu_hud_job job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/textures.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "output/picture.glsl"

const uvec2 NO_EXTENT = uvec2(~0u, 0);

shared uint reaching[GROUP_SIZE];

vec4 box_in_view(vec4 anchors, vec4 offsets) {
    return floor(anchors * view.size.xyxy + offsets + 0.501);
}

uvec2 find_extent(gpu_hud_item item) {
    vec4 box = box_in_view(item.anchors, item.offsets),
         clip = box_in_view(item.clip_anchors, item.clip_offsets);
    vec2 low = max(max(box.xy, clip.xy), 0), high = min(min(box.zw, clip.zw), view.size) - 1;
    if ((item.layers & view.layers) == 0 || !all(lessThanEqual(low, high))) return NO_EXTENT;
    return uvec2(low.x, high.x) | uvec2(low.y, high.y) << 16;
}

bool reaches(uvec2 extent, uvec2 low, uvec2 high) {
    return all(lessThanEqual(uvec4(extent.x & 0xFFFF, extent.x >> 16, low),
                             uvec4(high, extent.y & 0xFFFF, extent.y >> 16)));
}

// Along one axis of a nine-slice image: the texel at a pixel, and the texels to a pixel there.
// Borders shrink if the box is too small for them.
vec2 slice(float pixel, float pixels, float texels, vec2 borders, float scale) {
    scale = min(scale, pixels / max(borders.x + borders.y, 1e-6));
    vec2 edges = borders * scale;
    if (pixel < edges.x) return vec2(pixel, 1) / scale;
    if (pixel > pixels - edges.y) return vec2(texels - (pixels - pixel) / scale, 1 / scale);
    float pace = max(texels - borders.x - borders.y, 0) / max(pixels - edges.x - edges.y, 1e-6),
          texel = borders.x + (pixel - edges.x) * pace;
    return vec2(max(min(texel, texels - borders.y - 0.5), borders.x + 0.5), pace);
}

// Premultiplied.
vec4 read_image(gpu_hud_item item, vec2 within, vec2 size) {
    vec2 whole = textureSize(images[nonuniformEXT(item.image)], 0);
    if (item.kind == HUD_LETTER)
        return texelFetch(images[nonuniformEXT(item.image)],
                          ivec2(clamp(item.source.xy + within, vec2(0), whole - 1)), 0)
            .ggga;
    vec2 texels = item.source.zw != vec2(0) ? item.source.zw : whole - item.source.xy,
         across = slice(within.x, size.x, texels.x, item.borders.xz, item.scale),
         down = slice(within.y, size.y, texels.y, item.borders.yw, item.scale),
         texel = max(min(vec2(across.x, down.x), texels - 0.5), 0.5);
    lookup where = lookup(item.image, item.filtering, (item.source.xy + texel) / whole, mat2(0));
    vec4 color = textureLod(lookup_sampler(where), where.uv, log2(max(max(across.y, down.y), 1)));
    return is_premultiplied(item.image) ? color : vec4(color.rgb, 1) * color.a;
}

vec4 item_color(gpu_hud_item item, ivec2 pixel) {
    vec4 box = box_in_view(item.anchors, item.offsets),
         color = vec4(item.color.rgb, 1) * item.color.a;
    vec2 size = box.zw - box.xy, within = pixel + 0.5 - box.xy;
    if (item.image != 0) color *= read_image(item, within, size);
    float radius = min(item.corner_radius, min(size.x, size.y) / 2);
    vec2 past_corner = max(abs(within - size / 2) - (size / 2 - radius), 0);
    return radius > 0 ? color * clamp(radius + 0.5 - length(past_corner), 0, 1) : color;
}

void main() {
    if (job.finds_extents != 0) {
        if (thread_index() < job.count)
            job.extents.at[thread_index()] = find_extent(job.items.at[thread_index()]);
        return;
    }
    uvec2 pixel = thread_pixel(), corner = pixel & ~(TILE_SIZE - 1);
    vec4 hud = vec4(0);
    for (uint done = 0; done < job.count; done += GROUP_SIZE) {
        uint own = done + index_in_group(), count;
        bool is_near =
            own < job.count && reaches(job.extents.at[own], corner, corner + TILE_SIZE - 1);
        uint place = group_prefix_sum(uint(is_near), count);
        if (is_near) reaching[place] = own;
        barrier();
        for (uint i = 0; i < count; i++) {
            if (!reaches(job.extents.at[reaching[i]], pixel, pixel)) continue;
            vec4 color = item_color(job.items.at[reaching[i]], ivec2(pixel));
            hud = color + hud * (1 - color.a);
        }
    }
    if (hud != vec4(0)) blend_over_picture(pixel_index(ivec2(pixel)), hud);
}
