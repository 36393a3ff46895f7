// Finds the first result of the input that its stepwise GLSL does not compute.
#pragma once

#include "oracles/wrong_code/miscompilation.h"

typedef struct {
    Id id;            // 0 if each variable took the right values
    bool was_reached; // whether the GLSL assigned to its variable at all
    // Whether it uses an OpSpecConstantOp, directly or through results that could not be compared.
    bool uses_constant_operation;
} WrongStep;

// The miscompilation's output is compiled from the form GLSL_STEPWISE.
WrongStep glsl_first_wrong_step(const Observation *observation, const Miscompilation *stepwise);
