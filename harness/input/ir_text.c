#include "harness/input/ir_text.h"

#include "harness/exec/runner.h"
#include "harness/targets/shim_parts/mutator_service.h"

bool ir_text_from_binary(const Subject *subject, Buffer *bytes, Error *error) {
    Runner *runner =
        runner_open(&(Subject){.target = subject->target->mutator_service, .build = subject->build},
                    false, error);
    if (!runner)
        return false;
    ServiceOrder order = {.verb = SERVICE_PRINT};
    ToolRequest request = {.input = buffer_bytes(bytes),
                           .extra = {(const uint8_t *)&order, sizeof order}};
    const Outcome *printed = runner_run(runner, &request, RUN_FULL);
    bool is_printed = printed->verdict == VERDICT_ACCEPTED;
    if (is_printed)
        buffer_assign(bytes, printed->output);
    runner_close(runner);
    return is_printed || fail(error, "this build cannot print it as text");
}
