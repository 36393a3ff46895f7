// The GLSL that a tool wrote, and its compilation by the reference tool.
#pragma once

#include "oracles/glsl/stage.h"
#include "oracles/profile.h"
#include "oracles/stock_plan.h"

// In a request to the compiler the flags are the name of the stage, and the environment is this or
// "". With "" the text is checked as OpenGL reads it, and no module comes out.
#define GLSL_VULKAN "vulkan1.2" // the last in which `discard` is OpKill

// What the tool's settings ask for.
struct GlslRequest {
    const Instruction *entry_point;
    bool is_vulkan;
    bool is_es;
    const char *stepwise_flag; // with which each result gets a variable
    // Why the GLSL is not meant to compute what the module does; NULL if it is.
    const char *deliberate_change;
};

typedef struct {
    GlslRequest request;
    const char *text;
    const GlslStage *stage; // NULL if GLSL has none for the entry point
    unsigned version;
} GlslSource;

bool observation_has_glsl(const Observation *observation);
// Of an observation that has GLSL.
GlslSource glsl_source(const Observation *observation);
// Whether there is a GLSL of that version and profile, for that API and stage.
bool glsl_dialect_exists(const GlslSource *source);

// The outcome accepts or rejects. It is NULL, with the observation's problem set, if the compiler
// did neither.
const Outcome *glsl_compile(const Observation *observation, const GlslSource *source);
// The stock compiler on the output of the last step.
void plan_glsl_compilation(StockPlan *plan, const Observation *observation,
                           const GlslSource *source, const Outcome *outcome);

// The text with each line that starts with `prefix` replaced, so that lines keep their numbers.
GlslSource glsl_with_lines_replaced(const Observation *observation, GlslSource source,
                                    const char *prefix, const char *replacement);
// With those the compiler counts the lines of another file.
GlslSource glsl_without_line_directives(const Observation *observation, GlslSource source);
