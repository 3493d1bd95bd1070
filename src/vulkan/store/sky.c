/* The sky, the sun and the fog as shaders read them. */
#include "base/daylight.h"
#include "vulkan/store/store.h"

gpu_sky sky_values(const store *scene, const dio_view_desc *desc) {
    const dio_daylight *daylight = &scene->daylight;
    const dio_fog *fog = &scene->fog;
    bool z_up = desc->z_up;
    gpu_sky sky = {.dfg = scene->sky.dfg.address,
                   .irradiance = scene->sky.irradiance.address,
                   .panorama_scale = scene->sky.light.scale * exp2f(daylight->environment_exposure),
                   .panorama_sun_alpha = scene->sky.light.sun_radius / 2,
                   .panorama_filtering = sampler_number(PANORAMA_SAMPLER),
                   .sun_radius = daylight->sun_radius,
                   .fog_density = desc->mode == DIO_MODE_SHADED ? fog->density : 0,
                   .fog_thinning = fog->falloff > 0 ? 1 / fog->falloff : 0};
    put_vec3(sky.to_sun, narrow(daylight_to_sun(daylight, z_up)));
    sky_colors colors = daylight_colors(daylight, z_up);
    put_rgb(sky.glow, colors.glow, 1);
    put_rgb(sky.sun, colors.sun, 1);
    put_rgb(sky.zenith, colors.zenith, 1);
    put_rgb(sky.horizon, colors.horizon, 1);
    put_rgb(sky.ground, colors.ground, 1);
    put_rgb(sky.fog_color,
            fog->color.r + fog->color.g + fog->color.b > 0 ? fog->color : (dio_rgb){-1}, 1);
    float cosine = cosf(daylight->environment_rotation),
          sine = sinf(daylight->environment_rotation);
    put_vec3(sky.panorama_x, z_up ? (dio_vec3){cosine, sine, 0} : (dio_vec3){cosine, 0, -sine});
    put_vec3(sky.panorama_z, z_up ? (dio_vec3){sine, -cosine, 0} : (dio_vec3){sine, 0, cosine});
    const float *way = scene->sky.light.to_sun;
    for (int i = 0; scene->sky.panorama.handle && i < 3; i++) {
        sky.panorama_sun[i] = scene->sky.light.sun[i] * sky.panorama_scale;
        sky.to_panorama_sun[i] = way[0] * sky.panorama_x[i] + way[2] * sky.panorama_z[i] +
                                 (i == (z_up ? 2 : 1) ? way[1] : 0);
    }
    sky.panorama_sun_casts = !daylight->no_environment_shadows &&
                             sky.panorama_sun[0] + sky.panorama_sun[1] + sky.panorama_sun[2] > 0;
    return sky;
}
