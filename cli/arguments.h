// The command line of one command, parsed by its table of options.
#pragma once

#include "campaign/findings/reproducer.h"

typedef struct {
    const char *name;  // without dashes; NULL ends a table
    const char *value; // the placeholder in the help; NULL for a switch
    const char *help;
    char letter; // its short form, or 0
} Option;

enum { OPTIONS_MAX = 24 };

typedef struct {
    const Option *options;
    TextList values[OPTIONS_MAX]; // one list for each option; a switch's values are ""
    TextList operands;
    bool wants_help;
} Arguments;

// Rows that several commands have.
// clang-format off
#define OPTION_TARGET {"target", "T", "NAME or NAME@VERSION (default: by the input's kind)", 0}
#define OPTION_LIB {"lib", "PATH", "use your own build: a library, an install prefix or a CMake build tree", 0}
#define OPTION_ENV {"env", "E", "the environment, as --target-env spells it", 0}
#define OPTION_PASSES {"passes", "\"...\"", "the optimizer's passes, or another tool's flags", 0}
#define OPTION_WITH {"with", "FILE", "another module to link with; it may be given again", 0}
#define OPTION_FAIL_ON_NEW {"fail-on-new", NULL, "exit with 1 if there is a new group of findings", 0}
#define OPTION_FAIL_ON_RANK {"fail-on-rank", "N", "the same, but only for a group of rank 1 to N", 0}
#define OPTION_BASELINE {"baseline", "BUILD", "a build's name or path; only what it does not show is new", 0}
#define OPTION_VERBOSE {"verbose", NULL, "say why a helper tool, a build or a worker failed", 'v'}
#define OPTION_NO_SUPPRESS {"no-suppress", "NAME", "report what this suppression covers, or `all`; may be repeated", 0}
#define OPTION_STRICT {"strict", NULL, "never load a library that only a finding names", 0}
#define OPTION_JSON {"json", NULL, "print JSON", 0}
// clang-format on

bool arguments_parse(Arguments *arguments, const Option *options, int count, char **words,
                     Error *error);
// As if the option, which the table must have, had been given last.
void arguments_add(Arguments *arguments, const char *name, const char *value);
void arguments_free(Arguments *arguments);

const TextList *arguments_all(const Arguments *arguments, const char *name);
bool arguments_has(const Arguments *arguments, const char *name);
// The last value given, or else `fallback`.
const char *arguments_text(const Arguments *arguments, const char *name, const char *fallback);
Choice arguments_choice(const Arguments *arguments);

// These leave the value as it is when the option is absent.
bool arguments_number(const Arguments *arguments, const char *name, uint64_t least, uint64_t most,
                      uint64_t *value, Error *error);
// Such as 90, 90s, 10m, 1h30m or 2d.
bool arguments_seconds(const Arguments *arguments, const char *name, double *value, Error *error);
// --jobs, or else the number of cores.
bool arguments_jobs(const Arguments *arguments, unsigned *jobs, Error *error);
// The last rank that fails the job, by --fail-on-rank and --fail-on-new; 0 if none does.
bool arguments_failing_rank(const Arguments *arguments, uint64_t *rank, Error *error);
// --seed, or else a random one.
bool arguments_seed(const Arguments *arguments, uint64_t *seed, Error *error);
