#include "modules/tracer.h"

#include "modules/module.h"

#include <stdio.h>

#if DIORAMA_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
typedef struct RTCRayQueryContext ray_context;
#else
#include <embree3/rtcore.h>
typedef struct RTCIntersectContext ray_context;
#endif

typedef struct query {
    ray_context context; /* first, since it is all that Embree hands back */
    embree_listener *listen;
    void *listener_context;
} query;

static embree_device *open_device(dio_error *error) {
    RTCDevice device = rtcNewDevice("set_affinity=0");
    if (!device) {
        error->code = DIO_ERROR_DEVICE;
        snprintf(error->message, sizeof error->message,
                 "trace: Embree failed to start, with error %d", (int)rtcGetDeviceError(NULL));
        return NULL;
    }
    if (rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_FILTER_FUNCTION_SUPPORTED) &&
        !rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_BACKFACE_CULLING_ENABLED))
        return device;
    rtcReleaseDevice(device);
    *error =
        (dio_error){DIO_ERROR_UNSUPPORTED,
                    "trace: this Embree was built without filter functions, or to cull back faces"};
    return NULL;
}

/* Rays are traced one at a time, so the packets here hold one. */
static void filter_hit(const struct RTCFilterFunctionNArguments *arguments) {
    const query *asked = (const query *)arguments->context;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    embree_hit found = {hit->primID, ((const struct RTCRay *)arguments->ray)->tfar, hit->u, hit->v};
    if (!asked->listen(asked->listener_context, found)) arguments->valid[0] = 0;
}

static void attach_triangles(RTCScene scene, RTCGeometry geometry, const embree_mesh_desc *desc) {
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               desc->positions, 0, sizeof(dio_vec3), desc->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, desc->indices,
                               0, 3 * sizeof(uint32_t), desc->triangle_count);
    rtcSetGeometryIntersectFilterFunction(geometry, filter_hit);
    if (desc->short_lived) rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_COMPACT);
    if (desc->short_lived) rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    rtcCommitScene(scene);
}

static embree_mesh *build(embree_device *device, const embree_mesh_desc *desc) {
    RTCScene scene = rtcNewScene(device);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (scene && geometry) attach_triangles(scene, geometry, desc);
    if (geometry) rtcReleaseGeometry(geometry);
    if (rtcGetDeviceError(device) == RTC_ERROR_NONE) return scene;
    if (scene) rtcReleaseScene(scene);
    return NULL;
}

static void trace(embree_mesh *mesh, dio_vec3 origin, dio_vec3 direction, float reach,
                  embree_listener *listen, void *context) {
    query asked = {.listen = listen, .listener_context = context};
    struct RTCRayHit both = {.ray = {.org_x = origin.x,
                                     .org_y = origin.y,
                                     .org_z = origin.z,
                                     .dir_x = direction.x,
                                     .dir_y = direction.y,
                                     .dir_z = direction.z,
                                     .tfar = reach,
                                     .mask = ~0u},
                             .hit.geomID = RTC_INVALID_GEOMETRY_ID};
#if DIORAMA_EMBREE_VERSION >= 4
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    rtcInitRayQueryContext(&asked.context);
    arguments.context = &asked.context;
    rtcIntersect1(mesh, &both, &arguments);
#else
    rtcInitIntersectContext(&asked.context);
    rtcIntersect1(mesh, &asked.context, &both);
#endif
}

static const embree_calls calls = {open_device, rtcReleaseDevice, build, rtcReleaseScene, trace};

DEFINE_MODULE(TRACER_NAME, calls)
