/* Value types, ids and errors.
 *
 * Conventions are glTF's: right-handed, Y up, metres, radians, seconds, linear colour. A null
 * descriptor means all defaults. Calls copy what they are given, so arguments need not outlive
 * them. A scene or an engine is used by one thread at a time. docs/conventions.md has the rest. */
#ifndef DIORAMA_BASE_H
#define DIORAMA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* DIO_API marks what the library exports, and DIO_PRINTF has a format checked. */
#ifdef __cplusplus
#define DIO_LINKAGE extern "C"
#else
#define DIO_LINKAGE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define DIO_API DIO_LINKAGE __attribute__((visibility("default")))
#define DIO_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#elif defined(__GNUC__) && !defined(__clang__)
#define DIO_API DIO_LINKAGE
#define DIO_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define DIO_API DIO_LINKAGE
#define DIO_PRINTF(format_at, first_at)
#endif

#define DIO_VERSION "0.2.0"           /* of these headers */
#define DIO_PI 3.14159265358979323846 /* radians in half a turn */

/* Texture coordinates, or a size or place in two dimensions. */
typedef struct dio_vec2 {
    float x, y;
} dio_vec2;

/* A direction, a size, a scale, or a vertex in its mesh's space. */
typedef struct dio_vec3 {
    float x, y, z;
} dio_vec3;

/* A tangent, with its sign in w. */
typedef struct dio_vec4 {
    float x, y, z, w;
} dio_vec4;

/* A position. Doubles hold a millimetre far beyond 1,000 km from the origin. */
typedef struct dio_point {
    double x, y, z;
} dio_point;

/* A rotation. Calls normalise it, and read all zero as no rotation. */
typedef struct dio_quat {
    float x, y, z, w;
} dio_quat;

/* Linear colour, or an amount of light. */
typedef struct dio_rgb {
    float r, g, b;
} dio_rgb;

/* Linear colour with straight (not premultiplied) alpha. */
typedef struct dio_rgba {
    float r, g, b, a;
} dio_rgba;

/* Takes a local point p to origin + p.x * axes[0] + p.y * axes[1] + p.z * axes[2]. */
typedef struct dio_affine {
    dio_point origin;
    dio_vec3 axes[3];
} dio_affine;

/* A box along the axes. Empty when min.x > max.x. */
typedef struct dio_bounds {
    dio_point min, max;
} dio_bounds;

/* Ids are small values that are safe to keep: once the thing is destroyed, using its id is a
 * reported error, even if the index has been given to something else. All zero is null. */
#define DIO_DEFINE_ID(name)                                                                        \
    typedef struct name {                                                                          \
        uint32_t index, generation;                                                                \
    } name

DIO_DEFINE_ID(dio_object);    /* a node of the hierarchy: see object.h */
DIO_DEFINE_ID(dio_mesh);      /* geometry: see mesh.h and terrain.h */
DIO_DEFINE_ID(dio_texture);   /* a picture: see material.h */
DIO_DEFINE_ID(dio_material);  /* a surface: see material.h */
DIO_DEFINE_ID(dio_light);     /* a point, spot or directional light: see light.h */
DIO_DEFINE_ID(dio_model);     /* a template of objects: see model.h */
DIO_DEFINE_ID(dio_sprite);    /* what billboards share: see billboard.h */
DIO_DEFINE_ID(dio_billboard); /* a placed sprite: see billboard.h */
DIO_DEFINE_ID(dio_font);      /* for debug text: see debug.h */
DIO_DEFINE_ID(dio_shader);    /* the program's own GLSL, with values for it: see shader.h */
DIO_DEFINE_ID(dio_decal);     /* a picture projected on surfaces: see decal.h */
DIO_DEFINE_ID(dio_emitter);   /* a source of particles: see particles.h */
DIO_DEFINE_ID(dio_view);      /* an engine's picture, where the rest are a scene's: see engine.h */
DIO_DEFINE_ID(dio_batch);     /* an engine's pictures from many cameras: see batch.h */

/* For an id of any type. One that is not null may still be stale. */
#define dio_is_null(id) ((id).index == 0)

/* Whether two ids of one type name the same thing. */
#define dio_is_same(a, b) ((a).index == (b).index && (a).generation == (b).generation)

typedef struct dio_scene dio_scene;   /* see scene.h */
typedef struct dio_engine dio_engine; /* see engine.h */
typedef struct dio_packet dio_packet; /* what a scene sends to engines: see packet.h */

/* What kind of thing went wrong. */
typedef enum dio_status {
    DIO_OK,
    DIO_ERROR_ARGUMENT,    /* NaN, an index out of range, a cycle, a missing array */
    DIO_ERROR_STALE_ID,    /* the id is null, destroyed, or was never made */
    DIO_ERROR_LIMIT,       /* past a limit of docs/limits.md */
    DIO_ERROR_MEMORY,      /* host or GPU memory ran out */
    DIO_ERROR_FILE,        /* a file cannot be read or written */
    DIO_ERROR_FORMAT,      /* a file is damaged or breaks its specification */
    DIO_ERROR_UNSUPPORTED, /* a valid file needs a feature that Diorama lacks */
    DIO_ERROR_DEVICE,      /* there is no usable device, or it failed */
    DIO_ERROR_CANCELLED    /* by dio_asset_cancel */
} dio_status;

/* Why a call failed: a code, and one line of UTF-8 that names the thing and the cause. */
typedef struct dio_error {
    dio_status code;
    char message[1024];
} dio_error;

/* Hears of each error as it happens, on the thread of the call that failed. `error` lasts only
 * for this call. */
typedef void dio_error_handler(const dio_error *error, void *user);

/* The rotation by `angle` radians about `axis`, counter-clockwise when the axis points at you. */
DIO_API dio_quat dio_rotation(dio_vec3 axis, float angle);

/* The opaque linear colour of an sRGB value written as 0xRRGGBB. */
DIO_API dio_rgba dio_srgb(uint32_t rrggbb);

/* The colour with its alpha multiplied, for a fade. Fully faded black does not count as unset. */
DIO_API dio_rgba dio_fade(dio_rgba color, float opacity);

#endif
