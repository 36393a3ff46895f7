#include "harness/exec/shim_entry.h"

static void (*entry)(const ToolRequest *request, ToolReply *reply);

bool shim_fits_llvm(const ToolLibrary *library, Error *error) {
    enum { SHIM_VERSION = 22 };
    void (*get_version)(unsigned *major, unsigned *minor, unsigned *patch) = NULL;
    unsigned major = 0;
    if (tool_bind(library, "LLVMGetVersion", &get_version, error))
        get_version(&major, NULL, NULL);
    return major == SHIM_VERSION ||
           fail(error, "%s: this target needs a library of LLVM %d", library->path, SHIM_VERSION);
}

void shim_entry_run(const ToolRequest *request, ToolReply *reply) {
    entry(request, reply);
}

bool shim_entry_open_mutator(const ToolLibrary *library, Error *error) {
    return tool_bind(library, "mutator_service_run", &entry, error);
}
