/* Takes the engine's place in a build without Embree. */
#include <diorama/trace.h>

static const dio_error ABSENT = {
    DIO_ERROR_UNSUPPORTED,
    "trace: Diorama was built without Embree; install it and configure with -DDIORAMA_EMBREE=ON"};

dio_engine *dio_trace_create(const dio_trace_desc *desc) {
    if (desc && desc->on_error) desc->on_error(&ABSENT, desc->user);
    return NULL;
}

bool dio_trace_cast(dio_engine *engine, size_t count, const dio_ray *rays,
                    const dio_cast_desc *desc, dio_ray_hit *hits) {
    (void)count, (void)rays, (void)desc, (void)hits;
    return dio_engine_fail(engine, ABSENT.code, "%s", ABSENT.message);
}
