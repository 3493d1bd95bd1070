/* A cheap pass over all triangles notes which ways they face at each position, in a table that may
 * confuse positions. Only the few that it cannot rule out are compared exactly. */
#include "assets/backed_faces.h"

#include "base/array.h"
#include "base/vector.h"

#include <diorama/memory.h>

/* The two sides of a bent polygon differ a little if they are cut along different diagonals. */
#define OPPOSITE_COSINE (-0.9)

/* A unit normal's largest component is at least 0.577. That of an opposite one, within the angle
 * above, is then at least this. */
#define LEAST_OPPOSITE_COMPONENT 0.16

/* A corner with more neighbours than this is taken to be covered, so the other two decide. */
enum { MAX_NEIGHBOURS = 128 };

typedef struct triangle {
    dio_point corners[3];
    dio_point normal; /* of any length */
} triangle;

typedef struct suspect {
    uint32_t list, triangle;
    uint32_t next[3]; /* for each corner, 1 + the number of the next one in its bucket, or zero */
} suspect;

typedef struct search {
    const triangle_list *lists;
    size_t list_count;
    uint8_t *facings; /* by the hash of a position, a bit for each end of each axis */
    size_t facing_mask;
    ARRAY(suspect) suspects;
    uint32_t *buckets; /* as a suspect's `next`. Corners are numbered three to a suspect */
    size_t bucket_mask;
} search;

