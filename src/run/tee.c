#include "run/tee.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "probe/child.h"

enum { CHUNK = 1 << 16, QUIET_MS = 1000 };

// After Ctrl-C the job still prints its traceback, so only silence ends the input early.
static bool await_input(const volatile sig_atomic_t *interrupted) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    for (;;) {
        bool was_interrupted = interrupted && *interrupted;
        int ready = poll(&input, 1, QUIET_MS);
        if (ready > 0 || (ready < 0 && errno != EINTR))
            return true;
        if (!ready && was_interrupted)
            return false;
    }
}

// Returns false if the input failed before its first byte.
static bool copy(struct reader *reader, const volatile sig_atomic_t *interrupted) {
    char chunk[CHUNK];
    bool has_output = true, has_read = false;
    while (await_input(interrupted)) {
        ssize_t got = read(STDIN_FILENO, chunk, sizeof chunk);
        if (got < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        if (got < 0)
            message_error("cannot read standard input: %s", strerror(errno));
        if (got <= 0)
            return has_read || !got;
        has_read = true;
        if (has_output && !write_all(STDOUT_FILENO, chunk, got)) {
            has_output = false;
            if (errno != EPIPE)
                message_warning("cannot pass the input on: %s", strerror(errno));
        }
        if (reader)
            reader_feed(reader, (struct slice){chunk, got});
    }
    return true;
}

void tee_pass(void) {
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0 || !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
        return;
    signal(SIGPIPE, SIG_IGN);
    copy(NULL, NULL);
}

struct excerpt *tee_read(const struct reader_options *options) {
    struct reader_options quiet = *options;
    quiet.show_progress = false;
    struct reader *reader = reader_new("-", &quiet);
    sighandler_t on_closed_pipe = signal(SIGPIPE, SIG_IGN);
    bool has_read = copy(reader, options->interrupted);
    signal(SIGPIPE, on_closed_pipe);
    struct excerpt *excerpt = reader_finish(reader);
    if (has_read)
        return excerpt;
    excerpt_free(excerpt);
    return NULL;
}
