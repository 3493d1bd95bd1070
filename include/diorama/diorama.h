/* All of Diorama's everyday API. */
#ifndef DIORAMA_H
#define DIORAMA_H

#include "assets.h"
#include "camera.h"
#include "engine.h"
#include "light.h"
#include "material.h"
#include "mesh.h"
#include "model.h"
#include "object.h"
#include "scene.h"
#include "vulkan.h"

#endif
