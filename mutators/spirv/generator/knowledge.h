// What the generator knows: the rules that it was given, and what it has learned from the tool's
// answers since.
#pragma once

#include "base/key_map.h"
#include "mutators/spirv/generator/generate.h"
#include "spirv/opcode_set.h"

enum {
    DIAGNOSTIC_MAX = 400,
    RECENT_MAX = 1024,
    MODULE_KIND_COUNT = 4,
    FORM_SLOTS = 4096,
    MESSAGE_SLOTS = 1 << 16,
    PENDING_MAX = 16
};

// What the tool said about an input that was kept.
typedef struct {
    uint64_t hash;
    uint32_t position;
    char text[DIAGNOSTIC_MAX];
} Diagnostic;

typedef struct {
    uint64_t answer;     // that the guess drew, as a key of answer_counts
    Guess guess;         // the best so far
    unsigned confidence; // rises when the guess is accepted, and falls when it is refused
    // Of insertions meant to be valid, for shaders and kernels with and without an environment.
    uint16_t tries[MODULE_KIND_COUNT];
    uint16_t accepted[MODULE_KIND_COUNT];
} ProductionRecord;

// A mutant, until the tool's answer comes.
typedef struct {
    uint64_t hash;
    const Production *production; // NULL if the generator made nothing
    Guess guess;
    bool broken; // on purpose
    bool careful;
    unsigned module_kind;
    uint32_t *change_count; // of the form that was picked for a change, or NULL
} Trial;

// The latest productions to have done something, by their numbers.
typedef struct {
    uint32_t items[RECENT_MAX];
    size_t count; // of all that were ever added
} RecentProductions;

struct Knowledge {
    RuleSet rule_set;
    ProductionRecord *records;
    uint32_t *weight_sums;        // of the productions up to and including each
    RecentProductions reaching;   // new code
    RecentProductions surprising; // when broken, by a message that is seldom seen
    uint8_t message_counts[MESSAGE_SLOTS];
    Trial trial; // of the mutant that is being made
    Trial pending[PENDING_MAX];
    size_t pending_count;
    uint32_t changes[FORM_SLOTS]; // how often each form of instruction was picked for a change

    OpcodeSet accepted_opcodes;
    Arena arena;
    IdMap diagnostics;
    KeyMap answer_counts; // by the shape of a message and the production that drew it
};

// For a tool that reads modules of this flavour.
Knowledge *knowledge_create(Flavour flavour);
void knowledge_destroy(Knowledge *knowledge);

const Production *knowledge_pick_production(const Knowledge *knowledge, Random *random);
// The same, but often one whose broken forms lately drew a rare message: it has checks that are
// hard to reach, so it probably has others that were not reached.
const Production *knowledge_pick_production_to_break(const Knowledge *knowledge, Random *random);
// Notes that the mutant is about this production, and prepares the attempt's guesses.
void knowledge_begin_trial(Builder *builder, const Production *production, Attempt *attempt);
// Notes the finished mutant, by which the answer will find its trial.
void knowledge_end_trial(Knowledge *knowledge, Bytes mutant);
// Whether careful insertions of the production into modules like the builder's have been accepted.
// One that has not still gets a try now and then.
bool knowledge_trusts(const Builder *builder, const Production *production);

// An instruction that passes the filter, most likely of a form that has seldom been picked before.
// NULL if none passes.
Instruction *knowledge_pick_seldom_changed(Builder *builder, InstructionFilter filter);

// Returns whether the input is worth keeping although it reached no new block.
bool knowledge_learn(Knowledge *knowledge, Bytes input, const MutationFeedback *feedback);
// Gives the builder the diagnostic about `input`, which its module was parsed from.
void knowledge_recall(Builder *builder, Bytes input);
