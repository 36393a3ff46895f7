// The options of a stock tool, as one table for each target. It drives parsing, fuzzing, reduction
// and the stock command.
//
// In Settings, an option is one word: NAME or NAME=VALUE. Several arguments are joined by commas,
// and a space, a quote, a backslash or a percent sign is written as %XX.
#pragma once

#include "base/random.h"
#include "harness/builds/build.h"
#include "harness/input/settings.h"
#include "oracles/wrong_code/intended_change.h"

typedef enum {
    VALUE_NONE,
    VALUE_NUMBER, // decimal, from `least` to `most`
    VALUE_CHOICE, // one of `choices`
    VALUE_LIST,   // items, each one of `choices` or a match of `pattern`
    VALUE_TEXT,   // a match of `pattern`
} ValueKind;

typedef enum {
    OPTION_IS_SETTING,     // travels in Settings.flags
    OPTION_IS_OWN,         // likewise, but the stock tool has no such option
    OPTION_IS_ENVIRONMENT, // travels in Settings.environment
    OPTION_IS_OUTPUT,      // names the output file, so only a command line may have it
    OPTION_IS_IMPLIED,     // says what the target does anyway, as -r does: understood, not kept
} OptionRole;

// Wherever a field holds several names or values, '|' separates them.
typedef struct {
    const char *name;    // with its dashes
    const char *aliases; // other spellings, which become `name`
    OptionRole role;

    ValueKind kind;
    uint32_t least, most; // `most` of 0 is UINT32_MAX
    const char *choices;
    const char *pattern; // a POSIX extended expression that the whole text or item must match
    unsigned arguments;  // if above 1, the stock tool takes the value as that many arguments
    char separator;      // between a list's items; 0 is a comma
    bool is_separate;    // the stock tool wants "NAME VALUE" and not "NAME=VALUE"
    bool value_is_optional;

    bool is_unlisted;  // the stock tool has it, but its help does not say so
    const char *since; // the first installable release that has it; NULL for all
    const char *until; // the last

    const char *samples;  // values or items for fuzzing to draw; `choices` if NULL
    const char *wildcard; // the item that stands for all others, which reduction tries to replace
    unsigned weight;      // how often it is drawn; 0 for never
    bool repeats;         // it may be added again, where it would otherwise be replaced

    const IntendedChange *changes; // in what the module computes, on purpose; NULL for nothing

    // The target's own.
    unsigned group; // bits, by which options_draw() selects
    int code;
    const void *data;
} ToolOption;

// clang-format off
#define OUTPUT_FIELDS .role = OPTION_IS_OUTPUT, .kind = VALUE_TEXT, .pattern = ".+"
#define OUTPUT_OPTION(flag) {(flag), OUTPUT_FIELDS}
// clang-format on

typedef struct {
    const char *names; // patterns as fnmatch() takes them, or with `any_dashes` without dashes
    const char *reason;
} OmittedOptions;

#define NAMES_A_FILE "it names a file or a plugin"
#define ONLY_PRINTS "it only changes what the program prints"
#define RUNS_NOTHING "it prints a text and runs nothing"

typedef struct {
    const char *name;     // without a version
    const char *selector; // options of which a command for this target has one; NULL for any
    const char *help;     // the option that lists the others; NULL for --help
} StockProgram;

typedef struct OptionTable OptionTable;

// One change of an input's settings while fuzzing.
typedef struct {
    const OptionTable *table;
    const char *version; // of the build
    Bytes input;         // without its settings
    Random *random;
    Settings *settings;
} Variation;

struct OptionTable {
    StockProgram programs[3];
    const ToolOption *options;
    size_t option_count;
    const OmittedOptions *omitted; // a row of `options` that the build has goes first
    size_t omitted_count;
    bool any_dashes;     // one dash or two, as in LLVM
    bool several_inputs; // a command may name more than one
    bool keeps_a_flag;   // no flags stand for a default list, so reduction leaves the last one

    // Optional. In place of options_vary_one().
    void (*vary)(const Variation *variation);
    // Optional. Whether fuzzing and reduction may go from one to the other.
    bool (*allows_change)(const Settings *before, const Settings *after);
    // Optional. Adds to a command line's settings what the stock program assumes and the target
    // does not. `program` is a row of `programs`.
    void (*add_stock_defaults)(const StockProgram *program, const Build *build, Settings *settings);
};

// NULL if the table has no such name or alias.
const ToolOption *option_find(const OptionTable *table, const char *name, size_t length);
// As option_find(), for a whole string.
const ToolOption *option_named(const OptionTable *table, const char *name);
// Of the flag that `text` starts with, as NAME or NAME=VALUE. NULL if it has none.
const IntendedChange *option_intended_change(const OptionTable *table, const char *text);
// Why the option is left out on purpose, or NULL.
const char *option_omission(const OptionTable *table, const char *name);
// A build that is no release is taken to have everything.
bool option_is_in_build(const ToolOption *option, const char *version);
// `value` is NULL if none is given.
bool option_accepts(const ToolOption *option, const char *value);
char option_separator(const ToolOption *option);
// Whether '|'-separated `names` has the first `length` characters of `name`.
bool names_include(const OptionTable *table, const char *names, const char *name, size_t length);
