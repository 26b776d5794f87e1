// Reads text that is no log, such as oomdoc's own JSON lines, however it was saved: compressed, or in UTF-16 or UTF-32.
#ifndef OOMDOC_INPUT_TEXT_FILE_H
#define OOMDOC_INPUT_TEXT_FILE_H

#include "base/buffer.h"

// Returns false to stop reading.
typedef bool text_taker(void *context, struct slice text);

// "-" is standard input. Hands the text on in pieces. Where it could not all be read, returns false and appends the
// reason to `error`.
bool text_file_read(const char *name, text_taker *take, void *context, struct buffer *error);

#endif
