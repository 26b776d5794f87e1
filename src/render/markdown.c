// Every string of the report passes through prose() or code(); only the phrases are Markdown of their own.
#include "render/markdown.h"

#include "base/arena.h"
#include "base/json.h"
#include "base/units.h"
#include "base/utf8.h"
#include "render/markdown_text.h"

// In bytes, which are never fewer than characters. Both rooms and the footer stay below GitHub's 65,536.
enum { FINDINGS_ROOM = 30000, TRACEBACK_ROOM = 24000, LONGEST_TEXT = 1000, LONGEST_COMMAND = 2000 };
enum { LONGEST_TRACEBACK_LINE = 2100, TRACEBACK_HEAD = 4, MOST_LISTED = 10, MOST_RANKS = 16, ITEM_INDENT = 4 };

enum list_style { BULLETED, NUMBERED };

struct writer {
    const struct knowledge *knowledge;
    enum language language;
    struct arena arena;
    struct buffer out;
    bool is_cut;
};

// Moves the text into the writer's arena.
static const char *keep(struct writer *writer, struct buffer *text) {
    const char *copy = arena_copy(&writer->arena, buffer_slice(text));
    buffer_free(text);
    return copy;
}

static struct slice shortened(struct writer *writer, const char *text, size_t limit) {
    struct slice all = slice_of(text), shown = utf8_cut(all, limit);
    return shown.length == all.length ? all : slice_of(arena_printf(&writer->arena, "%.*s ...", SLICE_ARGS(shown)));
}

static const char *prose(struct writer *writer, const json_t *object, const char *key) {
    struct buffer text = {0};
    markdown_append_prose(&text, shortened(writer, json_get_text(object, key), LONGEST_TEXT));
    return keep(writer, &text);
}

static const char *code(struct writer *writer, const char *raw) {
    struct buffer text = {0};
    markdown_append_code(&text, shortened(writer, raw, LONGEST_TEXT));
    return keep(writer, &text);
}

static const char *number(struct writer *writer, const json_t *object, const char *key) {
    return arena_printf(&writer->arena, "%.15g", json_get_number(object, key, 0));
}

static const char *size(struct writer *writer, const json_t *bytes) {
    struct buffer text = {0};
    size_format(&text, json_number_value(bytes));
    return keep(writer, &text);
}

static void say(struct writer *writer, const char *phrase, const char *first, const char *second) {
    knowledge_say(&writer->out, writer->knowledge, phrase, writer->language, first, second, NULL);
}

// The phrase "report-GROUP-ID", or else the id itself.
static const char *label(struct writer *writer, const char *group, const char *id) {
    const char *phrase = arena_printf(&writer->arena, "report-%s-%s", group, id ? id : "");
    bool is_known = knowledge_find(writer->knowledge, "phrases", phrase);
    return is_known ? knowledge_phrase(writer->knowledge, phrase, writer->language) : code(writer, id);
}

static void put(struct writer *writer, const char *markdown) {
    buffer_append_text(&writer->out, markdown);
}

static void paragraph(struct writer *writer, const char *phrase, const char *first, const char *second) {
    put(writer, "\n");
    say(writer, phrase, first, second);
    put(writer, "\n");
}

static void block(struct writer *writer, const char *text, size_t indent) {
    if (text)
        markdown_append_block(&writer->out, shortened(writer, text, LONGEST_COMMAND), indent);
}

// Writes one part whole, or not at all if there is no room for it.
typedef void part_writer(struct writer *writer, const json_t *json);
static void write_part(struct writer *writer, part_writer *write, const json_t *json) {
    size_t start = writer->out.length;
    write(writer, json);
    if (writer->out.length > FINDINGS_ROOM) {
        buffer_truncate(&writer->out, start);
        writer->is_cut = true;
    }
}

// Writes the items of a list from `from` on, under a heading if there is one.
static void write_list(struct writer *writer, const char *heading, enum list_style style, part_writer *write,
                       const json_t *list, size_t from) {
    size_t count = json_array_size(list);
    if (from < count && heading)
        paragraph(writer, heading, NULL, NULL);
    for (size_t at = from; at < count && at < from + MOST_LISTED; at++) {
        put(writer, at == from ? "\n" : "");
        put(writer, style == NUMBERED ? arena_printf(&writer->arena, "%zu. ", at + 1) : "- ");
        write(writer, json_array_get(list, at));
        put(writer, slice_ends_with(buffer_slice(&writer->out), "\n") ? "" : "\n");
    }
    writer->is_cut |= count > from + MOST_LISTED;
}

