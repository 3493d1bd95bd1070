/* Debug drawing: one call for a line, a shape or a label, with nothing to keep or destroy.
 *
 * Calls add to a list. The scene has one of its own, and other threads can fill others. A call with
 * a bad value draws nothing, returns false and reports why; the rest of the list is unharmed.
 * Colours come out as given, whatever the light, exposure and tone mapping. Debug shapes are not in
 * the id and depth pictures. */
#ifndef DIORAMA_DEBUG_H
#define DIORAMA_DEBUG_H

#include "camera.h"

/* At once. A line, box, circle, bubble or letter is one; other shapes are a few. */
#define DIO_MAX_DEBUG_SHAPES 4194304u

/* A list of shapes on their way into a scene. */
typedef struct dio_debug dio_debug;

/* With no duration and no group, a shape lasts for one commit. */
typedef struct dio_debug_style {
    dio_rgba color;  /* each clamped to 0 to 1. All zero: opaque white */
    float width;     /* of lines, in pixels. Zero: 1.5 */
    bool on_top;     /* shows through whatever is in front of it */
    double duration; /* seconds of scene time; it is in one commit at least. Drawing the very same
                        shape again renews it rather than doubling it */
    uint32_t group;  /* above zero: it stays, within any duration, until this group is cleared */
} dio_debug_style;

/* The scene's own list, for the scene's thread. Its lifetime and its errors are the scene's. */
DIO_API dio_debug *dio_scene_debug(dio_scene *scene);

/* A list for one other thread to fill, with no locks. Null when memory runs out. */
DIO_API dio_debug *dio_debug_create(void);

/* Frees a list from dio_debug_create, with any shapes not submitted. Null is allowed. */
DIO_API void dio_debug_destroy(dio_debug *list);

/* On the scene's thread, moves the list's shapes into the scene and leaves it empty. If a call on
 * the list had failed, the good shapes still move; it returns false and records why. */
DIO_API bool dio_debug_submit(dio_scene *scene, dio_debug *list);

/* Durations count from the next commit. A simulation that ticks at its own rate gives each tick's
 * time here, which then holds until the list is committed or submitted. */
DIO_API bool dio_debug_set_time(dio_debug *list, double time);

/* Removes the shapes of a group; zero removes every shape. */
DIO_API bool dio_debug_clear(dio_scene *scene, uint32_t group);

/* In world space and metres, as are all shapes but those of the screen. */
DIO_API bool dio_debug_line(dio_debug *list, dio_point from, dio_point to,
                            const dio_debug_style *style);

/* Lines from each point to the next and, if `closed`, from the last to the first. */
DIO_API bool dio_debug_polyline(dio_debug *list, size_t count, const dio_point *points, bool closed,
                                const dio_debug_style *style);

/* Its head is at `to`, and takes a fifth of its length. */
DIO_API bool dio_debug_arrow(dio_debug *list, dio_point from, dio_point to,
                             const dio_debug_style *style);

/* Three lines along the world's axes, each `size` long. */
DIO_API bool dio_debug_cross(dio_debug *list, dio_point center, float size,
                             const dio_debug_style *style);

/* Arrows along the transform's axes, `size` times as long, in red, green and blue. */
DIO_API bool dio_debug_axes(dio_debug *list, const dio_affine *transform, float size,
                            const dio_debug_style *style);

/* The edges of a box; `size` is its whole width, height and depth. */
DIO_API bool dio_debug_box(dio_debug *list, dio_point center, dio_quat rotation, dio_vec3 size,
                           const dio_debug_style *style);

/* The unit cube, from -0.5 to 0.5, under a transform. */
DIO_API bool dio_debug_affine_box(dio_debug *list, const dio_affine *transform,
                                  const dio_debug_style *style);

/* A bubble: clear where it faces the eye and solid at its outline, so that it is never mistaken for
 * a real sphere. */
DIO_API bool dio_debug_sphere(dio_debug *list, dio_point center, float radius,
                              const dio_debug_style *style);

/* Three circles, one about each of the world's axes. */
DIO_API bool dio_debug_wire_sphere(dio_debug *list, dio_point center, float radius,
                                   const dio_debug_style *style);

/* It lies across `normal`, which may have any length. Zero: +Y. */
DIO_API bool dio_debug_circle(dio_debug *list, dio_point center, dio_vec3 normal, float radius,
                              const dio_debug_style *style);

/* `from` and `to` are the centres of its two ends. */
DIO_API bool dio_debug_capsule(dio_debug *list, dio_point from, dio_point to, float radius,
                               const dio_debug_style *style);

/* `base` is the centre of the circle that has `radius`. */
DIO_API bool dio_debug_cone(dio_debug *list, dio_point tip, dio_point base, float radius,
                            const dio_debug_style *style);

/* What the camera sees in a view of `aspect`, out to its far clip or, with none, to its target.
 * An `up` of zero is +Y here. */
DIO_API bool dio_debug_frustum(dio_debug *list, const dio_camera *camera, float aspect,
                               const dio_debug_style *style);

/* The box of dio_object_bounds, as it is now. */
DIO_API bool dio_debug_bounds(dio_scene *scene, dio_object object, const dio_debug_style *style);

/* How text looks, and where it lies from its position. */
typedef struct dio_text_style {
    dio_debug_style style; /* its width is unused */
    float size;            /* the font's em in pixels, up to 256. Zero: 16 */
    dio_font font;         /* null: the built-in one, DejaVu Sans */
    dio_vec2 align;  /* the point of the text's box at the position: 0, 0 is its top left; 1, 1 its
                        bottom right */
    dio_vec2 offset; /* pixels to the right and down */
    bool no_outline; /* leave out the dark edge that keeps text legible on any background */
} dio_text_style;

/* UTF-8, in lines split at "\n", at a constant size on the screen. */
DIO_API bool dio_debug_text(dio_debug *list, dio_point position, const char *text,
                            const dio_text_style *style);

/* The same over everything, at a place in each view: 0, 0 is its top left and 1, 1 its bottom
 * right. Use the style's offset for pixels. */
DIO_API bool dio_debug_screen_text(dio_debug *list, dio_vec2 place, const char *text,
                                   const dio_text_style *style);

/* A filled rectangle of `size` pixels, over all but screen text. Its top left is `offset` pixels
 * from `place`, which is as above. */
DIO_API bool dio_debug_screen_rectangle(dio_debug *list, dio_vec2 place, dio_vec2 offset,
                                        dio_vec2 size, const dio_debug_style *style);

/* A TrueType or OpenType font from memory; see also dio_font_load. Letters that it lacks come from
 * the built-in font. */
DIO_API dio_font dio_font_create(dio_scene *scene, const void *data, size_t size);

/* Text already drawn with the font stays. */
DIO_API bool dio_font_destroy(dio_scene *scene, dio_font font);

#endif
