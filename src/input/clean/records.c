#include "input/clean/records.h"

#include <stdlib.h>
#include <strings.h>

#include "base/clock.h"
#include "base/json.h"

enum {
    LONGEST_TIME = 40,
    LONGEST_LEAD = 200,
    LONGEST_RECORD = 384 * 1024,
    DEEPEST_FIELD = 4,
    DEEPEST_INDENT = 12,
    MOST_TEXTS = 16,
    LONGEST_FIGURES = 400,
};

// Lists of keys, each between spaces, best first. A name such as "error.stack_trace" counts by its last part.
static const char MESSAGE_KEYS[] = " log message msg text textpayload event body full_message short_message line _raw ";
static const char EXCEPTION_KEYS[] = " exc_info exc_text exception stack_trace stacktrace stack traceback trace ";
static const char TIME_KEYS[] = " time timestamp asctime ts datetime date created __realtime_timestamp repr ";
static const char RANK_KEYS[] = " rank global_rank world_rank ";
static const char HOST_KEYS[] = " host hostname _hostname node node_name ";
static const char LEVEL_KEYS[] = " level levelname severity lvl loglevel priority logger stream ";
static const char FIGURE_KEYS[] = " epoch step global_step iter iteration loss batch_size ";

struct field {
    const char *key;
    json_t *value;
};

// What a walk through one object has found. All of it is borrowed from the object.
struct survey {
    const struct anchors *anchors;
    json_t *time, *rank, *host;
    struct field messages[MOST_TEXTS], exceptions[MOST_TEXTS], others[MOST_TEXTS];
    size_t message_count, exception_count, other_count;
    struct buffer figures;
    bool has_level;
};

void record_free(struct record *record) {
    buffer_free(&record->prefix);
    buffer_free(&record->text);
}

static bool starts_with_date(struct slice text) {
    return text.length >= sizeof "2025-03-14 09:12" - 1 && is_digit(text.data[0]) && text.data[4] == '-' &&
           text.data[7] == '-';
}

static enum record_stream stream_named(struct slice name) {
    return slice_equals(name, "stdout") ? RECORD_STDOUT : slice_equals(name, "stderr") ? RECORD_STDERR : RECORD_ALONE;
}

bool record_from_cri(struct record *record, struct slice line) {
    if (!starts_with_date(line) || line.data[10] != 'T')
        return false;
    struct slice time = slice_split(&line, ' ');
    enum record_stream stream = stream_named(slice_split(&line, ' '));
    if (stream == RECORD_ALONE || time.length > LONGEST_TIME)
        return false;
    struct slice tags = slice_split(&line, ' '), tag = slice_split(&tags, ':');
    if (!slice_equals(tag, "P") && !slice_equals(tag, "F"))
        return false;
    record->stream = stream;
    record->is_partial = tag.data[0] == 'P';
    buffer_append_slice(&record->prefix, time);
    buffer_append_byte(&record->prefix, ' ');
    buffer_append_slice(&record->text, line);
    return true;
}

static struct slice text_of(const json_t *value) {
    return json_is_string(value) ? (struct slice){json_string_value(value), json_string_length(value)} : slice_of("");
}

