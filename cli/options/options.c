#include "options/options.h"

#include "support/console.h"

#include <diorama/mesh.h>
#include <diorama/pick.h>

#include <string.h>
#include <strings.h>

typedef struct option {
    unsigned group;
    value_rule rule;
    value_reader *read;
    size_t offset;
    const char *help;
    const char *short_name;
} option;

#define FIELD(name) offsetof(options, name)

/* clang-format off */
static const option table[] = {
    {OPTIONS_STILL | OPTIONS_REPLAY, {"--output", "FILE.png|FILE.exr"}, read_path, FIELD(output),
     "the picture to write; EXR has linear light", "-o"},
    {OPTIONS_PICTURE, {"--output", "FILE.png"}, read_path, FIELD(output),
     "the picture to write", "-o"},
    {OPTIONS_COMPILE, {"--output", "FILE"}, read_text, FIELD(output),
     "where to write the code", "-o"},
    {OPTIONS_PACK, {"--output", "FILE.glb"}, read_path, FIELD(output),
     "the file to write", "-o"},
    {OPTIONS_PACK, {"--lossless"}, read_flag, FIELD(lossless),
     "leave textures uncompressed, at four times the size"},
    {OPTIONS_PACK, {"--z-up"}, read_flag, FIELD(view.z_up),
     "stand FBX and COLLADA models along Z, rather than Y"},
    {OPTIONS_PACK, {"--scalars", "NAME"}, read_text, FIELD(scalars),
     "keep this PLY property or glTF attribute ready for a colour map"},
    {OPTIONS_PICTURE | OPTIONS_PICK, {"--size", "WxH", 1, DIO_MAX_VIEW_SIZE}, read_size, FIELD(view),
     "in pixels"},

    {OPTIONS_PICK, {"--at", "X,Y", -1e9, 1e9}, read_pixel, FIELD(at),
     "the pixel; 0,0 is the top left"},
    {OPTIONS_PICK, {"--radius", "PX", 0, DIO_MAX_PICK_RADIUS}, read_count, FIELD(radius),
     "take the frontmost thing this near to it"},

    {OPTIONS_STILL | OPTIONS_REPLAY, {"--ids", "FILE.png"}, read_path, FIELD(ids),
     "also write object ids: R + 256 G + 65536 B"},
    {OPTIONS_STILL | OPTIONS_REPLAY, {"--depth", "FILE.pfm"}, read_path, FIELD(depth),
     "also write depth along the view axis"},
    {OPTIONS_STILL | OPTIONS_REPLAY, {"--normals", "FILE.pfm"}, read_path, FIELD(normals),
     "also write world normals"},
    {OPTIONS_STILL, {"--turntable", "N", 1, 100000}, read_count, FIELD(turntable),
     "N pictures around the scene, from FILE_0000.png"},
    {OPTIONS_STILL | OPTIONS_REPLAY, {"--stats"}, read_flag, FIELD(stats),
     "print counts and pass times as JSON"},

    {OPTIONS_FILES, {"--scene", "NAME_OR_INDEX"}, read_text, FIELD(scene),
     "a scene of the file other than its default"},
    {OPTIONS_FILES | OPTIONS_BENCH | OPTIONS_PACK, {"--root", "DIR"}, read_text, FIELD(root),
     "where a model's other files may lie (default: its folder)"},
    {OPTIONS_FILES | OPTIONS_BENCH | OPTIONS_PACK, {"--strict"}, read_flag, FIELD(strict),
     "fail rather than leave out any part of a file"},
    {OPTIONS_STAGE, {"--variant", "NAME_OR_INDEX"}, read_text, FIELD(variant),
     "a set of materials in the file"},
    {OPTIONS_STAGE, {"--shader", "FILE.glsl"}, read_text, FIELD(shader),
     "your own shader, for every material and the view"},
    {OPTIONS_STAGE, {"--env", "FILE.hdr|FILE.exr"}, read_text, FIELD(environment),
     "a panorama, in place of the sun and sky"},
    {OPTIONS_STAGE, {"--env-rotation", "DEGREES", -360, 360}, read_degrees,
     FIELD(environment_rotation), "turn it about the up axis"},
    {OPTIONS_STAGE, {"--sun", "X,Y,Z"}, read_point, FIELD(sun),
     "the way to the sun"},
    {OPTIONS_STAGE, {"--turbidity", "HAZE", 1, 32}, read_number, FIELD(turbidity),
     "a physical sky that follows the sun; 2 is clear"},
    {OPTIONS_STAGE, {"--no-headlight"}, read_flag, FIELD(no_headlight),
     "leave the inside of a closed model black"},
    {OPTIONS_GROUND, {"--ground"}, read_flag, FIELD(ground),
     "add a floor that shows only shadows"},

    {OPTIONS_STAGE, {"--clip", "NAME_OR_INDEX"}, read_text, FIELD(clip),
     "an animation to loop, as 'diorama info' lists them"},
    {OPTIONS_TIME, {"--time", "SECONDS", 0, 1e9}, read_double, FIELD(time),
     "the moment to show (default 0)"},
    {OPTIONS_FRAMES | OPTIONS_REPLAY, {"--frames", "A:B", 0, 1e9}, read_range, FIELD(frame_range),
     "frames A to B, both included, as FILE_0000.png"},
    {OPTIONS_FRAMES, {"--fps", "N", 0.001, 1e6}, read_double, FIELD(fps),
     "frames a second (default 30)"},

    {OPTIONS_CAMERA, {"--eye", "X,Y,Z"}, read_point, FIELD(eye),
     "where the camera is (default: it shows everything)"},
    {OPTIONS_CAMERA, {"--target", "X,Y,Z"}, read_point, FIELD(target),
     "what it looks at (default: the centre)"},
    {OPTIONS_CAMERA, {"--fov", "DEGREES", 0.01, 179}, read_degrees, FIELD(fov),
     "vertical field of view (default 60)"},
    {OPTIONS_CAMERA, {"--ortho", "HEIGHT", 1e-9, 1e12}, read_number, FIELD(ortho_height),
     "orthographic, this many units from top to bottom"},
    {OPTIONS_CAMERA, {"--intrinsics", "FX,FY,CX,CY"}, read_intrinsics, FIELD(view.intrinsics),
     "a pinhole camera in pixels, as in OpenCV"},
    {OPTIONS_FILE_CAMERA, {"--camera", "NAME_OR_INDEX"}, read_text, FIELD(camera),
     "a camera in the file, as 'diorama info' lists them"},
    {OPTIONS_FILE_CAMERA, {"--z-up"}, read_flag, FIELD(view.z_up),
     "Z is up, rather than Y"},

    {OPTIONS_LOOK, {"--samples", "N", 1, DIO_MAX_SAMPLES}, read_count, FIELD(view.samples),
     "per pixel (default 16); 1 takes pixel centres"},
    {OPTIONS_LOOK | OPTIONS_BENCH, {"--tonemap", "neutral|aces|none"}, read_choice,
     FIELD(view.tonemap), "(default neutral); none keeps unlit colours exact"},
    {OPTIONS_LOOK, {"--exposure", "STOPS", -32, 32}, read_number, FIELD(view.exposure),
     "1 doubles the light, -1 halves it"},
    {OPTIONS_LOOK, {"--auto-exposure", "STOPS", 0, 32}, read_number, FIELD(view.auto_exposure),
     "expose for mid grey, by up to this much either way"},
    {OPTIONS_LOOK, {"--background", "RRGGBB|transparent|sky"}, read_background, FIELD(view),
     "(default sky)"},
    {OPTIONS_LOOK, {"--grid"}, read_flag, FIELD(view.grid),
     "draw the endless ground grid"},
    {OPTIONS_LOOK, {"--no-shadows"}, read_flag, FIELD(view.no_shadows),
     "nothing casts a shadow"},
    {OPTIONS_LOOK | OPTIONS_BENCH, {"--no-indirect-light"}, read_flag,
     FIELD(view.no_indirect_light),
     "light everything by the whole sky, with no bounces or reflections"},
    {OPTIONS_LOOK, {"--no-ambient-occlusion"}, read_flag, FIELD(view.no_ambient_occlusion),
     "corners get as much of the sky as open ground"},
    {OPTIONS_LOOK, {"--bloom", "SHARE", 0, 1}, read_number, FIELD(view.bloom),
     "glare around bright things; 0.05 is gentle"},
    {OPTIONS_LOOK, {"--mode", "shaded|wireframe|normals|ids|depth|detail|overdraw|drawing"},
     read_choice, FIELD(view.mode), "look into how the picture is made, or draw only lines"},

    {OPTIONS_LOOK, {"--section", "AXIS[=AT]|X,Y,Z[=AT]"}, read_plane, FIELD(planes),
     "cut away what lies that way, as in -z=0.5; up to six"},
    {OPTIONS_LOOK, {"--cutaway"}, read_flag, FIELD(view.section.cutaway),
     "cut only what is beyond all of the sections"},
    {OPTIONS_LOOK, {"--cap-color", "RRGGBB"}, read_color, FIELD(view.section.cap_color),
     "of cut faces (default: each part's own)"},
    {OPTIONS_LOOK, {"--no-caps"}, read_flag, FIELD(view.section.no_caps),
     "leave cut parts hollow"},
    {OPTIONS_LOOK, {"--no-hatching"}, read_flag, FIELD(view.section.no_hatching),
     "leave cut faces plain"},
    {OPTIONS_LOOK, {"--edges", "none|feature|all"}, read_choice, FIELD(view.edges.kind),
     "draw creases and silhouettes, or a wireframe"},
    {OPTIONS_LOOK, {"--hidden-lines", "removed|dashed|solid"}, read_choice,
     FIELD(view.edges.hidden), "(default removed)"},
    {OPTIONS_LOOK, {"--crease", "DEGREES", 0.1, 180}, read_degrees, FIELD(view.edges.crease_angle),
     "the angle above which an edge is one (default 30)"},
    {OPTIONS_LOOK, {"--edge-width", "PX", 0.1, DIO_MAX_STROKE_WIDTH}, read_number,
     FIELD(view.edges.width), "(default 1.5)"},
    {OPTIONS_LOOK, {"--edge-color", "RRGGBB"}, read_color, FIELD(view.edges.color),
     "(default black)"},
    {OPTIONS_LOOK | OPTIONS_BENCH, {"--point-size", "PX", 1, DIO_MAX_STROKE_WIDTH}, read_number,
     FIELD(view.point_size), "of meshes of points (default 1)"},
    {OPTIONS_LOOK, {"--line-width", "PX", 0.1, DIO_MAX_STROKE_WIDTH}, read_number,
     FIELD(view.line_width), "of meshes of lines (default 1)"},

    {OPTIONS_STAGE, {"--scalars", "NAME"}, read_text, FIELD(scalars),
     "colour by this PLY property or glTF attribute"},
    {OPTIONS_STAGE, {"--color-map", "viridis|inferno|turbo|cool-warm|grey"}, read_choice,
     FIELD(color_map), "(default viridis)"},
    {OPTIONS_STAGE, {"--range", "LOW,HIGH", -1e18, 1e18}, read_span, FIELD(range),
     "the values at its ends (default: least and greatest)"},
    {OPTIONS_STAGE, {"--bands", "N", 2, DIO_MAX_COLOR_BANDS}, read_count, FIELD(view.scalars.bands),
     "steps of one colour each (default: smooth)"},
    {OPTIONS_STAGE, {"--log-scale"}, read_flag, FIELD(view.scalars.logarithmic),
     "map the logarithms of the values"},
    {OPTIONS_STAGE, {"--unlit-scalars"}, read_flag, FIELD(view.scalars.unlit),
     "show the map's colours with no light on them"},
    {OPTIONS_STAGE, {"--no-legend"}, read_flag, FIELD(no_legend),
     "leave out the bar of colours"},

    {OPTIONS_BENCH, {"--look", "all|bare|default"}, read_choice, FIELD(look),
     "(default all: each that the workload is listed with)"},
    {OPTIONS_BENCH, {"--count", "N", 1, DIO_MAX_MESH_VERTICES}, read_count, FIELD(count),
     "things to draw (default: each standard count)"},
    {OPTIONS_BENCH, {"--frames", "N", 1, 1000000}, read_count, FIELD(frames),
     "timed frames, spread over the path (default 240)"},
    {OPTIONS_BENCH, {"--views", "N", 1, MOST_BENCH_VIEWS}, read_count, FIELD(views),
     "views a frame, spread along the path (default 1)"},
    {OPTIONS_BENCH, {"--samples", "N", 1, DIO_MAX_SAMPLES}, read_count, FIELD(view.samples),
     "per pixel (default 1; 16 for a load or the default look)"},
    {OPTIONS_BENCH, {"--monkey", "FILE"}, read_text, FIELD(monkey),
     "Khronos's Suzanne (default: a built-in stand-in)"},
    {OPTIONS_BENCH, {"--walker", "FILE"}, read_text, FIELD(walker),
     "Khronos's CesiumMan (default: a built-in stand-in)"},
    {OPTIONS_BENCH, {"--level", "FILE"}, read_text, FIELD(level),
     "Crytek's Sponza (default: a built-in hall)"},
    {OPTIONS_BENCH, {"--product", "FILE"}, read_text, FIELD(product),
     "Khronos's GlamVelvetSofa (default: a built-in pebble)"},
    {OPTIONS_BENCH, {"--env", "FILE.hdr|FILE.exr"}, read_text, FIELD(environment),
     "the product's panorama (default: a built-in one)"},
    {OPTIONS_BENCH, {"--passes"}, read_flag, FIELD(passes),
     "also time each pass, in a run of its own"},
    {OPTIONS_BENCH, {"--no-check"}, read_flag, FIELD(no_check),
     "skip the comparison with a full-detail picture"},

    {OPTIONS_DEVICES, {"--window"}, read_flag, FIELD(for_window),
     "choose as for a window on this display"},

    {OPTIONS_JSON, {"--json"}, read_flag, FIELD(json),
     "print JSON, one object a line"},

    {OPTIONS_STILL | OPTIONS_PICK | OPTIONS_REPLAY, {"--engine", "vulkan|trace|path"}, read_choice,
     FIELD(engine_kind), "on the CPU, trace is unlit and path is path traced"},
    {OPTIONS_CAPTURE, {"--capture", "FILE"}, read_text, FIELD(capture),
     "also record all that is drawn, for 'diorama replay'"},
    {OPTIONS_REPLAY, {"--unlimited"}, read_flag, FIELD(unlimited),
     "allow huge views and very sparse scenes"},
    {OPTIONS_REPLAY, {"--trust"}, read_flag, FIELD(trust),
     "let the shaders in it run: they are code"},
    {OPTIONS_WINDOW | OPTIONS_REPLAY, {"--no-vsync"}, read_flag, FIELD(no_vsync),
     "show each picture in a window at once"},
    {OPTIONS_WINDOW | OPTIONS_BENCH, {"--quality", "full|high|medium|low|lowest"}, read_choice,
     FIELD(view.quality), "(default full) of a moving view; lower is softer and faster"},
    {OPTIONS_WINDOW | OPTIONS_BENCH, {"--render-scale", "SHARE", DIO_MIN_RENDER_SCALE, 1},
     read_number, FIELD(view.render_scale), "of its width and height to draw, and then upscale"},
    {OPTIONS_WINDOW | OPTIONS_BENCH, {"--budget", "MS", 0.01, 1e6}, read_number,
     FIELD(view.budget_ms), "lower its quality as needed to draw in this time"},
    {OPTIONS_ENGINE, {"--no-occlusion"}, read_flag, FIELD(view.no_occlusion),
     "draw hidden objects too; the picture is the same"},
    {OPTIONS_ENGINE, {"--no-lod"}, read_flag, FIELD(view.no_lod),
     "always draw full detail"},
    {OPTIONS_ENGINE | OPTIONS_REPLAY | OPTIONS_DEVICES, {"--device", "NAME"}, read_text,
     FIELD(engine.device), "part of a name that 'diorama devices' lists"},
    {OPTIONS_ENGINE | OPTIONS_REPLAY, {"--rasterizer", "auto|compute|hardware"}, read_choice,
     FIELD(engine.rasterizer), "who draws large triangles (default auto)"},
    {OPTIONS_ENGINE | OPTIONS_REPLAY, {"--large-triangle", "PX", 1, DIO_MAX_VIEW_SIZE}, read_count,
     FIELD(engine.large_triangle), "the span above which one is large"},
    {OPTIONS_ENGINE | OPTIONS_REPLAY, {"--validate"}, read_flag, FIELD(engine.validate),
     "run the Vulkan validation layers; findings fail"},

    {~0u, {"--help"}, read_flag, FIELD(help), "show this help", "-h"},
    {0},
};
/* clang-format on */

