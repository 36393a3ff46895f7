#include "harness/targets/shim_parts/mlir_session.h"

#include "base/key_map.h"
#include "harness/targets/shim_parts/llvm_fatal.h"
#include "mutators/mlir/text.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

// A context only grows.
enum { CONTEXT_USES_MAX = 500 };

typedef struct {
    MlirContext context;
    unsigned uses;
} SpareContext;

// A session takes its context out of here, so one that a crash leaves half changed is not used
// again.
static SpareContext spares[BRIDGE_ALL + 1];

// In both dialects a name comes before the members.
bool mlir_text_names_structs(Bytes text) {
    static const char opening[] = "struct<";
    const uint8_t *end = text.data + text.size;
    for (const uint8_t *at = text.data;
         at < end && (at = memmem(at, (size_t)(end - at), opening, strlen(opening)));) {
        at += strlen(opening);
        Bytes rest = {at, (size_t)(end - at)};
        if (!bytes_start_with(rest, "(") && !bytes_start_with(rest, "packed ("))
            return true;
    }
    return false;
}

bool mlir_binary_names_structs(Bytes binary) {
    enum { HEADER_WORDS = 5 };
    const uint32_t *words = (const uint32_t *)binary.data;
    KeyMap named = {0};
    bool is_found = false;
    for (size_t at = HEADER_WORDS;
         !is_found && at + 1 < binary.size / sizeof *words && words[at] >> SpvWordCountShift;
         at += words[at] >> SpvWordCountShift) {
        uint32_t opcode = words[at] & SpvOpCodeMask;
        if (opcode == SpvOpName)
            key_map_at(&named, words[at + 1]);
        is_found = opcode == SpvOpTypeStruct && key_map_find(&named, words[at + 1]);
    }
    key_map_free(&named);
    return is_found;
}

static MlirLogicalResult on_diagnostic(MlirDiagnostic diagnostic, void *user_data) {
    Buffer *first_error = user_data;
    if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError && first_error->size == 0)
        mlirDiagnosticPrint(diagnostic, mlir_append, first_error);
    return mlirLogicalResultSuccess();
}

void session_open(Session *session, ToolReply *reply, SessionNeeds needs) {
    SpareContext *spare = &spares[needs.dialects];
    *session = (Session){.needs = needs, .reply = reply};
    if (needs.needs_new_context || mlirContextIsNull(spare->context)) {
        session->context = bridge_create_context(needs.dialects);
    } else {
        session->context = spare->context;
        session->context_uses = spare->uses;
        *spare = (SpareContext){0};
    }
    session->handler = mlirContextAttachDiagnosticHandler(session->context, on_diagnostic,
                                                          &session->first_error, NULL);
    llvm_fatal_watch(reply, needs.is_gated);
}

void session_close(Session *session) {
    SpareContext *spare = &spares[session->needs.dialects];
    mlirContextDetachDiagnosticHandler(session->context, session->handler);
    if (session->needs.names_structs || session->context_uses == CONTEXT_USES_MAX ||
        !mlirContextIsNull(spare->context))
        mlirContextDestroy(session->context);
    else
        *spare = (SpareContext){session->context, session->context_uses + 1};
    buffer_free(&session->first_error);
}

void session_start_stage(Session *session, const char *stage) {
    buffer_resize(&session->first_error, 0);
    tool_announce(session->reply, stage);
}

bool session_conclude(Session *session, Verdict verdict) {
    tool_conclude(session->reply, verdict, buffer_text(&session->first_error));
    return false;
}
