// What the two directions of SPIRV-LLVM-Translator share.
#pragma once

#include "harness/options/flags.h"
#include "harness/targets/shim_parts/translator_shim.h"

#define EXTENSIONS_OPTION "--spirv-ext"
#define ALL_EXTENSIONS "+all"
// Of our own: the stock command has no --spirv-ext. An input without either has every extension.
#define NO_EXTENSIONS_OPTION "--no-spirv-ext"
#define OPAQUE_POINTERS_OPTION "--opaque-pointers"
#define EMIT_OPAQUE_POINTERS_OPTION "--emit-opaque-pointers"

// The groups of the rows.
enum {
    FOR_WRITER = 1 << 0, // the stock tool ignores an option of the other direction alone
    FOR_READER = 1 << 1,
    IS_GLOBAL = 1 << 2, // a library defines it, and LLVM's parser sets it
};

extern const OptionTable WRITER_OPTIONS, READER_OPTIONS;

// Adds the flags to a stock command.
void translator_spell(const OptionTable *table, const Settings *settings, TextList *command);

// The rest runs in the worker.

typedef struct {
    FlagList given;
    TranslatorFlag flags[SETTINGS_FLAGS_MAX / 3];
    TranslatorRequest request;
} TranslatorRun;

bool translator_open(const ToolLibrary *library, Error *error);
// Sets the global options, and makes the shim's request. False if that concluded the run.
bool translator_prepare(const OptionTable *table, const ToolRequest *request, TranslatorRun *run,
                        ToolReply *reply);
