#include "base/clock.h"

#include <time.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct time_text time_text_of(int64_t seconds) {
    struct time_text time;
    time_t moment = (time_t)seconds;
    struct tm parts;
    if (!gmtime_r(&moment, &parts) || !strftime(time.text, sizeof time.text, TIME_FORMAT, &parts))
        time.text[0] = '\0';
    return time;
}
