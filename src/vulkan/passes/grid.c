/* The grid's plane as seen from the eye, worked out in doubles so that shaders need none. */
#include "vulkan/passes/passes.h"

#include "base/vector.h"

typedef struct plane_view {
    int across, u, v; /* the world's axes */
    double eye[3];
    double forward[3];        /* through the middle of the view */
    double right[3], down[3]; /* for one pixel */
    double height;            /* from the eye to the plane */
} plane_view;

static plane_view view_plane(const dio_view_desc *desc, const dio_lens *lens) {
    const int across[] = {[DIO_GRID_GROUND] = desc->z_up ? 2 : 1,
                          [DIO_GRID_XZ] = 1,
                          [DIO_GRID_XY] = 2,
                          [DIO_GRID_YZ] = 0};
    int axis = across[desc->grid_style.plane];
    dio_point right = times(widen(lens->right), 1 / (double)lens->focal.x),
              down = times(widen(lens->up), -1 / (double)lens->focal.y);
    dio_point forward = minus(widen(lens->forward), plus(times(right, lens->principal.x),
                                                         times(down, lens->principal.y)));
    plane_view p = {axis,
                    (axis + 1) % 3,
                    (axis + 2) % 3,
                    {lens->eye.x, lens->eye.y, lens->eye.z},
                    {forward.x, forward.y, forward.z},
                    {right.x, right.y, right.z},
                    {down.x, down.y, down.z}};
    p.height = desc->grid_style.offset - p.eye[axis];
    return p;
}

static void put_function(float out[3], double x, double y, double constant) {
    put_vec3(out, (dio_vec3){(float)x, (float)y, (float)constant});
}

/* Each returns the anchor's coordinate. In perspective that is beneath the eye. */
static double project_perspective(const plane_view *p, int axis, float out[3]) {
    put_function(out, p->height * p->right[axis], p->height * p->down[axis],
                 p->height * p->forward[axis]);
    return p->eye[axis];
}

/* Here it is at the view's middle. */
static double project_orthographic(const plane_view *p, int axis, float out[3]) {
    double slant = p->forward[axis] / p->forward[p->across];
    put_function(out, p->right[axis] - slant * p->right[p->across],
                 p->down[axis] - slant * p->down[p->across], 0);
    return p->eye[axis] + slant * p->height;
}

static void project(const plane_view *p, bool orthographic, gpu_grid *out, double anchor[2]) {
    double (*project_axis)(const plane_view *, int, float *) =
        orthographic ? project_orthographic : project_perspective;
    anchor[0] = project_axis(p, p->u, out->u);
    anchor[1] = project_axis(p, p->v, out->v);
    double right = p->right[p->across], down = p->down[p->across], forward = p->forward[p->across];
    if (orthographic) {
        put_function(out->z, -right / forward, -down / forward, p->height / forward);
        put_function(out->w, 0, 0, 1);
    } else {
        put_function(out->z, 0, 0, p->height);
        put_function(out->w, right, down, forward);
    }
}

/* The largest power of ten times the spacing that is no larger than the smallest pixel. */
static double finest_cell(const plane_view *p, const dio_lens *lens, double spacing) {
    double pixel = (lens->orthographic ? 1 : fabs(p->height)) / lens->pixels_per_meter;
    double decades = floor(log10(fmax(pixel, 1e-20) / (spacing > 0 ? spacing : 1)));
    return spacing > 0 ? spacing * pow(10, fmax(decades, 0)) : pow(10, decades);
}

static gpu_grid grid_values(const dio_view_desc *desc, const dio_lens *lens) {
    static const dio_rgb axis_colors[3] = {
        {0.80f, 0.05f, 0.06f}, {0.16f, 0.56f, 0.03f}, {0.04f, 0.22f, 0.88f}};
    const dio_grid_style *style = &desc->grid_style;
    plane_view p = view_plane(desc, lens);
    /* Seen edge on, it is left with no depth range to appear in. */
    if (lens->orthographic ? fabs(p.forward[p.across]) < 1e-3 : p.height == 0)
        return (gpu_grid){.far_clip = -INFINITY};

    double cell = finest_cell(&p, lens, style->spacing), anchor[2];
    gpu_grid out = {.finest_cell = (float)cell,
                    .color = {style->color.r, style->color.g, style->color.b},
                    .opacity = style->color.a,
                    .axis_opacity = style->no_axes ? 0 : 1,
                    .width = style->width,
                    .far_clip = lens->far_clip};
    project(&p, lens->orthographic, &out, anchor);
    out.normal[p.across] = 1;
    put_rgb(out.u_color, axis_colors[p.u], 1);
    put_rgb(out.v_color, axis_colors[p.v], 1);
    for (int i = 0; i < 2; i++) {
        out.anchor[i] = (float)anchor[i];
        for (uint32_t decade = 0; decade < GRID_DECADES; decade++)
            out.phases[decade][i] = (float)remainder(anchor[i] / (cell * pow(10, decade)), 1);
    }
    return out;
}

void plan_grid(frame *f) {
    if (f->features & FEATURE_GRID) f->values.grid = grid_values(f->desc, f->lens);
}
