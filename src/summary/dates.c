#include "summary/dates.h"

#include <time.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/slice.h"

int64_t date_parse(const char *text) {
    struct tm parts = {0};
    const char *rest = text ? strptime(text, "%Y-%m-%d", &parts) : NULL;
    if (rest && (*rest == 'T' || *rest == ' '))
        rest = strptime(rest + 1, "%H:%M", &parts);
    if (rest && *rest == ':')
        rest = strptime(rest + 1, "%S", &parts);
    if (!rest || rest[*rest == 'Z'])
        return 0;
    // timegm would turn 30 February into March.
    int day = parts.tm_mday;
    int64_t seconds = timegm(&parts);
    return parts.tm_mday != day || seconds < 0 ? 0 : seconds + !seconds;
}

int64_t date_parse_since(const char *text, int64_t now) {
    static const struct {
        const char *letter;
        int64_t seconds;
    } UNITS[] = {{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}, {"w", 604800}};
    struct slice rest = slice_of(text);
    uint64_t count;
    if (!slice_take_number(&rest, &count))
        return 0;
    for (size_t at = 0; at < COUNT_OF(UNITS); at++)
        if (slice_equals(rest, UNITS[at].letter))
            return count < (uint64_t)(now / UNITS[at].seconds) ? now - (int64_t)count * UNITS[at].seconds : 1;
    return date_parse(text);
}

void date_set(json_t *object, const char *key, int64_t seconds) {
    struct time_text time = time_text_of(seconds);
    json_object_set_new(object, key, seconds && *time.text ? json_string(time.text) : json_null());
}
