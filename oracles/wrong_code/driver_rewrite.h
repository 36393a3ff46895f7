// What the rewrites share that make a module show its results on a driver.
#pragma once

#include "mutators/spirv/builder.h"
#include "spirv/interpreter/invocation.h"

// It must not be moved.
typedef struct {
    Module module;
    Random random;
    char environment[ENVIRONMENT_NAME_MAX];
    Builder builder;
} Rewrite;

Builder *rewrite_start(Rewrite *rewrite, Bytes module);
// Frees the module. Its bytes live in `arena`.
Bytes rewrite_finish(Rewrite *rewrite, Arena *arena);

// A binding that the module does not use.
Port rewrite_free_port(const Module *module);
// A storage buffer that holds one array. Both return the variable.
Id rewrite_add_buffer(Builder *builder, Port port, Id element, uint32_t stride, uint32_t length);
Id rewrite_add_private(Builder *builder, Id initializer);
// To an element of such a buffer, at the cursor.
void rewrite_store(Builder *builder, Id buffer, Id index, Id value);
