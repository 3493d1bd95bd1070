/* The built-in shapes: flat ones from rectangles, round ones by turning a profile about Y. */
#include "scene/state.h"

#include <diorama/memory.h>

enum {
    SEGMENTS = 48,    /* around the axis */
    QUARTER_ARC = 12, /* steps in a quarter turn of a profile */
    CONE_BANDS = 6,   /* keep the creases at the apex, where normals part, small */
    MAX_RINGS = 2 * QUARTER_ARC + 2,
    MAX_VERTICES = MAX_RINGS * (SEGMENTS + 1)
};

typedef struct shape {
    dio_vec3 positions[MAX_VERTICES], normals[MAX_VERTICES];
    dio_vec2 uvs[MAX_VERTICES];
    dio_vec4 tangents[MAX_VERTICES];
    bool is_round; /* a flat shape needs no tangents: those derived for each triangle are exact */
    uint32_t indices[6 * MAX_VERTICES];
    uint32_t vertex_count, index_count;
} shape;

/* One point of a profile. Profiles run from the top, outwards and down. */
typedef struct ring {
    double radius, y;
    double normal_out, normal_up;
    double v; /* the texture coordinate; a cap has its own */
} ring;

typedef struct dimension {
    const char *what;
    float value;
} dimension;

/* Adds to the shape, given the values of its dimensions. */
typedef void shape_builder(shape *out, const double size[]);

static void add_vertex(shape *out, dio_point position, dio_point normal, double u, double v) {
    out->positions[out->vertex_count] = narrow(position);
    out->normals[out->vertex_count] = narrow(normal);
    out->uvs[out->vertex_count++] = (dio_vec2){(float)u, (float)v};
}

static void add_triangle(shape *out, uint32_t a, uint32_t b, uint32_t c) {
    out->indices[out->index_count++] = a;
    out->indices[out->index_count++] = b;
    out->indices[out->index_count++] = c;
}

/* `right` and `up` are its whole sides, as seen from the front. */
static void add_rectangle(shape *out, dio_point centre, dio_point right, dio_point up) {
    uint32_t first = out->vertex_count;
    dio_point normal = unit_or(cross(right, up), up);
    for (int v = 0; v < 2; v++)
        for (int u = 0; u < 2; u++)
            add_vertex(out, plus(centre, plus(times(right, u - 0.5), times(up, 0.5 - v))), normal,
                       u, v);
    add_triangle(out, first, first + 2, first + 3);
    add_triangle(out, first, first + 3, first + 1);
}

/* Exact at quarter turns, so that poles are points and seams close. */
static double sine_of_turns(double turns) {
    double sine = sin(2 * DIO_PI * (turns - floor(turns)));
    return fabs(sine) < 1e-12 ? 0 : sine;
}

/* The seam is at the back, so the middle of a texture faces +Z. */
static void add_ring(shape *out, ring at) {
    for (int segment = 0; segment <= SEGMENTS; segment++) {
        double turns = (double)(segment % SEGMENTS) / SEGMENTS + 0.5;
        double x = sine_of_turns(turns), z = sine_of_turns(turns + 0.25);
        out->tangents[out->vertex_count] = (dio_vec4){(float)z, 0, (float)-x, 1};
        add_vertex(out, (dio_point){x * at.radius, at.y, z * at.radius},
                   (dio_point){x * at.normal_out, at.normal_up, z * at.normal_out},
                   (double)segment / SEGMENTS, at.v);
    }
}

static void revolve(shape *out, const ring *profile, size_t count) {
    out->is_round = true;
    add_ring(out, profile[0]);
    for (size_t i = 1; i < count; i++) {
        uint32_t below = out->vertex_count, above = below - (SEGMENTS + 1);
        add_ring(out, profile[i]);
        for (int segment = 0; segment < SEGMENTS; segment++, above++, below++) {
            if (profile[i].radius != 0) add_triangle(out, above, below, below + 1);
            if (profile[i - 1].radius != 0) add_triangle(out, above, below + 1, above + 1);
        }
    }
}

/* A disc that faces away from the origin, with the texture laid flat on it. */
static void add_cap(shape *out, double radius, double y) {
    double up = y > 0 ? 1 : -1;
    ring centre = {0, y, 0, up}, rim = {radius, y, 0, up};
    uint32_t first = out->vertex_count;
    revolve(out, (ring[]){y > 0 ? centre : rim, y > 0 ? rim : centre}, 2);
    for (uint32_t i = first; i < out->vertex_count; i++) {
        out->tangents[i] = (dio_vec4){1, 0, 0, 1};
        out->uvs[i] = (dio_vec2){(float)(0.5 + out->positions[i].x / (2 * radius)),
                                 (float)(0.5 + up * out->positions[i].z / (2 * radius))};
    }
}

/* The point of a circle that is `turns` round from its top. */
static ring on_circle(double centre_radius, double centre_y, double radius, double turns,
                      double v) {
    double out = sine_of_turns(turns), up = sine_of_turns(turns + 0.25);
    return (ring){centre_radius + radius * out, centre_y + radius * up, out, up, v};
}

static void build_box(shape *out, const double size[]) {
    dio_point x = {size[0], 0, 0}, y = {0, size[1], 0}, z = {0, 0, size[2]};
    for (int side = -1; side <= 1; side += 2) {
        add_rectangle(out, times(x, side * 0.5), times(z, -side), y);
        add_rectangle(out, times(y, side * 0.5), x, times(z, -side));
        add_rectangle(out, times(z, side * 0.5), times(x, side), y);
    }
}

