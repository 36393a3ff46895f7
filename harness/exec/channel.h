// The memory through which a runner talks to its worker.
//
// The worker's first process loads the tool and then only forks: each child serves requests until
// it dies. The runner raises `requested`. The child, or its parent once the child is dead, sets
// `answered` to match.
#pragma once

#include "harness/exec/runner.h"

#include <linux/futex.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    CHANNEL_DESCRIPTOR = 3,
    COVERAGE_DESCRIPTOR = 4,
    CHANNEL_FRAMES_MAX = 128,
    CHANNEL_MODULES_MAX = 96,
    BATCH_INPUT_SIZE_MAX = 4 << 10,
    WORKER_LOG_SIZE = 256 << 10,
    WORKER_STACK_SIZE = 8 << 20,
};

typedef enum {
    ENDING_RETURNED,
    ENDING_EXIT,
    ENDING_ASSERTION,
    ENDING_SIGNAL,
    ENDING_STACK_OVERFLOW,
    ENDING_TIMEOUT,
    ENDING_MEMORY,
    ENDING_UNKNOWN, // the child is running, or died without a word
} Ending;

typedef struct {
    Ending ending;
    int code; // the signal, or the exit status
    uint64_t fault_address;
    int error_number; // errno when the signal came
    char assertion_text[1024];
    char assertion_function[2048];
    char assertion_place[256];
    size_t frame_count;
    uint64_t frames[CHANNEL_FRAMES_MAX]; // addresses within instructions, innermost first
} RunEnd;

typedef struct {
    uint64_t base;
    uint64_t start;
    uint64_t end;
    char path[PATH_MAX];
} LoadedModule;

// An input that is run ahead of its turn: see runner_run_batch().
typedef struct {
    Settings settings;
    size_t input_size;
    uint8_t input[BATCH_INPUT_SIZE_MAX + 1];
    bool has_reply;
    ToolReply reply;
} BatchEntry;

typedef struct {
    _Atomic uint32_t requested;
    _Atomic uint32_t started;
    _Atomic uint32_t answered;
    _Atomic uint32_t ticks; // rises while a run uses CPU time

    bool fresh_process;
    unsigned cpu_limit_ms;
    size_t memory_limit;
    size_t input_size;
    size_t extra_size;
    bool is_validated;
    Settings settings;

    bool is_batch; // run the batch, and not the input
    size_t batch_count;
    BatchEntry batch[BATCH_MAX];

    ToolReply reply;
    RunEnd end;
    double tool_seconds;

    // Written once, as the answer to the first request.
    bool loaded;
    Error load_error;
    size_t module_count;
    LoadedModule modules[CHANNEL_MODULES_MAX];

    _Alignas(8) uint8_t input[INPUT_SIZE_MAX + 8];
    _Alignas(8) uint8_t extra[INPUT_SIZE_MAX + 8];
    _Alignas(8) uint8_t output[INPUT_SIZE_MAX + 8];
} Channel;

static inline void channel_clear_reply(Channel *channel) {
    ToolReply *reply = &channel->reply;
    reply->verdict = VERDICT_ACCEPTED;
    reply->input_validity = VALIDITY_UNKNOWN;
    reply->traits = 0;
    reply->position = 0;
    reply->output_size = 0;
    reply->stage[0] = reply->doubt[0] = reply->message[0] = 0;
    channel->end.ending = ENDING_UNKNOWN;
    channel->end.frame_count = 0;
    channel->end.fault_address = 0;
}

static inline void channel_post(_Atomic uint32_t *counter, uint32_t value) {
    *counter = value;
    syscall(SYS_futex, counter, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
}

// Sleeps while the counter has this value. It may wake early.
static inline void channel_wait(_Atomic uint32_t *counter, uint32_t value,
                                const struct timespec *timeout) {
    syscall(SYS_futex, counter, FUTEX_WAIT, value, timeout, NULL, 0);
}
