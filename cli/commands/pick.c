/* diorama pick: what the picture that render would draw shows at one pixel. */
#include "commands/command.h"
#include "drawing/still.h"
#include "support/console.h"
#include "support/json.h"

#include <diorama/diorama.h>

static bool check(const options *given) {
    return given->at.given || fail("pick needs a pixel: add --at X,Y");
}

static const char *path_of_root(const files *loaded, dio_object root) {
    for (size_t i = 0; i < loaded->root_count; i++)
        if (dio_is_same(loaded->roots[i], root)) return loaded->paths[i];
    return NULL;
}

static void print_hit(json *out, const files *loaded, const dio_pick *found) {
    dio_object owner = dio_object_owner(loaded->scene, found->object);
    json_text(out, "name", object_name(loaded->scene, found->object));
    json_text(out, "model", path_of_root(loaded, owner));
    json_point(out, "position", found->position);
    json_point(out, "normal", (dio_point){found->normal.x, found->normal.y, found->normal.z});
    json_number(out, "depth", found->depth);
    if (found->on_cap)
        json_flag(out, "cap", true);
    else
        json_count(out, "triangle", found->triangle);
    if (found->has_scalar) json_number(out, "scalar", found->scalar);
    json_count(out, "id", found->object.index);
    json_count(out, "owner", owner.index);
    json_open(out, "pixel", '[');
    json_number(out, NULL, found->x);
    json_number(out, NULL, found->y);
    json_close(out, ']');
}

static void print_pick(const files *loaded, const dio_pick *found) {
    progress_clear();
    json out = {0};
    json_open(&out, NULL, '{');
    json_flag(&out, "hit", found->hit);
    if (found->hit) print_hit(&out, loaded, found);
    json_close(&out, '}');
}

static bool pick(renderer *r, const files *loaded, const options *given) {
    /* Light makes no difference to what is hit. */
    dio_view_desc desc = still_view(given);
    desc.samples = 1;
    desc.no_shadows = desc.no_ambient_occlusion = desc.no_indirect_light = true;

    subject shown;
    if (!subject_of_files(loaded, given, &shown)) return false;
    dio_view view = still_prepare(r, &shown, given, &desc);
    if (dio_is_null(view) || !still_draw(r, view, &shown, given, 0)) return false;
    dio_pick_desc where = {given->at.x, given->at.y, given->radius};
    dio_pick found;
    if (!renderer_check(r, dio_view_pick(r->engine, view, &where, &found))) return false;
    print_pick(loaded, &found);
    return true;
}

static bool run(const options *given) {
    return with_files_and_renderer(given, pick);
}

const command pick_command = {
    .name = "pick",
    .synopsis = "FILE... --at X,Y",
    .summary = "Tell what is at a pixel, as JSON",
    .details = "The pixel is one of the picture that render draws with the same options.",
    .option_groups = OPTIONS_PICK | OPTIONS_FILES | OPTIONS_STAGE | OPTIONS_TIME |
                     OPTIONS_FILE_CAMERA | OPTIONS_CAMERA | OPTIONS_LOOK | OPTIONS_ENGINE |
                     OPTIONS_CAPTURE,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .check = check,
    .run = run,
};
