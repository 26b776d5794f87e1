// Two passes: the first learns names from the report and its logs, and the second replaces them and all else that the
// patterns find.
#include "render/redact.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/map.h"
#include "render/redact_names.h"

enum { SHORTEST_WORD_PART = 3, SHORTEST_ANYWHERE = 8 };

// The name of a regex's group is the kind of what it captures. Where two cover the same text, the earlier kind wins.
enum kind { KIND_SECRET, KIND_EMAIL, KIND_IP, KIND_USER, KIND_HOST, KIND_VALUE, KIND_COUNT };
static const char *const KINDS[KIND_COUNT] = {"secret", "email", "ip", "user", "host", "value"};

struct value {
    enum kind kind;
    const char *placeholder; // numbered when first used
};

struct span {
    size_t start, end;
    struct value *value;
};

struct redactor {
    struct patterns *patterns;
    const struct knowledge *knowledge;
    struct section entries;
    struct arena arena;
    struct known_names names;
    struct map exact_values; // all but users and hosts
    struct map word_lists;   // from a word to the entry of `redaction_words` that lists it
    size_t hidden[KIND_COUNT];
    struct span *spans;
    size_t span_count;
};

// Where a string stands in the report.
struct place {
    const char *key;
    bool is_advice;
};

static enum kind kind_named(const char *name) {
    enum kind kind = 0;
    while (kind < KIND_COUNT && !text_equals(KINDS[kind], name))
        kind++;
    return kind;
}

static bool is_listed_as(struct redactor *redactor, struct slice word, const char *list) {
    char lower[LONGEST_NAME];
    word = slice_range(word, 0, sizeof lower);
    for (size_t at = 0; at < word.length; at++)
        lower[at] = is_letter(word.data[at]) ? (char)(word.data[at] | 0x20) : word.data[at];
    return node_has(map_get(&redactor->word_lists, (struct slice){lower, word.length}), "are", list);
}

static bool has_letter(struct slice text) {
    for (size_t at = 0; at < text.length; at++)
        if (is_letter(text.data[at]) || (text.data[at] & 0x80))
            return true;
    return false;
}

// For a guess at a user, the first word decides: anaconda3 and llama-2-7b are nobody.
static bool is_nobody(struct redactor *redactor, enum kind kind, struct slice text) {
    size_t length = 0;
    while (length < text.length && is_letter(text.data[length]))
        length++;
    return is_listed_as(redactor, kind == KIND_USER ? slice_range(text, 0, length) : text, "common");
}

static enum name_reach reach_of(struct redactor *redactor, enum kind kind, struct slice text) {
    if (is_listed_as(redactor, text, "common"))
        return REACH_NOWHERE;
    if (kind == KIND_SECRET)
        return text.length >= SHORTEST_ANYWHERE && has_letter(text) ? REACH_WORD : REACH_NOWHERE;
    if (text.length == 1 || !has_letter(text) || is_listed_as(redactor, text, "ambiguous"))
        return REACH_FOLDER;
    if (text.length < SHORTEST_WORD_PART)
        return REACH_WORD;
    return text.length < SHORTEST_ANYWHERE ? REACH_WORD_PART : REACH_ANYWHERE;
}

static struct value *new_value(struct redactor *redactor, enum kind kind) {
    struct value *value = arena_alloc(&redactor->arena, 1, sizeof *value);
    value->kind = kind;
    return value;
}

// A name that is known keeps its value. A new one takes `value`, or a new value if that is NULL.
static struct value *learn_name(struct redactor *redactor, enum kind kind, struct slice text, struct value *value) {
    struct name *name = known_names_add(&redactor->names, text);
    if (!name->value)
        *name = (struct name){value ? value : new_value(redactor, kind), reach_of(redactor, kind, text)};
    return name->value;
}

// gpu07.example.org and gpu07 are one host.
static struct value *learn_host(struct redactor *redactor, struct slice text) {
    struct slice rest = text, label = slice_split(&rest, '.');
    bool has_short_form = rest.length && has_letter(label) && reach_of(redactor, KIND_HOST, label) >= REACH_WORD_PART;
    return learn_name(redactor, KIND_HOST, text, has_short_form ? learn_name(redactor, KIND_HOST, label, NULL) : NULL);
}

