// Reads a log from a pipe and passes it on.
#ifndef OOMDOC_RUN_TEE_H
#define OOMDOC_RUN_TEE_H

#include "input/reader.h"

// Copies standard input to standard output, each piece before it is parsed, and drains the input even when the output
// is gone. Returns NULL, having said why, if nothing could be read. The caller frees the excerpt.
struct excerpt *tee_read(const struct reader_options *options);

// Only copies, and only a pipe: for when oomdoc cannot start, but the job at the other end must go on.
void tee_pass(void);

#endif
