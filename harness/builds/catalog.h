// Finds targets and their installed builds.
#pragma once

#include "harness/builds/user_build.h"

// NULL if there is none of that name. Finds internal targets too.
const Target *catalog_target(const char *name);
// Appends the installed builds: releases from the newest down, then those with a name.
void catalog_installed(const Target *target, SubjectList *list);
// The same, and then the registered builds that are usable, whose archives it may have to link.
void catalog_builds(const Target *target, SubjectList *list);
// The newest programs that stand in for those of a release which has none. A user's build gets
// none.
bool catalog_stand_in(const Subject *subject, Build *stand_in);
// Whether the version is a number, as opposed to a name that the user gave.
bool catalog_is_release(const char *version);
// False unless both are releases: the age of a user's own build is unknown.
bool release_is_older(const char *version, const char *other);
// `name` is NAME, for its newest build, or NAME@VERSION.
bool catalog_find(const char *name, Subject *subject, Error *error);
bool catalog_newest(const Target *target, Subject *subject, Error *error);
// `name_or_path` is a build's version or name, or else a path as user_build_open() takes it.
bool catalog_resolve(const Target *target, const char *name_or_path, Subject *subject,
                     Error *error);
// Another target in the subject's own build. False if its library is not there.
bool catalog_sibling(const Subject *subject, const Target *target, Subject *sibling);
const Target *catalog_usual_reader(Language language);
