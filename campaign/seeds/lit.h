// Reads a test of LLVM's lit: its RUN lines and its parts. Nothing of it is run.
#pragma once

#include "campaign/seeds/test_part.h"
#include "harness/target.h"

typedef struct {
    TextList words;   // from the program on, without redirections and without "-o FILE"
    TextList sources; // what "<" names, and "|" for the command before it in a pipeline
    char *output;     // what "-o" or ">" names, or else "|"
} LitCommand;

// Zero is empty.
typedef struct {
    LitCommand *commands;
    size_t count;
    size_t capacity;
} LitScript;

// Empty if the text has no RUN lines.
LitScript lit_read_script(const char *text);
void lit_script_free(LitScript *script);

// Splits at "// -----", or at the markers of split-file if the script runs that.
void lit_split(const LitScript *script, const char *text, TestPartList *parts);

typedef struct {
    const Target *target;
    const TextList *words; // borrowed from the script
} LitCall;

// Lists the commands that give a part to a target, directly or through commands such as llvm-as
// that pass it on. `calls` needs room for each of the script's commands. Returns their count.
size_t lit_find_calls(const LitScript *script, const TestPart *part, Language language,
                      LitCall *calls);
