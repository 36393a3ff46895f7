// What the user names as FILE or FINDING, and the subjects that it is for.
#pragma once

#include "campaign/findings/evidence.h"
#include "harness/input/input.h"

typedef struct {
    Path path; // of the input
    Input input;
    bool is_finding;
    Finding finding; // without its input; zero for a plain file
} Reproducer;

// What the command line says. NULL is "not given".
typedef struct {
    const char *target;
    const char *library;
    const char *baseline;
    const char *environment;
    const char *flags;
    const TextList *other_modules; // files that join the input in a bundle
    bool is_strict;                // see finding_own_build()
} Choice;

// A finding is named as lookup_finding() says, or by its input.
bool reproducer_open(const char *name, Reproducer *reproducer, Error *error);
void reproducer_close(Reproducer *reproducer);

// The chosen subject; or the finding's; or the newest build of each target that suits the input.
// Each has the chosen baseline, or else the one without which the finding cannot be seen.
bool reproducer_subjects(const Reproducer *reproducer, const Choice *choice, SubjectList *subjects,
                         Error *error);
// The input as the subject reads it, and its own settings overlaid with the chosen ones.
bool reproducer_prepare(const Reproducer *reproducer, const Subject *subject, const Choice *choice,
                        Input *input, Settings *settings, Error *error);
// The finding's own fault if the run shows it, or else the run's first. NULL if there is none.
const Fault *reproducer_fault(const Reproducer *reproducer, const Subject *subject,
                              const RunResult *run_result);

// Whether it names a target or a library's file, as opposed to nothing or a whole tree.
bool choice_is_one_subject(const Choice *choice);
// The subject that a target's name, a library or both stand for.
bool choice_subject(const Choice *choice, Subject *subject, Error *error);
