#include "harness/exec/worker/serve.h"

#include "base/clock.h"
#include "harness/exec/worker/probes.h"
#include "harness/exec/worker/traps.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Each run that was abandoned leaks what it had allocated.
    ABANDONED_RUNS_MAX = 64,
    // A tool may damage its own globals without a crash, and then refuse every input.
    REQUESTS_MAX = 2048,
    LEAK_CHECK_INTERVAL = 16,
    LEAK_MAX = 96 << 20,
    CACHES_MAX = 512 << 20, // of a tool that keeps its process
};

void serve_await_request(Channel *channel) {
    for (uint32_t answered = channel->answered; channel->requested == answered;)
        channel_wait(&channel->requested, answered, NULL);
}

static void run_once(const Target *target, Channel *channel, Bytes bytes,
                     const Settings *settings) {
    channel->reply.output = channel->output;
    channel->reply.output_capacity = INPUT_SIZE_MAX;
    // A copy on the heap lets ASan see a read past the input's end.
    uint8_t *input = malloc(bytes.size + 1);
    if (!input)
        _exit(2);
    memcpy(input, bytes.data, bytes.size + 1);
    ToolRequest request = {.input = {input, bytes.size},
                           .extra = {channel->extra, channel->extra_size},
                           .is_validated = channel->is_validated,
                           .settings = settings,
                           .is_full = channel->fresh_process};
    probes_begin_run();
    double start = clock_now();
    traps_run(target, &request);
    channel->tool_seconds += clock_now() - start;
    probes_end_run();
    free(input);
}

static void run_batch(const Target *target, Channel *channel) {
    for (size_t i = 0; i < channel->batch_count; i++) {
        BatchEntry *entry = &channel->batch[i];
        uint32_t fresh_count = probes_fresh_count();
        channel_clear_reply(channel);
        run_once(target, channel, (Bytes){entry->input, entry->input_size}, &entry->settings);
        if (channel->end.ending != ENDING_RETURNED)
            return;
        entry->reply = channel->reply;
        entry->has_reply = probes_fresh_count() == fresh_count && !channel->reply.output_size;
    }
}

void serve(const Target *target, Channel *channel) {
    traps_start_child();
    size_t growth_max = target->keeps_process ? CACHES_MAX : LEAK_MAX;
    unsigned abandoned = 0;
    for (unsigned runs = 1;; runs++) {
        bool fresh_process = channel->fresh_process;
        if (fresh_process && runs > 1)
            _exit(0);
        channel->started = channel->requested;
        lseek(STDERR_FILENO, 0, SEEK_SET);
        if (channel->is_batch)
            run_batch(target, channel);
        else
            run_once(target, channel, (Bytes){channel->input, channel->input_size},
                     &channel->settings);
        abandoned += channel->end.ending != ENDING_RETURNED;
        channel_post(&channel->answered, channel->started);
        if (fresh_process || abandoned == ABANDONED_RUNS_MAX || runs == REQUESTS_MAX ||
            (runs % LEAK_CHECK_INTERVAL == 0 && traps_memory_growth() > growth_max))
            _exit(0);
        serve_await_request(channel);
    }
}
