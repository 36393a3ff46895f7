// What a real driver makes of wrong code that the interpreter has found.
#pragma once

#include "oracles/wrong_code/miscompilation.h"

#define OPINION_CONFIRMS "confirms"       // it is right on the original, and not on the output
#define OPINION_BOTH_RIGHT "both-right"   // as it may be where the output's value is undefined
#define OPINION_CONTRADICTS "contradicts" // it disagrees with the interpreter on the original
#define OPINION_NONE "none"

typedef struct {
    const char *result;
    const char *remark; // a sentence, in the observation's arena
} SecondOpinion;

// Runs both modules on the driver, which takes far longer than the interpreter.
SecondOpinion second_opinion_ask(const Observation *observation,
                                 const Miscompilation *miscompilation);
// Whether the original is valid for the driver, installed or not.
bool second_opinion_allows(const Observation *observation, const Miscompilation *miscompilation);
