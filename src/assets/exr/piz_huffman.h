/* PIZ's Huffman code: canonical, highest bit first, with the longest codes numbered lowest. */
#ifndef DIORAMA_ASSETS_EXR_PIZ_HUFFMAN_H
#define DIORAMA_ASSETS_EXR_PIZ_HUFFMAN_H

#include "base/bytes.h"

enum {
    PIZ_SYMBOLS = (1 << 16) + 1, /* every word, and one for runs */
    PIZ_LONGEST_CODE = 57,       /* the format allows 58, which no chunk has the words to need */
    PIZ_LOOKUP_BITS = 13
};

typedef struct piz_huffman {
    uint8_t lengths[PIZ_SYMBOLS];
    uint32_t sorted[PIZ_SYMBOLS];          /* symbols by length */
    uint32_t lookup[1 << PIZ_LOOKUP_BITS]; /* symbol << 8 | length, or zero for a longer code */
    struct {
        uint64_t first_code;
        uint32_t first_index, count;
    } by_length[PIZ_LONGEST_CODE + 1];
} piz_huffman;

/* `code` is working space, and must be all zero. False if the data is damaged. */
bool piz_huffman_decode(piz_huffman *code, byte_span data, uint16_t *words, size_t count);

#endif
