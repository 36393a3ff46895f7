// What a driver's worker and the oracles agree on: which shader runs, and how its buffers come
// back.
#pragma once

#include "spirv/interpreter/interpreter.h"

#define DRIVER_NEEDS_ENTRY "it is no compute shader with a workgroup of one invocation"

// The one that a driver runs: the first compute shader. NULL if there is none, or if its workgroup
// has more invocations than the one that the interpreter runs.
const EntryPoint *driver_entry(const Interpreter *interpreter);
// Under these, only what every driver must agree on is exact.
RunOptions driver_run_options(Words input);
// Interprets the entry point under them, and returns whether there is a verdict.
bool driver_predict(Interpreter *interpreter, const EntryPoint *entry, Words input,
                    Invocation *prediction);

// One storage buffer, before and after one dispatch.
typedef struct {
    uint32_t run_number; // that of the standard input, or 0 for a given one
    Port port;
    size_t size;
    const uint8_t *before;
    const uint8_t *after;
} DriverRecord;

void driver_record_write(const DriverRecord *record, Buffer *records);
// Takes the first record off `records`. False if none is left.
bool driver_record_read(Bytes *records, DriverRecord *record);