static bool is_named(const char *name, const char *argument, size_t length) {
    return name && strlen(name) == length && strncmp(name, argument, length) == 0;
}

static const option *find_option(unsigned groups, const char *argument, size_t length) {
    for (const option *each = table; each->group; each++)
        if ((each->group & groups) && (is_named(each->rule.name, argument, length) ||
                                       is_named(each->short_name, argument, length)))
            return each;
    return NULL;
}

/* Reads "--name", "--name=value" or "--name value", and leaves the cursor on the last it used. */
static bool read_option(options *out, const char *command_name, unsigned groups, char ***cursor) {
    const char *argument = **cursor;
    size_t length = strcspn(argument, "=");
    const option *found = find_option(groups, argument, length);
    if (!found)
        return fail("%s has no option %.*s; see 'diorama %s --help'", command_name, (int)length,
                    argument, command_name);

    const char *value = argument[length] ? argument + length + 1 : NULL;
    if (found->rule.form && !value) value = *++*cursor;
    if (found->rule.form && !value) return fail("%s needs a value: %s", argument, found->rule.form);
    return found->read(&found->rule, value, (char *)out + found->offset);
}

static bool check_engineering(const options *given) {
    const dio_view_desc *view = &given->view;
    if (view->section.cutaway && given->planes.count == 0) return fail("--cutaway needs --section");
    if (view->edges.hidden && !view->edges.kind && view->mode != DIO_MODE_DRAWING)
        return fail("--hidden-lines needs --edges or --mode drawing");
    bool styles_scalars = given->color_map || given->range.given || view->scalars.bands ||
                          view->scalars.logarithmic || view->scalars.unlit;
    if (styles_scalars && !given->scalars) return fail("a colour map needs --scalars NAME");
    if (view->scalars.logarithmic && given->range.given &&
        !(given->range.low > 0 && given->range.high > 0))
        return fail("--log-scale needs a --range above zero");
    return true;
}

