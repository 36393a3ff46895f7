// One stock program's share of a run: an MLIR context, and the first error that it reports.
#pragma once

#include "harness/exec/tool.h"
#include "mutators/mlir/bridge.h"

#include <mlir-c/Diagnostics.h>

typedef struct {
    BridgeDialects dialects;
    bool is_gated; // see llvm_fatal_watch
    // Loading the dialects costs several times as much as the rest of a run, so sessions hand a
    // context on unless one of these is set.
    bool needs_new_context;
    bool names_structs; // a context remembers their bodies, which another input may define anew
} SessionNeeds;

typedef struct {
    SessionNeeds needs;
    MlirContext context;
    unsigned context_uses;
    MlirDiagnosticHandlerID handler;
    Buffer first_error;
    ToolReply *reply;
} Session;

bool mlir_text_names_structs(Bytes text);
bool mlir_binary_names_structs(Bytes binary);

void session_open(Session *session, ToolReply *reply, SessionNeeds needs);
void session_close(Session *session);
void session_start_stage(Session *session, const char *stage);
// With the stage's first error as the message. Always returns false.
bool session_conclude(Session *session, Verdict verdict);
