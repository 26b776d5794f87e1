#include "summary/scratch.h"

#include <stdlib.h>

#include "base/map.h"

struct scratch {
    sqlite3 *db;
    struct arena arena;
    struct map statements;
    const char *error;
};

static void fail(struct scratch *scratch) {
    if (!scratch->error)
        scratch->error = arena_copy(&scratch->arena, slice_of(sqlite3_errmsg(scratch->db)));
}

struct scratch *scratch_new(const char *schema) {
    static const char SETUP[] = "PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000; BEGIN";
    struct scratch *scratch = xcalloc(1, sizeof *scratch);
    scratch->statements.arena = &scratch->arena;
    if (sqlite3_open_v2("", &scratch->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL) !=
            SQLITE_OK ||
        sqlite3_exec(scratch->db, SETUP, NULL, NULL, NULL) != SQLITE_OK ||
        sqlite3_exec(scratch->db, schema, NULL, NULL, NULL) != SQLITE_OK)
        fail(scratch);
    return scratch;
}

void scratch_free(struct scratch *scratch) {
    for (sqlite3_stmt *statement; scratch->db && (statement = sqlite3_next_stmt(scratch->db, NULL));)
        sqlite3_finalize(statement);
    sqlite3_close(scratch->db);
    arena_free(&scratch->arena);
    free(scratch);
}

const char *scratch_error(const struct scratch *scratch) {
    return scratch->error;
}

static int bind_value(sqlite3_stmt *statement, int index, const json_t *value) {
    if (json_is_string(value))
        return sqlite3_bind_text(statement, index, json_string_value(value), -1, SQLITE_TRANSIENT);
    if (json_is_integer(value))
        return sqlite3_bind_int64(statement, index, json_integer_value(value));
    return sqlite3_bind_null(statement, index);
}

sqlite3_stmt *scratch_statement(struct scratch *scratch, const char *sql) {
    void **slot = map_slot(&scratch->statements, MAP_KEY(sql));
    sqlite3_stmt *statement = *slot;
    if (!statement && !scratch->error && sqlite3_prepare_v2(scratch->db, sql, -1, &statement, NULL) != SQLITE_OK)
        fail(scratch);
    *slot = statement;
    sqlite3_reset(statement);
    return scratch->error ? NULL : statement;
}

sqlite3_stmt *scratch_query(struct scratch *scratch, const char *sql, const json_t *values) {
    sqlite3_stmt *statement = scratch_statement(scratch, sql);
    for (int index = 1, count = sqlite3_bind_parameter_count(statement); index <= count; index++) {
        const char *key = sqlite3_bind_parameter_name(statement, index) + 1;
        if (bind_value(statement, index, json_object_get(values, key)) != SQLITE_OK)
            fail(scratch);
    }
    return statement;
}

bool scratch_next(struct scratch *scratch, sqlite3_stmt *row) {
    int status = scratch->error ? SQLITE_DONE : sqlite3_step(row);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        fail(scratch);
    return status == SQLITE_ROW;
}

void scratch_run(struct scratch *scratch, const char *sql, const json_t *values) {
    scratch_next(scratch, scratch_query(scratch, sql, values));
}

json_t *scratch_value(sqlite3_stmt *row, int column) {
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL)
        return json_null();
    if (type == SQLITE_INTEGER)
        return json_integer(sqlite3_column_int64(row, column));
    return allocated(json_string_nocheck((const char *)sqlite3_column_text(row, column)));
}

json_t *scratch_tally(struct scratch *scratch, const char *sql, const json_t *values) {
    json_t *tally = json_object();
    for (sqlite3_stmt *row = scratch_query(scratch, sql, values); scratch_next(scratch, row);)
        json_object_set_new(tally, (const char *)sqlite3_column_text(row, 0), scratch_value(row, 1));
    return tally;
}
