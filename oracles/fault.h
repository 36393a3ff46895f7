// What an oracle holds against a tool.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Observation Observation;
typedef struct Oracle Oracle;
typedef struct Fault Fault;

// Results that look like a fault and are none. A target lists its own.
typedef struct {
    const char *name;   // stable: users pass it to --no-suppress
    const char *reason; // a sentence that says why the tool is not at fault
    bool (*covers)(const Observation *observation, const Fault *fault);
} Suppression;

enum { FAULT_ID_SIZE = 13, FAULTS_MAX = 4 };

struct Fault {
    const char *tool; // the name of the target at fault
    char kind[32];    // a crash's verdict_name(), or the name of an oracle
    char id[FAULT_ID_SIZE];
    char signature[1024]; // what makes two faults one: no addresses, paths, ids or names
    char title[256];
    char detail[2048]; // the evidence in words, such as a message or a rule of the specification
    unsigned rank;     // 1 is what maintainers most want to see, 4 the least
    const Oracle *oracle;
    const Suppression *suppression; // the one that covers it, or NULL
};

// By rank. Zero is empty.
typedef struct {
    Fault items[FAULTS_MAX];
    size_t count;
} FaultList;

#define FOR_EACH_FAULT(fault, list)                                                                \
    for (const Fault *(fault) = (list)->items; (fault) < (list)->items + (list)->count; (fault)++)

// Both return NULL if there is none.
const Fault *fault_list_first(const FaultList *list);
const Fault *fault_list_find(const FaultList *list, const char *id);
