#include "scene/containers/index_set.h"

#include "base/array.h"
#include "base/parallel.h"

#include <diorama/memory.h>

#include <string.h>

enum { MAX_SLICES = 256, LEAST_SLICE = 1024, HANDFUL = 256 };

/* The words in which both have members. The body may empty them. */
#define FOR_EACH_COMMON_WORD(word, set, other)                                                     \
    for (size_t group = 0, groups = (set)->word_count / WORD_BITS; group < groups; group++)        \
        for (uint64_t left = (set)->summary[group] & (other)->summary[group], (word);              \
             left && ((word) = lowest_index(group, left), true); left &= left - 1)
#define FOR_EACH_WORD(word, set) FOR_EACH_COMMON_WORD(word, set, set)

static bool grow_zeroed(uint64_t **words, size_t count, size_t new_count) {
    uint64_t *grown = dio_realloc(*words, new_count * sizeof *grown);
    if (!grown) return false;
    memset(grown + count, 0, (new_count - count) * sizeof *grown);
    *words = grown;
    return true;
}

static size_t groups_for(size_t limit) {
    return DIVIDE_UP(limit, WORD_BITS * WORD_BITS);
}

bool index_set_reserve(index_set *set, size_t limit) {
    size_t groups = groups_for(limit);
    return groups * WORD_BITS <= set->word_count ||
           (grow_zeroed(&set->words, set->word_count, groups * WORD_BITS) &&
            grow_zeroed(&set->summary, set->word_count / WORD_BITS, groups));
}

void index_set_widen(index_set *set, size_t limit) {
    set->word_count = groups_for(limit) * WORD_BITS;
}

void index_set_free(index_set *set) {
    dio_free(set->words);
    dio_free(set->summary);
}

/* The first word from `word` on in which both have members, or word_count. */
static inline size_t next_word(const index_set *set, const index_set *filter, size_t word) {
    uint64_t wanted = UINT64_MAX << word % WORD_BITS;
    for (size_t group = word / WORD_BITS; group < set->word_count / WORD_BITS; group++) {
        uint64_t bits = set->summary[group] & filter->summary[group] & wanted;
        if (bits) return lowest_index(group, bits);
        wanted = UINT64_MAX;
    }
    return set->word_count;
}

uint32_t index_set_first_from(const index_set *set, const index_set *filter, size_t word) {
    for (; (word = next_word(set, filter, word)) < set->word_count; word++) {
        uint64_t bits = set->words[word] & filter->words[word];
        if (bits) return lowest_index(word, bits);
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
    FOR_EACH_WORD(word, set) set->words[word] = 0;
    memset(set->summary, 0, set->word_count / WORD_BITS * sizeof *set->summary);
}

void index_set_add_common(const index_set *set, const index_set *filter, index_set *destination) {
    FOR_EACH_COMMON_WORD(word, set, filter) {
        uint64_t bits = set->words[word] & filter->words[word];
        if (bits) index_set_add_word(destination, word, bits);
    }
}

void index_set_add_to(const index_set *set, index_set *destination) {
    FOR_EACH_WORD(word, set) destination->words[word] |= set->words[word];
    for (size_t group = 0, groups = set->word_count / WORD_BITS; group < groups; group++)
        destination->summary[group] |= set->summary[group];
}

void index_set_move_to(index_set *set, index_set *destination) {
    index_set_add_to(set, destination);
    index_set_clear(set);
}

void index_set_subtract(index_set *set, const index_set *unwanted) {
    FOR_EACH_COMMON_WORD(word, set, unwanted) {
        if (!(set->words[word] &= ~unwanted->words[word])) set->summary[group] &= ~bit_of(word);
    }
}

void index_set_keep_only(index_set *set, const index_set *filter) {
    FOR_EACH_WORD(word, set) {
        if (!(set->words[word] &= filter->words[word])) set->summary[group] &= ~bit_of(word);
    }
}

void index_set_summarise(index_set *set, uint32_t first, uint32_t last) {
    const size_t group_size = WORD_BITS * WORD_BITS;
    for (size_t group = first / group_size; group <= last / group_size; group++) {
        uint64_t summary = 0;
        for (size_t word = 0; word < WORD_BITS; word++)
            summary |= (uint64_t)(set->words[group * WORD_BITS + word] != 0) << word;
        set->summary[group] = summary;
    }
}

typedef struct sliced_work {
    const index_set *set;
    index_set_job *job;
    void *context;
    uint32_t first_words[MAX_SLICES + 1], ranks[MAX_SLICES];
} sliced_work;

static size_t list_members(const index_set *set, size_t word, uint32_t *members) {
    uint64_t bits = set->words[word];
    size_t count = 0;
    if (bits == UINT64_MAX) {
        for (uint32_t i = 0; i < WORD_BITS; i++) members[i] = (uint32_t)word * WORD_BITS + i;
        return WORD_BITS;
    }
    for (; bits; bits &= bits - 1) members[count++] = lowest_index(word, bits);
    return count;
}

/* Handing over many members at once lets a job's cache misses overlap. */
static void run_slices(void *context, size_t begin, size_t end) {
    const sliced_work *work = context;
    size_t word = work->first_words[begin], end_word = work->first_words[end];
    for (size_t rank = work->ranks[begin], count; word < end_word; rank += count) {
        uint32_t members[HANDFUL + WORD_BITS];
        for (count = 0; count < HANDFUL && word < end_word;
             word = next_word(work->set, work->set, word + 1))
            count += list_members(work->set, word, members + count);
        work->job(work->context, members, count, rank);
    }
}

void index_set_in_parallel(const index_set *set, size_t count, index_set_job *job, void *context) {
    sliced_work work = {set, job, context};
    size_t slice_size = MAX(DIVIDE_UP(count, MAX_SLICES), LEAST_SLICE);
    size_t slices = 0, rank = 0;
    FOR_EACH_WORD(word, set) {
        if (rank >= slices * slice_size) {
            work.first_words[slices] = (uint32_t)word;
            work.ranks[slices++] = (uint32_t)rank;
        }
        rank += members_of_word(set, word);
    }
    work.first_words[slices] = (uint32_t)set->word_count;
    parallel_for_fine(slices, 1, run_slices, &work);
}
