// Sixteen bytes at a time, in the vector extension that gcc and clang have for every processor.
#ifndef OOMDOC_BASE_LANES_H
#define OOMDOC_BASE_LANES_H

#include "base/slice.h"

enum { LANES = 16 };

typedef unsigned char lanes __attribute__((vector_size(LANES)));
// What comparing them gives.
typedef signed char lane_flags __attribute__((vector_size(LANES)));

static inline lanes lanes_at(const char *text) {
    lanes bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

// The same with zeros past the end of the text.
static inline lanes lanes_within(struct slice text, size_t at) {
    if (at + LANES <= text.length)
        return lanes_at(text.data + at);
    char padded[LANES] = {0};
    if (at < text.length)
        memcpy(padded, text.data + at, text.length - at);
    return lanes_at(padded);
}

static inline lane_flags lanes_equal(lanes bytes, unsigned char byte) {
    return (lane_flags)(bytes == byte);
}

static inline lane_flags lanes_between(lanes bytes, unsigned char first, unsigned char last) {
    return (lane_flags)(bytes - first <= (unsigned char)(last - first));
}

// One bit for each lane, the first lane's lowest.
static inline unsigned lanes_bits(lane_flags flags) {
#ifdef __SSE2__
    typedef char plain __attribute__((vector_size(LANES)));
    return __builtin_ia32_pmovmskb128((plain)flags);
#else
    uint64_t halves[2];
    unsigned bits = 0;
    memcpy(halves, &flags, sizeof halves);
    for (unsigned lane = 0; (halves[0] | halves[1]) && lane < LANES; lane++)
        bits |= (flags[lane] & 1u) << lane;
    return bits;
#endif
}

#endif
