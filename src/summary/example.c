#include "summary/example.h"

#include "base/slice.h"

static const char FIX_PREFIX[] = "fix_";

json_t *example_in(sqlite3_stmt *row) {
    json_t *example = json_object(), *fix = json_object();
    for (int column = 0; column < sqlite3_column_count(row); column++) {
        const char *name = sqlite3_column_name(row, column);
        if (sqlite3_column_type(row, column) == SQLITE_NULL)
            continue;
        if (slice_starts_with(slice_of(name), FIX_PREFIX))
            json_object_set_new(fix, name + strlen(FIX_PREFIX), scratch_value(row, column));
        else
            json_object_set_new(example, name, scratch_value(row, column));
    }
    if (json_object_size(fix))
        json_object_set(example, "fix", fix);
    json_decref(fix);
    return example;
}
