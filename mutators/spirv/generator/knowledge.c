#include "mutators/spirv/generator/knowledge.h"

#include "base/hash.h"
#include "base/text.h"
#include "mutators/spirv/generator/diagnostic.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    REMEMBERED_MAX = 1 << 16,
    COMMON_MESSAGE_COUNT = 8,
    TRIES_MAX = 64,
    CONFIDENCE_STEP = 2,
    CONFIDENCE_MAX = 16,
    RARITY_WEIGHT = 1 << 20
};

// Productions that share a rule tend to share their checks, so they share their weight too.
// What the validator does not check is mostly for the tools that translate kernels.
static uint32_t production_weight(const Production *production, Flavour flavour) {
    enum { USUAL = 1000, ASIDE = 50 };
    bool is_aside = production->rule && production->rule->unchecked && flavour != FLAVOUR_KERNEL;
    return (uint32_t)((is_aside ? ASIDE : USUAL) / sqrt((double)production->peers));
}

Knowledge *knowledge_create(Flavour flavour) {
    Knowledge *knowledge = memory_zeroed(1, sizeof *knowledge);
    rule_set_load(&knowledge->rule_set);
    size_t count = knowledge->rule_set.production_count;
    knowledge->records = ARENA_ARRAY(&knowledge->arena, ProductionRecord, count);
    knowledge->weight_sums = ARENA_ARRAY(&knowledge->arena, uint32_t, count);
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        knowledge->weight_sums[i] = sum +=
            production_weight(&knowledge->rule_set.productions[i], flavour);
    knowledge->diagnostics.arena = &knowledge->arena;
    return knowledge;
}

void knowledge_destroy(Knowledge *knowledge) {
    rule_set_free(&knowledge->rule_set);
    key_map_free(&knowledge->answer_counts);
    arena_free(&knowledge->arena);
    free(knowledge);
}

static void add_recent(RecentProductions *recent, size_t production) {
    recent->items[recent->count++ % RECENT_MAX] = (uint32_t)production;
}

// NULL half of the time, and more often while there are few.
static const Production *maybe_pick_recent(const Knowledge *knowledge,
                                           const RecentProductions *recent, Random *random) {
    size_t position = random_below(random, RECENT_MAX * 2);
    return position < RECENT_MAX && position < recent->count
               ? &knowledge->rule_set.productions[recent->items[position]]
               : NULL;
}

const Production *knowledge_pick_production(const Knowledge *knowledge, Random *random) {
    const Production *recent = maybe_pick_recent(knowledge, &knowledge->reaching, random);
    if (recent)
        return recent;
    size_t low = 0;
    size_t high = knowledge->rule_set.production_count - 1;
    uint32_t point = random_below(random, knowledge->weight_sums[high]);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (knowledge->weight_sums[middle] > point)
            high = middle;
        else
            low = middle + 1;
    }
    return &knowledge->rule_set.productions[low];
}

const Production *knowledge_pick_production_to_break(const Knowledge *knowledge, Random *random) {
    const Production *recent = maybe_pick_recent(knowledge, &knowledge->surprising, random);
    return recent ? recent : knowledge_pick_production(knowledge, random);
}

static ProductionRecord *record_of(const Knowledge *knowledge, const Production *production) {
    return &knowledge->records[production - knowledge->rule_set.productions];
}

static unsigned module_kind_of(const Builder *builder) {
    bool universal = !builder->environment[0] || text_starts_with(builder->environment, "spv");
    return builder_is_kernel(builder) * 2U + universal;
}

void knowledge_begin_trial(Builder *builder, const Production *production, Attempt *attempt) {
    Random *random = builder->random;
    const ProductionRecord *record = record_of(builder->knowledge, production);
    attempt->guess = record->guess;
    size_t operands = production->entry->operand_count + 2U; // with T and the result type
    bool anew = production->rule || random_one_in(random, record->confidence ? 8 : 4);
    for (size_t i = 0; i < GUESSES_MAX; i++)
        if (anew || (!record->confidence && random_one_in(random, operands)))
            attempt->guess.choices[i] = (uint8_t)random_next(random);
    builder->knowledge->trial = (Trial){.production = production,
                                        .guess = attempt->guess,
                                        .careful = attempt->careful,
                                        .module_kind = module_kind_of(builder)};
}

void knowledge_end_trial(Knowledge *knowledge, Bytes mutant) {
    if (knowledge->trial.production || knowledge->trial.change_count) {
        knowledge->trial.hash = hash_bytes(mutant);
        knowledge->pending[knowledge->pending_count++ % PENDING_MAX] = knowledge->trial;
    }
    knowledge->trial = (Trial){0};
}

static Trial take_trial(Knowledge *knowledge, Bytes mutant) {
    uint64_t hash = hash_bytes(mutant);
    Trial trial = {0};
    for (size_t i = 0; i < PENDING_MAX; i++) {
        if (knowledge->pending[i].hash == hash) {
            trial = knowledge->pending[i];
            knowledge->pending[i] = (Trial){0};
        }
    }
    return trial;
}

bool knowledge_trusts(const Builder *builder, const Production *production) {
    const ProductionRecord *record = record_of(builder->knowledge, production);
    unsigned module_kind = module_kind_of(builder);
    return (record->accepted[module_kind] + 1U) * 4 >= (record->tries[module_kind] + 1U) * 3 ||
           random_one_in(builder->random, 32);
}

