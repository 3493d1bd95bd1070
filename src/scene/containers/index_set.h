/* A set of indices, which is how the scene tracks change. It is one bit an index, plus a summary
 * bit for each word that is not empty. So adding cannot fail, repeats merge, members come out in
 * order, and a walk skips 4,096 absent indices at a step. Index 0 is never a member. */
#ifndef DIORAMA_SCENE_CONTAINERS_INDEX_SET_H
#define DIORAMA_SCENE_CONTAINERS_INDEX_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WORD_BITS = 64 };

/* All zero is an empty set with no room. */
typedef struct index_set {
    uint64_t *words, *summary;
    size_t word_count;
} index_set;

/* The body may change the set. Members added above the present one are visited too. */
#define FOR_EACH_IN_BOTH(index, set, filter)                                                       \
    for (uint32_t(index) = 0; ((index) = index_set_next(set, filter, index));)
#define FOR_EACH_IN(index, set) FOR_EACH_IN_BOTH(index, set, set)

/* Making room for the indices below `limit` takes two steps, so that sets which are used together
 * keep the same room when memory runs out. Only the first can fail. */
bool index_set_reserve(index_set *set, size_t limit);
void index_set_widen(index_set *set, size_t limit);
void index_set_free(index_set *set);

size_t index_set_count(const index_set *set);
void index_set_clear(index_set *set);

/* These take sets that have the same room. The cost follows the members of the first. */
uint32_t index_set_first_from(const index_set *set, const index_set *filter, size_t word);
void index_set_add_to(const index_set *set, index_set *destination);
void index_set_add_common(const index_set *set, const index_set *filter, index_set *destination);
void index_set_subtract(index_set *set, const index_set *unwanted);
void index_set_move_to(index_set *set, index_set *destination);
void index_set_keep_only(index_set *set, const index_set *filter);

/* Threads may add to different `words` at once, and then have the summary of [first, last] mended.
 */
void index_set_summarise(index_set *set, uint32_t first, uint32_t last);

/* Gets some members in order; `rank` members come before them. */
typedef void index_set_job(void *context, const uint32_t *members, size_t count, size_t rank);

/* Shares a set of `count` members among the cores, unless it is small. */
void index_set_in_parallel(const index_set *set, size_t count, index_set_job *job, void *context);

static inline uint64_t bit_of(size_t index) {
    return (uint64_t)1 << (index % WORD_BITS);
}

/* The lowest index among the bits of a word. */
static inline uint32_t lowest_index(size_t word, uint64_t bits) {
    return (uint32_t)(word * WORD_BITS) + (uint32_t)__builtin_ctzll(bits);
}

static inline bool index_set_has(const index_set *set, uint32_t index) {
    return (set->words[index / WORD_BITS] & bit_of(index)) != 0;
}

/* Whether any of `first` and the three after it is a member. */
static inline bool index_set_has_any_of_four(const index_set *set, uint32_t first) {
    const uint64_t four = 0xF;
    uint32_t last = first + 3;
    return (set->words[first / WORD_BITS] & four << first % WORD_BITS) |
           (set->words[last / WORD_BITS] & four << 60 >> (63 - last % WORD_BITS));
}

/* The first member of both that is above `after`, or 0. */
static inline uint32_t index_set_next(const index_set *set, const index_set *filter,
                                      uint32_t after) {
    size_t word = after / WORD_BITS;
    if (word >= set->word_count) return 0;
    uint64_t bits = set->words[word] & filter->words[word] & ~UINT64_C(1) << after % WORD_BITS;
    return bits ? lowest_index(word, bits) : index_set_first_from(set, filter, word + 1);
}

/* `bits` is not zero. */
static inline void index_set_add_word(index_set *set, size_t word, uint64_t bits) {
    set->summary[word / WORD_BITS] |= bit_of(word);
    set->words[word] |= bits;
}

static inline void index_set_add(index_set *set, uint32_t index) {
    index_set_add_word(set, index / WORD_BITS, bit_of(index));
}

static inline void index_set_remove(index_set *set, uint32_t index) {
    size_t word = index / WORD_BITS;
    if (!(set->words[word] &= ~bit_of(index))) set->summary[word / WORD_BITS] &= ~bit_of(word);
}

static inline void index_set_put(index_set *set, uint32_t index, bool member) {
    if (member)
        index_set_add(set, index);
    else
        index_set_remove(set, index);
}

#endif
