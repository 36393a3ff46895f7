#include "mutators/spirv/generator/knowledge.h"

#include "base/hash.h"
#include "base/text.h"
#include "mutators/spirv/generator/complaint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    REMEMBERED_MAX = 1 << 16,
    TRIES_MAX = 64,
    CONFIDENCE_STEP = 2,
    CONFIDENCE_MAX = 16,
    NEGLECT_WEIGHT = 1 << 20
};

// Topics that share a rule tend to share their checks, so they share their weight too.
static uint32_t topic_weight(const Topic *topic) {
    return (uint32_t)(1000 / sqrt((double)topic->peers));
}

Knowledge *knowledge_create(void) {
    Knowledge *knowledge = memory_zeroed(1, sizeof *knowledge);
    rulebook_load(&knowledge->book);
    size_t count = knowledge->book.topic_count;
    knowledge->records = ARENA_ARRAY(&knowledge->arena, TopicRecord, count);
    knowledge->weight_sums = ARENA_ARRAY(&knowledge->arena, uint32_t, count);
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        knowledge->weight_sums[i] = sum += topic_weight(&knowledge->book.topics[i]);
    knowledge->complaints.arena = knowledge->answers.arena = &knowledge->arena;
    return knowledge;
}

void knowledge_destroy(Knowledge *knowledge) {
    rulebook_free(&knowledge->book);
    arena_free(&knowledge->arena);
    free(knowledge);
}

const Topic *knowledge_pick_topic(const Knowledge *knowledge, Random *random) {
    size_t tickets = knowledge->ticket_count < TICKETS_MAX ? knowledge->ticket_count : TICKETS_MAX;
    if (random_below(random, TICKETS_MAX * 2) < tickets)
        return &knowledge->book.topics[knowledge->tickets[random_below(random, tickets)]];
    size_t low = 0;
    size_t high = knowledge->book.topic_count - 1;
    uint32_t point = random_below(random, knowledge->weight_sums[high]);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (knowledge->weight_sums[middle] > point)
            high = middle;
        else
            low = middle + 1;
    }
    return &knowledge->book.topics[low];
}

static TopicRecord *record_of(const Knowledge *knowledge, const Topic *topic) {
    return &knowledge->records[topic - knowledge->book.topics];
}

static unsigned dialect_of(const Builder *builder) {
    bool universal = !builder->environment[0] || text_starts_with(builder->environment, "spv");
    return builder_is_kernel(builder) * 2U + universal;
}

void knowledge_begin_trial(Builder *builder, const Topic *topic, Attempt *attempt) {
    Random *random = builder->random;
    const TopicRecord *record = record_of(builder->knowledge, topic);
    attempt->guess = record->guess;
    size_t operands = topic->entry->operand_count + 2U; // with T and the result type
    bool anew = topic->rule || random_one_in(random, record->confidence ? 8 : 4);
    for (size_t i = 0; i < GUESSES_MAX; i++)
        if (anew || (!record->confidence && random_one_in(random, operands)))
            attempt->guess.choices[i] = (uint8_t)random_next(random);
    builder->knowledge->trial = (Trial){.topic = topic,
                                        .guess = attempt->guess,
                                        .careful = attempt->careful,
                                        .dialect = dialect_of(builder)};
}

