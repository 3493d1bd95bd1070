/* The workloads that time `diorama render` on a file. Each writes a glTF of a knobbly ring. */
#include "workloads/kit.h"

#include "system/path.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAPS = 3, VIEWS = 2 + MAPS, NODES_IN_GROUP = 100 };

typedef struct vertex {
    dio_vec3 position, normal;
    dio_vec2 uv;
} vertex;

/* A file in the making. Its buffer holds vertices, indices and then any images. */
typedef struct document {
    FILE *json, *buffer;
    long view_ends[VIEWS];
    uint32_t view_count, vertex_count, index_count;
    float low[3], high[3];
} document;

static void end_view(document *d) {
    d->view_ends[d->view_count++] = ftell(d->buffer);
}

static vertex ring_vertex(float u, float v) {
    float turn = 2 * (float)DIO_PI * u, twist = 2 * (float)DIO_PI * v;
    float tube = 0.4f + 0.02f * sinf(24 * turn) * sinf(9 * twist);
    dio_vec3 out = {cosf(twist) * sinf(turn), sinf(twist), cosf(twist) * cosf(turn)};
    return (vertex){
        {sinf(turn) + tube * out.x, tube * out.y, cosf(turn) + tube * out.z}, out, {u, v}};
}

static void write_vertex(document *d, vertex one) {
    const float position[] = {one.position.x, one.position.y, one.position.z};
    for (int axis = 0; axis < 3; axis++) {
        d->low[axis] = fminf(d->low[axis], position[axis]);
        d->high[axis] = fmaxf(d->high[axis], position[axis]);
    }
    fwrite(&one, sizeof one, 1, d->buffer);
    d->vertex_count++;
}

static void write_ring(document *d, uint32_t triangles) {
    uint32_t side = cells_a_side(triangles), row = side + 1;
    for (uint32_t y = 0; y < row; y++)
        for (uint32_t x = 0; x < row; x++)
            write_vertex(d, ring_vertex((float)x / (float)side, (float)y / (float)side));
    end_view(d);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        uint32_t at = cell + cell / side;
        const uint32_t quad[] = {at, at + 1, at + row, at + 1, at + row + 1, at + row};
        fwrite(quad, sizeof quad, 1, d->buffer);
    }
    d->index_count = 6 * side * side;
    end_view(d);
}

/* Bands under a grain, which makes the picture about as hard to compress as a photograph. */
static void paint_map(dio_image *image, uint32_t map) {
    static const int means[MAPS][3] = {{190, 120, 70}, {128, 128, 245}, {128, 150, 10}};
    for (uint32_t i = 0; i < image->width * image->height; i++) {
        int band = map == 0 && 16 * (i % image->width) / image->width % 2 ? 50 : 0;
        for (uint32_t c = 0; c < 3; c++)
            image->pixels[4 * i + c] =
                (uint8_t)(means[map][c] + band + (int)(3 * random_property(i, map + c)));
        image->pixels[4 * i + 3] = UINT8_MAX;
    }
}

static bool append_file(FILE *to, FILE *from) {
    char block[1 << 16];
    if (fseek(from, 0, SEEK_SET) != 0) return false;
    while (!feof(from) && !ferror(from)) fwrite(block, 1, fread(block, 1, sizeof block, from), to);
    return !ferror(from);
}

/* `scratch` is a path for each PNG on its way. */
static bool write_maps(document *d, uint32_t size, const char *scratch) {
    dio_image image = {size, size, malloc((size_t)4 * size * size)};
    bool written = image.pixels != NULL;
    for (uint32_t map = 0; written && map < MAPS; map++) {
        paint_map(&image, map);
        FILE *png = dio_image_save_png(&image, scratch, NULL) ? path_open(scratch, "rb") : NULL;
        written = png && append_file(d->buffer, png);
        if (png) fclose(png);
        end_view(d);
    }
    free(image.pixels);
    return written;
}

/* All but the nodes, the material and the buffer. */
static void describe_ring(const document *d) {
    fputs("{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"bufferViews\":[", d->json);
    fprintf(d->json, "{\"buffer\":0,\"byteLength\":%ld,\"byteStride\":%zu}", d->view_ends[0],
            sizeof(vertex));
    for (uint32_t i = 1; i < d->view_count; i++)
        fprintf(d->json, ",{\"buffer\":0,\"byteOffset\":%ld,\"byteLength\":%ld}",
                d->view_ends[i - 1], d->view_ends[i] - d->view_ends[i - 1]);
    fprintf(d->json,
            "],\"accessors\":["
            "{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":%u,"
            "\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]},"
            "{\"bufferView\":0,\"byteOffset\":12,\"componentType\":5126,\"type\":\"VEC3\","
            "\"count\":%u},"
            "{\"bufferView\":0,\"byteOffset\":24,\"componentType\":5126,\"type\":\"VEC2\","
            "\"count\":%u},"
            "{\"bufferView\":1,\"componentType\":5125,\"type\":\"SCALAR\",\"count\":%u}],"
            "\"meshes\":[{\"primitives\":[{\"indices\":3,\"material\":0,"
            "\"attributes\":{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_0\":2}}]}],",
            d->vertex_count, d->low[0], d->low[1], d->low[2], d->high[0], d->high[1], d->high[2],
            d->vertex_count, d->vertex_count, d->index_count);
}

