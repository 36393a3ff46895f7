// What each upstream project's CMake build makes, and the options that change it.
#pragma once

#include "harness/target.h"

enum { RECIPE_ARCHIVES_MAX = 8, FAMILY_RECIPES_MAX = 3 };

// A shared library that can be made from static archives.
typedef struct {
    const char *library;                       // one of the `libraries` of the targets it serves
    const char *archives[RECIPE_ARCHIVES_MAX]; // all but the first are optional
    // Optional. Part of the name of a shared library that it needs, as its stock program does.
    const char *dependency;
} LinkRecipe;

typedef struct {
    const char *name;  // as Target.family
    const char *files; // a pattern for the libraries that only this project makes
    LinkRecipe recipes[FAMILY_RECIPES_MAX]; // each needs those before it
    // Optional. No stock program uses this one, so it is often older than the archives beside it.
    const char *unused_library;
    // Optional. A folder STAND_IN-VERSION among the builds serves only for its stock programs.
    const char *stand_in;
    bool has_cxx_interface;     // its shims pass objects of the standard library
    const char *shared_options; // the CMake options that make shared libraries
} Family;

// For a user's adapter, one that has no name and links an archive by itself.
const Family *family_of(const Target *target);
// NULL if the target's library cannot be made from archives.
const LinkRecipe *family_recipe(const Target *target);
