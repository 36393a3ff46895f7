// Names what a tool has translated wrongly to GLSL, for the signature of the fault.
#pragma once

#include "oracles/glsl/complaint.h"
#include "oracles/wrong_code/miscompilation.h"

// For GLSL with this complaint: a name, or an operation with the wrong types. NULL if it is
// neither.
const char *glsl_cause_of_complaint(const Observation *observation, GlslSource source,
                                    const GlslComplaint *complaint);
// For GLSL that compiles and computes something else.
const char *glsl_wrong_operation(const Observation *observation, GlslSource source,
                                 const Miscompilation *miscompilation);