static void write_ranks(struct writer *writer, const json_t *ranks) {
    struct buffer list = {0};
    for (size_t at = 0; at < json_array_size(ranks) && at < MOST_RANKS; at++)
        buffer_printf(&list, "%s%lld", at ? ", " : "", json_integer_value(json_array_get(ranks, at)));
    buffer_append_text(&list, json_array_size(ranks) > MOST_RANKS ? ", ..." : "");
    say(writer, "report-ranks", keep(writer, &list), NULL);
}

static void write_place(struct writer *writer, const json_t *failure) {
    const char *source = json_get_text(failure, "source");
    const json_t *ranks = json_object_get(failure, "ranks");
    say(writer, source ? "report-source-line" : "report-line", number(writer, failure, "line"), code(writer, source));
    if (json_object_get(failure, "rank"))
        say(writer, "report-rank", number(writer, failure, "rank"), NULL);
    if (json_get_text(failure, "host"))
        say(writer, "report-host", code(writer, json_get_text(failure, "host")), NULL);
    if (json_object_get(failure, "step"))
        say(writer, "report-step", number(writer, failure, "step"), NULL);
    if (json_get_number(failure, "count", 1) > 1)
        say(writer, "report-times", number(writer, failure, "count"), NULL);
    if (json_array_size(ranks) > 1)
        write_ranks(writer, ranks);
}

static void write_message(struct writer *writer, const json_t *failure) {
    const json_t *location = json_object_get(failure, "location");
    const char *file = json_get_text(location, "file");
    put(writer, "\n");
    write_place(writer, failure);
    if (file && json_object_get(location, "line"))
        file = arena_printf(&writer->arena, "%s:%s", file, number(writer, location, "line"));
    if (file)
        say(writer, "report-raised-at", code(writer, file), NULL);
    // As code in a quotation a long message wraps, which it would not in a fenced block.
    buffer_printf(&writer->out, "\n\n> %s\n", code(writer, json_get_text(failure, "message")));
}

static void write_evidence(struct writer *writer, const json_t *evidence) {
    put(writer, prose(writer, evidence, "text"));
    if (json_object_get(evidence, "line"))
        say(writer, "report-evidence-line", number(writer, evidence, "line"), NULL);
}

static void write_verdict(struct writer *writer, const json_t *diagnosis, const char *lead) {
    const json_t *probe = json_object_get(diagnosis, "probe");
    if (!json_get_text(probe, "verdict"))
        return;
    put(writer, lead);
    say(writer, "report-probe", label(writer, "verdict", json_get_text(probe, "verdict")),
        prose(writer, probe, "text"));
    put(writer, "\n");
}

static void write_cause_title(struct writer *writer, const json_t *diagnosis) {
    put(writer, prose(writer, diagnosis, "title"));
    say(writer, "report-rule", code(writer, json_get_text(diagnosis, "rule")), NULL);
}

static void write_cause(struct writer *writer, const json_t *diagnosis) {
    put(writer, "\n");
    put(writer, label(writer, "cause", json_get_text(diagnosis, "confidence")));
    put(writer, " ");
    write_cause_title(writer, diagnosis);
    put(writer, "\n");
    write_list(writer, NULL, BULLETED, write_evidence, json_object_get(diagnosis, "evidence"), 0);
    write_verdict(writer, diagnosis, "\n");
    if (json_get_text(diagnosis, "check"))
        paragraph(writer, "report-check", prose(writer, diagnosis, "check"), NULL);
}

static void write_advice(struct writer *writer, const json_t *advice) {
    buffer_printf(&writer->out, "%s\n", prose(writer, advice, "text"));
    block(writer, json_get_text(advice, "command"), ITEM_INDENT);
}

static void write_fixes(struct writer *writer, const json_t *diagnosis) {
    write_list(writer, "report-fix", NUMBERED, write_advice, json_object_get(diagnosis, "fixes"), 0);
    write_list(writer, "report-will-not-help", BULLETED, write_advice, json_object_get(diagnosis, "will_not_help"), 0);
}

static bool is_settled_by_probe(const json_t *diagnosis) {
    const char *verdict = json_get_text(json_object_get(diagnosis, "probe"), "verdict");
    return verdict && !text_equals(verdict, "inconclusive");
}

static void write_candidate(struct writer *writer, const json_t *diagnosis) {
    write_cause_title(writer, diagnosis);
    if (is_settled_by_probe(diagnosis))
        write_verdict(writer, diagnosis, "\n  - ");
}

