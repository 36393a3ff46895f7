#include "harness/exec/worker/threads.h"

#include "base/memory.h"
#include "harness/exec/worker/traps.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { HANDLER_STACK_SIZE = 256 << 10 };

typedef struct {
    void *(*function)(void *);
    void *argument;
    char handler_stack[HANDLER_STACK_SIZE];
} Thread;

static atomic_bool has_started_thread;
static _Thread_local uintptr_t stack_top;

// A handler needs a stack of its own once the thread's has overflowed.
static void enter_thread(Thread *thread) {
    sigaltstack(&(stack_t){.ss_sp = thread->handler_stack, .ss_size = HANDLER_STACK_SIZE}, NULL);
    stack_top = (uintptr_t)__builtin_frame_address(0);
}

static void leave_thread(void *thread) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(thread);
}

static void *run_thread(void *context) {
    Thread *thread = context;
    void *result;
    enter_thread(thread);
    pthread_cleanup_push(leave_thread, thread);
    result = thread->function(thread->argument);
    pthread_cleanup_pop(true);
    return result;
}

void threads_start_child(void) {
    static Thread first;
    has_started_thread = false;
    enter_thread(&first);
}

bool threads_exist(void) {
    return has_started_thread;
}

size_t threads_stack_depth(uintptr_t stack_pointer) {
    return stack_top > stack_pointer ? stack_top - stack_pointer : 0;
}

// These two stand before the C library's functions for every library in the process.
int on_thread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*function)(void *),
                     void *argument) __asm__("pthread_create");
int on_thread_mask(int how, const sigset_t *signals, sigset_t *old) __asm__("pthread_sigmask");

int on_thread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*function)(void *),
                     void *argument) {
    __typeof__(on_thread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    Thread *thread = memory_zeroed(1, sizeof *thread);
    thread->function = function;
    thread->argument = argument;
    has_started_thread = true;
    int failure = create(id, attributes, run_thread, thread);
    if (failure)
        free(thread);
    return failure;
}

// Libraries block every signal in their threads. A breakpoint or a fault would then kill the
// process without a stack, and a hang would be sampled in the thread that only waits.
int on_thread_mask(int how, const sigset_t *signals, sigset_t *old) {
    sigset_t allowed;
    if (signals && how != SIG_UNBLOCK) {
        allowed = *signals;
        traps_remove_signals(&allowed);
        signals = &allowed;
    }
    __typeof__(on_thread_mask) *mask = dlsym(RTLD_NEXT, "pthread_sigmask");
    return mask(how, signals, old);
}
