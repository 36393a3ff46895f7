// What an adapter sees inside the worker. C++ shims may include this in an extern "C" block: the
// worker exports the tool_ functions.
#pragma once

#include "base/error.h"
#include "harness/input/settings.h"
#include "oracles/outcome.h"

typedef struct {
    void *handle;      // of the library under test, opened with RTLD_GLOBAL
    void *shim_handle; // NULL if the target has no shim
    const char *path;
    const char *version;
} ToolLibrary;

typedef struct {
    Bytes input; // word-aligned and followed by a NUL
    Bytes extra; // likewise; a second input for services
    const Settings *settings;
    bool is_validated; // this very build's validator has accepted the input under these settings
    bool is_full; // set by the worker: the run may be quoted in a report, and need not be quick
} ToolRequest;

// The stage in which an adapter has its build's own validator check the input.
#define STAGE_GATE "validating the input"

enum { TOOL_MESSAGE_MAX = 2048 };

// It lives in shared memory, so whatever is set before a crash survives the crash. A run starts
// as accepted, of unknown validity, with no message and no output.
typedef struct {
    Verdict verdict;
    Validity input_validity;
    unsigned traits;
    uint32_t position;
    char stage[64];
    char doubt[128];
    char message[TOOL_MESSAGE_MAX];
    size_t output_size;
    size_t output_capacity;
    uint8_t *output;
} ToolReply;

void tool_conclude(ToolReply *reply, Verdict verdict, const char *message);
// Names the step that starts now, for reports.
void tool_announce(ToolReply *reply, const char *stage);
// Says why the input, though valid, is none that a producer should write.
void tool_doubt(ToolReply *reply, const char *doubt);
// Output that does not fit makes the run unsupported.
void tool_output(ToolReply *reply, const void *data, size_t size);

// Looks in the shim, then the library and what it links. NULL if absent.
void *tool_symbol(const ToolLibrary *library, const char *name);
// Stores a symbol in the function pointer at `slot`, or fails with its name.
bool tool_bind(const ToolLibrary *library, const char *name, void *slot, Error *error);
