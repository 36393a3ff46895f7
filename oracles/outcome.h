// What happened when one tool ran one input.
#pragma once

#include "base/buffer.h"

typedef enum {
    VERDICT_ACCEPTED,
    VERDICT_REJECTED,    // the tool said no, by an error code or by exit()
    VERDICT_UNSUPPORTED, // the tool or this build declares that it lacks a feature or a setting
    VERDICT_GATED,       // the input is not valid, so it never reached the tool
    VERDICT_BAD_OUTPUT,  // the tool's output fails the verifier of its own library
    // From here on the tool did not finish.
    VERDICT_ASSERTION,
    VERDICT_SIGNAL,
    VERDICT_EXCEPTION,
    VERDICT_STACK_OVERFLOW,
    VERDICT_TIMEOUT,
    VERDICT_OUT_OF_MEMORY,
    VERDICT_SANITIZER,
    VERDICT_INTERNAL_ERROR, // a check that the tool keeps in every build failed, and it gave up
} Verdict;

typedef enum { VALIDITY_UNKNOWN, VALIDITY_VALID, VALIDITY_INVALID } Validity;

// What an adapter has seen in LLVM IR that verifies. See shim_parts/llvm_doubts.c.
enum {
    TRAIT_FORBIDDEN_BY_TRIPLE = 1 << 0,
    TRAIT_NO_SUCH_BUILTIN = 1 << 1,
    TRAIT_MISTYPED_CALL = 1 << 2,
    TRAIT_OWN_OVERLOAD = 1 << 3,
    TRAIT_FUNCTION_POINTER = 1 << 4,
    TRAIT_CALLS_NO_FUNCTION = 1 << 5,
};
#define DOUBT_MISTYPED_CALL "a callee is no function of the call's type"
#define DOUBT_OWN_OVERLOAD "a function only shares its name with a builtin"

typedef struct {
    const char *module;   // the library's file name, without its folder
    const char *function; // demangled, without parameters or template arguments; NULL if stripped
    const char *file;     // NULL without debug information
    const char *path;     // the same, with its folder
    uint64_t offset;      // of the frame's address in the library
    uint64_t function_offset; // of its function's start, known in stripped libraries too
    unsigned line;
    bool own; // in the tool itself, not in a library that it uses
} Frame;

// Every pointer is borrowed from the runner, until its next run.
typedef struct {
    Verdict verdict;
    bool did_not_run;        // no worker took the input, and the message says why
    Validity input_validity; // as the tool's own gate saw it
    const char *message;     // the diagnostic, assertion text or exception type; never NULL
    const char *stage;       // the step that the adapter last announced, or ""
    const char *doubt;       // the adapter's about the input (see oracles/profile.h), or ""
    unsigned traits;         // of the input, as a set
    uint32_t position;       // the validator's 1-based instruction number, or 0
    Bytes output;
    const char *log; // the end of what the tool printed; never NULL

    // For the verdicts that did not finish.
    int signal;
    uint64_t fault_address;
    const char *assertion_function; // as the compiler spelled it, or ""
    const char *assertion_place;    // FILE:LINE, or ""
    const Frame *frames;            // innermost first
    size_t frame_count;
} Outcome;

// With no message and no output. Other outcomes start as copies of it.
extern const Outcome OUTCOME_ACCEPTED;

static inline bool verdict_is_crash(Verdict verdict) {
    return verdict >= VERDICT_ASSERTION;
}

static inline bool verdict_is_exhaustion(Verdict verdict) {
    return verdict == VERDICT_TIMEOUT || verdict == VERDICT_OUT_OF_MEMORY;
}

const char *verdict_name(Verdict verdict);
