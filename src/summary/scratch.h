// A temporary SQLite database. It moves to a nameless file when it outgrows its cache, so memory stays flat however
// many logs there are. After the first error every call does nothing, and scratch_error tells.
#ifndef OOMDOC_SUMMARY_SCRATCH_H
#define OOMDOC_SUMMARY_SCRATCH_H

#include <jansson.h>
#include <sqlite3.h>
#include <stdbool.h>

// The caller frees it with scratch_free. One thread at a time may use it.
struct scratch;
struct scratch *scratch_new(const char *schema);
void scratch_free(struct scratch *scratch);

// NULL while all is well.
const char *scratch_error(const struct scratch *scratch);

// Starts a statement; NULL after an error. Statements are kept by the address of `sql`, so it must be a literal, and
// cannot run inside itself.
sqlite3_stmt *scratch_statement(struct scratch *scratch, const char *sql);

// The same, binding each :name to that key of `values`, if that is a string or an integer.
sqlite3_stmt *scratch_query(struct scratch *scratch, const char *sql, const json_t *values);
bool scratch_next(struct scratch *scratch, sqlite3_stmt *row);
void scratch_run(struct scratch *scratch, const char *sql, const json_t *values);

// The rows of a query for (name, count) as a new object, in their order. The caller owns it.
json_t *scratch_tally(struct scratch *scratch, const char *sql, const json_t *values);

// A column as a new JSON string, integer or null. The caller owns it.
json_t *scratch_value(sqlite3_stmt *row, int column);

#endif
