#include "summary/batch.h"

#include "base/json.h"
#include "summary/companion.h"
#include "summary/dates.h"

enum { MOST_BYTES = 512 * 1024 };

static void finish_quiet(struct batch *batch) {
    ledger_add_quiet(batch->survey->examination->ledger, batch->quiet, batch->quiet_count, batch->examiner->names);
    arena_free(&batch->paths);
    batch->quiet_count = 0;
}

// Frees the report.
static void hand_on(const struct batch *batch, const struct log_file *file, json_t *report) {
    const struct survey *survey = batch->survey;
    date_set(report, "modified", file->modified);
    companion_lend_host(batch->examiner, report);
    if (survey->prints_reports)
        json_print_line(report, stdout);
    else
        ledger_add(survey->examination->ledger, report, batch->examiner->names);
    progress_add(survey->progress, file->size, json_array_size(json_object_get(report, "failures")) > 0);
    json_decref(report);
}

static void finish_failing(struct batch *batch) {
    struct analysis *analyses[BATCH_FAILING_LOGS];
    json_t *reports[BATCH_FAILING_LOGS];
    struct log_file *files = batch->failing;
    size_t count = batch->failing_count;
    for (size_t at = 0; at < count; at++)
        analyses[at] = examiner_analyze(batch->examiner, files[at].excerpt->name, &files[at].excerpt, 1);
    for (size_t at = 0; at < count; at++) {
        reports[at] = examiner_conclude(batch->examiner, analyses[at]);
        excerpt_free(files[at].excerpt);
    }
    for (size_t at = 0; at < count; at++)
        hand_on(batch, &files[at], reports[at]);
    batch->failing_count = batch->failing_bytes = 0;
}

static void add_quiet(struct batch *batch, struct log_file file) {
    batch->quiet[batch->quiet_count++] =
        (struct quiet_log){arena_copy(&batch->paths, slice_of(file.excerpt->name)), file.modified};
    excerpt_free(file.excerpt);
    progress_add(batch->survey->progress, file.size, false);
    if (batch->quiet_count == BATCH_QUIET_LOGS)
        finish_quiet(batch);
}

static void add_failing(struct batch *batch, struct log_file file) {
    batch->failing[batch->failing_count++] = file;
    for (size_t at = 0; at < file.excerpt->line_count; at++)
        batch->failing_bytes += sizeof(struct log_line) + file.excerpt->lines[at].text.length;
    if (batch->failing_count == BATCH_FAILING_LOGS || batch->failing_bytes > MOST_BYTES)
        finish_failing(batch);
}

void batch_add(struct batch *batch, struct log_file file) {
    if (file.excerpt->may_hold_failure || file.excerpt->warning_count || batch->survey->prints_reports)
        add_failing(batch, file);
    else
        add_quiet(batch, file);
}

void batch_finish(struct batch *batch) {
    finish_failing(batch);
    finish_quiet(batch);
}
