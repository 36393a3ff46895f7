#include "harness/exec/tool.h"

#include <dlfcn.h>
#include <string.h>

// A message may quote a very long name before it gives its reason, so a cut spares the end.
void tool_conclude(ToolReply *reply, Verdict verdict, const char *message) {
    enum { END_SIZE = 256, START_SIZE = TOOL_MESSAGE_MAX - END_SIZE - sizeof "..." };
    size_t length = message ? strlen(message) : 0;
    reply->verdict = verdict;
    if (length < sizeof reply->message)
        TEXT_COPY(reply->message, message ? message : "");
    else
        TEXT_FORMAT(reply->message, "%.*s...%s", START_SIZE, message, message + length - END_SIZE);
}

void tool_announce(ToolReply *reply, const char *stage) {
    TEXT_COPY(reply->stage, stage);
}

void tool_doubt(ToolReply *reply, const char *doubt) {
    TEXT_COPY(reply->doubt, doubt);
}

void tool_output(ToolReply *reply, const void *data, size_t size) {
    if (size > reply->output_capacity) {
        tool_conclude(reply, VERDICT_UNSUPPORTED, "the output is over spvhound's size limit");
        return;
    }
    if (size)
        memcpy(reply->output, data, size);
    reply->output_size = size;
}

void *tool_symbol(const ToolLibrary *library, const char *name) {
    void *symbol = library->shim_handle ? dlsym(library->shim_handle, name) : NULL;
    return symbol ? symbol : dlsym(library->handle, name);
}

bool tool_bind(const ToolLibrary *library, const char *name, void *slot, Error *error) {
    void *symbol = tool_symbol(library, name);
    memcpy(slot, &symbol, sizeof symbol);
    return symbol || fail(error, "%s: has no function %s", library->path, name);
}
