#include "harness/exec/runner.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/shared_memory.h"
#include "harness/coverage/symbolizer.h"
#include "harness/exec/ending.h"
#include "harness/exec/launch.h"
#include "harness/exec/slowdown.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    QUICK_LIMIT_MS = 100,
    QUICK_MEMORY_LIMIT = 256 << 20,
    INPUT_BYTES_PER_MS = 512,   // large inputs get more time,
    MEMORY_PER_INPUT_BYTE = 64, // and more memory
    LOG_TAIL_SIZE = 16 << 10,
    LOAD_LIMIT_MS = 10000,
    // A tool that sleeps uses no CPU time. The clock catches it, with room for a loaded machine.
    CLOCK_FACTOR = 6,
    CLOCK_MARGIN_MS = 2000,
};

struct Runner {
    Subject subject;
    Library *library;
    unsigned slowdown;
    Coverage *coverage;
    SharedMemory channel_memory;
    SharedMemory log_memory;
    Channel *channel;
    pid_t worker; // 0 if none runs
    Symbolizer *symbolizer;
    size_t batch_count;

    Outcome outcome;
    char message[TOOL_MESSAGE_MAX];
    Frame frames[CHANNEL_FRAMES_MAX];
    Buffer log;
};

typedef enum { WAIT_ANSWERED, WAIT_WORKER_LOST, WAIT_EXPIRED } WaitResult;

static void stop_worker(Runner *runner) {
    if (runner->worker > 0) {
        kill(runner->worker, SIGKILL);
        process_wait(runner->worker);
    }
    runner->worker = 0;
}

static WaitResult await_answer(Runner *runner, uint32_t request, unsigned cpu_limit_ms) {
    enum { SLICE_MS = 50 };
    // Slices are counted, not timed, so that being suspended does not expire a run.
    unsigned idle_slices = 0, most = (cpu_limit_ms * CLOCK_FACTOR + CLOCK_MARGIN_MS) / SLICE_MS;
    Channel *channel = runner->channel;
    for (uint32_t answered, ticks = channel->ticks; (answered = channel->answered) != request;) {
        // A run that gets any CPU time will meet its own limit, however loaded the machine is.
        idle_slices = channel->ticks == ticks ? idle_slices + 1 : 0;
        ticks = channel->ticks;
        if (idle_slices > most)
            return WAIT_EXPIRED;
        channel_wait(&channel->answered, answered, &(struct timespec){0, SLICE_MS * 1000000L});
        if (channel->answered != request && waitpid(runner->worker, NULL, WNOHANG) != 0) {
            runner->worker = 0;
            return channel->answered == request ? WAIT_ANSWERED : WAIT_WORKER_LOST;
        }
    }
    return WAIT_ANSWERED;
}

// The worker's output goes to memory of a fixed size, and its file position is the length.
static const char *read_log(Runner *runner) {
    off_t position = lseek(runner->log_memory.descriptor, 0, SEEK_CUR);
    size_t end = position > 0 && position <= WORKER_LOG_SIZE ? (size_t)position : 0;
    size_t start = end > LOG_TAIL_SIZE ? end - LOG_TAIL_SIZE : 0;
    buffer_assign(&runner->log, (Bytes){(uint8_t *)runner->log_memory.data + start, end - start});
    for (size_t i = 0; i < runner->log.size; i++)
        if (!runner->log.data[i])
            runner->log.data[i] = ' ';
    return buffer_text(&runner->log);
}

static bool start_worker(Runner *runner, Error *error) {
    Channel *channel = runner->channel;
    channel->loaded = false;
    channel->module_count = 0;
    uint32_t request = ++channel->requested;
    WorkerDescriptors descriptors = {runner->channel_memory.descriptor,
                                     runner->log_memory.descriptor,
                                     runner->coverage ? coverage_descriptor(runner->coverage) : -1};
    runner->worker = launch_worker(&runner->subject, runner->library, descriptors);
    if (runner->worker < 0)
        return fail_system(error, "start a worker", runner->subject.build.library);
    WaitResult result = await_answer(runner, request, LOAD_LIMIT_MS);
    if (result != WAIT_ANSWERED || !channel->loaded) {
        stop_worker(runner);
        if (result == WAIT_ANSWERED)
            return fail(error, "%s", channel->load_error.text);
        return fail(error, "%s: the worker did not survive loading it: %s",
                    runner->subject.build.library, read_log(runner));
    }
    symbolizer_destroy(runner->symbolizer);
    runner->symbolizer = symbolizer_create(channel, runner->subject.build.library);
    return true;
}

