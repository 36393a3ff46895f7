#include "harness/targets/shim_parts/llvm_fatal.h"

#include <stdlib.h>

// llvm::install_fatal_error_handler. The C API's handler is not told the kind of error.
typedef void FatalErrorHandler(void *user_data, const char *reason, bool is_internal);
void install_fatal_error_handler(FatalErrorHandler *handler, void *user_data) __asm__(
    "_ZN4llvm27install_fatal_error_handlerEPFvPvPKcbES0_");

static ToolReply *watched;
static bool watched_is_gated;

void llvm_fatal_end_run(const char *reason, bool is_internal) {
    if (watched_is_gated && watched->input_validity != VALIDITY_VALID) {
        watched->input_validity = VALIDITY_INVALID;
        tool_conclude(watched, VERDICT_GATED, reason);
    } else {
        tool_conclude(watched, is_internal ? VERDICT_INTERNAL_ERROR : VERDICT_UNSUPPORTED, reason);
    }
    exit(1); // unlike abort(), it leaves the worker alive for the next run
}

static void on_fatal_error(void *user_data, const char *reason, bool is_internal) {
    (void)user_data;
    llvm_fatal_end_run(reason, is_internal);
}

void llvm_fatal_watch(ToolReply *reply, bool is_gated) {
    if (!watched)
        install_fatal_error_handler(on_fatal_error, NULL);
    watched = reply;
    watched_is_gated = is_gated;
}