static void build_plane(shape *out, const double size[]) {
    add_rectangle(out, (dio_point){0}, (dio_point){size[0], 0, 0}, (dio_point){0, 0, -size[1]});
}

static void build_quad(shape *out, const double size[]) {
    add_rectangle(out, (dio_point){0}, (dio_point){size[0], 0, 0}, (dio_point){0, size[1], 0});
}

static void build_cylinder(shape *out, const double size[]) {
    double radius = size[0], top = size[1] / 2;
    add_cap(out, radius, top);
    revolve(out, (ring[]){{radius, top, 1, 0, 0}, {radius, -top, 1, 0, 1}}, 2);
    add_cap(out, radius, -top);
}

static void build_cone(shape *out, const double size[]) {
    double radius = size[0], height = size[1], slant = hypot(radius, height);
    ring profile[CONE_BANDS + 1];
    for (int i = 0; i <= CONE_BANDS; i++) {
        double v = (double)(i * i) / (CONE_BANDS * CONE_BANDS);
        profile[i] = (ring){v * radius, (0.5 - v) * height, height / slant, radius / slant, v};
    }
    revolve(out, profile, COUNT_OF(profile));
    add_cap(out, radius, -height / 2);
}

static void build_capsule(shape *out, const double size[]) {
    double radius = size[0], straight = size[1] - 2 * radius, length = DIO_PI * radius + straight;
    ring profile[MAX_RINGS];
    size_t count = 0;
    for (int half = 0; half < 2; half++) {
        for (int step = half && straight == 0; step <= QUARTER_ARC; step++) {
            double turns = (half + (double)step / QUARTER_ARC) / 4;
            double v = (2 * DIO_PI * radius * turns + half * straight) / length;
            profile[count++] = on_circle(0, (0.5 - half) * straight, radius, turns, v);
        }
    }
    revolve(out, profile, count);
}

static void build_sphere(shape *out, const double size[]) {
    build_capsule(out, (double[]){size[0], 2 * size[0]});
}

static void build_torus(shape *out, const double size[]) {
    ring profile[2 * QUARTER_ARC + 1];
    for (int step = 0; step <= 2 * QUARTER_ARC; step++) {
        double turns = (double)step / (2 * QUARTER_ARC);
        profile[step] = on_circle(size[0], 0, size[1], turns, turns);
    }
    revolve(out, profile, COUNT_OF(profile));
}

static bool check_dimension(const subject *about, dimension size) {
    return CHECK_FINITE(about, size.what, size.value) &&
           (size.value > 0 || REFUSE(about, DIO_ERROR_ARGUMENT, "%s is %g, but must be above 0",
                                     size.what, size.value));
}

static dio_mesh make(dio_scene *scene, const char *name, shape_builder *build,
                     const dimension dimensions[3]) {
    const subject *about = &(subject){scene, "mesh", name};
    double size[3] = {0};
    for (int i = 0; i < 3 && dimensions[i].what; i++) {
        if (!check_dimension(about, dimensions[i])) return (dio_mesh){0};
        size[i] = dimensions[i].value;
    }
    shape *out = dio_calloc(1, sizeof *out);
    if (!out) return (void)REFUSE_MEMORY(about), (dio_mesh){0};
    build(out, size);
    dio_mesh mesh =
        dio_mesh_create(scene, &(dio_mesh_desc){.vertex_count = out->vertex_count,
                                                .positions = out->positions,
                                                .normals = out->normals,
                                                .tangents = out->is_round ? out->tangents : NULL,
                                                .uvs = {out->uvs},
                                                .index_count = out->index_count,
                                                .indices = out->indices,
                                                .name = name});
    dio_free(out);
    return mesh;
}

dio_mesh dio_mesh_box(dio_scene *scene, dio_vec3 size) {
    return make(scene, "box", build_box,
                (dimension[3]){{"width", size.x}, {"height", size.y}, {"depth", size.z}});
}

dio_mesh dio_mesh_plane(dio_scene *scene, float width, float depth) {
    return make(scene, "plane", build_plane, (dimension[3]){{"width", width}, {"depth", depth}});
}

dio_mesh dio_mesh_quad(dio_scene *scene, float width, float height) {
    return make(scene, "quad", build_quad, (dimension[3]){{"width", width}, {"height", height}});
}

dio_mesh dio_mesh_sphere(dio_scene *scene, float radius) {
    return make(scene, "sphere", build_sphere, (dimension[3]){{"radius", radius}});
}

dio_mesh dio_mesh_cylinder(dio_scene *scene, float radius, float height) {
    return make(scene, "cylinder", build_cylinder,
                (dimension[3]){{"radius", radius}, {"height", height}});
}

dio_mesh dio_mesh_cone(dio_scene *scene, float radius, float height) {
    return make(scene, "cone", build_cone, (dimension[3]){{"radius", radius}, {"height", height}});
}

dio_mesh dio_mesh_capsule(dio_scene *scene, float radius, float height) {
    const subject *about = &(subject){scene, "mesh", "capsule"};
    if (isfinite(radius) && !CHECK_RANGE(about, "height", height, 2 * radius, FLT_MAX))
        return (dio_mesh){0};
    return make(scene, "capsule", build_capsule,
                (dimension[3]){{"radius", radius}, {"height", height}});
}

dio_mesh dio_mesh_torus(dio_scene *scene, float ring_radius, float tube_radius) {
    return make(scene, "torus", build_torus,
                (dimension[3]){{"ring_radius", ring_radius}, {"tube_radius", tube_radius}});
}
