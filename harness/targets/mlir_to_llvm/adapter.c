#include "base/memory.h"
#include "harness/exec/shim_entry.h"
#include "harness/targets/mlir_to_llvm/mlir_to_llvm.h"
#include "harness/targets/shared/llvm_options.h"

#include <string.h>

static MlirProcessText *process;

bool mlir_to_llvm_open(const ToolLibrary *library, Error *error) {
    void (*start)(void) = NULL;
    if (!shim_fits_llvm(library, error) || !tool_bind(library, "mlir_tools_start", &start, error) ||
        !tool_bind(library, "mlir_process_text", &process, error))
        return false;
    start();
    return true;
}

void mlir_to_llvm_run(const ToolRequest *request, ToolReply *reply) {
    FlagList flags;
    flags_read(&MLIR_OPTIONS, request->settings, &flags);
    MlirPassFlag passes[COUNT_OF(flags.items)];
    MlirJob job = {.passes = passes,
                   .allows_unregistered = llvm_flag_is_on(flags_find(&flags, ALLOW_UNREGISTERED))};
    bool is_one_command = true;
    for (const Flag *flag = flags.items; flag < flags.items + flags.count; flag++) {
        MlirAction action = (MlirAction)flag->option->code;
        if (!action)
            continue;
        is_one_command &= !job.action || (job.action == action && action == MLIR_RUN_PASSES);
        job.action = action;
        if (action == MLIR_RUN_PASSES && flag->option->role != OPTION_IS_OWN)
            passes[job.pass_count++] =
                (MlirPassFlag){flag->option->name + strlen("--"), flag->value ? flag->value : ""};
    }
    if (is_one_command && (job.pass_count <= 1 || !flags_find(&flags, PASS_PIPELINE)))
        process(request, &job, reply);
    else
        tool_conclude(reply, VERDICT_UNSUPPORTED,
                      "a run is one translation, one " PASS_PIPELINE " or a list of passes");
}
