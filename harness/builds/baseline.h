// The build that a subject is held against: only what that does not show is new.
#pragma once

#include "harness/builds/subject.h"

struct Baseline {
    Build build;
    Build subject_build;
    char digest[17];   // of all the files that it loads
    bool is_same_code; // as the subject's, byte for byte
};

// `baseline` is a build of the subject's target. The subject's copy lasts as long as the process.
bool baseline_attach(Subject *subject, const Build *baseline, Error *error);
// The same for a version, a registered name or a path.
bool baseline_choose(Subject *subject, const char *name_or_path, Error *error);
// The subject's baseline, to run by itself.
Subject baseline_subject(const Subject *subject);
// As --baseline takes it.
const char *baseline_name(const Baseline *baseline);
