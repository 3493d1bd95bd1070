/* Engines turn packets into pictures, through any number of views. vulkan.h creates one.
 *
 * A call that fails returns false or a null id, and records why. */
#ifndef DIORAMA_ENGINE_H
#define DIORAMA_ENGINE_H

#include "camera.h"
#include "engineering.h"

#define DIO_MAX_VIEW_SIZE 16000u /* pixels along a side */
#define DIO_MAX_SAMPLES 4096u    /* averaged by one view */
#define DIO_MAX_EFFECTS 8u       /* full-screen ones, of one view */

/* Waits for drawing to end, then frees the engine and its views. Null is allowed. */
DIO_API void dio_engine_destroy(dio_engine *engine);

/* Takes in a packet, which is not needed afterwards. An engine must get every commit of its scene
 * in order, starting from the first or from a snapshot; a gap is an error. */
DIO_API bool dio_engine_apply(dio_engine *engine, const dio_packet *packet);

/* Lets the next packet be another scene's first commit, which then replaces this scene. */
DIO_API void dio_engine_leave_scene(dio_engine *engine);

/* The name of the device that draws, which lasts as long as the engine. */
DIO_API const char *dio_engine_device(const dio_engine *engine);

/* The most recent error's message, or "". It lasts until the next error: success leaves it. */
DIO_API const char *dio_engine_error(const dio_engine *engine);

/* The most recent error's code, or DIO_OK if there has been none. */
DIO_API dio_status dio_engine_status(const dio_engine *engine);

/* Records an error as if an engine call had failed, and returns false. */
DIO_API bool dio_engine_fail(dio_engine *engine, dio_status code, const char *format, ...)
    DIO_PRINTF(3, 4);

/* How light of any strength becomes a colour of the screen. */
typedef enum dio_tonemap {
    DIO_TONEMAP_NEUTRAL, /* Khronos PBR Neutral */
    DIO_TONEMAP_ACES,    /* colour / 0.6, then Stephen Hill's fit */
    DIO_TONEMAP_NONE,    /* clamps, so that unlit colours come out exact */
    DIO_TONEMAP_LINEAR /* the same, but keeps light above 1 for dio_view_read_linear and targets */
} dio_tonemap;

/* What shows behind the scene. The sky lights it in every case. */
typedef enum dio_background {
    DIO_BACKGROUND_SKY,
    DIO_BACKGROUND_COLOR, /* comes out as given, whatever the exposure and tone mapping */
    DIO_BACKGROUND_TRANSPARENT
} dio_background;

/* The plane that the grid lies in. */
typedef enum dio_grid_plane {
    DIO_GRID_GROUND, /* across the view's up axis */
    DIO_GRID_XZ,
    DIO_GRID_XY,
    DIO_GRID_YZ
} dio_grid_plane;

/* The endless grid. Every tenth line is stronger, and lines too close to tell apart fade out. Like
 * debug shapes it ignores exposure, and is not in the id and depth pictures. */
typedef struct dio_grid_style {
    dio_grid_plane plane;
    double offset;  /* of the plane, along the axis that it is across */
    double spacing; /* of the finest lines. Zero: any power of ten metres that suits the zoom */
    dio_rgba color; /* of the strongest lines. All zero: a see-through grey */
    float width;    /* pixels. Zero: 1 */
    bool no_axes;   /* leave out the red X, green Y and blue Z axes */
} dio_grid_style;

/* Ways to look into how a picture is made. */
typedef enum dio_view_mode {
    DIO_MODE_SHADED,
    DIO_MODE_WIREFRAME, /* the drawn triangles' edges, over a plain shade */
    DIO_MODE_NORMALS,   /* world normals, as 0.5 + 0.5 n */
    DIO_MODE_IDS,       /* a colour for each object */
    DIO_MODE_DEPTH,     /* bright near the eye */
    DIO_MODE_DETAIL,    /* a colour for each LOD, from red at the finest to blue */
    DIO_MODE_OVERDRAW,  /* opaque triangles drawn at each pixel, from dark blue at one to white at
                           sixteen */
    DIO_MODE_DRAWING    /* a line drawing: surfaces have the background's colour, or white. Its
                           edges are DIO_EDGES_FEATURE, unless they are DIO_EDGES_ALL */
} dio_view_mode;

