/* Captures: what an engine was given, kept in a file and played again into any engine. A frame is
 * one call that draws, with the packets that came before it. Link diorama::capture. Paths are
 * UTF-8. */
#ifndef DIORAMA_CAPTURE_H
#define DIORAMA_CAPTURE_H

#include "engine.h"

/* Where to record. A capture that is already there is replaced once the first frame is whole. Any
 * other file with content is refused. */
typedef struct dio_capture_desc {
    const char *path;
    dio_error_handler *on_error; /* optional; also hears why creation failed */
    void *user;                  /* passed to on_error */
    bool discard_if_empty;       /* with no frame drawn, leave the path as it was */
} dio_capture_desc;

/* An engine that draws nothing, and writes down its packets, views and cameras. Use it alone or
 * beside another, from a scene's first commit or from a snapshot. Each frame is in the file when
 * dio_view_draw returns; dio_engine_destroy closes it. Null on failure. */
DIO_API dio_engine *dio_capture_create(const dio_capture_desc *desc);

/* An open capture, and how far it has been played. */
typedef struct dio_replay dio_replay;

/* What to play. */
typedef struct dio_replay_desc {
    const char *path;
    /* Lifts the limits that keep a small file from asking for a great deal of memory: that on
     * sparse indices (see checker.h), and DIO_MAX_REPLAY_PIXELS. All other checks stay. */
    bool unlimited;
    bool linear,
        keeps_normals; /* each frame's view also has DIO_TONEMAP_LINEAR, or keeps_normals */
    bool
        trusted; /* shaders in it may run. They are code, so otherwise a frame that has one fails */
} dio_replay_desc;

#define DIO_MAX_REPLAY_PIXELS (1u << 26) /* in all of a capture's views at once */
#define DIO_MAX_CAPTURE_VIEWS 1024u      /* at once */

/* Null on failure, with the cause in `error`, which may be null. */
DIO_API dio_replay *dio_replay_create(const dio_replay_desc *desc, dio_error *error);

/* Null is allowed. Views that the replay made stay with their engine. */
DIO_API void dio_replay_destroy(dio_replay *replay);

/* What a capture holds. */
typedef struct dio_replay_info {
    uint32_t frame_count;         /* of whole frames */
    bool cut_short;               /* it ends early, or is damaged, after those */
    dio_view_desc first_settings; /* those of frame 0, as for opening a window */
    bool has_targets;             /* which only drawing its frames fills */
} dio_replay_info;

/* It plays nothing, and so needs no engine. */
DIO_API dio_replay_info dio_replay_describe(const dio_replay *replay);

/* The next two record their errors in `engine`, which must be the same one every time. Frames count
 * from zero and may be asked for in any order; going back starts again from the top. No packet
 * reaches the engine without passing a checker. */

/* Draws a frame as it was drawn live, and returns the view that holds the picture, or null. Frames
 * on the way are drawn too if the capture has views that carry history. */
DIO_API dio_view dio_replay_draw(dio_replay *replay, dio_engine *engine, uint32_t number);

/* How a frame of a capture was drawn. */
typedef struct dio_replay_frame {
    double time;   /* of the scene */
    uint32_t view; /* tells the capture's views apart */
    dio_view_desc settings;
    dio_camera camera;
} dio_replay_frame;

/* Only gives the engine the frame's scene, for drawing in a view of your own. */
DIO_API bool dio_replay_seek(dio_replay *replay, dio_engine *engine, uint32_t number,
                             dio_replay_frame *out);

#endif