static struct value *learn(struct redactor *redactor, enum kind kind, struct slice text) {
    bool fits = text.length <= LONGEST_NAME;
    if (fits && (kind == KIND_USER || kind == KIND_HOST))
        return kind == KIND_USER ? learn_name(redactor, kind, text, NULL) : learn_host(redactor, text);
    void **slot = map_slot(&redactor->exact_values, text);
    if (!*slot)
        *slot = new_value(redactor, kind);
    if (fits && kind == KIND_SECRET && text.length >= SHORTEST_ANYWHERE)
        learn_name(redactor, kind, text, *slot);
    return *slot;
}

static void add_span(struct redactor *redactor, size_t start, size_t end, struct value *value) {
    *ARENA_PUSH(&redactor->arena, redactor->spans, redactor->span_count) = (struct span){start, end, value};
}

static void take_groups(struct redactor *redactor, const struct node *entry, const struct regex *regex,
                        struct slice text, bool keeps_spans) {
    for (size_t index = 0; index < regex_group_count(regex); index++) {
        struct slice group = regex_group_at(regex, index);
        enum kind kind = kind_named(regex_group_name(regex, index));
        // A full stop ends the sentence, not the name.
        while (kind != KIND_SECRET && slice_ends_with(group, "."))
            group.length--;
        if (!group.length || kind == KIND_COUNT || (node_flag(entry, "guess") && is_nobody(redactor, kind, group)))
            continue;
        struct value *value = learn(redactor, kind, group);
        size_t start = group.data - text.data;
        if (keeps_spans)
            add_span(redactor, start, start + group.length, value);
    }
}

// False if the pattern backtracked too much, so that the rest of the text was not searched.
static bool search(struct redactor *redactor, const struct node *entry, struct slice text, bool keeps_spans) {
    bool is_complete = true;
    NODE_EACH (source, node_get(entry, "regex")) {
        struct regex *regex = patterns_get_regex(redactor->patterns, source);
        for (size_t from = 0; regex && regex_find(regex, text, from);) {
            take_groups(redactor, entry, regex, text, keeps_spans);
            from = regex_end(regex) > from ? regex_end(regex) : from + 1;
        }
        is_complete &= !regex || !regex_take_gave_up(regex);
    }
    return is_complete;
}

static void learn_from_text(struct redactor *redactor, struct slice text) {
    SECTION_EACH (entry, redactor->entries)
        if (!node_flag(entry, "in_place"))
            search(redactor, entry, text, false);
}

static void learn_from_excerpt(struct redactor *redactor, const struct excerpt *excerpt) {
    struct buffer text = {0};
    for (size_t at = 0; at < excerpt->line_count; at++) {
        buffer_append_slice(&text, excerpt->lines[at].text);
        buffer_append_byte(&text, '\n');
    }
    learn_from_text(redactor, buffer_slice(&text));
    buffer_free(&text);
}

// The kind of a string whose key says what it is, or KIND_COUNT.
static enum kind kind_of_key(const struct redactor *redactor, const char *key) {
    SECTION_EACH (entry, redactor->entries)
        if (node_has(entry, "keys", key))
            return kind_named(node_text(entry, "kind"));
    return KIND_COUNT;
}

static void learn_from_environment(struct redactor *redactor) {
    SECTION_EACH (entry, redactor->entries) {
        enum kind kind = kind_named(node_text(entry, "kind"));
        NODE_EACH (variable, node_get(entry, "variables")) {
            struct slice text = slice_of(getenv(node_value(variable)));
            if (text.length && kind != KIND_COUNT)
                learn(redactor, kind, text);
        }
    }
}

static void learn_from_string(struct redactor *redactor, json_t *string, struct place place) {
    struct slice text = slice_of(json_string_value(string));
    enum kind kind = kind_of_key(redactor, place.key);
    if (text.length && kind != KIND_COUNT)
        learn(redactor, kind, text);
    learn_from_text(redactor, text);
}

static int compare_spans(const void *left_span, const void *right_span) {
    const struct span *left = left_span, *right = right_span;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    if (left->end != right->end)
        return left->end > right->end ? -1 : 1;
    return (int)left->value->kind - (int)right->value->kind;
}