/* Each step takes less time and memory, with fewer pixels drawn and coarser indirect light. */
typedef enum dio_quality {
    DIO_QUALITY_FULL,
    DIO_QUALITY_HIGH,   /* a render scale of 0.75 */
    DIO_QUALITY_MEDIUM, /* 0.6 */
    DIO_QUALITY_LOW,    /* 0.5 */
    DIO_QUALITY_LOWEST  /* 0.35 */
} dio_quality;

#define DIO_MIN_RENDER_SCALE 0.25f /* of a view's width and height */

/* A picture's size and look. All may change between draws. */
typedef struct dio_view_desc {
    uint32_t width, height; /* pixels. With either at zero, as when minimised, draws do nothing */
    uint32_t samples;       /* jittered samples averaged by each draw. Zero: 1, at pixel centres */
    /* For windows: each draw takes one sample. While anything changes it is blended with earlier
     * frames, following their motion; while nothing does, up to `samples` are averaged. */
    bool temporal;
    dio_view_mode mode;
    dio_tonemap tonemap;
    float exposure; /* in stops: 1 doubles the light */
    dio_background background;
    dio_rgba background_color; /* its alpha is ignored */
    bool z_up;                 /* for the sky, the default sun and the camera's default up */
    bool grid;                 /* draws it, in grid_style */
    dio_grid_style grid_style;
    bool no_shadows;
    bool no_ambient_occlusion;
    float bloom;          /* the share of light that glares into its surroundings; 0.05 is gentle */
    float outline_width;  /* of selection outlines, in pixels, up to 8. Zero: 2 */
    float pick_opacity;   /* from which blended things count for picks, ids and depth. Zero: 0.5 */
    float detail_error;   /* pixels that a LOD may stray. Zero: 1, or with edges 0.25 */
    bool no_lod;          /* always full detail */
    bool no_occlusion;    /* draw hidden things too; the picture is the same */
    bool no_culling;      /* and things outside the view as well */
    bool freeze_culling;  /* keep culling as for the last draw before this was set, to inspect it */
    bool time_passes;     /* fill in dio_stats.passes, at a small cost */
    bool no_debug_shapes; /* nor text, as for a minimap */
    dio_texture target;   /* from dio_texture_create_target: each draw replaces its picture */
    uint32_t layers;      /* it shows what is on any of these. Zero: all */
    uint32_t shadow_layers; /* what casts shadows in it. Zero: what it shows */
    bool keeps_normals;     /* for dio_view_read_normals */
    float auto_exposure;    /* the most stops by which it may add to `exposure`, or take from it, to
                               bring the picture to mid grey. Zero: none */
    dio_intrinsics intrinsics; /* unless zero, they stand for a perspective camera's fov */
    bool no_indirect_light;    /* nor reflections of the scene: the whole sky lights everything */
    bool headlight; /* lights the view from the eye, whenever it is shut in and would be black */
    bool no_hud;
    dio_shader effects[DIO_MAX_EFFECTS]; /* their `effect` functions run in turn on its light */
    dio_section_style section;
    dio_edge_style edges;
    dio_scalar_style scalars;
    float point_size, line_width; /* pixels, for materials that give none. Zero: 1 */
    /* These three apply to a temporal view in DIO_MODE_SHADED. Any other is drawn in full. */
    dio_quality quality;
    float render_scale; /* the share of its width and height that is drawn, for TAA to upscale.
                           Zero: as `quality` says */
    float budget_ms; /* of device time for a draw. The view goes below `quality` as far as it must
                        to keep to that, and comes back when it can. Zero: none */
} dio_view_desc;

/* The view belongs to the engine, and lives until either is destroyed. */
DIO_API dio_view dio_view_create(dio_engine *engine, const dio_view_desc *desc);

/* Replaces the settings. A new size discards the picture. */
DIO_API bool dio_view_update(dio_engine *engine, dio_view view, const dio_view_desc *desc);

