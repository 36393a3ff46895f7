// Has the subject write plainer GLSL for the same input, which shows where a fault lies.
#pragma once

#include "oracles/glsl/source.h"

typedef enum {
    GLSL_UNNAMED,  // without the module's names, so that each variable is called after its id
    GLSL_STEPWISE, // and with a variable for each result
    GLSL_STEPWISE_WITHOUT_IMAGES, // and without what uses an image, which no variable may hold
} GlslForm;

// Replaces the text of `source`. Returns false if the subject writes none.
bool glsl_rewrite(const Observation *observation, GlslForm form, GlslSource *source);
// The id after which such a text calls this variable, or 0.
Id glsl_id_of_name(Bytes name);
