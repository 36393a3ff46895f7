// Settings as rows of a table with their values: what adapters and stock commands read.
#pragma once

#include "harness/exec/tool.h"
#include "harness/options/table.h"

typedef struct {
    const ToolOption *option;
    const char *value; // as the stock tool gets it; NULL if none was given
} Flag;

// It needs no freeing, and its values point into it.
typedef struct {
    Flag items[SETTINGS_FLAGS_MAX / 3];
    size_t count;
    char text[SETTINGS_FLAGS_MAX];
} FlagList;

// In their order. `settings` has been through options_keep_known() or a parser; anything else in
// it is left out.
void flags_read(const OptionTable *table, const Settings *settings, FlagList *flags);
// Replaces the settings' flags. False if there is no room for all.
bool flags_write(const FlagList *flags, Settings *settings);
// Appends one. `value` may be NULL. False if there is no room.
bool flag_add(Settings *settings, const ToolOption *option, const char *value);
// The last of that name, or NULL.
const Flag *flags_find(const FlagList *flags, const char *name);
void flags_remove(FlagList *flags, size_t index);
uint32_t flag_number(const Flag *flag);
// Adds a list's items, or an option's several arguments.
void flag_split(const Flag *flag, TextList *items);

// The first flag that this version lacks, or NULL.
const Flag *flags_missing_in(const FlagList *flags, const char *version);
// flags_read() for an adapter. False, with the run concluded as unsupported, if the build lacks
// one.
bool flags_read_for_run(const OptionTable *table, const char *version, const ToolRequest *request,
                        FlagList *flags, ToolReply *reply);
// Concludes the run as unsupported, and returns false.
bool flag_conclude_missing(const Flag *flag, ToolReply *reply);

// Adds a flag to a stock command, in the stock spelling. An option of our own adds nothing.
void flag_spell(const Flag *flag, TextList *command);
// Adds the environment, if the table has an option for it, and all the flags.
void flags_spell(const OptionTable *table, const Settings *settings, TextList *command);

// Undoes the %XX escapes of a word of Settings, in place.
void flag_unescape(char *word);
