// What an oracle holds against a tool.
#pragma once

#include "base/answer.h"
#include "oracles/reference_tool.h"

#define KIND_ACCEPTS_INVALID "accepts-invalid"
#define KIND_CHANGED_RESULT "changed-result"
#define KIND_CHANGED_VERDICT "changed-verdict"
#define KIND_INTERNAL_ERROR "internal-error"
#define KIND_INVALID_OUTPUT "invalid-output"
#define KIND_REFUSES_VALID "refuses-valid"
#define KIND_ROUND_TRIP "round-trip"
#define KIND_UNCOMPILABLE_OUTPUT "uncompilable-output"
#define KIND_VERSIONS_DISAGREE "versions-disagree"
#define KIND_WRONG_CODE "wrong-code"

typedef struct Miscompilation Miscompilation; // see oracles/wrong_code/miscompilation.h
typedef struct Oracle Oracle;                 // see oracles/oracle.h
typedef struct Suppression Suppression;       // see oracles/profile.h

enum { FAULT_ID_SIZE = 13, FAULTS_MAX = 4, RANK_LOWEST = 4 };

typedef struct {
    const char *tool;       // the name of the target at fault
    const char *other_tool; // which may be at fault in its place, or NULL
    char kind[32];          // a crash's verdict_name(), or an oracle's own
    char id[FAULT_ID_SIZE];
    char signature[1024]; // what makes two faults one: no addresses, paths, ids or names
    char title[256];
    char detail[2048]; // the evidence in words, such as a message or a rule of the specification
    unsigned rank;     // 1 is what maintainers most want to see
    char culprit[64];  // the pass or stage that is to blame, or ""
    const Oracle *oracle;
    const Suppression *suppression; // the one that covers it, or NULL
    Answer on_baseline;             // whether the baseline shows it on this input

    // These last only until the next run.
    const Outcome *complaint; // whose message shows the fault: the tool's, or a reference tool's
    ReferenceTool *reference; // without which the fault cannot be seen, or NULL
    const void *evidence;     // what the oracle gathered
    const Miscompilation *miscompilation; // of wrong code; else NULL
    const char *operation;                // that wrong code computes wrongly; else NULL
} Fault;

// By rank. Zero is empty.
typedef struct {
    Fault items[FAULTS_MAX];
    size_t count;
} FaultList;

#define FOR_EACH_FAULT(fault, list)                                                                \
    for (const Fault *(fault) = (list)->items; (fault) < (list)->items + (list)->count; (fault)++)

bool fault_is(const Fault *fault, const char *kind);

// A full list loses its lowest fault. A fault whose id is there already adds nothing.
void fault_list_add(FaultList *list, const Fault *fault);
// Both return NULL if there is none.
const Fault *fault_list_first(const FaultList *list);
const Fault *fault_list_find(const FaultList *list, const char *id);
