// The layers that undo a whole file's wrapping: compression, a wide encoding, a notebook. Each writes to the next.
#ifndef OOMDOC_INPUT_DECODE_SINK_H
#define OOMDOC_INPUT_DECODE_SINK_H

#include "input/reader.h"

struct sink {
    void (*write)(struct sink *sink, struct slice bytes);
    // Ends the input, closes the next layer and frees both.
    void (*close)(struct sink *sink);
};

// What the layers of one input share.
struct decoding {
    struct excerpt *excerpt; // for warnings and damage
    struct reader_options options;
    struct filter *filter;   // the last layer, once the text's kind is known
    struct sink *plain_text; // takes its place, for text that is no log
    uint64_t packed_bytes;   // read by the outermost decompressor
    unsigned layer_count;
    bool has_stopped; // the rest of the input is of no use
};

// Each takes over `next`.
struct sink *gzip_sink_new(struct decoding *decoding, struct sink *next);
struct sink *zstd_sink_new(struct decoding *decoding, struct sink *next);
struct sink *wide_sink_new(size_t unit_size, bool is_big_endian, struct sink *next);
struct sink *notebook_sink_new(struct decoding *decoding, struct sink *next);

#endif
