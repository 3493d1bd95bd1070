/* All of Diorama's everyday API. It leaves out the headers that need Vulkan's (vulkan_window.h and
 * vulkan_host.h), those for writing an engine (engine_interface.h and packet.h), and that of
 * the shader compiler, which is a library of its own (compiler.h). */
#ifndef DIORAMA_H
#define DIORAMA_H

#include "animation.h"
#include "assets.h"
#include "batch.h"
#include "billboard.h"
#include "camera.h"
#include "capture.h"
#include "checker.h"
#include "controls.h"
#include "debug.h"
#include "decal.h"
#include "engine.h"
#include "engineering.h"
#include "gizmo.h"
#include "hud.h"
#include "light.h"
#include "loading.h"
#include "material.h"
#include "memory.h"
#include "mesh.h"
#include "model.h"
#include "object.h"
#include "override.h"
#include "packing.h"
#include "particles.h"
#include "pick.h"
#include "scene.h"
#include "shader.h"
#include "tasks.h"
#include "tensors.h"
#include "terrain.h"
#include "texture.h"
#include "trace.h"
#include "vector_math.h"
#include "vulkan.h"

#endif
