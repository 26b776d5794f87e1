#include "summary/entry.h"

#include <sys/stat.h>

#include "base/json.h"
#include "extract/findings.h"
#include "summary/dates.h"

static void copy_text(json_t *to, const json_t *from, const char *key) {
    if (json_get_text(from, key))
        json_object_set_nocheck(to, key, json_object_get(from, key));
}

static void copy_number(json_t *to, const json_t *from, const char *key) {
    if (json_is_integer(json_object_get(from, key)))
        json_object_set(to, key, json_object_get(from, key));
}

// CUDA_VISIBLE_DEVICES renumbers the GPUs, so where the log shows it, it leads back to the host's own number.
static void set_gpu(json_t *root, const json_t *failure) {
    const json_t *device = json_object_get(failure, "device");
    struct slice visible = slice_of(json_get_text(json_object_get(failure, "environment"), "visible_devices"));
    struct buffer gpu = {0};
    buffer_append_slice(&gpu, slice_of(json_get_text(failure, "gpu_id")));
    for (json_int_t index = 0; !gpu.length && visible.length && json_is_integer(device); index++) {
        struct slice item = slice_trim(slice_split(&visible, ','));
        if (index == json_integer_value(device))
            buffer_append_slice(&gpu, item);
    }
    if (!gpu.length && json_is_integer(device))
        buffer_printf(&gpu, "%" JSON_INTEGER_FORMAT, json_integer_value(device));
    json_set_text(root, "gpu", gpu.length ? gpu.data : NULL);
    buffer_free(&gpu);
}

static void set_owner(json_t *root, const json_t *failure, const char *source, struct names *names) {
    const char *program = json_get_text(json_object_get(failure, "location"), "file");
    const char *user = names_read(names, MEANS_USER, program);
    json_set_text(root, "user", user ? user : names_read(names, MEANS_USER, source));
    json_set_text(root, "program", program);
}

static void set_example(json_t *root, const json_t *failure, const json_t *diagnosis) {
    const json_t *fix = json_array_get(json_object_get(diagnosis, "fixes"), 0);
    copy_number(root, failure, "line");
    copy_text(root, failure, "headline");
    copy_text(root, failure, "message");
    copy_text(root, failure, "action");
    copy_text(root, diagnosis, "confidence");
    copy_text(root, diagnosis, "article");
    if (json_get_text(fix, "text")) {
        copy_text(root, fix, "id");
        copy_text(root, fix, "text");
        copy_text(root, fix, "command");
    }
}

// What a report lists as a failure is one, even if its symptom usually is not.
static enum standing standing_of(const struct node *symptom) {
    enum standing standing = standing_named(node_text(symptom, "standing"));
    return standing == STANDING_OTHER ? STANDING_PRIMARY : standing;
}

static enum fault fault_of(const json_t *failure, const json_t *diagnosis) {
    if (!text_equals(json_get_text(failure, "action"), "drain-node"))
        return FAULT_NONE;
    return text_equals(json_get_text(diagnosis, "confidence"), "high") ? FAULT_CERTAIN : FAULT_POSSIBLE;
}

static json_t *root_of(const json_t *failure, const char *source, const struct knowledge *knowledge,
                       struct names *names) {
    const json_t *diagnosis = json_array_get(json_object_get(failure, "diagnoses"), 0);
    const struct node *symptom = knowledge_find(knowledge, "symptoms", json_get_text(failure, "symptom"));
    const char *host = json_get_text(failure, "host"), *own_source = json_get_text(failure, "source");
    source = own_source ? own_source : source;
    json_t *root = json_object();
    copy_text(root, failure, "fingerprint");
    copy_text(root, diagnosis, "cause");
    copy_number(root, failure, "rank");
    json_set_text(root, "host", text_equals(host, "localhost") ? NULL : host);
    json_set_number(root, "time", (double)date_parse(json_get_text(failure, "time")));
    json_set_number(root, "standing", standing_of(symptom));
    json_set_number(root, "fault", fault_of(failure, diagnosis));
    set_gpu(root, failure);
    set_owner(root, failure, source, names);
    json_set_text(root, "source", source);
    set_example(root, failure, diagnosis);
    return root;
}

// `oomdoc --json` does not say when a file changed, but on a shared file system the file itself still does.
static int64_t modified_of(const json_t *report, const char *source) {
    const json_t *failures = json_object_get(report, "failures");
    int64_t modified = date_parse(json_get_text(report, "modified"));
    struct stat status;
    if (!modified && json_array_size(failures) && !text_equals(source, "-") && stat(source, &status) == 0 &&
        S_ISREG(status.st_mode) && status.st_mtime > 0)
        return status.st_mtime;
    return modified;
}

const char *entry_source(const json_t *report) {
    const char *source = json_get_text(report, "source");
    return source ? source : "-";
}

struct entry entry_of(const json_t *report, const struct knowledge *knowledge, struct names *names) {
    const char *source = entry_source(report);
    const json_t *crash = json_object_get(report, "other_error"), *failures = json_object_get(report, "failures"),
                 *failure;
    struct entry entry = {
        .roots = json_array_size(failures) ? json_array() : NULL,
        .modified = modified_of(report, source),
        .crashed = json_is_object(crash),
        .raised = json_is_object(json_object_get(crash, "location")),
        .recovered = json_array_size(json_object_get(report, "recovered")) > 0,
    };
    size_t index;
    json_array_foreach (failures, index, failure)
        if (!index || text_equals(json_get_text(failure, "role"), "root"))
            json_array_append_new(entry.roots, root_of(failure, source, knowledge, names));
    return entry;
}
