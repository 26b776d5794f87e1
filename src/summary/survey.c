#include "summary/survey.h"

#include <malloc.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/regex.h"
#include "summary/batch.h"

enum { KEPT_HEAP = 4 << 20 };

static void take_file(struct batch *batch, const char *path) {
    struct log_file file = examiner_open(batch->examiner, path, FOR_FAILURES);
    if (file.excerpt)
        batch_add(batch, file);
    else
        ledger_skip(batch->survey->examination->ledger, file.skip, path);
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
    struct batch batch = {.survey = survey, .examiner = &examiner};
    while (walk_next(survey->walk, &path))
        if (is_in_shard(survey, buffer_slice(&path)))
            take_file(&batch, path.data);
    batch_finish(&batch);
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
