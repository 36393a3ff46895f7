#include "campaign/interrupt.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/shared_memory.h"

#include <signal.h>
#include <stdatomic.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
// timeout(1) and others signal the process and then its group, which is still one request.
static const double SAME_REQUEST_SECONDS = 0.2;

static _Atomic unsigned *count;

static void on_signal(int number) {
    (void)number;
    static double last;
    double now = clock_now();
    if (!*count || now - last > SAME_REQUEST_SECONDS)
        ++*count;
    last = now;
}

bool interrupt_catch(Error *error) {
    static SharedMemory memory;
    if (!shared_memory_create(&memory, sizeof *count, error))
        return false;
    count = memory.data;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction before, action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
        sigaction(SIGNALS[i], NULL, &before);
        if (SIGNALS[i] != SIGHUP || before.sa_handler != SIG_IGN) // nohup
            sigaction(SIGNALS[i], &action, NULL);
    }
    // A closed pipe on standard output must not cost the findings of a night.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

void interrupt_leave_to_parent(void) {
    for (size_t i = 0; count && i < COUNT_OF(SIGNALS); i++)
        signal(SIGNALS[i], SIG_IGN);
}

unsigned interrupt_count(void) {
    return count ? *count : 0;
}
