#include "correlate/timeline.h"

enum {
    // How many mentions on either side of an event are read, which keeps the work linear.
    HORIZON = 600,
    // Words of a retry stand this close to the error, in bytes.
    RETRY_BEFORE = 200,
    RETRY_AFTER = 500,
    // A progress bar draws itself once more while the job dies, so one later step proves nothing.
    STEPS_OF_RECOVERY = 2,
    STEPS_UNTIL_MISSED = 10,
    // Requests that were under way may still be logged as answered.
    REQUESTS_OF_RECOVERY = 3,
};

struct signs {
    const struct findings *findings;
    const struct node *step, *epoch, *retried, *got_past, *served, *finished, *died, *run_start;
};

// What the lines around one event show.
struct sequel {
    double step, epoch; // the latest, or -1
    double step_before; // the last one before the event, or -1
    bool had_progress;  // before the event
    size_t advances;    // later steps and epochs
    size_t requests;    // that were served afterwards
    uint64_t restart;   // where the steps began again, or 0
    bool is_retried, is_finished, has_died;
};

static bool is_retry_of(const struct mention *mention, const struct event *event) {
    if (mention->place.stream != event->place.stream)
        return false;
    if (mention->place.offset < event->place.offset)
        return mention->place.line == event->place.line && mention->place.offset + RETRY_BEFORE >= event->place.offset;
    return mention->place.offset <= event->end + RETRY_AFTER;
}

// A crash with a traceback ends its process, so only that process's own steps speak against it. An ordinary
// exception whose traceback stops short of the script was probably caught.
static bool speaks_for(const struct mention *mention, const struct event *event) {
    bool may_be_caught = !event->stack || (event->standing == STANDING_OTHER && !event->stack->script);
    return mention->place.excerpt == event->place.excerpt &&
           (mention->place.stream == event->place.stream || may_be_caught);
}

// With a traceback, or as the last line of one.
static bool was_raised(const struct event *event) {
    const struct stream *stream = event->place.stream;
    struct slice line =
        slice_range(stream->text, stream_line_at(stream, event->place.offset)->offset, event->match_end);
    struct slice word = slice_split(&line, ' ');
    return event->stack || slice_ends_with(word, "Error:") || slice_equals(word, "what():");
}

static void read_before(const struct signs *signs, const struct event *event, size_t index, struct sequel *sequel) {
    for (size_t at = index; at-- && index - at < HORIZON && (sequel->step < 0 || sequel->epoch < 0);) {
        const struct mention *mention = &signs->findings->mentions[at];
        const struct node *fact = mention->fact.declaration;
        if (fact == signs->run_start)
            break;
        sequel->is_retried |= fact == signs->retried && is_retry_of(mention, event);
        double *counter = fact == signs->step ? &sequel->step : fact == signs->epoch ? &sequel->epoch : NULL;
        if (counter && *counter < 0 && speaks_for(mention, event))
            *counter = mention->fact.number;
    }
    sequel->step_before = sequel->step;
    sequel->had_progress = sequel->step >= 0 || sequel->epoch >= 0;
}

// Steps count from the start again in each epoch.
static void read_counter(struct sequel *sequel, const struct mention *mention, bool is_epoch) {
    double *counter = is_epoch ? &sequel->epoch : &sequel->step, value = mention->fact.number;
    if (value < *counter && !sequel->advances && !sequel->restart)
        sequel->restart = mention->place.position;
    if (is_epoch && *counter >= 0 && value > *counter)
        sequel->step = -1;
    sequel->advances += value > *counter && (!is_epoch || *counter >= 0);
    *counter = value;
}

// `next` is the event after this one, to which a later death belongs.
static struct sequel read_sequel(const struct signs *signs, const struct event *event, const struct event *next) {
    const struct findings *findings = signs->findings;
    size_t index = findings_mention_at(findings, event->place.position);
    struct sequel sequel = {.step = -1, .epoch = -1};
    read_before(signs, event, index, &sequel);
    for (size_t at = index; at < findings->mention_count && at - index < HORIZON; at++) {
        const struct mention *mention = &findings->mentions[at];
        const struct node *fact = mention->fact.declaration;
        if (fact == signs->run_start || mention->place.excerpt != event->place.excerpt)
            break;
        sequel.has_died |= fact == signs->died && (!next || mention->place.position < next->place.position);
        if (!speaks_for(mention, event))
            continue;
        sequel.is_retried |= fact == signs->got_past || (fact == signs->retried && is_retry_of(mention, event));
        sequel.is_finished |= fact == signs->finished;
        sequel.requests += fact == signs->served;
        if (fact == signs->step || fact == signs->epoch)
            read_counter(&sequel, mention, fact == signs->epoch);
    }
    return sequel;
}

// Other ranks run on for a few steps before they miss the one that failed.
static bool is_missed_soon(const struct sequel *sequel, const struct event *next) {
    return next && next->standing == STANDING_CONSEQUENCE && sequel->step >= sequel->step_before &&
           sequel->step - sequel->step_before <= STEPS_UNTIL_MISSED;
}

