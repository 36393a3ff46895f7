#include "harness/exec/worker/traps.h"

#include "base/files.h"
#include "base/memory.h"
#include "harness/exec/worker/probes.h"
#include "harness/exec/worker/threads.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <ucontext.h>

enum {
    TICK_MS = 10,
    SAMPLE_FRAMES_MAX = 512,
    NULL_PAGE_SIZE = 4096,
    STACK_SLACK = 256 << 10,
};

typedef struct {
    void *frames[SAMPLE_FRAMES_MAX];
    size_t count;
} Sample;

static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};

static Channel *channel;
static sigjmp_buf escape;
static volatile sig_atomic_t running;
static volatile unsigned ticks;
static size_t loaded_address_space; // 0 under ASan, which reserves terabytes
static size_t applied_memory_limit;
static size_t first_resident_size;
static Sample hang;

static size_t resident_size(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss << 10;
}

size_t traps_memory_growth(void) {
    size_t now = resident_size();
    return now > first_resident_size ? now - first_resident_size : 0;
}

// Leaves out the handler's own frames when `context` says where the signal struck.
static void take_sample(Sample *sample, int depth, const ucontext_t *context) {
    size_t count = (size_t)backtrace(sample->frames, depth), first = 0;
    void *struck = context ? (void *)context->uc_mcontext.gregs[REG_RIP] : NULL;
    while (struck && first < count && sample->frames[first] != struck)
        first++;
    sample->count = count - first;
    for (size_t i = 0; i < sample->count; i++) {
        // A return address may already belong to the next line or function.
        bool is_return_address = i > 0 || !struck;
        sample->frames[i] = (char *)sample->frames[first + i] - is_return_address;
    }
}

static void record(Ending ending, int code, const Sample *stack) {
    running = false;
    RunEnd *end = &channel->end;
    end->ending = ending;
    end->code = code;
    size_t count = stack ? stack->count : 0;
    end->frame_count = count < CHANNEL_FRAMES_MAX ? count : CHANNEL_FRAMES_MAX;
    for (size_t i = 0; i < count && i < CHANNEL_FRAMES_MAX; i++)
        end->frames[i] = (uintptr_t)stack->frames[i];
}

static _Noreturn void die(void) {
    probes_end_run();
    _exit(1);
}

static _Noreturn void abandon_run(void) {
    // The thread that fails may not be the one that runs the adapter, or may hold a lock.
    if (threads_exist())
        die();
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    siglongjmp(escape, 1);
}

// These two replace the C library's functions for every library in the process.
_Noreturn void on_tool_exit(int status) __asm__("exit");
_Noreturn void on_assertion(const char *text, const char *file, unsigned line,
                            const char *function) __asm__("__assert_fail");

void on_tool_exit(int status) {
    if (!running)
        _exit(status);
    // An adapter leaves this way from an internal error, on which the stock tool would abort.
    bool is_crash = verdict_is_crash(channel->reply.verdict);
    Sample stack;
    if (is_crash)
        take_sample(&stack, CHANNEL_FRAMES_MAX, NULL);
    record(ENDING_EXIT, status, is_crash ? &stack : NULL);
    abandon_run();
}

void on_assertion(const char *text, const char *file, unsigned line, const char *function) {
    dprintf(STDERR_FILENO, "%s:%u: %s: Assertion `%s' failed.\n", path_name(file), line, function,
            text);
    if (!running)
        _exit(1);
    Sample stack;
    take_sample(&stack, CHANNEL_FRAMES_MAX, NULL);
    record(ENDING_ASSERTION, SIGABRT, &stack);
    TEXT_COPY(channel->end.assertion_text, text);
    TEXT_COPY(channel->end.assertion_function, function ? function : "");
    TEXT_FORMAT(channel->end.assertion_place, "%s:%u", path_name(file), line);
    abandon_run();
}

// The unwinder cannot start at a wild address, so return from the call that jumped there.
static void undo_wild_call(ucontext_t *context, uintptr_t fault_address) {
    greg_t *registers = context->uc_mcontext.gregs;
    if ((uintptr_t)registers[REG_RIP] != fault_address)
        return;
    registers[REG_RIP] = *(greg_t *)registers[REG_RSP] - 1;
    registers[REG_RSP] += (greg_t)sizeof(greg_t);
}

