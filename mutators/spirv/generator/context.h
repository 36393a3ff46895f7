// What surrounds an instruction: the environment, version, stage and storage classes.
#pragma once

#include "mutators/spirv/generator/generate.h"

// Whether the rule and the grammar allow the production in a kernel, or in a shader.
bool context_flavour_allows(const Production *production, bool kernel);
// Whether the module has the flavour and the stages that the production needs.
bool context_suits(const Builder *builder, const Production *production);
// Replaces the module by an empty entry point that suits the production, and puts the cursor in it.
void context_start_module(Builder *builder, const Production *production);

// These return false if nothing changed.
bool context_change_environment(Builder *builder);
bool context_change_version(Builder *builder);
// Gives an entry point another stage, with the execution modes that the stage requires.
bool context_set_model(Builder *builder, uint32_t model);
// Moves every pointer and variable of one storage class to `storage`.
bool context_move_storage(Builder *builder, uint32_t storage);
// The same, mostly to a related class.
bool context_change_storage(Builder *builder);