/* Reads the settings back, with defaults filled in. */
DIO_API bool dio_view_get(dio_engine *engine, dio_view view, dio_view_desc *out);

/* Frees the view and its pictures. */
DIO_API bool dio_view_destroy(dio_engine *engine, dio_view view);

/* Starts drawing the scene as last applied, and returns without waiting for the picture. */
DIO_API bool dio_view_draw(dio_engine *engine, dio_view view, const dio_camera *camera);

#define DIO_MAX_DRAWS 1024u /* in one dio_view_draw_many */

/* One of several views that are drawn at once. */
typedef struct dio_draw {
    dio_view view;
    dio_camera camera;
    dio_view onto; /* optional: a view to lay the picture over, such as the one with the window */
    int32_t x, y;  /* of its top left corner there */
} dio_draw;

/* Draws several views in one submission, each after those whose targets it sees. Pictures are laid
 * over others in the order given, by their alpha. A view that is only drawn onto starts as its
 * background colour. A view that is laid over another can have none laid over it. A cycle of
 * targets, or any bad entry, is an error and nothing is drawn. */
DIO_API bool dio_view_draw_many(dio_engine *engine, size_t count, const dio_draw *draws);

/* Whether drawing the same again would improve the picture, as it does for a temporal view. */
DIO_API bool dio_view_is_refining(dio_engine *engine, dio_view view);

/* Waits until the last draw is finished. The calls below do this themselves. */
DIO_API bool dio_view_wait(dio_engine *engine, dio_view view);

/* Each copies width * height pixels of the last draw to your array, in rows from the top. */

/* sRGB with straight alpha, four bytes a pixel. */
DIO_API bool dio_view_read_color(dio_engine *engine, dio_view view, uint8_t *rgba);

/* Linear light after exposure, with straight alpha. It needs DIO_TONEMAP_LINEAR. */
DIO_API bool dio_view_read_linear(dio_engine *engine, dio_view view, dio_rgba *colors);

/* Depth, normals and ids are of the nearest thing that is at least as opaque as pick_opacity. */

/* Metres along the view axis at pixel centres; infinity where there is nothing. */
DIO_API bool dio_view_read_depth(dio_engine *engine, dio_view view, float *depth);

/* The unit normals that shading uses, in world space; zero where there is nothing. It needs
 * keeps_normals. */
DIO_API bool dio_view_read_normals(dio_engine *engine, dio_view view, dio_vec3 *normals);

#define DIO_ID_BILLBOARD 0x80000000u /* the bit that marks a billboard in an id picture */

/* The index of the object at each pixel centre (see dio_object_at), or DIO_ID_BILLBOARD plus that
 * of the billboard; 0 where there is nothing. */
DIO_API bool dio_view_read_ids(dio_engine *engine, dio_view view, uint32_t *ids);

#define DIO_MAX_PASSES 48 /* timed in dio_stats */

/* The milliseconds that the device spent on one step of a draw. */
typedef struct dio_pass_time {
    const char *name; /* a constant */
    double ms;
} dio_pass_time;

/* Of the last sample of the last draw. */
typedef struct dio_stats {
    uint32_t objects;         /* shown, and with a mesh */
    uint32_t objects_in_view; /* of those, the ones that may touch a pixel */
    uint32_t objects_drawn;   /* of those, the ones not found hidden */
    uint32_t billboards_drawn, debug_shapes_drawn;
    uint32_t meshlets_drawn;
    uint64_t triangles_drawn;
    bool detail_reduced; /* a list was too small, so the frame has less detail than was asked */
    uint32_t shadow_pages_drawn; /* of 64 by 64 texels; the rest were cached */
    uint64_t gpu_bytes;          /* all device memory that the engine holds, for every view */
    uint32_t pass_count;
    dio_pass_time passes[DIO_MAX_PASSES];
    dio_quality quality;                  /* that it was drawn at: see budget_ms */
    uint32_t render_width, render_height; /* the pixels that were drawn, before upscaling */
} dio_stats;

/* What the view's last draw did. It waits for that draw. */
DIO_API bool dio_view_stats(dio_engine *engine, dio_view view, dio_stats *out);

#endif
