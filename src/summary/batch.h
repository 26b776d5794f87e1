// The logs that one thread has read and not yet handed on. They go through each stage together, because the code and
// tables of all the stages do not fit in a processor's cache at once.
#ifndef OOMDOC_SUMMARY_BATCH_H
#define OOMDOC_SUMMARY_BATCH_H

#include "summary/survey.h"

enum { BATCH_QUIET_LOGS = 128, BATCH_FAILING_LOGS = 32 };

// Start with the first two fields, and end with batch_finish.
struct batch {
    const struct survey *survey;
    struct examiner *examiner;
    struct arena paths; // of the quiet logs
    struct quiet_log quiet[BATCH_QUIET_LOGS];
    size_t quiet_count;
    struct log_file failing[BATCH_FAILING_LOGS]; // those that may hold a failure
    size_t failing_count, failing_bytes;
};

// Takes over the file's excerpt.
void batch_add(struct batch *batch, struct log_file file);
void batch_finish(struct batch *batch);

#endif