static bool check_conflicts(const options *given) {
    dio_point eye = given->eye.at, target = given->target.at, sun = given->sun.at;
    if (given->fov > 0 && given->ortho_height > 0) return fail("give --fov or --ortho, not both");
    if (given->view.intrinsics.fx > 0 && (given->fov > 0 || given->ortho_height > 0))
        return fail("--intrinsics sets the field of view, so leave out --fov and --ortho");
    if (options_want_exr(given) && given->view.tonemap == DIO_TONEMAP_ACES)
        return fail("an EXR holds linear light, so leave out --tonemap");
    if (given->eye.given && given->target.given && eye.x == target.x && eye.y == target.y &&
        eye.z == target.z)
        return fail("--eye and --target are the same point, so there is no direction to look in");
    if (given->sun.given && sun.x == 0 && sun.y == 0 && sun.z == 0)
        return fail("--sun 0,0,0 is no direction");
    if (given->fps > 0 && !given->frame_range.given) return fail("--fps needs --frames A:B");
    if (given->environment_rotation != 0 && !given->environment)
        return fail("--env-rotation needs --env FILE.hdr");
    return check_engineering(given);
}

bool options_parse(options *out, const char *command_name, unsigned groups, char **arguments) {
    *out = (options){.operands = arguments};
    bool options_ended = false;
    for (char **cursor = arguments; *cursor && !out->help; cursor++) {
        if (options_ended || **cursor != '-')
            out->operands[out->operand_count++] = *cursor;
        else if (strcmp(*cursor, "--") == 0)
            options_ended = true;
        else if (!read_option(out, command_name, groups, &cursor))
            return false;
    }
    return out->help || check_conflicts(out);
}

static void print_option(const option *shown) {
    enum { HELP_COLUMN = 28 };
    int width = printf("  ");
    if (shown->short_name) width += printf("%s, ", shown->short_name);
    width += printf("%s", shown->rule.name);
    if (shown->rule.form) width += printf(" %s", shown->rule.form);
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", shown->help);
}

void options_print_help(unsigned groups) {
    puts("\nOptions:");
    for (const option *each = table; each->group; each++)
        if (find_option(groups, each->rule.name, strlen(each->rule.name)) == each)
            print_option(each);
}

dio_view_desc options_view(const options *given, uint32_t width, uint32_t height) {
    dio_view_desc view = given->view;
    if (options_want_exr(given)) view.tonemap = DIO_TONEMAP_LINEAR;
    view.keeps_normals = given->normals != NULL;
    if (view.width > 0) return view;
    view.width = width;
    view.height = height;
    return view;
}

number_range options_frames(const options *given) {
    number_range frames = given->frame_range;
    if (!frames.given && given->turntable) frames.last = given->turntable - 1;
    return frames;
}

bool options_want_exr(const options *given) {
    return given->output && strcasecmp(path_extension(given->output), ".exr") == 0;
}