void knowledge_end_trial(Knowledge *knowledge, Bytes mutant) {
    if (knowledge->trial.topic || knowledge->trial.change_count) {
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

bool knowledge_trusts(const Builder *builder, const Topic *topic) {
    const TopicRecord *record = record_of(builder->knowledge, topic);
    unsigned dialect = dialect_of(builder);
    return (record->accepted[dialect] + 1U) * 4 >= (record->tries[dialect] + 1U) * 3 ||
           random_one_in(builder->random, 32);
}

// The form is the opcode, and the extended instruction, decoration or execution mode.
static uint32_t *change_count(Knowledge *knowledge, const Instruction *instruction) {
    uint32_t detail = 0;
    if (instruction->opcode == SpvOpExtInst)
        detail = instruction_operand(instruction, 3);
    else if (instruction->opcode == SpvOpMemberDecorate)
        detail = instruction_operand(instruction, 2);
    else if (instruction->opcode == SpvOpDecorate || instruction->opcode == SpvOpExecutionMode)
        detail = instruction_operand(instruction, 1);
    Random mixer = {(uint64_t)detail << 16 | instruction->opcode};
    return &knowledge->changes[random_below(&mixer, FORM_SLOTS)];
}

Instruction *knowledge_pick_neglected(Builder *builder, InstructionFilter filter) {
    Instruction *picked = NULL;
    uint32_t total = 0;
    FOR_EACH_INSTRUCTION (instruction, builder->module) {
        if (!filter(builder->module, instruction))
            continue;
        uint32_t weight =
            1 + NEGLECT_WEIGHT / (*change_count(builder->knowledge, instruction) | 15);
        total += weight;
        if (random_below(builder->random, total) < weight || !picked)
            picked = instruction;
    }
    if (picked)
        builder->knowledge->trial.change_count = change_count(builder->knowledge, picked);
    return picked;
}

static bool is_new_answer(Knowledge *knowledge, size_t topic, const char *message) {
    Random mixer = {complaint_shape(message) + topic};
    uint32_t key = (uint32_t)random_next(&mixer);
    if (id_map_get(&knowledge->answers, key) || knowledge->answers.count >= 4 * REMEMBERED_MAX)
        return false;
    id_map_put(&knowledge->answers, key, knowledge);
    return true;
}

// An answer that this topic never had before means that the guess got past another check. A guess
// that was accepted by luck loses its confidence again, and the search goes on.
static bool learn_guess(Knowledge *knowledge, const Trial *trial,
                        const MutationFeedback *feedback) {
    TopicRecord *record = record_of(knowledge, trial->topic);
    if (trial->topic->rule || trial->broken)
        return false;
    size_t topic = (size_t)(record - knowledge->records);
    bool progress = !record->confidence && is_new_answer(knowledge, topic, feedback->message);
    if (!record->confidence && (feedback->valid || progress))
        record->guess = trial->guess;
    if (memcmp(&record->guess, &trial->guess, sizeof(Guess)) != 0)
        return false;
    if (feedback->valid && record->confidence < CONFIDENCE_MAX)
        record->confidence += CONFIDENCE_STEP;
    else if (!feedback->valid && record->confidence)
        record->confidence--;
    return progress;
}

static void learn_from_trial(Knowledge *knowledge, const Trial *trial,
                             const MutationFeedback *feedback) {
    TopicRecord *record = record_of(knowledge, trial->topic);
    if (learn_guess(knowledge, trial, feedback) || feedback->new_blocks)
        knowledge->tickets[knowledge->ticket_count++ % TICKETS_MAX] =
            (uint32_t)(record - knowledge->records);
    if (!trial->careful)
        return;
    record->accepted[trial->dialect] += feedback->valid;
    if (++record->tries[trial->dialect] == TRIES_MAX) {
        record->tries[trial->dialect] /= 2;
        record->accepted[trial->dialect] /= 2;
    }
}

static void remember_complaint(Knowledge *knowledge, Bytes input,
                               const MutationFeedback *feedback) {
    if (!feedback->message[0] || knowledge->complaints.count >= REMEMBERED_MAX)
        return;
    Complaint *complaint = ARENA_ARRAY(&knowledge->arena, Complaint, 1);
    complaint->hash = hash_bytes(input);
    complaint->position = feedback->position;
    TEXT_COPY(complaint->text, feedback->message);
    id_map_put(&knowledge->complaints, (uint32_t)complaint->hash, complaint);
}

bool knowledge_learn(Knowledge *knowledge, Bytes input, const MutationFeedback *feedback) {
    if (feedback->kept) {
        if (!feedback->valid)
            remember_complaint(knowledge, input, feedback);
        return false;
    }
    Trial trial = feedback->is_mutant ? take_trial(knowledge, input) : (Trial){0};
    if (trial.topic)
        learn_from_trial(knowledge, &trial, feedback);
    if (trial.change_count)
        ++*trial.change_count;
    return feedback->valid && census_add(&knowledge->accepted_opcodes, input);
}

void knowledge_recall(Builder *builder, Bytes input) {
    Knowledge *knowledge = builder->knowledge;
    knowledge->trial = (Trial){0};
    uint64_t hash = hash_bytes(input);
    const Complaint *complaint = id_map_get(&knowledge->complaints, (uint32_t)hash);
    if (!complaint || complaint->hash != hash)
        return;
    builder->complaint = complaint->text;
    builder->focus = complaint->position ? builder->module->first : NULL;
    for (uint32_t position = 1; builder->focus && position < complaint->position; position++)
        builder->focus = builder->focus->next;
}
