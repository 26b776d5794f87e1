#include "input/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/decode/sniff.h"
#include "input/filter/filter.h"
#include "input/filter/parallel.h"

enum { READ_SIZE = 64 * 1024, PIPE_SIZE = 1024 * 1024, QUIET_MILLISECONDS = 500 };

struct reader {
    struct decoding decoding;
    struct sink *sink;
    uint64_t total_bytes;
};

struct source {
    int fd;
    bool is_regular;
    const struct reader_options *options;
    struct meter meter;
    int error;
};

struct reader *reader_new(const char *name, const struct reader_options *options) {
    struct reader *reader = xcalloc(1, sizeof *reader);
    reader->decoding = (struct decoding){.excerpt = excerpt_new(name), .options = *options};
    reader->sink = sniffer_new(&reader->decoding);
    return reader;
}

void reader_feed(struct reader *reader, struct slice bytes) {
    reader->total_bytes += bytes.length;
    if (bytes.length)
        reader->sink->write(reader->sink, bytes);
}

struct excerpt *reader_finish(struct reader *reader) {
    reader->sink->close(reader->sink);
    struct excerpt *excerpt = reader->decoding.excerpt;
    excerpt->total_bytes = reader->total_bytes;
    free(reader);
    return excerpt;
}

struct excerpt *excerpt_from_bytes(struct slice bytes, const char *name, const struct reader_options *options) {
    if (!bytes.length || !sniff_is_plain(bytes)) {
        struct reader *reader = reader_new(name, options);
        reader_feed(reader, bytes);
        return reader_finish(reader);
    }
    struct excerpt *excerpt = excerpt_new(name);
    excerpt->total_bytes = bytes.length;
    filter_text(options, bytes, excerpt);
    return excerpt;
}

static bool is_interrupted(const struct source *source) {
    return source->options->interrupted && *source->options->interrupted;
}

// After Ctrl-C the job may still write its traceback, so a pipe is read for as long as more comes.
static bool wait_for_input(struct source *source) {
    for (;;) {
        bool was_interrupted = is_interrupted(source);
        int ready = poll(&(struct pollfd){source->fd, POLLIN, 0}, 1, QUIET_MILLISECONDS);
        if (ready > 0 || (ready < 0 && errno != EINTR))
            return true;
        if (!ready && was_interrupted)
            return false;
    }
}

// Returns 0 at the end, or after an error.
static size_t read_some(struct source *source, char *room, size_t size) {
    if (source->is_regular && is_interrupted(source)) {
        source->error = EINTR;
        return 0;
    }
    for (bool must_wait = !source->is_regular && source->options->interrupted;; must_wait = true) {
        if (must_wait && !wait_for_input(source))
            return 0;
        ssize_t got = read(source->fd, room, size);
        if (got >= 0)
            return got;
        if (errno != EINTR && errno != EAGAIN) {
            source->error = errno;
            return 0;
        }
    }
}

// Plain text is read straight into the filter's memory.
static bool read_into(struct reader *reader, struct source *source, char *chunk) {
    const struct decoding *decoding = &reader->decoding;
    size_t size = READ_SIZE;
    bool is_direct = decoding->filter && !decoding->layer_count && !decoding->has_stopped;
    char *room = is_direct ? filter_room(decoding->filter, &size) : chunk;
    size_t got = read_some(source, room, size);
    if (is_direct) {
        filter_commit(decoding->filter, got);
        reader->total_bytes += got;
    } else {
        reader_feed(reader, (struct slice){chunk, got});
    }
    // A pipe is drained whatever it holds, so that its writer never blocks or dies.
    return got && !(decoding->has_stopped && source->is_regular);
}

static struct excerpt *read_stream(struct source *source, const char *name) {
    struct reader *reader = reader_new(name, source->options);
    char *chunk = xmalloc(READ_SIZE);
    for (bool is_enlarged = source->is_regular; read_into(reader, source, chunk);) {
        meter_show(&source->meter, reader->total_bytes);
        if (!is_enlarged && reader->total_bytes > PIPE_SIZE) {
            fcntl(source->fd, F_SETPIPE_SZ, PIPE_SIZE); // only a matter of speed if it fails
            is_enlarged = true;
        }
    }
    free(chunk);
    return reader_finish(reader);
}

static struct excerpt *read_small_file(struct source *source, const struct file_part *file, const char *name) {
    char *bytes = xmalloc(file->length);
    size_t length = file_part_read(file, 0, bytes, file->length, &source->error);
    struct excerpt *excerpt = excerpt_from_bytes((struct slice){bytes, length}, name, source->options);
    free(bytes);
    return excerpt;
}

static struct excerpt *read_file(struct source *source, const struct file_part *file, const char *name) {
    if (file->length <= BLOCK_SIZE)
        return read_small_file(source, file, name);
    char start[SNIFF_LENGTH];
    if (!sniff_is_plain((struct slice){start, file_part_read(file, 0, start, sizeof start, &source->error)}))
        return read_stream(source, name);
    struct excerpt *excerpt = excerpt_new(name);
    source->error = filter_file(file, source->options, &source->meter, excerpt);
    return excerpt;
}

static struct excerpt *read_source(struct source *source, const char *name) {
    struct stat status;
    // Files in /proc claim to be empty.
    source->is_regular = fstat(source->fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    off_t start = source->is_regular ? lseek(source->fd, 0, SEEK_CUR) : -1;
    struct file_part file = {source->fd, start, start < 0 ? 0 : minus(status.st_size, start)};
    source->meter = meter_start(source->options->show_progress, file.length);
    struct excerpt *excerpt = start < 0 ? read_stream(source, name) : read_file(source, &file, name);
    meter_clear(&source->meter);
    return excerpt;
}

struct excerpt *excerpt_read(int fd, const char *name, const struct reader_options *options, struct buffer *error) {
    struct source source = {.fd = fd, .options = options};
    struct excerpt *excerpt = read_source(&source, name);
    const char *reason = source.error ? strerror(source.error) : excerpt->is_damaged ? excerpt->warnings[0] : NULL;
    if (reason && !excerpt->line_count) {
        buffer_append_text(error, reason);
        excerpt_free(excerpt);
        return NULL;
    }
    if (source.error)
        excerpt_warn(excerpt, "Reading ended early (%s); the end of the log is missing.",
                     source.error == EINTR ? "interrupted" : reason);
    return excerpt;
}
