#include "summary/report_lines.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/map.h"
#include "base/message.h"
#include "input/text_file.h"
#include "summary/companion.h"

enum { LONGEST_REPORT = 16 << 20, MOST_TASKS = 1 << 20 };

static const char REPORT_START[] = "{\"schema\":";

// srun cuts long lines into pieces and mixes those of different tasks. Its labels let us join them again.
struct task {
    struct buffer text;
    uint64_t first_line;
    struct task *next;
};

struct lines {
    const char *name;
    const struct globs *globs;
    struct ledger *ledger;
    struct progress *progress;
    struct examiner examiner;
    struct arena arena;
    struct map tasks_by_label;
    struct task *tasks;
    struct buffer line;
    uint64_t number, reports, refused;
};

static void refuse(struct lines *lines, uint64_t number) {
    char *place = xasprintf("%s:%" PRIu64, lines->name, number);
    ledger_skip(lines->ledger, SKIP_NOT_A_REPORT, place);
    lines->refused++;
    free(place);
}

static bool is_report(const json_t *report) {
    const json_t *failures = json_object_get(report, "failures"), *failure;
    size_t index;
    json_array_foreach (failures, index, failure)
        if (!json_is_object(failure))
            return false;
    return json_is_array(failures);
}

static void take_report(struct lines *lines, json_t *report, size_t length) {
    const char *source = slice_of(json_get_text(report, "source")).data;
    lines->reports++;
    if (!globs_admit(lines->globs, source))
        return;
    if (names_read(lines->examiner.names, MEANS_NOT_A_LOG, source)) {
        ledger_skip(lines->ledger, SKIP_NOT_A_LOG, source);
        return;
    }
    // Only a survey sets this key, and that has looked already.
    if (!json_object_get(report, "modified"))
        companion_lend_host(&lines->examiner, report);
    ledger_add(lines->ledger, report, lines->examiner.names);
    progress_add(lines->progress, length, json_array_size(json_object_get(report, "failures")) > 0);
}

// Returns whether the text is JSON, having counted it if so.
static bool take_json(struct lines *lines, struct slice text, uint64_t number) {
    json_t *value = slice_ends_with(slice_trim(text), "}") ? json_loadb(text.data, text.length, 0, NULL) : NULL;
    if (is_report(value))
        take_report(lines, value, text.length);
    else if (value)
        refuse(lines, number);
    bool is_json = value != NULL;
    json_decref(value);
    return is_json;
}

static void give_up(struct lines *lines, struct task *task) {
    if (task->text.length)
        refuse(lines, task->first_line);
    buffer_free(&task->text);
}

static void take_piece(struct lines *lines, uint64_t label, struct slice piece) {
    struct task **slot = (struct task **)map_slot(&lines->tasks_by_label, MAP_KEY(label));
    if (!*slot) {
        *slot = arena_alloc(&lines->arena, 1, sizeof **slot);
        (*slot)->next = lines->tasks;
        lines->tasks = *slot;
    }
    struct task *task = *slot;
    if (slice_starts_with(piece, REPORT_START) || task->text.length > LONGEST_REPORT)
        give_up(lines, task);
    if (!task->text.length)
        task->first_line = lines->number;
    buffer_append_slice(&task->text, piece);
    if (take_json(lines, buffer_slice(&task->text), task->first_line))
        buffer_free(&task->text);
}

static bool take_label(struct slice *line, uint64_t *label) {
    struct slice rest = *line;
    while (slice_starts_with(rest, " "))
        rest = slice_range(rest, 1, rest.length);
    if (!slice_take_number(&rest, label) || *label >= MOST_TASKS || !slice_starts_with(rest, ": "))
        return false;
    *line = slice_range(rest, strlen(": "), rest.length);
    return true;
}

static void end_line(struct lines *lines) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    struct slice line = buffer_slice(&lines->line);
    uint64_t label;
    lines->number++;
    line = slice_range(line, slice_starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0,
                       line.length - slice_ends_with(line, "\r"));
    if (take_label(&line, &label))
        take_piece(lines, label, line);
    else if (slice_trim(line).length && !take_json(lines, line, lines->number))
        refuse(lines, lines->number);
    buffer_truncate(&lines->line, 0);
}

static bool take_text(void *context, struct slice rest) {
    struct lines *lines = context;
    while (rest.length) {
        size_t before = rest.length;
        struct slice part = slice_split(&rest, '\n');
        if (lines->line.length < LONGEST_REPORT)
            buffer_append_slice(&lines->line, part);
        if (part.length < before)
            end_line(lines);
    }
    return true;
}

bool report_lines_read(const char *name, const struct globs *globs, const struct examination *examination,
                       struct progress *progress) {
    struct lines lines = {.name = name,
                          .globs = globs,
                          .ledger = examination->ledger,
                          .progress = progress,
                          .examiner = examiner_start(examination)};
    lines.tasks_by_label.arena = &lines.arena;
    const char *shown = text_equals(name, "-") ? "standard input" : name;
    struct buffer error = {0};
    bool is_whole = text_file_read(name, take_text, &lines, &error);
    if (lines.line.length)
        end_line(&lines);
    if (!is_whole)
        message_error("cannot read %s: %s", shown, error.data);
    for (struct task *task = lines.tasks; task; task = task->next)
        give_up(&lines, task);
    bool is_other_text = is_whole && lines.refused && !lines.reports;
    if (is_other_text)
        message_error("%s holds no report; --reports takes the lines that 'oomdoc --json' prints", shown);
    buffer_free(&error);
    buffer_free(&lines.line);
    examiner_end(&lines.examiner);
    arena_free(&lines.arena);
    return is_whole && !is_other_text;
}
