#include "harness/exec/shim_entry.h"
#include "harness/targets/llc/llc.h"

static LlcCompile *compile;

bool llc_open(const ToolLibrary *library, Error *error) {
    void (*start)(void) = NULL;
    if (!shim_fits_llvm(library, error) || !tool_bind(library, "llc_start", &start, error) ||
        !tool_bind(library, "llc_compile", &compile, error))
        return false;
    start();
    return true;
}

void llc_run(const ToolRequest *request, ToolReply *reply) {
    TextList arguments = {0};
    LlcOptions options = llc_read_options(request->settings, &arguments);
    compile(request->input, &options, reply);
    text_list_free(&arguments);
}
