// The failure that is shown for a group or a suspect, read back from its row of the ledger.
#ifndef OOMDOC_SUMMARY_EXAMPLE_H
#define OOMDOC_SUMMARY_EXAMPLE_H

#include "summary/scratch.h"

#define EXAMPLE_COLUMNS "source, line, headline, message, action, confidence, article, fix_id, fix_text, fix_command"

// For a row of just those columns. The caller owns the result.
json_t *example_in(sqlite3_stmt *row);

#endif