static void find_spans(struct redactor *redactor, struct slice text, struct place place) {
    redactor->spans = NULL;
    redactor->span_count = 0;
    enum kind kind = kind_of_key(redactor, place.key);
    if (text.length && kind != KIND_COUNT)
        add_span(redactor, 0, text.length, learn(redactor, kind, text));
    SECTION_EACH (entry, redactor->entries) {
        // What could not be searched is not shown.
        if (!(place.is_advice && node_flag(entry, "spares_advice")) && !search(redactor, entry, text, true))
            add_span(redactor, 0, text.length, learn(redactor, KIND_VALUE, text));
    }
    for (size_t start = 0, end = 0; start < text.length; start++) {
        const struct name *name = known_names_match(&redactor->names, text, start, &end);
        if (name) {
            add_span(redactor, start, end, name->value);
            start = end - 1;
        }
    }
}

static const char *placeholder_of(struct redactor *redactor, struct value *value) {
    if (!value->placeholder)
        value->placeholder =
            arena_printf(&redactor->arena, "<%s%zu>", KINDS[value->kind], ++redactor->hidden[value->kind]);
    return value->placeholder;
}

static void rewrite_string(struct redactor *redactor, json_t *string, struct place place) {
    struct slice text = slice_of(json_string_value(string));
    find_spans(redactor, text, place);
    if (!redactor->span_count)
        return;
    qsort(redactor->spans, redactor->span_count, sizeof *redactor->spans, compare_spans);
    struct buffer out = {0};
    size_t done = 0;
    for (const struct span *span = redactor->spans; span < redactor->spans + redactor->span_count; span++) {
        if (span->start >= done) {
            buffer_append_slice(&out, slice_range(text, done, span->start));
            buffer_append_text(&out, placeholder_of(redactor, span->value));
        }
        done = span->end > done ? span->end : done;
    }
    buffer_append_slice(&out, slice_range(text, done, text.length));
    // A pattern works on bytes, so a site's own could cut a character in two.
    json_t *clean = json_printable(buffer_slice(&out));
    json_string_set_nocheck(string, json_string_value(clean));
    json_decref(clean);
    buffer_free(&out);
}

// Ids are our own words, and a version of four numbers is no address.
static bool is_exempt(struct redactor *redactor, const char *key) {
    return node_has(knowledge_find(redactor->knowledge, "redaction_keys", "ids"), "keys", key) ||
           node_has(knowledge_fact(redactor->knowledge, key), "type", "version");
}

typedef void string_visitor(struct redactor *redactor, json_t *string, struct place place);

static void walk(struct redactor *redactor, json_t *json, struct place place, string_visitor *visit) {
    if (json_is_string(json) && !is_exempt(redactor, place.key))
        visit(redactor, json, place);
    for (size_t at = 0; at < json_array_size(json); at++)
        walk(redactor, json_array_get(json, at), place, visit);
    const struct node *advice = knowledge_find(redactor->knowledge, "redaction_keys", "advice");
    const char *key;
    json_t *member;
    json_object_foreach (json, key, member)
        walk(redactor, member, (struct place){key, place.is_advice || node_has(advice, "keys", key)}, visit);
}

static void load_word_lists(struct redactor *redactor) {
    struct section lists = knowledge_section(redactor->knowledge, "redaction_words");
    SECTION_EACH (list, lists)
        NODE_EACH (word, node_get(list, "words"))
            *map_slot(&redactor->word_lists, slice_of(node_value(word))) = (void *)list;
}

static void record_counts(const struct redactor *redactor, json_t *report) {
    json_t *kinds = allocated(json_object());
    size_t total = 0;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        total += redactor->hidden[kind];
        if (redactor->hidden[kind])
            json_set_number(kinds, KINDS[kind], (double)redactor->hidden[kind]);
    }
    json_set_number(report, "redacted", (double)total);
    json_object_set_new(report, "redacted_kinds", kinds);
}

void redact_report(struct patterns *patterns, json_t *report, struct excerpt *const *excerpts, size_t count) {
    struct redactor redactor = {.patterns = patterns, .knowledge = patterns_knowledge(patterns)};
    redactor.entries = knowledge_section(redactor.knowledge, "redactions");
    redactor.names.arena = redactor.exact_values.arena = redactor.word_lists.arena = &redactor.arena;
    load_word_lists(&redactor);
    struct place top = {"", false};
    walk(&redactor, report, top, learn_from_string);
    for (size_t at = 0; at < count; at++)
        learn_from_excerpt(&redactor, excerpts[at]);
    learn_from_environment(&redactor);
    walk(&redactor, report, top, rewrite_string);
    record_counts(&redactor, report);
    arena_free(&redactor.arena);
}