// Beside a cause that is sure, another is worth naming only if the probe had something to say on it.
static void write_candidates(struct writer *writer, const json_t *diagnoses) {
    bool is_sure = text_equals(json_get_text(json_array_get(diagnoses, 0), "confidence"), "high");
    json_t *shown = allocated(json_array());
    for (size_t at = 1; at < json_array_size(diagnoses); at++) {
        json_t *diagnosis = json_array_get(diagnoses, at);
        if (!is_sure || is_settled_by_probe(diagnosis))
            json_array_append(shown, diagnosis);
    }
    write_list(writer, "report-candidates", BULLETED, write_candidate, shown, 0);
    json_decref(shown);
}

static void write_case(struct writer *writer, const json_t *solved) {
    say(writer, "report-case", prose(writer, solved, "note"), code(writer, json_get_text(solved, "source")));
    if (json_object_get(solved, "other_cause"))
        say(writer, "seen-with-other-cause", code(writer, json_get_text(solved, "other_cause")), NULL);
}

static void write_article(struct writer *writer, const json_t *article) {
    const char *command = arena_printf(&writer->arena, "oomdoc explain %s", json_get_text(article, "id"));
    say(writer, "report-case", prose(writer, article, "title"), code(writer, command));
}

static void write_related(struct writer *writer, const json_t *failure) {
    write_list(writer, "report-seen-before", BULLETED, write_case, json_object_get(failure, "seen_before"), 0);
    write_list(writer, "report-nearest", BULLETED, write_article, json_object_get(failure, "nearest_articles"), 0);
}

static void write_row(struct writer *writer, const char *name, const char *value) {
    put(writer, "| ");
    markdown_append_cell(&writer->out, slice_of(name));
    put(writer, " | ");
    markdown_append_cell(&writer->out, slice_of(value));
    put(writer, " |\n");
}

static void write_memory(struct writer *writer, const json_t *failure) {
    json_t *memory = json_object_get(failure, "memory"), *bytes;
    const char *key;
    if (!json_object_size(memory))
        return;
    bool is_gpu = json_object_get(failure, "device") && !text_equals(json_get_text(failure, "kind"), "host-oom");
    paragraph(writer, is_gpu ? "report-gpu-memory-header" : "report-memory-header", number(writer, failure, "device"),
              NULL);
    put(writer, "| --- | ---: |\n");
    json_object_foreach (memory, key, bytes)
        if (json_is_number(bytes))
            write_row(writer, label(writer, "memory", key), size(writer, bytes));
}

static const char *fact_value(struct writer *writer, const json_t *facts, const char *key) {
    const json_t *value = json_object_get(facts, key);
    if (json_is_boolean(value))
        return label(writer, "flag", json_is_true(value) ? "yes" : "no");
    if (!json_is_number(value))
        return code(writer, json_string_value(value));
    bool is_size = node_has(knowledge_fact(writer->knowledge, key), "type", "size");
    return is_size ? size(writer, value) : number(writer, facts, key);
}

static void write_environment(struct writer *writer, const json_t *failure) {
    json_t *facts = json_object_get(failure, "environment"), *value;
    const char *key, *framework = json_get_text(failure, "framework");
    if (!json_object_size(facts) && !framework)
        return;
    paragraph(writer, "report-environment-header", NULL, NULL);
    put(writer, "| --- | --- |\n");
    if (framework)
        write_row(writer, label(writer, "fact", "framework"), code(writer, framework));
    json_object_foreach (facts, key, value)
        if (!json_is_null(value))
            write_row(writer, label(writer, "fact", key), fact_value(writer, facts, key));
}

static void write_brief(struct writer *writer, const json_t *failure) {
    const char *role = json_get_text(failure, "role");
    const json_t *diagnosis = json_array_get(json_object_get(failure, "diagnoses"), 0);
    buffer_printf(&writer->out, "%s %s\n  - ", label(writer, "role", role), prose(writer, failure, "headline"));
    write_place(writer, failure);
    if (diagnosis && !text_equals(role, "consequence")) {
        buffer_printf(&writer->out, "\n  - %s ", label(writer, "cause", json_get_text(diagnosis, "confidence")));
        write_cause_title(writer, diagnosis);
    }
}

static const json_t *main_failure(const json_t *report) {
    const json_t *root = json_array_get(json_object_get(report, "failures"), 0);
    return root ? root : json_array_get(json_object_get(report, "recovered"), 0);
}

static void write_others(struct writer *writer, const json_t *report) {
    json_t *all = allocated(json_array());
    json_array_extend(all, json_object_get(report, "failures"));
    json_array_extend(all, json_object_get(report, "recovered"));
    write_list(writer, "report-others", BULLETED, write_brief, all, 1);
    json_decref(all);
}

