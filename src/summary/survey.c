#include "summary/survey.h"

#include <malloc.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/regex.h"
#include "summary/companion.h"
#include "summary/dates.h"

enum { KEPT_HEAP = 4 << 20, QUIET_BATCH = 128 };

// Healthy logs on their way to the ledger.
struct quiet_batch {
    struct arena arena;
    struct quiet_log logs[QUIET_BATCH];
    size_t count;
};

static void hand_in(struct quiet_batch *quiet, struct examiner *examiner) {
    ledger_add_quiet(examiner->shared->ledger, quiet->logs, quiet->count, examiner->names);
    arena_free(&quiet->arena);
    quiet->count = 0;
}

static void take_file(const struct survey *survey, struct examiner *examiner, struct quiet_batch *quiet,
                      const char *path) {
    struct ledger *ledger = survey->examination->ledger;
    struct log_file file = examiner_open(examiner, path, FOR_FAILURES);
    if (!file.excerpt) {
        ledger_skip(ledger, file.skip, path);
        return;
    }
    if (!file.excerpt->may_hold_failure && !file.excerpt->warning_count && !survey->prints_reports) {
        excerpt_free(file.excerpt);
        quiet->logs[quiet->count++] = (struct quiet_log){arena_copy(&quiet->arena, slice_of(path)), file.modified};
        if (quiet->count == QUIET_BATCH)
            hand_in(quiet, examiner);
        progress_add(survey->progress, file.size, false);
        return;
    }
    json_t *report = examiner_diagnose(examiner, path, &file.excerpt, 1);
    excerpt_free(file.excerpt);
    date_set(report, "modified", file.modified);
    companion_lend_host(examiner, report);
    if (survey->prints_reports)
        json_print_line(report, stdout);
    else
        ledger_add(ledger, report, examiner->names);
    progress_add(survey->progress, file.size, json_array_size(json_object_get(report, "failures")) > 0);
    json_decref(report);
}

static bool is_in_shard(const struct survey *survey, struct slice path) {
    // The low bits of this hash are poor for names that differ in one digit.
    uint64_t hash = hash_add(HASH_START, path);
    return (hash ^ hash >> 32) % survey->shard_count == survey->shard;
}

static void *work(void *context) {
    const struct survey *survey = context;
    struct examiner examiner = examiner_start(survey->examination);
    struct buffer path = {0};
    struct quiet_batch quiet = {0};
    while (walk_next(survey->walk, &path))
        if (is_in_shard(survey, buffer_slice(&path)))
            take_file(survey, &examiner, &quiet, path.data);
    hand_in(&quiet, &examiner);
    buffer_free(&path);
    examiner_end(&examiner);
    return NULL;
}

static unsigned usable_cores(void) {
    cpu_set_t cores;
    long count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

// Otherwise glibc hands its heap back after each file and asks for it again, which stalls every thread.
static void keep_freed_memory(void) {
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP);
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP);
    mallopt(M_TOP_PAD, KEPT_HEAP / 4);
#endif
}

void survey_run(struct survey *survey) {
    unsigned wanted = survey->threads ? survey->threads : usable_cores(), started = 0;
    pthread_t *threads = xcalloc(wanted, sizeof *threads);
    json_object_seed(0);
    keep_freed_memory();
    regex_pool_open();
    // This thread works too, so a limit on threads only makes the survey slower.
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, survey) == 0)
        started++;
    work(survey);
    while (started)
        pthread_join(threads[--started], NULL);
    regex_pool_close();
    free(threads);
}
