// Gathers a sample from many texts that pass one after another, so that a literal search can be tuned to their like.
// Samples grow rarer as more text passes, which keeps tuning a small part of the work.
#ifndef OOMDOC_BASE_SAMPLER_H
#define OOMDOC_BASE_SAMPLER_H

#include "base/buffer.h"

enum { SAMPLER_PIECE = 4 * 1024 };

// Start from {0}, and end with sampler_free.
struct sampler {
    struct buffer sample;
    uint64_t passed, due; // in bytes
};
void sampler_free(struct sampler *sampler);

// Counts a text, and says whether a piece of it is wanted.
bool sampler_wants(struct sampler *sampler, uint64_t length);

// Takes up to SAMPLER_PIECE bytes from the middle of the text. Where that completes a sample it returns it, valid until
// the next call; otherwise an empty slice.
struct slice sampler_add(struct sampler *sampler, struct slice text);

#endif
