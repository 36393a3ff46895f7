// Chooses which of a campaign's GLSL outputs are compiled, since that costs several runs of the
// tool that wrote them. Costs are reckoned from sizes, not measured, so a seeded campaign repeats.
#pragma once

#include "base/key_map.h"
#include "oracles/glsl/source.h"

typedef enum {
    GLSL_COMPILE,
    GLSL_COMPILE_IF_COMPARABLE, // it has nothing new, but may still compute the wrong thing
    GLSL_SKIP,
} GlslChoice;

// Zero is the start.
struct GlslSampler {
    // In microseconds. Each reason to compile has its own, so that neither starves the other.
    int64_t credits[GLSL_SKIP];
    GlslChoice payer; // the last reason
    KeyMap token_pairs;
    KeyMap texts;
    KeyMap dialects;
};

// Each output earns a share of what compiling it would cost.
GlslChoice glsl_sampler_choose(GlslSampler *sampler, const GlslSource *source);
// For each compilation, also of a variant. One without a verdict has cost the compiler's process.
void glsl_sampler_charge(GlslSampler *sampler, const GlslSource *source, bool has_verdict);
void glsl_sampler_free(GlslSampler *sampler);
