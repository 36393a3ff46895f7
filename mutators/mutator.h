// What the engine, `mutate` and `reduce` need from the mutators of one language.
#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "mutators/tokens.h"
#include "mutators/triple.h"

typedef enum {
    LANGUAGE_SPIRV,      // binary
    LANGUAGE_SPIRV_TEXT, // assembly, as the assembler's input
    LANGUAGE_LLVM,       // text or bitcode; mutants are text
    LANGUAGE_MLIR,
} Language;

enum { ENVIRONMENT_NAME_MAX = 24 };

// The mix of mutants that a target wants.
typedef struct {
    Flavour flavour;
    unsigned preserving_percent; // the share of tries that starts out with preserving mutations
    unsigned newest_spirv_minor; // the tool reads SPIR-V 1.0 to 1.N; 0 for no limit
    bool chooses_environment;    // whether mutations may move a module to another environment
    // Optional. A mutation that pays unusually well for this tool, and the weight that it gets.
    struct {
        const char *name;
        unsigned weight;
    } favoured;
} MutationMix;

typedef struct {
    const char *name; // stable: users pass it to `mutate --only`
    const char *summary;
    unsigned weight;
    bool preserving; // aims to keep a valid input valid
    bool needs_donor;
    bool uses_tokens;
    bool ignores_input;  // so the input's settings say nothing about the mutant
    unsigned extra_cost; // of a try, in runs of the tool. It is tried that much less often
} Mutation;

typedef struct {
    size_t mutation; // index into the mutator's list
    Bytes input;     // any bytes at all
    Bytes donor;     // a second input, for splicing; may be empty
    size_t max_size;
    const char *environment; // as --target-env spells it; "" for the default
    TripleKind triple;       // what the tool's flags put in place of the input's own; or zero
    Tokens tokens;           // for a mutation that uses them; may be empty
} MutationRequest;

typedef struct {
    Buffer bytes;
    char environment[ENVIRONMENT_NAME_MAX];
} Mutant;

// What became of an input: one of the latest mutants, or one from outside such as a seed.
typedef struct {
    bool is_mutant;
    bool valid;
    bool is_accepted;    // by the tool itself, which may take invalid input and lack a feature
    bool kept;           // it joins the corpus, so it will come back as a parent
    const char *message; // why the validator or verifier refused it, or ""
    uint32_t position;   // the validator's position: a 1-based instruction number, or 0
    const char *environment;
    unsigned new_blocks;
} MutationFeedback;

typedef enum { SHRINK_REJECT, SHRINK_ACCEPT, SHRINK_STOP } ShrinkAnswer;
typedef ShrinkAnswer (*ShrinkTest)(void *context, Bytes candidate);

typedef enum {
    SHRINK_QUICK,    // a few dozen candidates, to trim a new corpus input
    SHRINK_THOROUGH, // until nothing more can go, for a finding
} ShrinkEffort;

// An implementation embeds this as its first member.
typedef struct Mutator Mutator;
struct Mutator {
    const Mutation *mutations;
    size_t mutation_count;
    // False when the mutation does not apply to this input.
    bool (*mutate)(Mutator *self, const MutationRequest *request, Random *random, Mutant *mutant);
    // Optional. Called once after each run with `kept` false, and again with `kept` true and the
    // trimmed bytes if the input joins the corpus. True asks to keep the input even though it
    // reached no new block.
    bool (*learn)(Mutator *self, Bytes input, const MutationFeedback *feedback);
    // Offers smaller inputs to `test`, and leaves the last accepted one in `input`.
    void (*shrink)(Mutator *self, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                   void *context);
    void (*destroy)(Mutator *self);
    // Optional. Makes a mutant of the request's input, which another tool has written. False if it
    // does not suit.
    bool (*adopt)(Mutator *self, const MutationRequest *request, Random *random, Mutant *mutant);
};