static bool is_recovered(const struct sequel *sequel, const struct event *event, const struct event *next) {
    if (node_flag(event->symptom, "sticky") || node_flag(event->symptom, "fatal"))
        return false;
    if (event->standing != STANDING_WARNING && (sequel->has_died || is_missed_soon(sequel, next)))
        return false;
    if (sequel->is_retried || sequel->requests >= REQUESTS_OF_RECOVERY)
        return true;
    if (!was_raised(event) || event->standing == STANDING_WARNING ||
        (event->standing == STANDING_OTHER && !event->stack))
        return sequel->advances >= STEPS_OF_RECOVERY || sequel->is_finished;
    // After a traceback, steps that do not continue earlier ones may as well be the next run's.
    return sequel->had_progress && !sequel->restart &&
           (sequel->advances >= STEPS_OF_RECOVERY || (sequel->advances && sequel->is_finished));
}

struct sweep {
    size_t next_mention;
    unsigned run;
    uint64_t run_start;
    bool run_has_begun; // it has shown a step or an event, so that the next start is another run
};

static void start_run(struct sweep *sweep, uint64_t position) {
    if (sweep->run_has_begun) {
        sweep->run++;
        sweep->run_start = position;
    }
    sweep->run_has_begun = false;
}

static void advance(const struct signs *signs, struct sweep *sweep, uint64_t restart, uint64_t until) {
    const struct findings *findings = signs->findings;
    for (; sweep->next_mention < findings->mention_count; sweep->next_mention++) {
        const struct mention *mention = &findings->mentions[sweep->next_mention];
        if (mention->place.position >= until)
            break;
        bool is_restart = restart && mention->place.position == restart;
        if (is_restart || mention->fact.declaration == signs->run_start)
            start_run(sweep, mention->place.position);
        // One match gives several mentions at the same position.
        restart = is_restart ? 0 : restart;
        sweep->run_has_begun |= mention->fact.declaration == signs->step || mention->fact.declaration == signs->epoch;
    }
}

// The comments of an issue are different people's jobs. A run starts with the first thing that its comment says.
static void advance_to_post(const struct findings *findings, struct sweep *sweep, const struct event *event) {
    unsigned post = event->place.excerpt->post;
    if (event == findings->events || event[-1].place.excerpt->post == post)
        return;
    size_t at = findings_mention_at(findings, event->place.position);
    uint64_t start = event->place.position;
    while (at-- && findings->mentions[at].place.excerpt->post == post)
        start = findings->mentions[at].place.position;
    start_run(sweep, start);
}

// A script that died of an ordinary exception cannot fail again, unless it was started anew.
static bool ends_its_run(const struct event *event, const struct event *next) {
    return event->standing == STANDING_OTHER && event->stack && event->stack->script && next &&
           next->standing == STANDING_PRIMARY && next->place.stream == event->place.stream && next->stack &&
           next->stack->script && !next->stack->is_chained;
}

static struct signs signs_of(const struct knowledge *knowledge, const struct findings *findings) {
    return (struct signs){.findings = findings,
                          .step = knowledge_fact(knowledge, "step"),
                          .epoch = knowledge_fact(knowledge, "epoch"),
                          .retried = knowledge_fact(knowledge, "retried"),
                          .got_past = knowledge_fact(knowledge, "got_past"),
                          .served = knowledge_fact(knowledge, "served"),
                          .finished = knowledge_fact(knowledge, "finished"),
                          .died = knowledge_fact(knowledge, "died"),
                          .run_start = knowledge_fact(knowledge, "run_start")};
}

struct timeline timeline_build(const struct knowledge *knowledge, const struct findings *findings, bool is_one_file) {
    struct signs signs = signs_of(knowledge, findings);
    struct moment *moments = arena_alloc(findings->arena, findings->event_count, sizeof *moments);
    struct sweep sweep = {.run = 1};
    uint64_t restart = 0;
    for (size_t at = 0; at < findings->event_count; at++) {
        const struct event *event = &findings->events[at];
        if (is_one_file)
            advance(&signs, &sweep, restart, event->place.position);
        advance_to_post(findings, &sweep, event);
        sweep.run_has_begun = true;
        const struct event *next = at + 1 < findings->event_count ? event + 1 : NULL;
        struct sequel sequel = read_sequel(&signs, event, next);
        moments[at] = (struct moment){sweep.run, sweep.run_start, UINT64_MAX, is_recovered(&sequel, event, next),
                                      !is_one_file && event->place.excerpt->post};
        bool has_ended = event->stack && !moments[at].is_recovered;
        restart = has_ended && sequel.advances >= STEPS_OF_RECOVERY ? sequel.restart : 0;
        if (is_one_file && has_ended && ends_its_run(event, next))
            start_run(&sweep, event->place.position + 1);
    }
    for (size_t at = findings->event_count; at > 1; at--) {
        const struct moment *next = &moments[at - 1];
        moments[at - 2].run_end = moments[at - 2].run == next->run ? next->run_end : next->run_start;
    }
    if (is_one_file)
        advance(&signs, &sweep, restart, UINT64_MAX);
    return (struct timeline){moments, sweep.run - (sweep.run > 1 && !sweep.run_has_begun)};
}
