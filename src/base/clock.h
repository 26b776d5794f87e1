#ifndef OOMDOC_BASE_CLOCK_H
#define OOMDOC_BASE_CLOCK_H

#include <stdint.h>

// For deadlines and durations: it never jumps, and its zero means nothing.
double seconds_now(void);

// How oomdoc writes every time, in UTC: 2025-03-14T09:12:44Z.
#define TIME_FORMAT "%Y-%m-%dT%H:%M:%SZ"

struct time_text {
    char text[32]; // empty for a time beyond the calendar
};
struct time_text time_text_of(int64_t seconds);

#endif