static void write_other_error(struct writer *writer, const json_t *other) {
    if (!json_is_object(other))
        return;
    paragraph(writer, "report-other-error", NULL, NULL);
    write_message(writer, other);
}

static struct slice traceback_line(struct writer *writer, const json_t *lines, size_t index) {
    return shortened(writer, json_string_value(json_array_get(lines, index)), LONGEST_TRACEBACK_LINE);
}

// Keeps the first few lines, and as many of the last as there is room for.
static void write_traceback(struct writer *writer, const json_t *lines) {
    size_t count = json_array_size(lines), tail = count, at = 0;
    struct buffer text = {0};
    if (!count)
        return;
    for (; at < count && at < TRACEBACK_HEAD; at++)
        buffer_printf(&text, "%.*s\n", SLICE_ARGS(traceback_line(writer, lines, at)));
    for (size_t used = text.length; tail > at; tail--)
        if ((used += traceback_line(writer, lines, tail - 1).length + 1) > TRACEBACK_ROOM)
            break;
    buffer_append_text(&text, tail > at ? "...\n" : "");
    for (at = tail; at < count; at++)
        buffer_printf(&text, "%.*s\n", SLICE_ARGS(traceback_line(writer, lines, at)));
    put(writer, "\n<details>\n<summary>");
    say(writer, "report-traceback", NULL, NULL);
    put(writer, "</summary>\n\n");
    markdown_append_block(&writer->out, buffer_slice(&text), 0);
    put(writer, "\n</details>\n");
    buffer_free(&text);
}

static void write_warning(struct writer *writer, const json_t *warning) {
    markdown_append_prose(&writer->out, shortened(writer, json_string_value(warning), LONGEST_TEXT));
}

static void write_warnings(struct writer *writer, const json_t *report) {
    write_list(writer, "report-warnings", BULLETED, write_warning, json_object_get(report, "warnings"), 0);
}

static void write_hidden(struct writer *writer, const json_t *report) {
    json_t *kinds = json_object_get(report, "redacted_kinds"), *count;
    const char *kind;
    struct buffer list = {0};
    json_object_foreach (kinds, kind, count) {
        if (list.length)
            knowledge_say(&list, writer->knowledge, "report-separator", writer->language, NULL);
        buffer_printf(&list, "%s: %lld", label(writer, "hidden", kind), json_integer_value(count));
    }
    const char *phrase = !kinds ? "report-not-redacted" : list.length ? "report-hidden" : "report-nothing-hidden";
    say(writer, phrase, number(writer, report, "redacted"), keep(writer, &list));
}

static void write_footer(struct writer *writer, const json_t *report, const json_t *failure) {
    if (writer->is_cut)
        paragraph(writer, "report-cut", NULL, NULL);
    put(writer, "\n<sub>");
    if (json_get_text(failure, "fingerprint"))
        say(writer, "report-fingerprint", code(writer, json_get_text(failure, "fingerprint")), NULL);
    put(writer, "oomdoc " OOMDOC_VERSION " · ");
    write_hidden(writer, report);
    put(writer, "</sub>\n");
}

static void write_failure(struct writer *writer, const json_t *failure) {
    const json_t *diagnoses = json_object_get(failure, "diagnoses"), *first = json_array_get(diagnoses, 0);
    bool is_recovered = text_equals(json_get_text(failure, "role"), "recovered");
    say(writer, is_recovered ? "report-title-recovered" : "report-title", prose(writer, failure, "headline"), NULL);
    put(writer, "\n");
    write_part(writer, write_message, failure);
    if (first)
        write_part(writer, write_cause, first);
    else
        paragraph(writer, "report-no-rule", NULL, NULL);
    write_part(writer, write_related, failure);
    write_part(writer, write_fixes, first);
    write_part(writer, write_candidates, diagnoses);
    write_part(writer, write_memory, failure);
    write_part(writer, write_environment, failure);
}

char *markdown_report(const struct knowledge *knowledge, enum language language, const json_t *report) {
    struct writer writer = {.knowledge = knowledge, .language = language};
    const json_t *failure = main_failure(report);
    if (failure) {
        write_failure(&writer, failure);
    } else {
        say(&writer, "report-title-none", NULL, NULL);
        put(&writer, "\n");
    }
    write_part(&writer, write_others, report);
    write_part(&writer, write_other_error, json_object_get(report, "other_error"));
    write_part(&writer, write_warnings, report);
    write_traceback(&writer, json_object_get(failure, "traceback"));
    write_footer(&writer, report, failure);
    arena_free(&writer.arena);
    return buffer_detach(&writer.out);
}
