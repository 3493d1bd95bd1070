/* Runs users' full-screen effects on a view's light, before bloom, TAA and tone mapping. */
#include "vulkan/passes/passes.h"

bool view_has_effects(const dio_view_desc *desc) {
    for (size_t i = 0; i < DIO_MAX_EFFECTS; i++)
        if (!dio_is_null(desc->effects[i])) return true;
    return false;
}

bool check_effects(const store *scene, const vulkan_view *view) {
    for (size_t i = 0; i < DIO_MAX_EFFECTS; i++) {
        dio_shader effect = view->base.desc.effects[i];
        const shader_header *code = store_shader_code(scene, effect);
        if (dio_is_null(effect) || (code && shader_stages(code) & DIO_STAGE_EFFECT)) continue;
        return dio_engine_fail(
            store_gpu(scene)->engine, code ? DIO_ERROR_ARGUMENT : DIO_ERROR_STALE_ID,
            "view %u: effects[%zu] %s", view->base.id.index, i,
            code ? "has no function named effect" : "is not a shader of the scene as last applied");
    }
    return true;
}

static uint32_t uses_of_effects(const frame *f) {
    uint32_t uses = 0;
    for (size_t i = 0; i < DIO_MAX_EFFECTS; i++)
        if (!dio_is_null(f->desc->effects[i]))
            uses |= store_shader_code(f->scene, f->desc->effects[i])->uses;
    return uses;
}

/* Code that is still in use while newer code compiles may read anything. */
static bool effects_may_use(const frame *f, uint32_t uses) {
    return uses_of_effects(f) & uses || f->ready.library != f->scene->library;
}

/* Effects that read no other pixel's colour work in place. */
void plan_effects(frame *f) {
    if (!(f->features & FEATURE_EFFECT_SHADERS)) return;
    f->values.flags |= FRAME_POST;
    if (effects_may_use(f, USES_COLORS))
        f->sizes[BUFFER_EFFECT_LIGHT] = frame_pixels(f) * sizeof(uvec2);
    if (effects_may_use(f, USES_DEPTHS | USES_NORMALS))
        f->sizes[BUFFER_EFFECT_SURFACES] = frame_pixels(f) * sizeof(uvec4);
}

static void run(frame *f, program source, const gpu_effect_job *job) {
    if (frame_bind(f, source, job, sizeof *job)) frame_dispatch_pixels(f, source, 0);
}

static void copy_back(frame *f) {
    const buffer *from = f->buffers[BUFFER_EFFECT_LIGHT], *to = f->buffers[BUFFER_COMPOSED];
    queue_barrier(&f->owner->work);
    vkCmdCopyBuffer(f->owner->work.commands, from->handle, to->handle, 1,
                    &(VkBufferCopy){from->offset, to->offset, f->sizes[BUFFER_EFFECT_LIGHT]});
    queue_barrier(&f->owner->work);
}

void pass_effects(frame *f) {
    if (!(f->features & FEATURE_EFFECT_SHADERS)) return;
    bool is_in_place = f->sizes[BUFFER_EFFECT_LIGHT] == 0;
    gpu_effect_job job = {f->buffers[is_in_place ? BUFFER_COMPOSED : BUFFER_EFFECT_LIGHT]->address,
                          f->buffers[BUFFER_EFFECT_SURFACES]->address};
    /* The effects' own feature stands for whether normals are wanted. */
    feature_set of_normals =
        flag_if(uses_of_effects(f) & USES_NORMALS, FEATURES_OF_NORMALS | FEATURE_EFFECT_SHADERS);
    frame_begin_pass(f, "effects");
    bool needs_barrier = uses_of_effects(f) & (USES_DEPTHS | USES_NORMALS);
    if (needs_barrier) run(f, (program){&shader_effect_inputs_comp, of_normals}, &job);
    for (size_t i = 0; i < DIO_MAX_EFFECTS; i++) {
        job.shader = f->desc->effects[i].index;
        if (job.shader == 0) continue;
        if (needs_barrier) frame_barrier(f);
        run(f, (program){&shader_effect_comp, FEATURE_EFFECT_SHADERS}, &job);
        if (!is_in_place) copy_back(f);
        needs_barrier = is_in_place;
    }
    frame_end_pass(f);
}
