// Reads a stock tool's command line: which target and build it means, with what settings and files.
#pragma once

#include "harness/builds/catalog.h"

typedef struct {
    Subject subject;
    bool names_build; // else the subject is the newest build that has the options
    Settings settings;
    TextList inputs; // "-" is standard input, which is also what no name means
} StockCall;

// Whether the word names a program of some target, with or without a folder and a version.
bool stock_call_knows_program(const char *word);
// `arguments` starts with the program. NULL if it is no target's.
const Target *stock_call_target(const TextList *arguments, Error *error);

// `subject`, if given, is the build to use, and its target must be the command's. If `refused` is
// given, options that cannot be taken go there and are no failure. Free the call either way.
bool stock_call_parse(const TextList *arguments, const Subject *subject, TextList *refused,
                      StockCall *call, Error *error);
void stock_call_free(StockCall *call);
