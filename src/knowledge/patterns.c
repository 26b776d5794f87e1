#include "knowledge/patterns.h"

#include <stdlib.h>

#include "base/map.h"

struct compiled {
    const struct node *source;
    struct regex *regex;
    struct compiled *older;
};

struct patterns {
    const struct knowledge *knowledge;
    struct arena arena;
    struct map by_node, tables;
    struct compiled *newest;
};

// Takes "{name}" from the start of `rest`. Counted repeats such as {2,3} start with a digit and are left alone.
static bool take_placeholder(struct slice *rest, struct slice *name) {
    size_t end = 1;
    if (rest->length < 3 || rest->data[0] != '{' || !is_letter(rest->data[1]))
        return false;
    while (end < rest->length && is_word(rest->data[end]))
        end++;
    if (end == rest->length || rest->data[end] != '}')
        return false;
    *name = slice_range(*rest, 1, end);
    *rest = slice_range(*rest, end + 1, rest->length);
    return true;
}

static bool expand_placeholder(struct buffer *out, const struct knowledge *knowledge, struct slice name) {
    char *id = xasprintf("%.*s", SLICE_ARGS(name));
    const char *type = node_text(knowledge_fact(knowledge, id), "type");
    const char *shape = node_text(knowledge_find(knowledge, "types", type), "shape");
    if (shape)
        buffer_printf(out, "(?<%s>%s)", id, shape);
    free(id);
    return shape != NULL;
}

static bool expand(struct buffer *out, const struct knowledge *knowledge, struct slice rest, struct buffer *error) {
    bool in_class = false;
    while (rest.length) {
        struct slice name;
        if (!in_class && take_placeholder(&rest, &name)) {
            if (expand_placeholder(out, knowledge, name))
                continue;
            if (error)
                buffer_printf(error, "{%.*s} is not a fact that a pattern can capture", SLICE_ARGS(name));
            return false;
        }
        char byte = rest.data[0];
        size_t length = byte == '\\' ? 2 : 1;
        if (byte == ' ' && !in_class)
            buffer_append_text(out, "\\s*+");
        else
            buffer_append_slice(out, slice_range(rest, 0, length));
        in_class = byte == '[' || (in_class && byte != ']');
        rest = slice_range(rest, length, rest.length);
    }
    return true;
}

struct regex *pattern_compile(const struct knowledge *knowledge, const char *pattern, struct buffer *error) {
    struct buffer expanded = {0};
    bool known = expand(&expanded, knowledge, slice_of(pattern), error);
    struct regex *regex = known ? regex_new(buffer_text(&expanded), error) : NULL;
    buffer_free(&expanded);
    return regex;
}

struct patterns *patterns_new(const struct knowledge *knowledge) {
    struct patterns *patterns = xcalloc(1, sizeof *patterns);
    patterns->knowledge = knowledge;
    patterns->by_node.arena = patterns->tables.arena = &patterns->arena;
    return patterns;
}

void patterns_free(struct patterns *patterns) {
    if (!patterns)
        return;
    for (struct compiled *compiled = patterns->newest; compiled; compiled = compiled->older)
        regex_free(compiled->regex);
    arena_free(&patterns->arena);
    free(patterns);
}

const struct knowledge *patterns_knowledge(const struct patterns *patterns) {
    return patterns->knowledge;
}

static struct regex *get(struct patterns *patterns, const struct node *source, bool is_plain) {
    const char *text = node_value(source);
    if (!text)
        return NULL;
    void **slot = map_slot(&patterns->by_node, MAP_KEY(source));
    if (!*slot) {
        struct compiled *compiled = *slot = arena_alloc(&patterns->arena, 1, sizeof *compiled);
        struct regex *regex = is_plain ? regex_new(text, NULL) : pattern_compile(patterns->knowledge, text, NULL);
        *compiled = (struct compiled){source, regex, patterns->newest};
        patterns->newest = compiled;
    }
    return ((struct compiled *)*slot)->regex;
}

struct regex *patterns_get(struct patterns *patterns, const struct node *pattern) {
    return get(patterns, pattern, false);
}

struct regex *patterns_get_regex(struct patterns *patterns, const struct node *regex) {
    return get(patterns, regex, true);
}

void *patterns_table(struct patterns *patterns, table_builder *build) {
    void **slot = map_slot(&patterns->tables, MAP_KEY(build));
    if (*slot)
        return *slot;
    void *table = build(patterns, &patterns->arena);
    return *map_slot(&patterns->tables, MAP_KEY(build)) = table;
}

const struct node *patterns_take_gave_up(struct patterns *patterns) {
    for (struct compiled *compiled = patterns->newest; compiled; compiled = compiled->older)
        if (compiled->regex && regex_take_gave_up(compiled->regex))
            return compiled->source;
    return NULL;
}
