#include "engine/feeding/feed.h"

#include "base/log.h"
#include "base/memory.h"
#include "engine/feeding/sources.h"
#include "harness/observe/observer.h"
#include "harness/options/parse.h"
#include "harness/options/vary.h"

#include <stdlib.h>

struct Feed {
    const Producer *producer;
    Subject subject; // the producer's
    bool is_started;
    Observer *observer; // NULL if the tool did not start
    Sources *sources;   // NULL if the producer reads the consumer's own inputs
    Buffer source;
};

// A user's own build has no version to compare with, and the oldest is the safest for it.
static bool find_not_newer(const Subject *consumer, const Target *target, Subject *found) {
    const char *version = consumer->build.version;
    SubjectList builds = {0};
    catalog_installed(target, &builds);
    bool is_found = false;
    for (const Subject *each = builds.items; each < builds.items + builds.count; each++) {
        if (!catalog_is_release(each->build.version) ||
            (catalog_is_release(version) &&
             (is_found || strverscmp(each->build.version, version) > 0)))
            continue;
        *found = *each;
        is_found = true;
    }
    subject_list_free(&builds);
    return is_found;
}

static bool find_build(const Subject *consumer, const Producer *producer, Subject *found) {
    Error absence;
    if (producer->build == PRODUCER_NEWEST)
        return catalog_newest(producer->target, found, &absence);
    if (producer->build == PRODUCER_NOT_NEWER)
        return find_not_newer(consumer, producer->target, found);
    return catalog_sibling(consumer, producer->target, found) &&
           (!found->target->shim || path_exists(subject_shim(found).text));
}

Feed *feed_open(const Subject *consumer, const Producer *producer) {
    Subject subject;
    if (!find_build(consumer, producer, &subject)) {
        char name[SUBJECT_NAME_MAX];
        log_verbose("%s gets no inputs from %s: no build that fits is installed",
                    subject_name(consumer, name), producer->target->name);
        return NULL;
    }
    Feed *feed = memory_zeroed(1, sizeof *feed);
    feed->producer = producer;
    feed->subject = subject;
    return feed;
}

void feed_close(Feed *feed) {
    sources_close(feed->sources);
    observer_close(feed->observer);
    buffer_free(&feed->source);
    free(feed);
}

static Bytes run_unchecked(Feed *feed, Bytes source, const Settings *settings) {
    Settings known;
    options_keep_known(feed->subject.target, settings, &known);
    const Outcome *outcome =
        runner_run(observer_runner(feed->observer),
                   &(ToolRequest){.input = source, .settings = &known}, RUN_QUICK);
    return outcome->verdict == VERDICT_ACCEPTED ? outcome->output : (Bytes){0};
}

// Empty if the run would pass on the producer's own fault, or input that no front end writes.
static Bytes run(Feed *feed, Bytes source, const Settings *settings) {
    if (feed->producer->is_unchecked)
        return run_unchecked(feed, source, settings);
    const RunResult *result = observer_run_with(feed->observer, source, settings, RUN_QUICK);
    const Observation *seen = &result->observation;
    bool is_sound = seen->tool->verdict == VERDICT_ACCEPTED &&
                    seen->input_validity == VALIDITY_VALID && !result->faults.count &&
                    !oracles_doubt(seen) && (!feed->producer->suits || feed->producer->suits(seen));
    return is_sound ? seen->tool->output : (Bytes){0};
}

static Bytes run_own_source(Feed *feed, Bytes source) {
    Settings settings;
    settings_extract(feed->subject.target->language, source, &settings, NULL);
    if (feed->producer->flags)
        TEXT_COPY(settings.flags, feed->producer->flags);
    return run(feed, source, &settings);
}

static bool takes_seed(void *feed, Bytes seed) {
    return run_own_source(feed, seed).size > 0;
}

static void start(Feed *feed) {
    const Producer *producer = feed->producer;
    Error error;
    feed->is_started = true;
    feed->observer = observer_open(&feed->subject, false, &error);
    if (feed->observer && producer->seed_folders[0] &&
        !(feed->sources = sources_open(&feed->subject, producer, takes_seed, feed, &error))) {
        observer_close(feed->observer);
        feed->observer = NULL;
    }
    char name[SUBJECT_NAME_MAX];
    if (!feed->observer)
        log_verbose("%s makes no inputs: %s", subject_name(&feed->subject, name), error.text);
}

static Bytes run_parent(Feed *feed, const MutationRequest *request, Random *random) {
    Settings settings = {0};
    TEXT_COPY(settings.environment, request->environment);
    options_vary(&feed->subject, request->input, random, &settings);
    TEXT_COPY(settings.environment, request->environment);
    return run(feed, request->input, &settings);
}

bool feed_produce(Feed *feed, const MutationRequest *request, Random *random, Buffer *output) {
    if (!feed->is_started)
        start(feed);
    if (!feed->observer)
        return false;
    Bytes made;
    if (feed->sources) {
        sources_draw(feed->sources, random, &feed->source);
        made = run_own_source(feed, buffer_bytes(&feed->source));
    } else {
        made = run_parent(feed, request, random);
    }
    buffer_assign(output, made);
    return made.size > 0;
}

void feed_reward(Feed *feed, bool is_valid) {
    if (!feed->sources)
        return;
    sources_reward(feed->sources);
    if (is_valid || feed->producer->is_unchecked)
        sources_keep(feed->sources, buffer_bytes(&feed->source));
}
