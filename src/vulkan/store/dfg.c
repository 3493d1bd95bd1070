/* A table of how much light the specular and sheen lobes reflect in all, by roughness and by the
 * root of the cosine of the view's angle. Each entry has the scale and the bias of the head-on
 * reflectance (Karis, Real Shading in Unreal Engine 4, 2013), then the sheen's albedo. */
#include "vulkan/store/store.h"

enum { SAMPLES = 128 };

typedef struct direction {
    float x, z; /* in the plane of the view; z is along the normal */
} direction;

static float mirrored_height(direction view, direction half) {
    return 2 * (view.x * half.x + view.z * half.z) * half.z - view.z;
}

static void add_specular(float entry[4], direction view, float alpha, float along, float around) {
    float a2 = alpha * alpha, height = sqrtf((1 - along) / (1 + (a2 - 1) * along));
    direction half = {sqrtf(1 - height * height) * around, height};
    float n_l = mirrored_height(view, half), n_v = view.z, v_h = view.x * half.x + view.z * half.z;
    if (n_l <= 0) return;
    float visibility =
        0.5f / (n_l * sqrtf(a2 + (1 - a2) * n_v * n_v) + n_v * sqrtf(a2 + (1 - a2) * n_l * n_l));
    float weight = 4 * visibility * v_h * n_l / half.z / SAMPLES, low = 1 - v_h;
    float grazing = low * low * low * low * low;
    entry[0] += weight * (1 - grazing);
    entry[1] += weight * grazing;
}

/* Half vectors are drawn from the "Charlie" distribution of KHR_materials_sheen. */
static void add_sheen(float entry[4], direction view, float sine, float around) {
    direction half = {sine * around, sqrtf(1 - sine * sine)};
    float n_l = mirrored_height(view, half), v_h = view.x * half.x + view.z * half.z;
    if (n_l > 0) entry[2] += v_h * n_l / (half.z * (n_l + view.z - n_l * view.z)) / SAMPLES;
}

static void fill_row(float row[DFG_SIZE][4], float roughness) {
    float alpha = fmaxf(roughness * roughness, 0.002f),
          sheen_alpha = fmaxf(alpha, LEAST_SHEEN_ALPHA);
    for (int i = 0; i < SAMPLES; i++) {
        float along = ((float)i + 0.5f) / SAMPLES,
              around = cosf(2 * (float)DIO_PI * 0.618034f * (float)i);
        float sheen_sine = powf(along, sheen_alpha / (2 * sheen_alpha + 1));
        for (int x = 0; x < (int)DFG_SIZE; x++) {
            float root = (float)x / (DFG_SIZE - 1), n_v = fmaxf(root * root, 1e-3f);
            direction view = {sqrtf(1 - n_v * n_v), n_v};
            add_specular(row[x], view, alpha, along, around);
            add_sheen(row[x], view, sheen_sine, around);
        }
    }
}

bool store_dfg(store *scene) {
    float entries[DFG_SIZE][DFG_SIZE][4] = {0};
    for (uint32_t y = 0; y < DFG_SIZE; y++) fill_row(entries[y], (float)y / (DFG_SIZE - 1));
    return queue_upload_new(scene->shaders->work, &scene->sky.dfg, entries, sizeof entries);
}