/* The finaliser of Steele, Lea and Flood's SplitMix64. */
uint64_t hash_more(uint64_t hash, uint64_t bits) {
    uint64_t z = (hash ^ bits) + 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

/* Adding zero makes a negative zero positive. */
static uint64_t hash_position(uint64_t space, dio_point p) {
    uint32_t bits[3];
    memcpy(bits, (float[]){(float)p.x + 0.0f, (float)p.y + 0.0f, (float)p.z + 0.0f}, sizeof bits);
    return hash_more(space + bits[0] * 0x9E3779B97F4A7C15u, (uint64_t)bits[1] << 32 | bits[2]);
}

static triangle triangle_at(const triangle_list *list, size_t number) {
    triangle t;
    for (size_t c = 0; c < 3; c++) {
        size_t vertex = list->indices ? list->indices[3 * number + c] : 3 * number + c;
        dio_vec3 position;
        memcpy(&position, list->positions + vertex * list->stride, sizeof position);
        t.corners[c] = widen(position);
    }
    t.normal = cross(minus(t.corners[1], t.corners[0]), minus(t.corners[2], t.corners[0]));
    return t;
}

/* A bit for each end of an axis that the normal leans toward, by at least this share of itself. */
static uint8_t facings_of(dio_point normal, double share) {
    const double along[] = {normal.x, normal.y, normal.z};
    double least = share * share * dot(normal, normal);
    unsigned bits = 0;
    for (int axis = 0; axis < 3; axis++)
        bits |= (unsigned)(along[axis] * along[axis] > least) << (2 * axis + (along[axis] < 0));
    return (uint8_t)bits;
}

static uint8_t *facings_at(const search *s, const triangle_list *list, dio_point position) {
    return &s->facings[hash_position(list->space, position) & s->facing_mask];
}

static void note_facings(search *s, const triangle_list *list) {
    for (size_t i = 0; i < list->triangle_count; i++) {
        triangle t = triangle_at(list, i);
        uint8_t bits = facings_of(t.normal, LEAST_OPPOSITE_COMPONENT);
        for (int c = 0; c < 3; c++) *facings_at(s, list, t.corners[c]) |= bits;
    }
}

static bool add_suspects(search *s, uint32_t list_number) {
    const triangle_list *list = &s->lists[list_number];
    for (uint32_t i = 0; i < list->triangle_count; i++) {
        triangle t = triangle_at(list, i);
        uint8_t wanted = facings_of(times(t.normal, -1), 0.577);
        int c = 0;
        while (wanted && c < 3 && (*facings_at(s, list, t.corners[c]) & wanted) == wanted) c++;
        if (c == 3 && !ARRAY_PUSH(&s->suspects, ((suspect){list_number, i}))) return false;
    }
    return true;
}

static uint32_t *bucket_of(const search *s, const suspect *of, dio_point position) {
    return &s->buckets[hash_position(s->lists[of->list].space, position) & s->bucket_mask];
}

static triangle triangle_of(const search *s, const suspect *of) {
    return triangle_at(&s->lists[of->list], of->triangle);
}

/* Whether the other's corner is at the same place, faces away, and has the first's middle in it. */
static bool covers(const triangle *first, int corner, const triangle *other, size_t its_corner) {
    dio_point at = first->corners[corner], n = first->normal;
    if (!is_zero(minus(at, other->corners[its_corner])) ||
        dot(n, other->normal) > OPPOSITE_COSINE * length_of(n) * length_of(other->normal))
        return false;
    dio_point middle = plus(minus(first->corners[(corner + 1) % 3], at),
                            minus(first->corners[(corner + 2) % 3], at));
    return dot(cross(minus(other->corners[(its_corner + 2) % 3], at), middle), n) >= 0 &&
           dot(cross(middle, minus(other->corners[(its_corner + 1) % 3], at)), n) >= 0;
}

static bool is_covered_at(const search *s, const suspect *first, const triangle *t, int corner) {
    uint32_t next = *bucket_of(s, first, t->corners[corner]);
    for (int tries = 0; next > 0 && tries < MAX_NEIGHBOURS; tries++) {
        const suspect *other = &s->suspects.items[(next - 1) / 3];
        size_t its_corner = (next - 1) % 3;
        next = other->next[its_corner];
        if (other == first || s->lists[other->list].space != s->lists[first->list].space) continue;
        triangle behind = triangle_of(s, other);
        if (covers(t, corner, &behind, its_corner)) return true;
    }
    return next > 0;
}

static size_t mask_for(size_t count) {
    size_t size = 1;
    while (size < count) size *= 2;
    return size - 1;
}

static bool judge_suspects(search *s) {
    s->bucket_mask = mask_for(2 * s->suspects.count);
    s->buckets = dio_calloc(s->bucket_mask + 1, sizeof *s->buckets);
    if (!s->buckets || s->suspects.count > UINT32_MAX / 3) return false;
    for (uint32_t i = 0; i < s->suspects.count; i++) {
        suspect *each = &s->suspects.items[i];
        triangle t = triangle_of(s, each);
        for (uint32_t c = 0; c < 3; c++) {
            uint32_t *bucket = bucket_of(s, each, t.corners[c]);
            each->next[c] = *bucket;
            *bucket = 3 * i + c + 1;
        }
    }
    for (size_t i = 0; i < s->suspects.count; i++) {
        const suspect *each = &s->suspects.items[i];
        triangle t = triangle_of(s, each);
        int c = 0;
        while (c < 3 && is_covered_at(s, each, &t, c)) c++;
        s->lists[each->list].backed[each->triangle] = c == 3;
    }
    return true;
}

bool find_backed_faces(const triangle_list *lists, size_t count) {
    size_t triangles = 0;
    for (size_t i = 0; i < count; i++) triangles += lists[i].triangle_count;
    search s = {lists, count, .facing_mask = mask_for(2 * triangles)};
    s.facings = dio_calloc(s.facing_mask + 1, 1);
    bool ok = s.facings != NULL;
    for (size_t i = 0; ok && i < count; i++) note_facings(&s, &lists[i]);
    for (uint32_t i = 0; ok && i < count; i++) ok = add_suspects(&s, i);
    ok = ok && judge_suspects(&s);
    dio_free(s.facings);
    dio_free(s.suspects.items);
    dio_free(s.buckets);
    return ok;
}

/* Each edge of a closed surface is walked once each way, so these sum to zero over it. */
static uint64_t hash_of_edges(const triangle *t) {
    uint64_t hashes[3], sum = 0;
    for (int c = 0; c < 3; c++) hashes[c] = hash_position(0, t->corners[c]);
    for (int c = 0; c < 3; c++) {
        uint64_t from = hashes[c], to = hashes[(c + 1) % 3];
        sum += hash_more(3 * from, to) - hash_more(3 * to, from);
    }
    return sum;
}

bool is_touching_solid(const triangle_list *list) {
    uint64_t all_edges = 0, backed_edges = 0;
    double volume = 0;
    dio_point apex = triangle_at(list, 0).corners[0];
    for (size_t i = 0; i < list->triangle_count; i++) {
        triangle t = triangle_at(list, i);
        uint64_t edges = hash_of_edges(&t);
        all_edges += edges;
        backed_edges += list->backed[i] ? edges : 0;
        volume += dot(minus(t.corners[0], apex), t.normal);
    }
    return all_edges == 0 && backed_edges != 0 && volume > 0;
}
