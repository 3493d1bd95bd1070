/* The skeleton is the spanning tree of the strongest links between joints, by Kruskal's method. */
#include "geometry/lod/bends.h"

#include "geometry/mesh/weld.h"

#include <diorama/memory.h>

#include <stdlib.h>

/* In radians. Real clips turn a few joints further and most less. With the mild angle at every
 * hinge, errors come out close to the deviations seen in walks and runs. */
#define MILD_ANGLE 0.3f
#define STRONG_ANGLE 0.6f

typedef struct hinge {
    uint32_t joints; /* two uint16, the lower in the low half */
    float strength;
    vec3s moment; /* its position times its strength */
} hinge;

typedef ARRAY(hinge) hinge_list;

static bool add_hinge(hinge_list *hinges, uint32_t a, uint32_t b, float strength, vec3s at) {
    if (a == b) return true;
    hinge made = {MIN(a, b) | MAX(a, b) << 16, strength, glms_vec3_scale(at, strength)};
    return ARRAY_PUSH(hinges, made);
}

/* Links the heaviest joint at one end of an edge to each joint at the other. */
static bool link_along(const surface *read, uint32_t from, uint32_t to, hinge_list *hinges) {
    influence first[DIO_MAX_INFLUENCES], second[DIO_MAX_INFLUENCES];
    deformation_influences(&read->deformation, read->origins.items[from], first);
    size_t count = deformation_influences(&read->deformation, read->origins.items[to], second);
    vec3s middle = glms_vec3_center(to_unit_space(read->space, read->corners[from].position),
                                    to_unit_space(read->space, read->corners[to].position));
    for (size_t i = 0; i < count; i++) {
        float share = (float)second[i].weight / WHOLE_WEIGHT;
        if (!add_hinge(hinges, first[0].joint, second[i].joint, share * share, middle))
            return false;
    }
    return true;
}

static int strongest_first(const void *a, const void *b) {
    const hinge *first = a, *second = b;
    if (first->strength != second->strength) return first->strength > second->strength ? -1 : 1;
    return first->joints < second->joints ? -1 : 1;
}

static bool merge_hinges(hinge_list *hinges) {
    hinge *items = hinges->items;
    uint32_t *numbers = dio_malloc(hinges->count * sizeof *numbers);
    weld_stream key = {&items->joints, sizeof items->joints, sizeof *items};
    size_t distinct = numbers ? weld(&key, 1, hinges->count, numbers) : 0;
    for (size_t h = 0, seen = 0; distinct && h < hinges->count; h++) {
        hinge *sum = &items[numbers[h]];
        if (numbers[h] == seen) {
            items[seen++] = items[h];
            continue;
        }
        sum->strength += items[h].strength;
        sum->moment = glms_vec3_add(sum->moment, items[h].moment);
    }
    dio_free(numbers);
    hinges->count = distinct;
    qsort(items, distinct, sizeof *items, strongest_first);
    return distinct > 0;
}

static bool find_hinges(const surface *read, hinge_list *hinges) {
    for (const uint32_t *t = read->indices; t < read->indices + 3 * read->triangle_count; t += 3)
        for (int k = 0; k < 3; k++)
            if (!link_along(read, t[k], t[(k + 1) % 3], hinges)) return false;
    return hinges->count == 0 || merge_hinges(hinges);
}

/* The axes are scattered by `number`, so that hinges do not undo one another. */
static mat4s turn_about(vec3s pivot, uint32_t number, int pose) {
    const float turns[] = {MILD_ANGLE, STRONG_ANGLE, -STRONG_ANGLE};
    vec3s angles = glms_vec3_scale((vec3s){{1.1f, 2.4f, 3.9f}}, (float)(number + 1));
    vec3s axis = glms_vec3(glms_euler_xyz(angles).col[pose % 3]);
    return glms_rotate_at(glms_mat4_identity(), pivot, turns[pose / 3], axis);
}

/* Joints that hinges have joined so far, in a ring. */
typedef struct limb_link {
    uint32_t limb, next;
    uint32_t size; /* only in the joint that names the limb */
} limb_link;

/* Carries the smaller limb to where the larger has the hinge, and turns it there. */
static void join_limbs(limb_link *links, bent_joint *joints, const hinge *at) {
    uint32_t a = at->joints >> 16, b = (uint16_t)at->joints;
    bool a_is_larger = links[links[a].limb].size >= links[links[b].limb].size;
    uint32_t fixed = a_is_larger ? a : b, moved = a_is_larger ? b : a, limb = links[fixed].limb;
    if (limb == links[moved].limb) return;

    bent_joint carry;
    for (int p = 0; p < BEND_POSES; p++) {
        mat4s turn = turn_about(glms_vec3_divs(at->moment, at->strength), a + b, p);
        carry.poses[p] = glms_mat4_mul(glms_mat4_mul(joints[fixed].poses[p], turn),
                                       glms_mat4_inv(joints[moved].poses[p]));
    }
    for (uint32_t j = moved; links[j].limb != limb; j = links[j].next) {
        links[j].limb = limb;
        links[limb].size++;
        for (int p = 0; p < BEND_POSES; p++)
            joints[j].poses[p] = glms_mat4_mul(carry.poses[p], joints[j].poses[p]);
    }
    uint32_t after_fixed = links[fixed].next;
    links[fixed].next = links[moved].next;
    links[moved].next = after_fixed;
}

/* cglm may align its matrices more strictly than an allocator does. */
static bent_joint *align_joints(char *block) {
    return (bent_joint *)(block + -(uintptr_t)block % _Alignof(bent_joint));
}

bool bends_guess(surface *read) {
    size_t count = read->deformation.joint_count;
    hinge_list hinges = {0};
    read->bends_block = dio_malloc(count * sizeof(bent_joint) + _Alignof(bent_joint));
    if (!read->bends_block) return false;
    bent_joint *joints = read->bends = align_joints(read->bends_block);
    limb_link *links = dio_calloc(count, sizeof *links);
    bool ok = links && find_hinges(read, &hinges);
    /* Parts that no hinge joins keep this turn, and so move apart. */
    for (uint32_t j = 0; ok && j < count; j++) {
        links[j] = (limb_link){j, j, 1};
        for (int p = 0; p < BEND_POSES; p++) joints[j].poses[p] = turn_about((vec3s){0}, j, p);
    }
    for (size_t h = 0; ok && h < hinges.count; h++) join_limbs(links, joints, &hinges.items[h]);
    dio_free(hinges.items);
    dio_free(links);
    return ok;
}
