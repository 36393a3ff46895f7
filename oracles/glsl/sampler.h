// Chooses which of a campaign's GLSL outputs are compiled, since that costs several runs of the
// tool that wrote them. Costs are reckoned from sizes, not measured, so a seeded campaign repeats.
#pragma once

#include "base/key_map.h"
#include "oracles/glsl/source.h"

// Zero is the start.
struct GlslSampler {
    int64_t credit; // in microseconds
    KeyMap token_pairs;
    KeyMap texts;
    KeyMap dialects;
};

typedef enum {
    GLSL_SKIP,
    GLSL_COMPILE,
    GLSL_COMPILE_IF_COMPARABLE, // it has nothing new, but may still compute the wrong thing
} GlslChoice;

// Each output earns a share of what compiling it would cost.
GlslChoice glsl_sampler_choose(GlslSampler *sampler, const GlslSource *source);
// For each compilation, also of a variant. One without a verdict has cost the compiler's process.
void glsl_sampler_charge(GlslSampler *sampler, const GlslSource *source, bool has_verdict);
void glsl_sampler_free(GlslSampler *sampler);