static void describe_textured_ring(const document *d) {
    describe_ring(d);
    fprintf(d->json,
            "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
            "\"materials\":[{\"normalTexture\":{\"index\":1},\"pbrMetallicRoughness\":"
            "{\"baseColorTexture\":{\"index\":0},\"metallicRoughnessTexture\":{\"index\":2}}}],"
            "\"textures\":[{\"source\":0},{\"source\":1},{\"source\":2}],\"images\":["
            "{\"bufferView\":2,\"mimeType\":\"image/png\"},"
            "{\"bufferView\":3,\"mimeType\":\"image/png\"},"
            "{\"bufferView\":4,\"mimeType\":\"image/png\"}],\"buffers\":[{\"byteLength\":%ld}]}",
            ftell(d->buffer));
}

static uint32_t pad_chunk(FILE *chunk, char filler) {
    long size = ftell(chunk);
    for (; size % 4 > 0; size++) fputc(filler, chunk);
    return (uint32_t)size;
}

static bool pack_glb(const document *d, FILE *out) {
    uint32_t json_size = pad_chunk(d->json, ' '), buffer_size = pad_chunk(d->buffer, 0);
    const uint32_t head[] = {0x46546C67, 2, 28 + json_size + buffer_size, json_size, 0x4E4F534A};
    const uint32_t buffer_head[] = {buffer_size, 0x004E4942};
    return fwrite(head, sizeof head, 1, out) && append_file(out, d->json) &&
           fwrite(buffer_head, sizeof buffer_head, 1, out) && append_file(out, d->buffer);
}

/* Whether it was open, and all that was written to it is there. */
static bool finish(FILE *file) {
    if (!file) return false;
    bool sound = !ferror(file);
    return fclose(file) == 0 && sound;
}

static bool finish_both(const document *d) {
    bool sound = finish(d->json);
    return finish(d->buffer) && sound;
}

/* Windows lets few users make files where tmpfile does. */
static FILE *open_beside(const char *path, const char *ending) {
    char name[PATH_SIZE];
    if (snprintf(name, sizeof name, "%s%s", path, ending) < PATH_SIZE)
        return path_open(name, "w+b");
    errno = ENAMETOOLONG;
    return NULL;
}

/* Textures grow with the mesh, to 4,096 pixels a side at two million triangles. */
static bool write_glb(const char *path, uint32_t triangles) {
    uint32_t texture_size = 64;
    while (texture_size < 4096 && texture_size * texture_size < 8 * triangles) texture_size *= 2;
    document d = {open_beside(path, ".json"), open_beside(path, ".bin")};
    bool written = d.json && d.buffer;
    if (written) write_ring(&d, triangles);
    written = written && write_maps(&d, texture_size, path);
    if (written) describe_textured_ring(&d);
    FILE *out = written ? path_open(path, "wb") : NULL;
    written = out && pack_glb(&d, out);
    written = finish(out) && written;
    return finish_both(&d) && written;
}

/* The first of each group is the parent of the rest. */
static void describe_node(FILE *json, uint32_t i, uint32_t count) {
    double side = 4 * ceil(sqrt(count));
    uint32_t first = i - i % NODES_IN_GROUP;
    dio_point at = plain_position(i, side),
              from = i > first ? plain_position(first, side) : (dio_point){0};
    dio_quat turn = i > first ? random_yaw(i) : procedural_yaw(0);
    fprintf(
        json,
        "%s{\"name\":\"ring %u\",\"mesh\":0,\"translation\":[%g,0,%g],\"rotation\":[0,%.9g,0,%.9g]",
        i > 0 ? ",\n" : "", i, at.x - from.x, at.z - from.z, turn.y, turn.w);
    uint32_t end = i > first ? i : (uint32_t)fmin(count, first + NODES_IN_GROUP);
    for (uint32_t child = i + 1; child < end; child++)
        fprintf(json, "%s%u", child == i + 1 ? ",\"children\":[" : ",", child);
    fputs(i + 1 < end ? "]}" : "}", json);
}

static bool write_nodes(const char *path, uint32_t count) {
    document d = {open_beside(path, ""), open_beside(path, ".bin")};
    if (d.json && d.buffer) {
        write_ring(&d, 288);
        describe_ring(&d);
        fprintf(d.json,
                "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],"
                "\"buffers\":[{\"uri\":\"%s.bin\",\"byteLength\":%ld}],\"scenes\":[{\"nodes\":[0",
                load_nodes_workload.file_name, ftell(d.buffer));
        for (uint32_t i = NODES_IN_GROUP; i < count; i += NODES_IN_GROUP) fprintf(d.json, ",%u", i);
        fputs("]}],\"nodes\":[", d.json);
        for (uint32_t i = 0; i < count; i++) describe_node(d.json, i, count);
        fputs("]}\n", d.json);
    }
    return finish_both(&d);
}

const workload load_large_workload = {
    .name = "load-large",
    .summary = "from start to PNG, for a 100 MB glb of N triangles and three 4K textures",
    .counts = {2000000},
    .software_count = 100000,
    .file_name = "large.glb",
    .write_file = write_glb,
};

const workload load_nodes_workload = {
    .name = "load-nodes",
    .summary = "the same for a glTF of N nodes",
    .counts = {100000},
    .software_count = 2000,
    .file_name = "nodes.gltf",
    .write_file = write_nodes,
};

const workload load_small_workload = {
    .name = "load-small",
    .summary = "the same for a small textured model",
    .counts = {5000},
    .software_count = 5000,
    .file_name = "small.glb",
    .write_file = write_glb,
};
