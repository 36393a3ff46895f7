// Disassembling a valid module and assembling the text does not give the module back.
//
// Text keeps neither the header, nor the numbers of named ids, nor the padding of strings, so
// those may change.
#include "base/text.h"
#include "oracles/message.h"
#include "oracles/oracle.h"
#include "spirv/operands.h"

#include <string.h>

#define ASSEMBLER_FLAGS "--preserve-numeric-ids"
#define RAW_IDS "--raw-id"

typedef struct {
    ReferenceTool *assembler;
    const Outcome *reassembly;
} Evidence;

// The renumbering so far, both ways, since two ids must not become one.
typedef struct {
    Module before;
    Module after;
    IdMap forward;
    IdMap backward;
} Comparison;

static bool maps_to(IdMap *map, Id from, Id to) {
    void *value = (void *)(uintptr_t)to;
    if (!id_map_get(map, from))
        id_map_put(map, from, value);
    return id_map_get(map, from) == value;
}

static bool operand_survives(Comparison *comparison, const Operand *operand,
                             const Instruction *after) {
    const uint32_t *old = &operand->instruction->operands[operand->index];
    const uint32_t *new = &after->operands[operand->index];
    if (operand_is_id(operand))
        return maps_to(&comparison->forward, *old, *new) &&
               maps_to(&comparison->backward, *new, *old);
    size_t size = operand->words * sizeof *old;
    if (operand->kind == KIND_LiteralString)
        return strncmp((const char *)old, (const char *)new, size) == 0;
    return memcmp(old, new, size) == 0;
}

// What changed in this instruction, or NULL.
static const char *change_in(Comparison *comparison, const Instruction *before,
                             const Instruction *after) {
    if (!instruction_is(after, before->opcode))
        return "opcode";
    if (after->count != before->count)
        return "word count";
    FOR_EACH_OPERAND (operand, &comparison->before, before)
        if (!operand_survives(comparison, &operand, after))
            return operand_is_id(&operand) ? "id" : grammar_kinds[operand.kind].name;
    return NULL;
}

static bool describe_first_change(Comparison *comparison, Fault *fault) {
    const Instruction *after = comparison->after.first;
    size_t position = 0;
    FOR_EACH_INSTRUCTION (before, &comparison->before) {
        position++;
        const char *change = change_in(comparison, before, after);
        if (change) {
            const GrammarEntry *info = instruction_info(before);
            const char *name = info ? info->name : "an unknown instruction";
            TEXT_FORMAT(fault->signature, "changes: %s", change);
            TEXT_FORMAT(fault->title, "A round trip through text changes the %s of %s", change,
                        name);
            TEXT_FORMAT(fault->detail,
                        "Disassembling the module and assembling the text changes the %s of "
                        "instruction %zu, %s.",
                        change, position, name);
            return true;
        }
        after = after->next;
    }
    if (!after)
        return false;
    TEXT_COPY(fault->signature, "adds instructions");
    TEXT_COPY(fault->title, "A round trip through text adds instructions");
    TEXT_COPY(fault->detail, "Assembling the disassembly gives more instructions than went in.");
    return true;
}

static bool describe_difference(Bytes before, Bytes after, Fault *fault) {
    Comparison comparison = {0};
    module_parse(&comparison.before, before);
    module_parse(&comparison.after, after);
    comparison.forward = module_id_map(&comparison.before);
    comparison.backward = module_id_map(&comparison.after);
    bool differs = describe_first_change(&comparison, fault);
    module_free(&comparison.before);
    module_free(&comparison.after);
    return differs;
}

// With --reorder-blocks the text is another module on purpose.
static bool applies(const Observation *observation) {
    return observation->tool->verdict == VERDICT_ACCEPTED &&
           observation->input_validity == VALIDITY_VALID &&
           observation_reference(observation, ROLE_ASSEMBLER) &&
           !strstr(observation->flags, "--reorder-blocks");
}

static void gather(const Observation *observation, void *gathered) {
    Evidence *evidence = gathered;
    ReferenceRequest request = {
        .input = observation->tool->output, .environment = "", .flags = ASSEMBLER_FLAGS};
    evidence->assembler = observation_reference(observation, ROLE_ASSEMBLER);
    evidence->reassembly = evidence->assembler->run(evidence->assembler, &request);
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    const Evidence *evidence = gathered;
    const Outcome *reassembly = evidence->reassembly;
    Fault fault = {.kind = KIND_ROUND_TRIP,
                   .rank = 3,
                   .complaint = reassembly,
                   .reference = evidence->assembler};
    if (outcome_is(reassembly, VERDICT_REJECTED)) {
        char line[MESSAGE_LINE_SIZE];
        TEXT_FORMAT(fault.signature, "refused: %s", message_gist(reassembly->message, line));
        TEXT_FORMAT(fault.title, "The assembler refuses the disassembly: %s",
                    message_headline(reassembly->message, line));
        TEXT_FORMAT(fault.detail, "The module is valid, but its disassembly does not assemble: %s",
                    reassembly->message);
    } else if (!outcome_is(reassembly, VERDICT_ACCEPTED) ||
               !describe_difference(observation->input, reassembly->output, &fault)) {
        return;
    }
    judgement_add(judgement, &fault);
}

static const char *with_raw_ids(const Observation *observation) {
    if (strstr(observation->flags, RAW_IDS))
        return observation->flags;
    return arena_format(observation->arena, "%s%s" RAW_IDS, observation->flags,
                        *observation->flags ? " " : "");
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    bool assembles = fault->complaint->verdict == VERDICT_ACCEPTED;
    plan_input_validation(plan, observation);
    PlannedStep *disassembly = plan_subject(plan, observation);
    // Named ids are numbered anew, so cmp would find a difference in any module.
    if (assembles && !text_ends_with(fault->signature, ": id"))
        disassembly->flags = with_raw_ids(observation);
    plan_step(plan, (PlannedStep){.tool = fault->reference,
                                  .outcome = fault->complaint,
                                  .environment = "",
                                  .flags = ASSEMBLER_FLAGS,
                                  .reads_output = true,
                                  .output_must_differ = assembles,
                                  .remark = assembles ? NULL : "fails"});
}

const Oracle oracle_round_trip = {
    .name = "round-trip",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