static void on_fault(int signal_number, siginfo_t *details, void *raw_context) {
    ucontext_t *context = raw_context;
    if (signal_number == SIGTRAP && probes_handle_trap(context)) {
        ticks = 0; // new code is progress, and traps are slow
        return;
    }
    if (!running)
        _exit(1);
    channel->end.error_number = errno;
    uintptr_t address = details->si_code > 0 ? (uintptr_t)details->si_addr : 0;
    size_t depth = threads_stack_depth((uintptr_t)context->uc_mcontext.gregs[REG_RSP]);
    bool overflow = signal_number == SIGSEGV && depth > WORKER_STACK_SIZE - STACK_SLACK;
    Ending ending = overflow ? ENDING_STACK_OVERFLOW : ENDING_SIGNAL;
    // Once with the innermost frame alone, in case unwinding a smashed stack faults too.
    Sample stack;
    stack.frames[0] = (void *)context->uc_mcontext.gregs[REG_RIP];
    stack.count = 1;
    record(ending, signal_number, &stack);
    channel->end.fault_address = address;
    if (signal_number == SIGSEGV)
        undo_wild_call(context, address);
    take_sample(&stack, CHANNEL_FRAMES_MAX, context);
    record(ending, signal_number, &stack);
    // Neither has written where it should not, so the process can go on.
    if (overflow ||
        (signal_number == SIGSEGV && details->si_code == SEGV_MAPERR && address < NULL_PAGE_SIZE))
        abandon_run();
    die();
}

// Keeps the outer frames that all samples share, and the first that differs: it is in the function
// whose loop does not end.
static void narrow_hang(const Sample *sample) {
    size_t shared = 0;
    while (shared + 1 < hang.count && shared + 1 < sample->count &&
           hang.frames[hang.count - 1 - shared] == sample->frames[sample->count - 1 - shared])
        shared++;
    if (shared == 0)
        return; // too deep to see the outermost frame
    memmove(hang.frames, hang.frames + hang.count - shared - 1, (shared + 1) * sizeof(void *));
    hang.count = shared + 1;
}

static void on_tick(int signal_number, siginfo_t *details, void *context) {
    (void)signal_number, (void)details;
    channel->ticks += (uint32_t)running;
    if (!running || ++ticks == 1)
        return;
    unsigned limit = channel->cpu_limit_ms / TICK_MS + 1, first_sampled = limit / 3 + 2;
    // A flood of output must not push out a later message.
    if (lseek(STDERR_FILENO, 0, SEEK_CUR) > WORKER_LOG_SIZE / 2)
        lseek(STDERR_FILENO, 0, SEEK_SET);
    bool too_large = traps_memory_growth() > channel->memory_limit;
    if (ticks < first_sampled && !too_large)
        return;
    Sample sample;
    take_sample(&sample, SAMPLE_FRAMES_MAX, context);
    if (ticks == first_sampled || too_large)
        hang = sample;
    else
        narrow_hang(&sample);
    if (ticks >= limit || too_large) {
        record(too_large ? ENDING_MEMORY : ENDING_TIMEOUT, 0, &hang);
        die();
    }
}

static size_t address_space(void) {
    Buffer pages = {0};
    Error ignored;
    file_read("/proc/self/statm", 1 << 20, &pages, &ignored);
    size_t size = strtoull(buffer_text(&pages), NULL, 10) * (size_t)getpagesize();
    buffer_free(&pages);
    return size;
}

void traps_install(Channel *shared) {
    channel = shared;
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER};
    sigaddset(&action.sa_mask, SIGPROF);
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        sigaction(FAULTS[i], &action, NULL);
    action.sa_sigaction = on_tick;
    sigaction(SIGPROF, &action, NULL);
    // The first backtrace loads the unwinder, which a handler must not do.
    take_sample(&hang, 1, NULL);
    loaded_address_space = dlsym(RTLD_DEFAULT, "__asan_init") ? 0 : address_space();
}

void traps_start_child(void) {
    // CPU time, so that a loaded machine does not make hangs.
    struct timeval tick = {0, TICK_MS * 1000};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
    first_resident_size = resident_size();
    threads_start_child();
}

void traps_remove_signals(sigset_t *signals) {
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        sigdelset(signals, FAULTS[i]);
    sigdelset(signals, SIGPROF);
}

static void apply_memory_limit(void) {
    struct rlimit limit;
    if (!loaded_address_space || applied_memory_limit == channel->memory_limit ||
        getrlimit(RLIMIT_AS, &limit) != 0)
        return;
    applied_memory_limit = channel->memory_limit;
    rlim_t wanted = loaded_address_space + applied_memory_limit;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(RLIMIT_AS, &limit);
}

void traps_run(const Target *target, const ToolRequest *request) {
    apply_memory_limit();
    if (sigsetjmp(escape, 0))
        return;
    ticks = 0;
    errno = 0;
    running = true;
    target->run(request, &channel->reply);
    running = false;
    channel->end.ending = ENDING_RETURNED;
}
