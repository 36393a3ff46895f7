#include "tests/engine/driver.h"

static void tick(void *context, bool is_done) {
    (void)context, (void)is_done;
}

static void keep(void *context, Bytes input) {
    (void)context, (void)input;
}

static bool ignore_fault(void *context, Bytes input, const RunResult *result, const char *origin) {
    (void)context, (void)input, (void)result, (void)origin;
    return false;
}

EngineHost idle_host(void) {
    return (EngineHost){NULL, tick, keep, ignore_fault};
}

void drive_once(Engine *engine, uint64_t step) {
    FuzzHooks hooks = engine_hooks(engine);
    Bytes input = hooks.mutate(hooks.context, (Bytes){(uint8_t *)&step, sizeof step}, (Bytes){0});
    if (input.size)
        hooks.run(hooks.context, input);
}
