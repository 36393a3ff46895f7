// Another tool that an oracle may run on the input or the output. The harness implements it.
#pragma once

#include "oracles/outcome.h"

// What a reference tool is for. A target's row says which tool fills each role.
#define ROLE_VALIDATOR "validator"             // the newest one
#define ROLE_OWN_VALIDATOR "own-validator"     // of the subject's build of SPIRV-Tools
#define ROLE_OLDER_VALIDATOR "older-validator" // one for each older release, newest first
#define ROLE_ASSEMBLER "assembler"
#define ROLE_GLSL_COMPILER "glsl-compiler"
#define ROLE_GLSL_WRITER "glsl-writer"   // the subject again, for other forms of its GLSL
#define ROLE_SPIRV_WRITER "spirv-writer" // turns the subject's output into SPIR-V again
#define ROLE_PASS_RUNNER "pass-runner"   // the subject again, for some of its passes
#define ROLE_EXECUTOR "executor"         // a driver: see oracles/wrong_code/driver.h
#define ROLE_BASELINE "baseline"         // the build that the user holds the subject against

typedef struct {
    Bytes input;
    const char *environment;
    const char *flags;
    Bytes extra;
} ReferenceRequest;

typedef struct ReferenceTool ReferenceTool;
struct ReferenceTool {
    const char *role;
    const char *target;
    const char *build;
    bool is_subject; // the very library that is being tested
    bool is_newer;   // than the subject, if both are builds of one project
    bool cannot_start;

    // NULL if the tool could not run, which the run's result then says. The outcome has no stack,
    // and lasts until the subject's next run.
    const Outcome *(*run)(ReferenceTool *tool, const ReferenceRequest *request);
    // The library's read-only data, in which its grammar and its messages can be looked up. Empty
    // if it cannot be read.
    Bytes (*constants)(ReferenceTool *tool);
};

typedef struct {
    ReferenceTool *const *items;
    size_t count;
} ReferenceList;
