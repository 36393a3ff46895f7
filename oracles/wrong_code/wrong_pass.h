// Finds the pass after which the optimizer's module computes something else.
#pragma once

#include "oracles/wrong_code/compare.h"

typedef struct {
    Miscompilation *miscompilation; // NULL if no pass has done wrong
    const char *name;               // "" if it could not be found
    // Passes that change the results on purpose have made the original from the input. These flags
    // run them; NULL if the original is the input.
    const char *flags_of_original;
} WrongPass;

// `difference` is between the run's input and its output.
WrongPass wrong_pass_find(const Observation *observation, Miscompilation *difference);
