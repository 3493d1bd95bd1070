/* Value types, ids and errors.
 *
 * Conventions are glTF's: right-handed, Y up, metres, radians, linear colour. A null descriptor
 * pointer means all defaults. Calls copy what they are given, so arguments need not outlive them.
 * A scene or an engine is used by one thread at a time. */
#ifndef DIORAMA_BASE_H
#define DIORAMA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DIO_LINKAGE extern "C"
#else
#define DIO_LINKAGE extern
#endif

#ifdef __GNUC__
#define DIO_API DIO_LINKAGE __attribute__((visibility("default")))
#define DIO_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define DIO_API DIO_LINKAGE
#define DIO_PRINTF(format_at, first_at)
#endif

#define DIO_VERSION "0.1.0"
#define DIO_PI 3.14159265358979323846

typedef struct dio_vec2 {
    float x, y;
} dio_vec2;

typedef struct dio_vec3 {
    float x, y, z;
} dio_vec3;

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

DIO_DEFINE_ID(dio_object);
DIO_DEFINE_ID(dio_mesh);
DIO_DEFINE_ID(dio_texture);
DIO_DEFINE_ID(dio_material);
DIO_DEFINE_ID(dio_light);
DIO_DEFINE_ID(dio_model);
DIO_DEFINE_ID(dio_sprite);
DIO_DEFINE_ID(dio_billboard);
DIO_DEFINE_ID(dio_font);
DIO_DEFINE_ID(dio_view);

#define dio_is_null(id) ((id).index == 0)
#define dio_is_same(a, b) ((a).index == (b).index && (a).generation == (b).generation)

typedef struct dio_scene dio_scene;
typedef struct dio_engine dio_engine;
typedef struct dio_packet dio_packet;

typedef enum dio_status {
    DIO_OK,
    DIO_ERROR_ARGUMENT,    /* NaN, an index out of range, a cycle, a missing array */
    DIO_ERROR_STALE_ID,    /* the id is null, destroyed, or was never made */
    DIO_ERROR_LIMIT,       /* past a limit of docs/limits.md */
    DIO_ERROR_MEMORY,      /* host or GPU memory ran out */
    DIO_ERROR_FILE,        /* a file cannot be read or written */
    DIO_ERROR_FORMAT,      /* a file is damaged or breaks its specification */
    DIO_ERROR_UNSUPPORTED, /* a valid file needs a feature that Diorama lacks */
    DIO_ERROR_DEVICE       /* there is no usable device, or it failed */
} dio_status;

/* Why a call failed: a code, and one line of UTF-8 that names the thing and the cause. */
typedef struct dio_error {
    dio_status code;
    char message[1024];
} dio_error;

/* Hears of each error as it happens, on the thread of the call that failed. */
typedef void dio_error_handler(const dio_error *error, void *user);

/* The rotation by `angle` radians about `axis`, counter-clockwise when the axis points at you. */
DIO_API dio_quat dio_rotation(dio_vec3 axis, float angle);

/* The opaque linear colour of an sRGB value written as 0xRRGGBB. */
DIO_API dio_rgba dio_srgb(uint32_t rrggbb);

#endif
