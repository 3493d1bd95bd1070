/* What a still or a window shows. */
#ifndef DIORAMA_CLI_DRAWING_SUBJECT_H
#define DIORAMA_CLI_DRAWING_SUBJECT_H

#include "demos/demos.h"
#include "drawing/files.h"
#include "drawing/shot.h"

/* A scene that has not been committed yet, and how to look at it. */
typedef struct subject {
    dio_scene *scene;
    dio_bounds bounds;        /* what the default camera shows, and turns about */
    const dio_camera *preset; /* optional, as in shot_of_bounds */
    dio_object carrier;       /* or the object whose camera is the preset, wherever it moves */
    bool needs_headlight;     /* it has no lights of its own, and the options chose none */
    dio_shader shader;        /* optional: of --shader */
    demo_update *update;      /* optional */
    dio_scalar_style scalars; /* of --scalars, fitted to the scene */
    const char *legend;       /* its title, or null for none */
} subject;

/* The files as the options stage them. */
bool subject_of_files(const files *loaded, const options *given, subject *out);

/* Its shader, if that has an effect for the view. */
dio_shader subject_effect(const subject *shown);

/* Gives the view the options' section planes, placed in the subject, and its colour map. */
void subject_style_view(const subject *shown, const options *given, dio_view_desc *view);

/* For the next commit, if the view has a colour map. `scale` is pixels to a point. */
bool subject_draw_legend(const subject *shown, const dio_view_desc *view, float scale);

/* Makes the subject's own calls, if it has any, for the commit at this time. */
bool subject_advance(const subject *shown, double time);

/* The camera that the options ask for, as the scene now stands, in a view of this size. */
shot subject_shot(const subject *shown, const options *given, const dio_view_desc *view);

#endif
