#include "harness/exec/services.h"

#include "base/memory.h"

#include <unistd.h>

typedef struct {
    const Target *target;
    pid_t owner; // a forked process must not share its parent's worker
    Runner *runner;
} Service;

static Runner *find_runner(const Target *target, Error *error) {
    static Service *services;
    static size_t count, capacity;
    for (size_t i = 0; i < count; i++)
        if (services[i].owner == getpid() && services[i].target == target)
            return services[i].runner;
    Subject subject;
    if (!catalog_newest(target, &subject, error))
        return NULL;
    Service service = {subject.target, getpid(), runner_open(&subject, false, error)};
    if (service.runner)
        ARRAY_PUSH(services, count, capacity, service);
    return service.runner;
}

const Outcome *service_run(const Target *target, Bytes input, const Settings *settings,
                           Error *error) {
    Runner *runner = find_runner(target, error);
    if (!runner)
        return NULL;
    ToolRequest request = {.input = input, .settings = settings};
    const Outcome *outcome = runner_run(runner, &request, RUN_QUICK);
    return verdict_is_crash(outcome->verdict) ? runner_run(runner, &request, RUN_FULL) : outcome;
}