static bool prepare(Runner *runner, bool with_coverage, Error *error) {
    const Subject *subject = &runner->subject;
    if (!(runner->library = library_open(subject->build.library, error)))
        return false;
    runner->slowdown = slowdown_of(&subject->build);
    if (with_coverage &&
        !(runner->coverage = coverage_create(runner->library, subject->target, error)))
        return fail(error, "%s: %s", subject->build.library, error->text);
    if (!shared_memory_create(&runner->channel_memory, sizeof(Channel), error) ||
        !shared_memory_create(&runner->log_memory, WORKER_LOG_SIZE, error))
        return false;
    runner->channel = runner->channel_memory.data;
    if (!start_worker(runner, error))
        return false;
    if (with_coverage)
        coverage_disarm_standard_counters(runner->coverage);
    return true;
}

Runner *runner_open(const Subject *subject, bool with_coverage, Error *error) {
    Runner *runner = memory_zeroed(1, sizeof *runner);
    runner->subject = *subject;
    if (prepare(runner, with_coverage, error))
        return runner;
    runner_close(runner);
    return NULL;
}

void runner_close(Runner *runner) {
    if (!runner)
        return;
    stop_worker(runner);
    symbolizer_destroy(runner->symbolizer);
    coverage_destroy(runner->coverage);
    library_close(runner->library);
    shared_memory_destroy(&runner->channel_memory);
    shared_memory_destroy(&runner->log_memory);
    buffer_free(&runner->log);
    free(runner);
}

static size_t copy_terminated(uint8_t *destination, Bytes bytes) {
    if (bytes.size)
        memmove(destination, bytes.data, bytes.size);
    destination[bytes.size] = 0;
    return bytes.size;
}

static void set_limits(const Runner *runner, size_t input_size, RunMode mode) {
    unsigned quick = runner->subject.target->quick_limit_ms;
    unsigned limit = mode == RUN_FULL ? FULL_LIMIT_SECONDS * 1000 : quick ? quick : QUICK_LIMIT_MS;
    limit += (unsigned)(input_size / INPUT_BYTES_PER_MS);
    Channel *channel = runner->channel;
    channel->cpu_limit_ms = limit * runner->slowdown;
    bool keeps_process = runner->subject.target->keeps_process;
    channel->fresh_process = mode == RUN_FULL && !keeps_process;
    // In whole megabytes, since each change costs the worker a system call.
    channel->memory_limit =
        (mode == RUN_FULL || keeps_process ? FULL_MEMORY_LIMIT : QUICK_MEMORY_LIMIT) +
        (input_size >> 20 << 20) * MEMORY_PER_INPUT_BYTE;
}

static void copy_settings(Settings *destination, const Settings *settings) {
    TEXT_COPY(destination->environment, settings ? settings->environment : "");
    TEXT_COPY(destination->flags, settings ? settings->flags : "");
}

static WaitResult exchange(Runner *runner) {
    Channel *channel = runner->channel;
    channel_clear_reply(channel);
    uint32_t number = channel->requested + 1;
    channel_post(&channel->requested, number);
    WaitResult result = await_answer(runner, number, channel->cpu_limit_ms);
    if (result == WAIT_EXPIRED) {
        log_verbose("%s: its worker did not answer, and was stopped",
                    runner->subject.build.library);
        stop_worker(runner);
    }
    return result;
}

static void write_request(Runner *runner, const ToolRequest *request, RunMode mode) {
    Channel *channel = runner->channel;
    channel->is_batch = false;
    channel->input_size = copy_terminated(channel->input, request->input);
    channel->extra_size = copy_terminated(channel->extra, request->extra);
    channel->is_validated = request->is_validated;
    copy_settings(&channel->settings, request->settings);
    set_limits(runner, request->input.size, mode);
}

