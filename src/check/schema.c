// Walks sections, entries and fields.
#include <stdlib.h>

#include "base/map.h"
#include "base/message.h"
#include "check/check.h"
#include "check/fields.h"

size_t check_complain(const struct node *node, const char *format, ...) {
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    message_error("%s:%u: %s", node_file(node), node->line, buffer_text(&text));
    buffer_free(&text);
    return 1;
}

static struct slice kind_of(const struct node *declared) {
    struct slice kind = slice_of(node_value(declared));
    return slice_split(&kind, '!');
}

static bool is_translated(struct slice kind) {
    return slice_equals(kind, "prose") || slice_starts_with(kind, "template");
}

static size_t check_field(struct checker *checker, const struct node *field, const struct node *fields) {
    struct slice key = slice_of(node_key(field));
    const struct node *declared = node_get(fields, key.data);
    if (!declared && slice_ends_with(key, "_zh")) {
        declared = node_get(fields, arena_copy(&checker->arena, slice_range(key, 0, key.length - strlen("_zh"))));
        declared = is_translated(kind_of(declared)) ? declared : NULL;
    }
    if (declared)
        return check_value(checker, field, kind_of(declared));
    return slice_equals(key, "id") ? 0 : check_complain(field, "there is no field '%s' here", key.data);
}

static size_t check_entry(struct checker *checker, const struct node *entry, const struct node *fields,
                          bool is_builtin) {
    const char *id = node_text(entry, "id");
    if (!id)
        return check_complain(entry, "each entry is a map with an id");
    size_t mistakes = 0;
    NODE_EACH (field, entry)
        mistakes += check_field(checker, field, fields);
    NODE_EACH (declared, fields) {
        const struct node *field = node_get(entry, node_key(declared));
        if (!node_count(field) && slice_ends_with(slice_of(node_value(declared)), "!"))
            mistakes += check_complain(entry, "'%s' needs the field '%s'", id, node_key(declared));
        if (field && is_builtin && is_translated(kind_of(declared)))
            mistakes += check_translation(field, node_localized(entry, node_key(declared), LANGUAGE_CHINESE));
    }
    return mistakes;
}

static size_t check_file(struct checker *checker, const struct node *root, bool is_builtin, struct map *seen) {
    if (root->type != NODE_MAP)
        return check_complain(root, "a rule file is a map of sections, such as 'rules:'");
    size_t mistakes = 0;
    NODE_EACH (list, root) {
        const struct node *fields = node_get(knowledge_find(checker->knowledge, "sections", node_key(list)), "fields");
        if (!fields || list->type != NODE_LIST) {
            mistakes += check_complain(list, fields ? "the section '%s' must be a list" : "there is no section '%s'",
                                       node_key(list));
            continue;
        }
        NODE_EACH (entry, list) {
            mistakes += check_entry(checker, entry, fields, is_builtin);
            const char *id = node_text(entry, "id");
            void **slot = map_slot(
                seen, slice_of(arena_printf(&checker->arena, "%d %s %s", is_builtin, node_key(list), id ? id : "")));
            const struct node *first = *slot;
            if (first && id)
                mistakes +=
                    check_complain(entry, "'%s' is already defined at %s:%u", id, node_file(first), first->line);
            *slot = (void *)entry;
        }
    }
    return mistakes;
}

size_t check_schema(const struct knowledge *knowledge, bool with_builtin) {
    size_t builtin_count, mistakes = 0;
    struct section files = knowledge_files(knowledge, &builtin_count);
    struct checker checker = {.knowledge = knowledge, .conditions = conditions_new(knowledge)};
    struct map seen = {.arena = &checker.arena};
    for (size_t at = with_builtin ? 0 : builtin_count; at < files.count; at++)
        mistakes += check_file(&checker, files.entries[at], at < builtin_count, &seen);
    conditions_free(checker.conditions);
    arena_free(&checker.arena);
    return mistakes;
}
