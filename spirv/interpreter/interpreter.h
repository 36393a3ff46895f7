// Runs one invocation of a shader or kernel. Any bytes are safe to load and run: what cannot be
// run ends in a Stop. docs/interpreter.md has the rules.
#pragma once

#include "spirv/interpreter/invocation.h"

typedef struct Interpreter Interpreter;

typedef struct {
    const char *name;
    uint32_t model; // a SpvExecutionModel
    uint32_t local_size[3];
} EntryPoint;

enum { STEP_LIMIT_DEFAULT = 20000 };

typedef struct {
    Words input;       // see inputs.h
    size_t step_limit; // 0 for the default
    bool wants_trace;
    // Whether the other side is a real driver, or went through GLSL. Images are then inexact
    // instead of opaque functions, and so is a remainder with a negative operand. Atomics on
    // images, and the stages of rays and meshes, are then unsupported.
    bool is_portable;
} RunOptions;

Interpreter *interpreter_create(void) __attribute__((returns_nonnull));
void interpreter_free(Interpreter *interpreter);

// Copies and prepares a module, in place of the last one. The modules of a bundle run as if
// they were linked.
void interpreter_load(Interpreter *interpreter, Bytes bytes);
// The first module that was loaded.
const Module *interpreter_module(const Interpreter *interpreter);

size_t interpreter_entry_count(const Interpreter *interpreter);
// NULL past the last.
const EntryPoint *interpreter_entry(const Interpreter *interpreter, size_t index);
// NULL if there is none. GRAMMAR_ABSENT matches any model.
const EntryPoint *interpreter_find_entry(const Interpreter *interpreter, const char *name,
                                         uint32_t model);

// `entry` is one of this interpreter's; NULL gives CAUSE_NO_ENTRY_POINT. Returns whether the run
// has a verdict. But for its trace's instructions, the invocation may outlive the interpreter.
bool interpreter_run(Interpreter *interpreter, const EntryPoint *entry, const RunOptions *options,
                     Invocation *invocation);