void runner_run_batch(Runner *runner, const ToolRequest *requests, size_t count) {
    Channel *channel = runner->channel;
    runner->batch_count = 0;
    if (runner->worker <= 0)
        return;
    for (size_t i = 0; i < count && i < BATCH_MAX; i++) {
        if (requests[i].input.size > BATCH_INPUT_SIZE_MAX || requests[i].extra.size)
            continue;
        BatchEntry *entry = &channel->batch[runner->batch_count++];
        entry->input_size = copy_terminated(entry->input, requests[i].input);
        copy_settings(&entry->settings, requests[i].settings);
        entry->has_reply = false;
    }
    if (runner->batch_count == 0)
        return;
    write_request(runner, &(ToolRequest){0}, RUN_QUICK);
    channel->is_batch = true;
    channel->batch_count = runner->batch_count;
    if (runner->coverage)
        coverage_begin_run(runner->coverage);
    exchange(runner);
    if (runner->coverage)
        coverage_rearm_fresh(runner->coverage);
}

// Each reply is used once, so that a later run of the same input is a real one.
static const ToolReply *take_batched_reply(Runner *runner, const ToolRequest *request) {
    const Settings *settings = request->settings;
    for (size_t i = 0; settings && !request->extra.size && i < runner->batch_count; i++) {
        BatchEntry *entry = &runner->channel->batch[i];
        if (entry->has_reply &&
            bytes_equal(request->input, (Bytes){entry->input, entry->input_size}) &&
            text_equal(settings->environment, entry->settings.environment) &&
            text_equal(settings->flags, entry->settings.flags)) {
            entry->has_reply = false;
            return &entry->reply;
        }
    }
    return NULL;
}

static void read_reply(Runner *runner, const ToolReply *reply) {
    Channel *channel = runner->channel;
    Outcome *outcome = &runner->outcome;
    TEXT_COPY(runner->message, reply->message);
    outcome->verdict = reply->verdict;
    outcome->input_validity = reply->input_validity;
    outcome->stage = reply->stage;
    outcome->doubt = reply->doubt;
    outcome->traits = reply->traits;
    outcome->position = reply->position;
    outcome->output.size = reply->output_size <= INPUT_SIZE_MAX ? reply->output_size : 0;
    outcome->output.data = channel->output;
    channel->output[outcome->output.size] = 0;
}

static void read_ending(Runner *runner, RunMode mode) {
    Outcome *outcome = &runner->outcome;
    const RunEnd *end = &runner->channel->end;
    if (end->ending != ENDING_RETURNED || mode == RUN_FULL)
        outcome->log = read_log(runner);
    if (end->ending != ENDING_RETURNED)
        ending_interpret(end, outcome, runner->message);
    if (verdict_is_crash(outcome->verdict) && end->frame_count <= CHANNEL_FRAMES_MAX)
        outcome->frame_count =
            symbolizer_describe(runner->symbolizer, end->frames, end->frame_count, runner->frames);
}

static const Outcome *not_run(Runner *runner, const char *reason) {
    runner->outcome.verdict = VERDICT_UNSUPPORTED;
    runner->outcome.did_not_run = true;
    TEXT_COPY(runner->message, reason);
    return &runner->outcome;
}

const Outcome *runner_run(Runner *runner, const ToolRequest *request, RunMode mode) {
    runner->outcome = OUTCOME_ACCEPTED;
    runner->outcome.message = runner->message;
    runner->outcome.frames = runner->frames;
    if (runner->coverage)
        coverage_begin_run(runner->coverage);
    if (request->input.size > INPUT_SIZE_MAX || request->extra.size > INPUT_SIZE_MAX)
        return not_run(runner, "the input is over spvhound's size limit");
    const ToolReply *batched = mode == RUN_QUICK ? take_batched_reply(runner, request) : NULL;
    if (batched) {
        read_reply(runner, batched);
        return &runner->outcome;
    }
    // A worker that someone killed says nothing about the input, so it gets a second try.
    for (int tries = 0; tries < 2; tries++) {
        Error error;
        if (runner->worker <= 0 && !start_worker(runner, &error))
            return not_run(runner, error.text);
        write_request(runner, request, mode);
        if (exchange(runner) != WAIT_WORKER_LOST) {
            read_reply(runner, &runner->channel->reply);
            read_ending(runner, mode);
            return &runner->outcome;
        }
        log_verbose("%s: its worker was killed", runner->subject.build.library);
    }
    return not_run(runner, "the worker was killed");
}

Coverage *runner_coverage(Runner *runner) {
    return runner->coverage;
}

double runner_tool_seconds(const Runner *runner) {
    return runner->channel->tool_seconds;
}
