/* Works out every particle's place and look. From there on they are billboards. */
#include "vulkan/passes/passes.h"

void plan_particles(frame *f) {
    if (f->features & FEATURE_PARTICLES) f->values.particles = f->scene->particles.values;
}

/* All of a draw's samples, and all of a batch's cameras, share them. */
void pass_particles(frame *f) {
    bool is_done = f->first_view > 0 || (f->values.sample_index > 0 && !f->desc->temporal);
    if (!(f->features & FEATURE_PARTICLES) || is_done) return;
    bool has_many_views = f->has_many_views;
    f->has_many_views = false;
    frame_begin_pass(f, "particles");
    frame_run(f, (program){&shader_particles_comp, FEATURE_SOCKETS}, 0,
              DIVIDE_UP(f->values.particles.count, LARGE_GROUP));
    frame_end_pass(f);
    f->has_many_views = has_many_views;
}
