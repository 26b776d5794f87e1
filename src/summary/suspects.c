#include "summary/suspects.h"

#include "base/json.h"
#include "summary/dates.h"
#include "summary/entry.h"
#include "summary/example.h"

// Without a host, only a UUID says which machine it was: every host has a GPU 0 and the same PCI addresses.
static const char FAULTS[] = "CREATE TABLE faults AS SELECT coalesce(host, gpu) AS place, * FROM roots "
                             "WHERE fault AND (host NOT NULL OR gpu LIKE 'GPU-%')";

// An error that may as well be a bug in the program counts only if it struck the work of different people.
static const char PLACES[] =
    "SELECT place, min(host), CASE WHEN count(gpu) = count(*) AND min(gpu) = max(gpu) THEN min(gpu) END, "
    "count(DISTINCT job) AS jobs, min(seen), max(seen), count(DISTINCT CASE fault WHEN :certain THEN job END) AS "
    "certain "
    "FROM faults GROUP BY place "
    "HAVING certain > 1 OR (jobs > 1 AND count(DISTINCT coalesce(user, program)) > 1) ORDER BY jobs DESC, place";

static void set_evidence(struct scratch *scratch, json_t *suspect) {
    json_t *sources = json_array();
    json_object_set_new(
        suspect, "gpus",
        scratch_tally(scratch,
                      "SELECT gpu, count(DISTINCT job) AS jobs FROM faults WHERE place = :place AND gpu "
                      "NOT NULL GROUP BY 1 ORDER BY jobs DESC, 1 LIMIT 20",
                      suspect));
    sqlite3_stmt *row = scratch_query(
        scratch,
        "SELECT " EXAMPLE_COLUMNS " FROM faults WHERE place = :place ORDER BY seen DESC, " EXAMPLE_COLUMNS " LIMIT 20",
        suspect);
    while (scratch_next(scratch, row)) {
        if (!json_array_size(sources))
            json_object_set_new(suspect, "example", example_in(row));
        json_array_append_new(sources, scratch_value(row, 0));
    }
    json_object_set_new(suspect, "sources", sources);
}

json_t *suspects_find(struct scratch *scratch) {
    json_t *suspects = json_array(), *values = json_pack("{s:i}", "certain", FAULT_CERTAIN);
    scratch_run(scratch, FAULTS, NULL);
    scratch_run(scratch, "CREATE INDEX by_place ON faults (place)", NULL);
    for (sqlite3_stmt *row = scratch_query(scratch, PLACES, values); scratch_next(scratch, row);) {
        json_t *suspect = json_object();
        json_object_set_new(suspect, "place", scratch_value(row, 0));
        json_object_set_new(suspect, "host", scratch_value(row, 1));
        json_object_set_new(suspect, "gpu", scratch_value(row, 2));
        json_object_set_new(suspect, "count", scratch_value(row, 3));
        json_set_text(suspect, "confidence", sqlite3_column_int64(row, 6) > 1 ? "high" : "medium");
        date_set(suspect, "first_seen", sqlite3_column_int64(row, 4));
        date_set(suspect, "last_seen", sqlite3_column_int64(row, 5));
        set_evidence(scratch, suspect);
        json_object_del(suspect, "place");
        json_array_append_new(suspects, suspect);
    }
    json_decref(values);
    return suspects;
}
