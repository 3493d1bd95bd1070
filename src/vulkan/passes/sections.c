/* Section planes. Culling, rasterising, shadows and rays each leave out what they cut away, and
 * this pass fills the caps: see shaders/engineering/caps.glsl. */
#include "base/hash.h"
#include "base/section.h"
#include "vulkan/passes/passes.h"

_Static_assert(MAX_SECTION_PLANES == DIO_MAX_SECTION_PLANES, "room for all");

void plan_sections(frame *f) {
    const dio_section_style *style = &f->desc->section;
    section_planes used = section_planes_of(style);
    if (used.count == 0 || !frame_has(f, FRAME_HAS_OBJECTS)) return;
    f->features |= FEATURE_SECTIONS;
    gpu_sections *out = &f->values.section_planes;
    *out = (gpu_sections){.count = used.count,
                          .flags = flag_if(style->cutaway, SECTION_CUTAWAY),
                          .uncut_layers = style->uncut_layers};
    for (uint32_t i = 0; i < used.count; i++) {
        put_vec3(out->planes[i].normal, narrow(used.normals[i]));
        split_point(used.points[i], out->planes[i].point_high, out->planes[i].point_low);
    }
    out->hash = (uint)hash_content(out, sizeof *out);

    dio_rgba color = style->cap_color;
    put_rgb(out->cap_color, (dio_rgb){color.r, color.g, color.b}, 1);
    out->flags |= (style->no_caps ? SECTION_HOLLOW : SECTION_CAPPED) |
                  flag_if(!style->no_hatching, SECTION_HATCHED) |
                  flag_if(color.r + color.g + color.b + color.a > 0, SECTION_CAP_COLOR);
    f->sizes[BUFFER_CAPS] = style->no_caps ? 0 : frame_pixels(f) * sizeof(uint64_t);
    f->sizes[BUFFER_WINDINGS] = 2 * f->sizes[BUFFER_CAPS];
}

void pass_caps(frame *f) {
    if (f->sizes[BUFFER_CAPS] == 0) return;
    frame_begin_pass(f, "caps");
    frame_run(f,
              (program){&shader_fill_caps_comp, FEATURE_OVERRIDES | FEATURE_SOCKETS |
                                                    FEATURE_OUTLINES | FEATURE_UNPICKABLE},
              0, DIVIDE_UP(frame_pixels(f), LARGE_GROUP));
    frame_end_pass(f);
}