static bool is_key(const char *key, const char *list) {
    const char *dot = strrchr(key, '.');
    key = dot ? dot + 1 : key + (key[0] == '@');
    size_t length = strlen(key);
    for (const char *at = list + 1; *at; at = strchr(at, ' ') + 1)
        if ((*at | 0x20) == (*key | 0x20) && strncasecmp(at, key, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

static void note_field(struct field *fields, size_t *count, const char *key, json_t *value) {
    if (*count < MOST_TEXTS)
        fields[(*count)++] = (struct field){key, value};
}

static void survey_scalar(struct survey *survey, const char *key, json_t *value) {
    struct slice text = text_of(value);
    if (json_is_string(value) && is_key(key, MESSAGE_KEYS))
        note_field(survey->messages, &survey->message_count, key, value);
    else if (is_key(key, TIME_KEYS))
        survey->time = survey->time ? survey->time : value;
    else if (is_key(key, LEVEL_KEYS))
        survey->has_level = true;
    else if (is_key(key, RANK_KEYS))
        survey->rank = value;
    else if (is_key(key, HOST_KEYS))
        survey->host = value;
    else if (text.length && is_key(key, EXCEPTION_KEYS))
        note_field(survey->exceptions, &survey->exception_count, key, value);
    else if (anchors_occur(survey->anchors, text, ANCHOR_FAILURE | ANCHOR_CLUE | ANCHOR_HEADER))
        note_field(survey->others, &survey->other_count, key, value);
    else if (json_is_number(value) && survey->figures.length < LONGEST_FIGURES &&
             (is_key(key, FIGURE_KEYS) || strcasestr(key, "mem")))
        buffer_printf(&survey->figures, " %.40s=%.12g", key, json_number_value(value));
}

// traceback.format_exception gives a list of strings, and structlog a list of objects with frames.
static bool is_exception_list(const char *key, const json_t *list) {
    const json_t *first = json_array_get(list, 0);
    return is_key(key, EXCEPTION_KEYS) && (json_is_string(first) || json_is_array(json_object_get(first, "frames")));
}

static void survey_value(struct survey *survey, const char *key, json_t *value, size_t depth) {
    const char *child_key;
    size_t index;
    json_t *child;
    if (depth > DEEPEST_FIELD)
        return;
    if (json_is_object(value)) {
        json_object_foreach (value, child_key, child)
            survey_value(survey, child_key, child, depth + 1);
    } else if (!json_is_array(value)) {
        survey_scalar(survey, key, value);
    } else if (is_exception_list(key, value)) {
        note_field(survey->exceptions, &survey->exception_count, key, value);
    } else {
        json_array_foreach (value, index, child)
            survey_value(survey, key, child, depth + 1);
    }
}

static double number_of(const json_t *value) {
    uint64_t number;
    if (json_is_number(value))
        return json_number_value(value);
    return slice_to_number(text_of(value), &number) ? (double)number : -1;
}

// Loggers count from 1970 in seconds, or in thousandths, millionths or billionths of one.
static void append_time(struct buffer *out, const json_t *time) {
    struct slice text = text_of(time);
    if (starts_with_date(text) && text.length <= LONGEST_TIME) {
        buffer_append_slice(out, text);
        buffer_append_byte(out, ' ');
        return;
    }
    double seconds = number_of(time);
    while (seconds >= 1e11)
        seconds /= 1000;
    if (seconds < 1e9)
        return;
    int64_t whole = (int64_t)seconds;
    struct time_text clock = time_text_of(whole);
    if (*clock.text)
        buffer_printf(out, "%.*s.%06dZ ", (int)strcspn(clock.text, "Z"), clock.text,
                      (int)((seconds - (double)whole) * 1e6));
}

static void append_writer(struct buffer *out, const struct survey *survey) {
    const char *host = text_of(survey->host).data;
    size_t length = strspn(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_");
    if (length && length <= LONGEST_LEAD && !host[length])
        buffer_printf(out, "[host %s] ", host);
    double rank = number_of(survey->rank);
    if (rank >= 0 && rank < 1e9)
        buffer_printf(out, "[rank%ld]: ", (long)rank);
}

static void start_line(struct buffer *out) {
    if (out->length && out->data[out->length - 1] != '\n')
        buffer_append_byte(out, '\n');
}

static void append_framed_exception(struct buffer *out, const json_t *exception) {
    size_t index;
    json_t *frame;
    buffer_append_text(out, "Traceback (most recent call last):\n");
    json_array_foreach (json_object_get(exception, "frames"), index, frame)
        buffer_printf(out, "  File \"%s\", line %.0f, in %s\n", text_of(json_object_get(frame, "filename")).data,
                      json_get_number(frame, "lineno", 0), text_of(json_object_get(frame, "name")).data);
    buffer_printf(out, "%s: %s", text_of(json_object_get(exception, "exc_type")).data,
                  text_of(json_object_get(exception, "exc_value")).data);
}

static void append_exception(struct buffer *out, const json_t *value) {
    size_t index;
    json_t *item;
    start_line(out);
    buffer_append_slice(out, text_of(value));
    json_array_foreach (value, index, item) {
        start_line(out);
        if (json_is_object(item))
            append_framed_exception(out, item);
        buffer_append_slice(out, text_of(item));
    }
}

static bool holds(const struct buffer *whole, struct slice part) {
    part = slice_trim(part);
    return whole->length && memmem(whole->data, whole->length, part.data, part.length);
}

// Loggers often repeat the message within the traceback, and it must not count twice.
static void append_texts(struct buffer *out, const struct survey *survey) {
    struct buffer exceptions = {0};
    for (size_t index = 0; index < survey->exception_count; index++) {
        const json_t *value = survey->exceptions[index].value;
        if (!json_is_string(value) || !holds(&exceptions, text_of(value)))
            append_exception(&exceptions, value);
    }
    for (size_t index = 0; index < survey->message_count + survey->other_count; index++) {
        bool is_message = index < survey->message_count;
        struct field field = is_message ? survey->messages[index] : survey->others[index - survey->message_count];
        struct slice text = text_of(field.value);
        if (holds(out, text) || holds(&exceptions, text))
            continue;
        start_line(out);
        if (!is_message)
            buffer_printf(out, "%.40s: ", field.key);
        buffer_append_slice(out, text);
        // A line of a traceback must stay as it is.
        if (!index && text.length && is_letter(text.data[0]) && !memchr(text.data, '\n', text.length) &&
            !anchors_occur(survey->anchors, text, ANCHOR_FAILURE | ANCHOR_HEADER))
            buffer_append_slice(out, buffer_slice(&survey->figures));
    }
    if (exceptions.length && !holds(out, buffer_slice(&exceptions))) {
        start_line(out);
        buffer_append_slice(out, buffer_slice(&exceptions));
    }
    buffer_free(&exceptions);
}

static bool read_docker(struct record *record, const json_t *object, bool wants_time) {
    enum record_stream stream = stream_named(text_of(json_object_get(object, "stream")));
    struct slice text = text_of(json_object_get(object, "log"));
    if (stream == RECORD_ALONE || !text.length)
        return false;
    record->stream = stream;
    record->is_partial = text.data[text.length - 1] != '\n';
    if (wants_time)
        append_time(&record->prefix, json_object_get(object, "time"));
    buffer_append_slice(&record->text, text);
    return true;
}

// Settings and metrics are printed as JSON too, and are best left as they are.
static bool is_log_record(const struct survey *survey, const json_t *object, bool has_lead) {
    if (survey->exception_count)
        return true;
    if (!survey->message_count || json_is_array(object))
        return false;
    return survey->time || survey->has_level || (!has_lead && json_object_size(object) <= 2u + !!survey->rank) ||
           anchors_occur(survey->anchors, text_of(survey->messages[0].value), ANCHOR_FAILURE | ANCHOR_HEADER);
}

static bool read_object(struct record *record, json_t *object, const struct anchors *anchors, bool wants_time) {
    if (read_docker(record, object, wants_time))
        return true;
    struct survey survey = {.anchors = anchors};
    survey_value(&survey, "", object, 0);
    bool is_record = is_log_record(&survey, object, record->prefix.length);
    if (is_record) {
        if (wants_time)
            append_time(&record->prefix, survey.time);
        append_writer(&record->prefix, &survey);
        append_texts(&record->text, &survey);
    }
    buffer_free(&survey.figures);
    return is_record;
}

static bool has_message(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (json_is_string(value) && is_key(key, MESSAGE_KEYS))
            return true;
    return false;
}

// Cloud consoles export a list of records, bare or as the field of an object that has no message itself.
static json_t *find_batch(json_t *value) {
    const char *key;
    json_t *field;
    if (json_is_array(value))
        return has_message(json_array_get(value, 0)) ? value : NULL;
    json_object_foreach (value, key, field)
        if (has_message(json_array_get(field, 0)) && !has_message(value))
            return field;
    return NULL;
}

static void read_batch(struct record *record, const json_t *batch) {
    size_t index;
    json_t *item;
    json_array_foreach (batch, index, item) {
        char *line = allocated(json_dumps(item, JSON_COMPACT | JSON_ENCODE_ANY));
        buffer_printf(&record->text, "%s\n", line);
        free(line);
    }
}

bool record_from_json(struct record *record, struct slice line, const struct anchors *anchors, bool wants_time) {
    const char *brace = memchr(line.data, '{', line.length < LONGEST_LEAD ? line.length : LONGEST_LEAD);
    if (!brace || line.length > LONGEST_RECORD)
        return false;
    struct slice lead = slice_range(line, 0, brace - line.data), opening = slice_trim(lead);
    bool is_list = slice_equals(opening, "[") && slice_ends_with(slice_trim(line), "]");
    struct slice json = slice_trim(slice_range(line, is_list ? 0 : lead.length, line.length));
    json.length -= slice_ends_with(json, ",");
    if (!(is_list || slice_ends_with(json, "}")) || anchors_occur(anchors, lead, ANCHOR_FAILURE))
        return false;
    json_t *value = json_loadb(json.data, json.length, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    if (!value)
        return false;
    if (opening.length && !slice_equals(opening, "["))
        buffer_append_slice(&record->prefix, lead);
    const json_t *batch = find_batch(value);
    record->is_batch = batch;
    if (batch)
        read_batch(record, batch);
    bool is_record = batch || read_object(record, value, anchors, wants_time && !record->prefix.length);
    if (!is_record)
        buffer_truncate(&record->prefix, 0);
    json_decref(value);
    return is_record;
}

static size_t indent_of(struct slice line) {
    size_t indent = 0;
    while (indent < line.length && (line.data[indent] == ' ' || line.data[indent] == '\t'))
        indent++;
    return indent;
}

struct slice record_find_indented(struct slice text) {
    size_t indent = indent_of(text);
    if (indent > DEEPEST_INDENT || indent == text.length || text.data[indent] != '{')
        return (struct slice){0};
    struct slice rest = slice_range(text, 0, LONGEST_RECORD);
    if (!slice_equals(slice_trim(slice_split(&rest, '\n')), "{"))
        return (struct slice){0};
    while (rest.length) {
        struct slice line = slice_split(&rest, '\n');
        if (indent_of(line) <= indent)
            return slice_range(text, 0,
                               slice_starts_with(slice_trim(line), "}") ? line.data + line.length - text.data : 0);
    }
    return (struct slice){0};
}
