#include "oracles/glsl/sampler.h"

#include "base/hash.h"
#include "base/memory.h"
#include "oracles/glsl/tokens.h"

#include <ctype.h>

// In microseconds, as glslang 16 takes them.
enum {
    COMPILATION_COST = 900,
    BYTES_PER_MICROSECOND = 2,
    NEW_DIALECT_COST = 100000, // for parsing its built-in functions
    NO_VERDICT_COST = 1000000,
    SAVINGS_MAX = 500000,
    DEBT_MAX = 500000, // for the seeds, which come before anything is earned
};

// A fifth of the runs write GLSL, and compiling takes three times as long as a run. Each of the two
// accounts earns this part of what compiling an output would cost.
enum { OUTPUTS_PER_COMPILATION = 4 };

static int64_t cost_of(const GlslSource *source) {
    return COMPILATION_COST + (int64_t)(strlen(source->text) / BYTES_PER_MICROSECOND);
}

static uint64_t dialect_of(const GlslSource *source) {
    return source->version * 4ULL + source->request.is_es * 2ULL + source->request.is_vulkan;
}

// All names that SPIRV-Cross makes up are one token, and so are all numbers of one suffix.
static uint64_t token_key(Bytes token) {
    if (token.data[0] == '_')
        return 0;
    if (!isdigit(token.data[0]))
        return hash_bytes(token);
    uint8_t last = token.data[token.size - 1];
    return isdigit(last) ? 1 : last;
}

// Whether a pair of neighbouring tokens is new. It is not new again.
static bool has_new_pair(GlslSampler *sampler, const GlslSource *source) {
    size_t known = sampler->token_pairs.count;
    uint64_t previous = 0;
    FOR_EACH_GLSL_TOKEN (token, source->text) {
        uint64_t key = token_key(token);
        key_map_at(&sampler->token_pairs, previous * 31 + key);
        previous = key;
    }
    return sampler->token_pairs.count > known;
}

GlslChoice glsl_sampler_choose(GlslSampler *sampler, const GlslSource *source) {
    enum { ONE_IN = 8 };
    for (size_t i = 0; i < COUNT_OF(sampler->credits); i++)
        if (sampler->credits[i] < SAVINGS_MAX)
            sampler->credits[i] += cost_of(source) / OUTPUTS_PER_COMPILATION;
    uint64_t hash = hash_bytes(bytes_of_text(source->text));
    if (key_map_find(&sampler->texts, hash))
        return GLSL_SKIP;
    int64_t credit = sampler->credits[GLSL_COMPILE];
    if (credit >= -DEBT_MAX &&
        (has_new_pair(sampler, source) || (credit > SAVINGS_MAX / 2 && hash % ONE_IN == 0)))
        return sampler->payer = GLSL_COMPILE;
    if (sampler->credits[GLSL_COMPILE_IF_COMPARABLE] >= 0)
        return sampler->payer = GLSL_COMPILE_IF_COMPARABLE;
    return GLSL_SKIP;
}

void glsl_sampler_charge(GlslSampler *sampler, const GlslSource *source, bool has_verdict) {
    int64_t *credit = &sampler->credits[sampler->payer];
    key_map_at(&sampler->texts, hash_bytes(bytes_of_text(source->text)));
    *credit -= has_verdict ? cost_of(source) : NO_VERDICT_COST;
    if (!(*key_map_at(&sampler->dialects, dialect_of(source)))++)
        *credit -= NEW_DIALECT_COST;
    if (!has_verdict)
        key_map_free(&sampler->dialects);
}

void glsl_sampler_free(GlslSampler *sampler) {
    key_map_free(&sampler->token_pairs);
    key_map_free(&sampler->texts);
    key_map_free(&sampler->dialects);
}