static uint32_t *change_count(Knowledge *knowledge, const Instruction *instruction) {
    Random mixer = {instruction_form(instruction)};
    return &knowledge->changes[random_below(&mixer, FORM_SLOTS)];
}

Instruction *knowledge_pick_seldom_changed(Builder *builder, InstructionFilter filter) {
    Instruction *picked = NULL;
    uint32_t total = 0;
    FOR_EACH_INSTRUCTION (instruction, builder->module) {
        if (!filter(builder->module, instruction))
            continue;
        uint32_t weight = 1 + RARITY_WEIGHT / (*change_count(builder->knowledge, instruction) | 15);
        total += weight;
        if (random_below(builder->random, total) < weight || !picked)
            picked = instruction;
    }
    if (picked)
        builder->knowledge->trial.change_count = change_count(builder->knowledge, picked);
    return picked;
}

// The search moves on to a guess whose answer is rarer than that of the present one, so it leaves a
// check that it keeps failing. Returns whether the production never had this answer before.
static bool follow_answer(Knowledge *knowledge, ProductionRecord *record, const Guess *guess,
                          const char *message) {
    if (knowledge->answer_counts.count >= 4 * REMEMBERED_MAX)
        return false;
    uint64_t answer = diagnostic_shape(message) + (uint64_t)(record - knowledge->records);
    uint64_t count = ++*key_map_at(&knowledge->answer_counts, answer);
    // Each try counts against the present answer too, which may have come by luck.
    if (count == 1 || count < ++*key_map_at(&knowledge->answer_counts, record->answer)) {
        record->guess = *guess;
        record->answer = answer;
    }
    return count == 1;
}

// A new answer means that the guess got past another check. A guess that was accepted by luck loses
// its confidence again, and the search goes on.
static bool learn_guess(Knowledge *knowledge, const Trial *trial,
                        const MutationFeedback *feedback) {
    ProductionRecord *record = record_of(knowledge, trial->production);
    if (trial->production->rule || trial->broken)
        return false;
    bool progress =
        !record->confidence && follow_answer(knowledge, record, &trial->guess, feedback->message);
    if (!record->confidence && feedback->valid)
        record->guess = trial->guess;
    if (memcmp(&record->guess, &trial->guess, sizeof(Guess)) != 0)
        return false;
    if (feedback->valid && record->confidence < CONFIDENCE_MAX)
        record->confidence += CONFIDENCE_STEP;
    else if (!feedback->valid && record->confidence)
        record->confidence--;
    return progress;
}

// Returns whether the message is still rare.
static bool count_message(Knowledge *knowledge, const char *message) {
    uint8_t *count = &knowledge->message_counts[diagnostic_wording(message) % MESSAGE_SLOTS];
    if (*count == COMMON_MESSAGE_COUNT)
        return false;
    ++*count;
    return true;
}

static void learn_from_trial(Knowledge *knowledge, const Trial *trial,
                             const MutationFeedback *feedback) {
    ProductionRecord *record = record_of(knowledge, trial->production);
    size_t production = (size_t)(record - knowledge->records);
    if (learn_guess(knowledge, trial, feedback) || feedback->new_blocks)
        add_recent(&knowledge->reaching, production);
    if (trial->broken && count_message(knowledge, feedback->message))
        add_recent(&knowledge->surprising, production);
    if (!trial->careful)
        return;
    record->accepted[trial->module_kind] += feedback->valid;
    if (++record->tries[trial->module_kind] == TRIES_MAX) {
        record->tries[trial->module_kind] /= 2;
        record->accepted[trial->module_kind] /= 2;
    }
}

static void remember_diagnostic(Knowledge *knowledge, Bytes input,
                                const MutationFeedback *feedback) {
    if (!feedback->message[0] || knowledge->diagnostics.count >= REMEMBERED_MAX)
        return;
    Diagnostic *diagnostic = ARENA_ARRAY(&knowledge->arena, Diagnostic, 1);
    diagnostic->hash = hash_bytes(input);
    diagnostic->position = feedback->position;
    TEXT_COPY(diagnostic->text, feedback->message);
    id_map_put(&knowledge->diagnostics, (uint32_t)diagnostic->hash, diagnostic);
}

bool knowledge_learn(Knowledge *knowledge, Bytes input, const MutationFeedback *feedback) {
    if (feedback->kept) {
        if (!feedback->valid)
            remember_diagnostic(knowledge, input, feedback);
        return false;
    }
    Trial trial = feedback->is_mutant ? take_trial(knowledge, input) : (Trial){0};
    if (trial.production)
        learn_from_trial(knowledge, &trial, feedback);
    if (trial.change_count)
        ++*trial.change_count;
    return feedback->valid && opcode_set_add(&knowledge->accepted_opcodes, input);
}

void knowledge_recall(Builder *builder, Bytes input) {
    Knowledge *knowledge = builder->knowledge;
    knowledge->trial = (Trial){0};
    uint64_t hash = hash_bytes(input);
    const Diagnostic *diagnostic = id_map_get(&knowledge->diagnostics, (uint32_t)hash);
    if (!diagnostic || diagnostic->hash != hash)
        return;
    builder->diagnostic = diagnostic->text;
    builder->focus = diagnostic->position ? builder->module->first : NULL;
    for (uint32_t position = 1; builder->focus && position < diagnostic->position; position++)
        builder->focus = builder->focus->next;
}
