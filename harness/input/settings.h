// The settings of one run, and how they travel inside an input.
//
// An input carries its settings as the line "spvhound-settings: [env=NAME] [FLAG]...": in an
// OpSourceExtension instruction of a binary module, or in a comment of a text file. The tool
// runs the input with that line in it, so the stock tool sees exactly the same bytes.
#pragma once

#include "base/text.h"
#include "mutators/mutator.h"

#define SETTINGS_MARKER "spvhound-settings:"

enum { SETTINGS_FLAGS_MAX = 4000 };

// Zero is the ordinary settings.
typedef struct {
    char environment[ENVIRONMENT_NAME_MAX]; // as --target-env spells it
    char flags[SETTINGS_FLAGS_MAX];         // the stock tool's flags, one space between them
} Settings;

bool settings_has_flag(const Settings *settings, const char *flag);
// False if there is no room.
bool settings_add_flag(Settings *settings, const char *flag);
void settings_remove_flag(Settings *settings, size_t index);
size_t settings_flag_count(const Settings *settings);

// Reads the settings that `input` carries. `bare`, if given, receives the input without them.
void settings_extract(Language language, Bytes input, Settings *settings, Buffer *bare);
// Ordinary settings add nothing. False if the input cannot hold any: bitcode, bytecode, or less
// than a SPIR-V header. `input` is then a plain copy.
bool settings_embed(Language language, Bytes bare, const Settings *settings, Buffer *input);
// How many instructions of a binary module come before the place where its settings go.
uint32_t settings_instructions_before(Bytes bare);
