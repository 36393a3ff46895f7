// Makes valid modules of a few lines of assembly, and runs them.
//
// "[i32 -7]" and "[v2f32 1 0.5]" stand for constants, and ";" ends a line. The types are named as
// in %u8, %f64, %v3bool, %m2f32 and, for a pointer to Function memory, %pi32.
#pragma once

#include "spirv/interpreter/interpreter.h"

typedef struct {
    const char *body;     // of the entry point, which the last block returns from
    const char *expected; // what the test that holds it compares with
    const char *annotations, *globals, *functions;
    const char *entry;        // the entry point and its modes, for a stage other than compute
    const char *capabilities; // and extensions, beyond the usual ones
    unsigned minor;           // of the SPIR-V version, if not 3
    bool is_kernel; // it has the parameters %buffer, a pointer to u32, and %scalar, a float
    bool is_portable;
} Snippet;

// The caller frees it.
Buffer snippet_module(const Snippet *snippet);
// On the input 5, 2, 7.
void snippet_run(const Snippet *snippet, Invocation *invocation);

// Each expects "CAUSE: DETAIL" of the stop, or else the lanes of the last value, as in "1 inexact".
void expect_values(const Snippet *snippets, size_t count);
// Each expects "CAUSE: DETAIL" of the stop, or else the writes with ";" between them.
void expect_writes(const Snippet *snippets, size_t count);

#define EXPECT_VALUES(...) EXPECT_ALL(expect_values, __VA_ARGS__)
#define EXPECT_WRITES(...) EXPECT_ALL(expect_writes, __VA_ARGS__)
#define EXPECT_ALL(expect, ...)                                                                    \
    do {                                                                                           \
        const Snippet snippets[] = {__VA_ARGS__};                                                  \
        (expect)(snippets, sizeof snippets / sizeof *snippets);                                    \
    } while (0)

// A row with nothing but a body.
#define ROW(code, result)                                                                          \
    { .body = (code), .expected = (result) }
#define KERNEL_ROW(code, result)                                                                   \
    { .body = (code), .expected = (result), .is_kernel = true }
