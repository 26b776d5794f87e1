#include "base/sampler.h"

#include "base/literals.h"

enum { GROWTH = 16, LONGEST_PAUSE = 512 << 20 };

void sampler_free(struct sampler *sampler) {
    buffer_free(&sampler->sample);
}

bool sampler_wants(struct sampler *sampler, uint64_t length) {
    sampler->passed += length;
    return sampler->passed >= sampler->due;
}

struct slice sampler_add(struct sampler *sampler, struct slice text) {
    if (sampler->sample.length >= TUNING_SAMPLE)
        buffer_truncate(&sampler->sample, 0);
    size_t start = text.length > SAMPLER_PIECE ? (text.length - SAMPLER_PIECE) / 2 : 0;
    buffer_append_slice(&sampler->sample, slice_range(text, start, start + SAMPLER_PIECE));
    if (sampler->sample.length < TUNING_SAMPLE)
        return (struct slice){0};
    uint64_t pause = sampler->passed * GROWTH;
    sampler->due = sampler->passed + (pause < LONGEST_PAUSE ? pause : LONGEST_PAUSE);
    return buffer_slice(&sampler->sample);
}
