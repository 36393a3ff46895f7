#include "harness/shim_entry.h"

static void (*entry)(const ToolRequest *request, ToolReply *reply);

bool shim_entry_open(const ToolLibrary *library, const char *name, Error *error) {
    return tool_bind(library, name, &entry, error);
}

void shim_entry_run(const ToolRequest *request, ToolReply *reply) {
    entry(request, reply);
}
