#include "scene/index_set.h"

#include "base/array.h"
#include "base/system.h"

#include <diorama/memory.h>

#include <string.h>

enum { MAX_SLICES = 64, LEAST_SLICE = 2048, HANDFUL = 256 };

#define FOR_EACH_WORD(word, set)                                                                   \
    for (size_t(word) = 0; ((word) = next_word(set, word)) < (set)->word_count; (word)++)

static bool grow_zeroed(uint64_t **words, size_t count, size_t new_count) {
    uint64_t *grown = dio_realloc(*words, new_count * sizeof *grown);
    if (!grown) return false;
    memset(grown + count, 0, (new_count - count) * sizeof *grown);
    *words = grown;
    return true;
}

bool index_set_reserve(index_set *set, size_t limit) {
    size_t groups = DIVIDE_UP(limit, WORD_BITS * WORD_BITS);
    if (groups * WORD_BITS <= set->word_count) return true;
    if (!grow_zeroed(&set->words, set->word_count, groups * WORD_BITS) ||
        !grow_zeroed(&set->summary, set->word_count / WORD_BITS, groups))
        return false;
    set->word_count = groups * WORD_BITS;
    return true;
}

void index_set_free(index_set *set) {
    dio_free(set->words);
    dio_free(set->summary);
}

static uint64_t bits_from(size_t index) {
    return ~(bit_of(index) - 1);
}

/* The first word from `word` on that has a member, or word_count. */
static size_t next_word(const index_set *set, size_t word) {
    uint64_t wanted = bits_from(word);
    for (size_t group = word / WORD_BITS; group < set->word_count / WORD_BITS; group++) {
        uint64_t bits = set->summary[group] & wanted;
        if (bits) return lowest_index(group, bits);
        wanted = UINT64_MAX;
    }
    return set->word_count;
}

uint32_t index_set_next(const index_set *set, const index_set *filter, uint32_t after) {
    uint64_t wanted = bits_from(after + 1);
    for (size_t word = (after + 1) / WORD_BITS; word < set->word_count;
         word = next_word(set, word + 1)) {
        uint64_t bits = set->words[word] & wanted;
        if (bits && (bits &= filter->words[word])) return lowest_index(word, bits);
        wanted = UINT64_MAX;
    }
    return 0;
}

static size_t members_of_word(const index_set *set, size_t word) {
    return (size_t)__builtin_popcountll(set->words[word]);
}

size_t index_set_count(const index_set *set) {
    size_t count = 0;
    FOR_EACH_WORD(word, set) count += members_of_word(set, word);
    return count;
}

void index_set_clear(index_set *set) {
    FOR_EACH_WORD(word, set) index_set_remove_word(set, word, UINT64_MAX);
}

void index_set_move_to(index_set *set, index_set *destination) {
    FOR_EACH_WORD(word, set) index_set_add_word(destination, word, set->words[word]);
    index_set_clear(set);
}

void index_set_keep_only(index_set *set, const index_set *filter) {
    FOR_EACH_WORD(word, set) index_set_remove_word(set, word, ~filter->words[word]);
}

typedef struct sliced_work {
    const index_set *set;
    index_set_job *job;
    void *context;
    size_t first_words[MAX_SLICES + 1], ranks[MAX_SLICES];
} sliced_work;

/* Handing over many members at once lets a job's cache misses overlap. */
static void run_slices(void *context, size_t begin, size_t end) {
    const sliced_work *work = context;
    size_t word = work->first_words[begin], end_word = work->first_words[end];
    for (size_t rank = work->ranks[begin], count; word < end_word; rank += count) {
        uint32_t members[HANDFUL + WORD_BITS];
        for (count = 0; count < HANDFUL && word < end_word; word = next_word(work->set, word + 1))
            for (uint64_t bits = work->set->words[word]; bits; bits &= bits - 1)
                members[count++] = lowest_index(word, bits);
        work->job(work->context, members, count, rank);
    }
}

void index_set_in_parallel(const index_set *set, crew *workers, index_set_job *job, void *context) {
    sliced_work work = {set, job, context};
    size_t slice_size = MAX(DIVIDE_UP(index_set_count(set), MAX_SLICES), LEAST_SLICE);
    size_t slices = 0, rank = 0;
    FOR_EACH_WORD(word, set) {
        if (rank >= slices * slice_size) {
            work.first_words[slices] = word;
            work.ranks[slices++] = rank;
        }
        rank += members_of_word(set, word);
    }
    work.first_words[slices] = set->word_count;
    crew_run(workers, slices, 1, run_slices, &work);
}
