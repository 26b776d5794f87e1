#include "kb/cases.h"

#include <time.h>

#include "base/clock.h"
#include "base/json.h"

enum { FINGERPRINT_LENGTH = 12 };

static const struct field {
    const char *key;
    size_t offset;
    bool is_required;
} FIELDS[] = {
    {"fingerprint", offsetof(struct solved_case, fingerprint), true},
    {"source", offsetof(struct solved_case, source), true},
    {"note", offsetof(struct solved_case, note), true},
    {"added", offsetof(struct solved_case, added), false},
    {"headline", offsetof(struct solved_case, headline), false},
    {"message", offsetof(struct solved_case, message), false},
    {"cause", offsetof(struct solved_case, cause), false},
    {"framework", offsetof(struct solved_case, framework), false},
};

static const char **field_of(struct solved_case *solved, const struct field *field) {
    return (const char **)((char *)solved + field->offset);
}

json_t *case_failure_of(const json_t *report) {
    json_t *root = json_array_get(json_object_get(report, "failures"), 0);
    return root ? root : json_array_get(json_object_get(report, "recovered"), 0);
}

struct solved_case case_from_failure(const json_t *failure, const char *source, const char *note) {
    return (struct solved_case){
        .fingerprint = json_get_text(failure, "fingerprint"),
        .source = source,
        .note = note,
        .headline = json_get_text(failure, "headline"),
        .message = json_get_text(failure, "message"),
        .cause = json_get_text(json_array_get(json_object_get(failure, "diagnoses"), 0), "cause"),
        .framework = json_get_text(failure, "framework"),
    };
}

json_t *case_to_json(const struct solved_case *solved) {
    struct solved_case copy = *solved;
    json_t *object = allocated(json_pack("{si sI}", "format", STORE_FORMAT, "id", (json_int_t)solved->id));
    for (size_t at = 0; at < COUNT_OF(FIELDS); at++)
        json_set_text(object, FIELDS[at].key, *field_of(&copy, &FIELDS[at]));
    return object;
}

static bool is_time(const char *text) {
    struct tm parts;
    const char *end = strptime(text, TIME_FORMAT, &parts);
    return end && !*end;
}

// Returns what is wrong, or NULL.
static const char *read_case(const json_t *object, struct arena *arena, struct solved_case *solved) {
    if (!json_is_object(object))
        return "each line must be one case, as 'oomdoc kb export' writes them";
    if (json_get_number(object, "format", STORE_FORMAT) > STORE_FORMAT)
        return "this case was exported by a newer oomdoc";
    *solved = (struct solved_case){0};
    for (const struct field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        const json_t *value = json_object_get(object, field->key);
        const char *text = json_string_value(value);
        if (field->is_required ? !slice_trim(slice_of(text)).length : !text && value && !json_is_null(value))
            return arena_printf(arena, "'%s' must be text", field->key);
        *field_of(solved, field) = text ? arena_copy(arena, slice_of(text)) : NULL;
    }
    struct slice fingerprint = slice_of(solved->fingerprint);
    if (fingerprint.length != FINGERPRINT_LENGTH || strspn(fingerprint.data, "0123456789abcdef") != FINGERPRINT_LENGTH)
        return "'fingerprint' must be 12 hex digits";
    return solved->added && !is_time(solved->added) ? "'added' must be a time such as 2025-03-14T09:12:44Z" : NULL;
}

bool cases_parse(struct slice text, const char *name, struct arena *arena, struct solved_cases *cases,
                 struct buffer *error) {
    *cases = (struct solved_cases){0};
    for (size_t number = 1; text.length; number++) {
        struct slice line = slice_split(&text, '\n');
        line = slice_trim(slice_range(line, slice_starts_with(line, "\xEF\xBB\xBF") ? 3 : 0, line.length));
        if (!line.length)
            continue;
        json_t *object = json_loadb(line.data, line.length, 0, NULL);
        const char *problem = read_case(object, arena, ARENA_PUSH(arena, cases->items, cases->count));
        json_decref(object);
        if (problem) {
            buffer_printf(error, "%s:%zu: %s", name, number, problem);
            return false;
        }
    }
    return true;
}
